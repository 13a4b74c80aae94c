//! Parameter lists and results.

use std::rc::Rc;

use super::Checker;
use crate::names::Identifier;
use crate::pascal::syntax::{self, ConformantArray, Directive, Directives, Packing, ParameterMode};
use crate::pascal::typed::{Expression, Parameter, Passing, Signature, Type, TypeId, TypeKind, VariableKind};
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn signature(
        &mut self,
        syntax: &syntax::Signature,
        directives: &Directives,
        span: Span,
    ) -> Rc<Signature> {
        let depth = self.environment.scopes.len() + 1;
        let parameters = self.in_region(span, depth, |it| it.parameters(&syntax.parameters));
        let result = syntax.result.as_ref().map_or(TypeId::VOID, |result| self.result_type(result));
        if directives.has(Directive::Varargs) {
            self.error(span, "kpa does not support `varargs`").hint("call the function through a wrapper in C");
        }
        let has_c_convention = directives.has(Directive::Cdecl) || directives.has(Directive::Stdcall);
        Rc::new(Signature { parameters, result, has_c_convention })
    }

    fn result_type(&mut self, syntax: &syntax::Type) -> TypeId {
        let ty = self.value_type(syntax);
        match self.program.types.kind(ty) {
            TypeKind::Text | TypeKind::File { .. } => {
                return self.type_error(syntax.span, "a function cannot give a file");
            }
            TypeKind::Error | TypeKind::Ordinal(_) | TypeKind::Real(_) | TypeKind::Pointer(_) => {}
            _ => self.extension(syntax.span, "a function that gives an array, record or set"),
        }
        ty
    }

    pub(super) fn parameters(&mut self, sections: &[syntax::Parameter]) -> Vec<Parameter> {
        let mut parameters: Vec<Parameter> = Vec::with_capacity(sections.iter().map(|it| it.names.len()).sum());
        for section in sections {
            let passing = match section.mode {
                ParameterMode::Value => Passing::Value,
                ParameterMode::Var => Passing::Var,
                ParameterMode::Const => Passing::Const,
                ParameterMode::ConstRef => Passing::ConstReference,
                ParameterMode::Out => Passing::Out,
            };
            let ty = section.declared_type.as_ref().map_or(TypeId::UNTYPED, |ty| self.parameter_type(ty, passing));
            let default = self.default_value(section, ty, parameters.last().is_some_and(|it| it.default.is_some()));
            for (index, &Identifier { name, span }) in section.names.iter().enumerate() {
                if let Some(earlier) = parameters.iter().find(|it| it.name == name) {
                    self.report_duplicate(Identifier { name, span }, earlier.span);
                }
                let open = self.open_string_type(ty, passing, Identifier { name, span });
                let (ty, shares_section) = (open.unwrap_or(ty), index > 0 && open.is_none());
                parameters.push(Parameter { name, span, passing, ty, default: default.clone(), shares_section });
            }
        }
        // A parameter's name is known in the whole list (6.6.3.1).
        for &name in sections.iter().flat_map(|section| &section.names) {
            self.refuse_earlier_use(name);
        }
        parameters
    }

    fn parameter_type(&mut self, syntax: &syntax::Type, passing: Passing) -> TypeId {
        let ty = self.value_type(syntax);
        let is_file = matches!(self.program.types.kind(ty), TypeKind::Text | TypeKind::File { .. });
        let holds_file = self.program.types[ty].has_file && self.is_pedantic(syntax.span);
        if passing == Passing::Value && (is_file || holds_file) {
            self.error(syntax.span, "a file cannot be passed by value").hint("put `var` before the parameter's name");
        }
        ty
    }

    fn default_value(&mut self, section: &syntax::Parameter, ty: TypeId, follows_default: bool) -> Option<Expression> {
        let Some(value) = &section.default else {
            if let Some(name) = section.names.first().filter(|_| follows_default) {
                self.error(name.span, "this parameter needs a default value, because the one before it has one");
            }
            return None;
        };
        let kind = self.program.types.kind(ty);
        let fault = if matches!(section.mode, ParameterMode::Var | ParameterMode::Out) {
            "a `var` or `out` parameter cannot have a default value"
        } else if section.names.len() > 1 {
            "a default value belongs to one parameter: declare each by itself"
        } else if matches!(kind, TypeKind::Untyped | TypeKind::Record(_) | TypeKind::OpenArray { .. }) {
            "a parameter of this type cannot have a default value"
        } else {
            return Some(self.static_value(value, ty));
        };
        self.error(value.span, fault);
        None
    }

    pub(super) fn conformant_array_type(&mut self, syntax: &ConformantArray) -> TypeId {
        let index = self.ordinal_type(&syntax.index, "an array's index");
        let element = self.value_type(&syntax.element);
        let [low, high] = [syntax.low, syntax.high]
            .map(|name| self.add_variable(self.spelled(name), name.span, index, VariableKind::Bound, None));
        let ty = self.add_scalar(TypeKind::ConformantArray { index, element, low, high }, 0);
        self.program.types[ty].is_packed = syntax.packing != Packing::Unpacked;
        self.inherit_from_element(ty, element);
        ty
    }

    /// A short string that is passed by reference together with its capacity. Each such parameter has a type of its own.
    fn open_string_type(&mut self, ty: TypeId, passing: Passing, name: Identifier) -> Option<TypeId> {
        let is_open = ty == TypeId::OPEN_STRING || ty == TypeId::SHORT_STRING && self.switches(name.span).open_strings;
        if !is_open || !matches!(passing, Passing::Var | Passing::Out) {
            return None;
        }
        let spelled = format!("High({})", self.spelled(name)).into();
        let capacity = self.add_variable(spelled, name.span, TypeId::BYTE, VariableKind::Bound, None);
        let open = Type { open_capacity: Some(capacity), ..self.program.types[TypeId::OPEN_STRING].clone() };
        Some(self.program.types.add(open))
    }
}

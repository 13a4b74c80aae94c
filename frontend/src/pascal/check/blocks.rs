//! The declarations of a block: labels, constants and variables here, the rest in files of their own.

use std::mem;
use std::rc::Rc;

use super::symbol::Entry;
use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, ConstantDeclaration, Declaration, Initializer, Statement, VariableDeclaration};
use crate::pascal::typed::{
    Body, Expression, ExpressionKind, Implementation, Label, RoutineId, TypeId, Variable, VariableId, VariableKind,
};
use crate::source::Span;

/// The most bytes in one variable.
const VARIABLE_SIZE_LIMIT: u64 = i32::MAX as u64;

impl Checker<'_> {
    pub(super) fn declarations(&mut self, declarations: &[Declaration]) {
        let outer_count = self.listed_routines.len();
        self.listed_routines.extend(declarations.iter().filter_map(|declaration| match declaration {
            Declaration::Routine(routine) if routine.owners.is_empty() => Some(routine.name),
            _ => None,
        }));
        for declaration in declarations {
            match declaration {
                Declaration::Labels(labels) => labels.iter().for_each(|&it| self.declare_label(it)),
                Declaration::Constants(constants) => constants.iter().for_each(|it| self.declare_constant(it)),
                Declaration::Types(types) => self.type_section(types),
                Declaration::Variables(variables) => {
                    variables.iter().for_each(|it| self.declare_variables(it, self.environment.block.frame));
                }
                Declaration::Routine(routine) => self.routine_declaration(routine),
                &Declaration::Deferred(name, span) => self.defer_routine(name, span),
                Declaration::Properties(properties) => properties.iter().for_each(|it| self.declare_property(it, None)),
            }
        }
        self.listed_routines.truncate(outer_count);
    }

    /// Checks the statements of the innermost block and makes them its routine's body, as yet without parameters.
    pub(super) fn end_block(&mut self, statements: &[Statement], end: Span) {
        let routine = self.environment.block.routine.expect("a block with statements has a routine");
        let body = self.block_body(statements, end);
        self.program.routines[routine].implementation = Implementation::Body(Rc::new(body));
    }

    pub(super) fn block_body(&mut self, statements: &[Statement], end: Span) -> Body {
        self.report_missing_structures();
        self.report_missing_bodies();
        let labels = mem::take(&mut self.environment.block.labels);
        let mut locals = mem::take(&mut self.environment.block.locals);
        let (statements, made_up) = self.end_routine(statements, &labels, end);
        if self.is_pedantic(end) {
            self.warn_of_unused_variables();
        }
        locals.extend(made_up);
        Body { receiver: None, parameters: Vec::new(), result: None, locals, labels, statements, end }
    }

    fn warn_of_unused_variables(&mut self) {
        let locals = self.environment.locals.innermost_scope().iter().map(|it| &it.value);
        let globals = self.globals.innermost_scope().iter().filter(|it| it.value.placement.unit == self.unit());
        let globals = globals.take_while(|_| self.environment.block.frame.is_none()).map(|it| &it.value.entry);
        let unused_variable = |entry: &Entry| match entry.symbol {
            Symbol::Variable(id) if !entry.is_used.get() => Some(&self.program.variables[id]),
            _ => None,
        };
        let unused: Vec<_> = (locals.chain(globals).filter_map(unused_variable))
            .filter(|variable| matches!(variable.kind, VariableKind::Local | VariableKind::Static))
            .map(|variable| (variable.span, format!("the variable `{}` is never used", variable.name)))
            .collect();
        for (span, message) in unused {
            self.warning(span, message);
        }
    }

    fn declare_label(&mut self, name: Identifier) {
        let Some(owner) = self.environment.block.routine else {
            self.error(name.span, "a label cannot be declared in an `interface` part");
            return;
        };
        let label = Label { name: self.spelled(name), span: name.span, owner, is_non_local_target: false };
        let label = self.program.labels.push(label);
        self.environment.block.labels.push(label);
        self.declare(name, Symbol::Label(label));
    }

    pub(super) fn declare_constant(&mut self, constant: &ConstantDeclaration) {
        let name = constant.name;
        match (&constant.declared_type, &constant.value) {
            (Some(ty), value) => {
                let ty = self.variable_type(ty);
                let variable = self.new_variable(name, ty, None);
                self.program.variables[variable].is_read_only = !self.switches(name.span).writable_constants;
                self.declare_with_hints(name, Symbol::Variable(variable), &constant.hints);
                self.initialize(variable, value);
            }
            (None, Initializer::Expression(value)) if let Some(guid) = self.named_guid(value) => {
                self.declare_with_hints(name, Symbol::Place(Rc::new(guid)), &constant.hints);
            }
            (None, Initializer::Expression(value)) => {
                let value = if constant.is_resource_string {
                    self.static_value(value, TypeId::ANSI_STRING)
                } else {
                    self.constant(value)
                };
                let symbol = if value.ty == TypeId::ERROR { Symbol::Error } else { Symbol::Constant(Rc::new(value)) };
                self.declare_with_hints(name, symbol, &constant.hints);
            }
            (None, Initializer::List(..) | Initializer::Record(..)) => unreachable!("only a typed constant has parts"),
        }
    }

    /// Declares variables in the frame of a routine, or static ones.
    pub(super) fn declare_variables(&mut self, declaration: &VariableDeclaration, frame: Option<RoutineId>) {
        let own_name = declaration.names.first().filter(|_| self.declaring_structure().is_none());
        let ty = self.defining(own_name.copied(), |it| it.variable_type(&declaration.declared_type));
        if let Some(linkage) = &declaration.external {
            self.error(linkage.span, "kpa does not support `external` variables");
        }
        if let [_, second, ..] = declaration.names[..]
            && (declaration.initializer.is_some() || declaration.absolute.is_some())
        {
            self.error(second.span, "a declaration with an initial value or `absolute` names only one variable")
                .hint("declare each variable by itself");
        }
        for &name in &declaration.names {
            if let Some(owner) = frame.and_then(|routine| self.program.routines[routine].owner) {
                self.refuse_hiding(owner, name);
            }
            self.refuse_hiding_result(name);
            if let Some(target) = &declaration.absolute {
                let place = self.place_of(target);
                let place = Expression { kind: ExpressionKind::Reinterpret(Box::new(place)), ty, span: name.span };
                self.declare_with_hints(name, Symbol::Place(Rc::new(place)), &declaration.hints);
                continue;
            }
            let variable = self.new_variable(name, ty, frame);
            self.declare_with_hints(name, Symbol::Variable(variable), &declaration.hints);
            if let Some(value) = &declaration.initializer {
                self.initialize(variable, value);
            }
        }
    }

    fn refuse_hiding_result(&mut self, name: Identifier) {
        let is_function = |routine: RoutineId| self.headings[&routine].syntax.signature.result.is_some();
        if self.environment.block.frame.is_some_and(is_function)
            && self.compilation.names.text(name.name) == "result"
            && self.has(Feature::ResultVariable, name.span)
        {
            self.error(name.span, "`Result` already stands for the result of this function")
                .hint("leave this declaration out");
        }
    }

    fn variable_type(&mut self, syntax: &syntax::Type) -> TypeId {
        let ty = self.value_type(syntax);
        let size = self.program.types[ty].size;
        if size <= VARIABLE_SIZE_LIMIT {
            return ty;
        }
        self.error(syntax.span, format!("a variable of this type takes {size} bytes, and the limit is 2 GiB"))
            .hint("use a dynamic array, which lives on the heap");
        TypeId::ERROR
    }

    pub(super) fn new_variable(&mut self, name: Identifier, ty: TypeId, frame: Option<RoutineId>) -> VariableId {
        let kind = if frame.is_some() { VariableKind::Local } else { VariableKind::Static };
        let variable = self.add_variable(self.spelled(name), name.span, ty, kind, frame);
        let unit = self.unit();
        match frame {
            Some(_) => self.environment.block.locals.push(variable),
            None => self.program.units[unit].variables.push(variable),
        }
        variable
    }

    pub(super) fn add_variable(
        &mut self,
        name: Rc<str>,
        span: Span,
        ty: TypeId,
        kind: VariableKind,
        owner: Option<RoutineId>,
    ) -> VariableId {
        use crate::pascal::typed::Passing::{Const, ConstReference};
        let is_read_only = matches!(kind, VariableKind::Bound | VariableKind::Parameter(Const | ConstReference));
        let variable = Variable { name, span, ty, kind, owner, initial: None, is_read_only, is_captured: false };
        self.program.variables.push(variable)
    }
}

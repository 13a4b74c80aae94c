//! `New`, `Dispose` and the other standard routines on variables and references.

use super::*;
use crate::pascal::switches::Checks;

/// What the tags in `New` or `Dispose` stand for.
#[derive(Default)]
struct Selection {
    /// The index of each variant.
    variants: Vec<Expression>,
    tags: Vec<(FieldId, Expression)>,
}

impl Checker<'_> {
    /// After the pointer may come a constructor or destructor, or the tags of variants.
    pub(super) fn new_or_dispose(
        &mut self,
        standard: Standard,
        pointer: Operand,
        rest: &[syntax::Expression],
        span: Span,
    ) -> Expression {
        let mut statements = Vec::new();
        let is_function = standard == Standard::New && matches!(pointer.meaning, Meaning::Type(_));
        let mut pointer = match pointer.meaning {
            Meaning::Type(ty) if is_function => {
                self.extension(span, "`New` as a function");
                self.temporary(ty, pointer.span)
            }
            _ if standard == Standard::New => self.writable_place(pointer),
            _ => self.value(pointer),
        };
        let target = match *self.kind(pointer.ty) {
            TypeKind::Pointer(target)
                if target != TypeId::UNTYPED || self.has(Feature::ClassicProcedureVariables, span) =>
            {
                target
            }
            _ => return self.unexpected(&pointer, "a pointer to a type"),
        };
        let structure = self.program.types.structure(target).map(|it| &self.program.structures[it]);
        let mut selection = Selection::default();
        let method = match rest {
            [method] if structure.is_some_and(|it| it.kind == StructureKind::Object) => {
                pointer = self.pinned(pointer, &mut statements);
                Some(self.object_method(standard, pointer.clone(), method))
            }
            _ => {
                self.select_variants(structure.and_then(|it| it.variant_part.clone()), rest, &mut selection);
                None
            }
        };
        if standard == Standard::Dispose {
            statements.extend(method.map(Expression::into_statement));
            selection.variants.insert(0, pointer);
            return Expression::builtin(Builtin::Dispose, selection.variants, TypeId::VOID, span).after(statements);
        }
        // As in fpc, the tags get the values that are named. The standard leaves them undefined.
        if self.switches(span).checks == Checks::Strict {
            selection.tags.clear();
        } else if !selection.tags.is_empty() {
            pointer = self.pinned(pointer, &mut statements);
        }
        let block = Expression::builtin(Builtin::New, selection.variants, pointer.ty, span);
        statements.push(Statement::assign(pointer.clone(), block));
        for (tag, value) in selection.tags {
            let record = pointer.clone().wrapped(Kind::Dereference, target);
            statements.push(Statement::assign(record.wrapped(|it| Kind::Field(it, tag), value.ty), value));
        }
        if let Some(construction) = method {
            let dispose = Expression::builtin(Builtin::Dispose, vec![pointer.clone()], TypeId::VOID, span);
            let forget = Statement::assign(pointer.clone(), Expression::constant(Value::Zero, pointer.ty, span));
            statements.push(Statement::unless(construction, vec![dispose.into_statement(), forget]));
        }
        if is_function { pointer.after(statements) } else { Expression::effect(statements, span) }
    }

    fn object_method(&mut self, standard: Standard, pointer: Expression, call: &syntax::Expression) -> Expression {
        let (callee, arguments) = match &call.kind {
            syntax::ExpressionKind::Call { callee, arguments } => (&**callee, &arguments[..]),
            _ => (call, &[][..]),
        };
        let (kind, wanted) = match standard {
            Standard::New => (RoutineKind::Constructor, "a constructor"),
            _ => (RoutineKind::Destructor, "a destructor"),
        };
        let instance = self.dereference(pointer);
        let method = match callee.kind {
            syntax::ExpressionKind::Name(name) => Some(self.select(instance.into(), name, name.span)),
            _ => None,
        };
        match method.map(|method| method.meaning) {
            Some(Meaning::Routines(it)) if self.program.routines[it.routines[0]].kind == kind => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
                self.call_routines(it, arguments, call.span)
            }
            Some(Meaning::Value(value)) if value.is_error() => value,
            _ => self.refuse(callee.span, format!("expected the name of {wanted}")),
        }
    }

    /// Each tag selects a variant inside the one before (ISO 7185, 6.6.5.3).
    fn select_variants(
        &mut self,
        mut part: Option<VariantPart>,
        tags: &[syntax::Expression],
        selection: &mut Selection,
    ) {
        for tag in tags {
            let Some(VariantPart { tag: field, tag_type, variants }) = part else {
                self.error(tag.span, "there is no variant part for this tag to select from");
                return;
            };
            let value = self.constant(tag);
            let Some(number) = self.ordinal_like(value.into(), tag_type).integer_value() else { return };
            let has_label =
                |variant: &Variant| variant.labels.iter().any(|&(low, high)| (low..=high).contains(&number));
            let Some(index) = variants.iter().position(has_label) else {
                self.error(tag.span, "no variant has this tag");
                return;
            };
            selection.variants.push(Expression::integer(index as i128, tag.span));
            selection.tags.extend(field.map(|field| (field, Expression::ordinal(number, tag_type, tag.span))));
            part = variants[index].variant_part.clone();
        }
    }

    pub(super) fn initialize_or_finalize(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let mut operands = vec![self.writable_place(arguments.next())];
        operands.extend(arguments.optional().map(|count| self.count(count)));
        let builtin = if standard == Standard::Initialize { Builtin::Initialize } else { Builtin::Finalize };
        Expression::builtin(builtin, operands, TypeId::VOID, arguments.span)
    }

    pub(super) fn assigned(&mut self, operand: Operand) -> Expression {
        let value = self.uncalled_value(operand);
        if !self.is_reference(value.ty) {
            return self.unexpected(&value, "a pointer, an instance or a procedural variable");
        }
        let span = value.span;
        let nil = Expression::constant(Value::Zero, value.ty, span);
        Expression::compare(Comparison::NotEqual, value, nil, span)
    }
}

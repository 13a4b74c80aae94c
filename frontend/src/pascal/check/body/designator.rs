//! Names and members.

use super::operand::PropertyUse;
use super::*;
use crate::pascal::check::Through;

impl Checker<'_> {
    pub(super) fn name(&mut self, name: Identifier, is_called: bool) -> Operand {
        let span = name.span;
        // In a constructor `Fail` is a reserved word.
        if self.flow.frames.last().is_some_and(|it| it.success.is_some())
            && self.compilation.names.text(name.name) == "fail"
        {
            return Operand { meaning: Meaning::Standard(Standard::Fail), span };
        }
        let Some(found) = self.lookup(name) else {
            self.report_unknown(name);
            return Expression::error(span).into();
        };
        if let Symbol::Routines(routines) = &found.symbol
            && !is_called
            && !matches!(found.through, Through::With(_))
            && let Some(result) = self.result_named(routines, span)
        {
            return self.use_variable(result, span).into();
        }
        let receiver = self.receiver_through(found.through, span);
        self.symbol_operand(found.symbol, receiver, span)
    }

    /// The result variable that the bare name of an enclosing function stands for.
    fn result_named(&self, routines: &[RoutineId], span: Span) -> Option<VariableId> {
        let result = self.flow.frames.iter().rev().find(|frame| routines.contains(&frame.routine))?.result?;
        let reading_calls = self.has(Feature::ClassicProcedureVariables, span) || self.has(Feature::IsoRules, span);
        (!reading_calls || self.flow.target_root == Some(span)).then_some(result)
    }

    fn receiver_through(&mut self, through: Through, span: Span) -> Receiver {
        match through {
            Through::Nothing => Receiver::None,
            Through::With(receiver) => Receiver::Value((*receiver).clone().at(span)),
            Through::Receiver => self.own_receiver(span).map_or(Receiver::None, Receiver::Value),
        }
    }

    /// `Self`
    pub(super) fn own_receiver(&mut self, span: Span) -> Option<Expression> {
        let receiver = self.flow.frames.iter().rev().find_map(|frame| frame.receiver)?;
        Some(self.use_variable(receiver, span))
    }

    pub(super) fn symbol_operand(&mut self, symbol: Symbol, receiver: Receiver, span: Span) -> Operand {
        let meaning = match symbol {
            Symbol::Constant(value) => Meaning::Value((*value).clone().at(span)),
            Symbol::Place(place) => Meaning::Value(self.use_place((*place).clone(), span)),
            Symbol::Variable(variable) => Meaning::Value(self.use_variable(variable, span)),
            Symbol::Field(field) => Meaning::Value(self.field_of(receiver, field, span)),
            Symbol::Type(ty) => Meaning::Type(ty),
            Symbol::Routines(routines) => Meaning::Routines(Candidates { routines, receiver }),
            Symbol::Builtin(standard) => Meaning::Standard(standard),
            Symbol::Property(property) => {
                Meaning::Property(Box::new(PropertyUse { property, receiver, indices: Vec::new() }))
            }
            Symbol::Unit(unit) => Meaning::Unit(unit),
            Symbol::Label(_) => Meaning::Value(self.refuse(span, format!("`{}` is a label", self.quote(span)))),
            Symbol::Generic(_) => Meaning::Value(
                self.refuse(span, format!("the generic `{}` needs its type arguments", self.quote(span))),
            ),
            Symbol::Error => Meaning::Value(Expression::error(span)),
        };
        Operand { meaning, span }
    }

    /// An `absolute` variable is a use of the variable that it lies over.
    fn use_place(&mut self, place: Expression, span: Span) -> Expression {
        let mut root = &place;
        loop {
            root = match &root.kind {
                Kind::Reinterpret(whole) | Kind::Field(whole, _) | Kind::Dereference(whole) => whole,
                Kind::Index(parts) => &parts[0],
                Kind::Variable(variable) => break drop(self.use_variable(*variable, span)),
                _ => break,
            };
        }
        place.at(span)
    }

    pub(super) fn field_of(&mut self, receiver: Receiver, field: FieldId, span: Span) -> Expression {
        let Field { ty, owner, .. } = self.program.fields[field];
        match receiver {
            Receiver::Value(base) | Receiver::Inherited(base) if self.is_instance_of(base.ty, owner) => {
                Expression::new(Kind::Field(Box::new(base), field), ty, span)
            }
            // A type's field has a type and a size, which `SizeOf` and `High` may ask for.
            _ if self.flow.is_static => {
                let whole = Expression::new(Kind::Target, self.program.structures[owner].ty, span);
                whole.wrapped(|it| Kind::Field(it, field), ty)
            }
            _ => self.refuse(span, format!("the field `{}` needs an instance", self.program.fields[field].name)),
        }
    }

    pub(super) fn is_instance_of(&self, ty: TypeId, structure: StructureId) -> bool {
        self.program.types.structure(ty).is_some_and(|own| self.descends_from(own, structure).is_some())
    }

    /// `base.name`
    pub(super) fn select(&mut self, base: Operand, name: Identifier, span: Span) -> Operand {
        let (ty, receiver) = match base.meaning {
            Meaning::Unit(_) if self.compilation.names.text(name.name) == "string" => {
                return Operand { meaning: Meaning::Type(self.string_type(span)), span };
            }
            Meaning::Unit(unit) => {
                let symbol = self.unit_member(unit, name);
                return self.symbol_operand(symbol, Receiver::None, span);
            }
            Meaning::Type(ty) => (ty, Receiver::Type(ty)),
            _ => {
                let value = self.member_base(base);
                (value.ty, Receiver::Value(value))
            }
        };
        let symbol = if ty == TypeId::ERROR { Some(Symbol::Error) } else { self.member(ty, name) };
        let symbol = symbol.unwrap_or_else(|| {
            self.report_unknown_member(ty, name);
            Symbol::Error
        });
        self.symbol_operand(symbol, receiver, span)
    }

    /// The value whose members a dot reaches.
    fn member_base(&mut self, base: Operand) -> Expression {
        let value = self.value(base);
        match *self.kind(value.ty) {
            TypeKind::Pointer(target)
                if self.has(Feature::AutoDereference, value.span) && self.program.types.structure(target).is_some() =>
            {
                self.dereference(value)
            }
            _ if value.ty == TypeId::STRING_LITERAL => value.with_type(TypeId::ANSI_STRING),
            _ if value.ty == TypeId::UNSIGNED_RESULT => value.with_type(TypeId::QWORD),
            _ => value,
        }
    }

    /// `inherited Name`, or `inherited` alone, which passes the method's own parameters on.
    pub(super) fn inherited(&mut self, name: Option<Identifier>, span: Span) -> Operand {
        let owner_of = |routine: RoutineId| Some((routine, self.program.routines[routine].owner?));
        let Some((method, owner)) = self.flow.frames.iter().find_map(|frame| owner_of(frame.routine)) else {
            return self.refuse(span, "`inherited` stands only in a method").into();
        };
        let receiver = self.own_receiver(span).map_or(Receiver::None, Receiver::Inherited);
        if let Some(name) = name {
            let symbol = self.inherited_member(owner, name).unwrap_or_else(|| {
                self.error(name.span, format!("no ancestor has a member `{}`", self.quote(name.span)));
                Symbol::Error
            });
            return self.symbol_operand(symbol, receiver, span);
        }
        if let Some(handler) = self.inherited_message_handler(owner, method) {
            let name = self.program.routines[method].signature.parameters[0].name;
            let message = self.name(Identifier { name, span }, false);
            let message = self.any_place(message).wrapped(Kind::Reinterpret, TypeId::UNTYPED);
            return self.call_routine(handler, receiver, vec![message.into()], span).into();
        }
        let own_name = self.simple_name(method).to_owned();
        let name = self.identifier(&own_name, span);
        let Some(Symbol::Routines(routines)) = self.inherited_member(owner, name) else {
            return Expression::effect(Vec::new(), span).into();
        };
        let signature = self.program.routines[method].signature.clone();
        let arguments = signature.parameters.iter().map(|it| self.name(Identifier { name: it.name, span }, false));
        let arguments: Vec<_> = arguments.collect();
        if self.has(Feature::OptionalInherited, span) && self.best_overload(&routines, &arguments, span).is_none() {
            return Expression::effect(Vec::new(), span).into();
        }
        let call = self.call_routines(Candidates { routines, receiver }, arguments, span);
        let is_abstract = |callee: &Callee| {
            matches!(callee, Callee::Method { routine, .. }
                if matches!(self.program.routines[*routine].implementation, Implementation::Abstract))
        };
        match &call.kind {
            Kind::Call(callee, _) if call.ty == TypeId::VOID && is_abstract(callee) => {
                Expression::effect(Vec::new(), span)
            }
            _ => call,
        }
        .into()
    }

    /// A name that the checker itself looks up.
    pub(super) fn identifier(&mut self, text: &str, span: Span) -> Identifier {
        Identifier { name: self.compilation.names.intern(text), span }
    }

    /// `generic<arguments>`
    pub(super) fn specialized(
        &mut self,
        generic: &syntax::Expression,
        arguments: &[syntax::Type],
        span: Span,
    ) -> Operand {
        let (base, receiver, name) = match &generic.kind {
            syntax::ExpressionKind::Name(name) => (None, Receiver::None, *name),
            syntax::ExpressionKind::Member { base, name } => match self.operand(base) {
                Operand { meaning: Meaning::Unit(unit), .. } => (Some(Symbol::Unit(unit)), Receiver::None, *name),
                Operand { meaning: Meaning::Type(ty), .. } => (Some(Symbol::Type(ty)), Receiver::Type(ty), *name),
                base => {
                    let value = self.member_base(base);
                    if value.is_error() {
                        return value.into();
                    }
                    (Some(Symbol::Type(value.ty)), Receiver::Value(value), *name)
                }
            },
            syntax::ExpressionKind::Inherited(Some(name))
                if let Some(parent) = self.current_structure().and_then(|it| self.program.structures[it].parent) =>
            {
                let receiver = self.own_receiver(span).map_or(Receiver::None, Receiver::Inherited);
                (Some(Symbol::Type(self.program.structures[parent].ty)), receiver, *name)
            }
            _ => return self.refuse(span, "only a generic type or routine takes type arguments").into(),
        };
        let Some((generic, through)) = self.find_generic(base.as_ref(), name) else {
            return Expression::error(span).into();
        };
        let receiver = if base.is_none() { self.receiver_through(through, span) } else { receiver };
        let symbol = self.specialize(generic, arguments, span);
        self.symbol_operand(symbol, receiver, span)
    }
}

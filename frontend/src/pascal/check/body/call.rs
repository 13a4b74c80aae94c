//! Calls of routines, methods, constructors and procedural values.

use super::*;

impl Checker<'_> {
    /// `callee(arguments)`
    pub(super) fn call(
        &mut self,
        callee: &syntax::Expression,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Expression {
        if let Some(array) = self.array_constructor(callee, arguments, span) {
            return array;
        }
        let callee = self.callee_operand(callee);
        if let Meaning::Standard(standard) = callee.meaning {
            return self.written_standard_call(standard, arguments, span);
        }
        let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
        self.apply(callee, arguments, span)
    }

    /// An operand in a list, where a property can only be read.
    pub(super) fn argument(&mut self, expression: &syntax::Expression) -> Operand {
        let operand = self.operand(expression);
        match &operand.meaning {
            Meaning::Standard(standard) if !standard.is_function_without_arguments() => {
                let span = operand.span;
                self.error(span, format!("`{}` is built into the language and cannot be passed", self.quote(span)))
                    .hint("call it with its arguments, or pass a routine of your own that calls it");
                Expression::error(span).into()
            }
            Meaning::Standard(_) => self.uncalled_value(operand).into(),
            _ => operand,
        }
    }

    pub(super) fn apply(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Expression {
        match callee.meaning {
            Meaning::Routines(candidates) => self.call_routines(candidates, arguments, span),
            Meaning::Standard(standard) => self.call_standard(standard, arguments, span),
            Meaning::Type(ty) => match <[Operand; 1]>::try_from(arguments) {
                Ok([operand]) => self.cast(operand, ty, span),
                Err(_) => self.refuse(span, format!("a cast to {} takes one value", self.shown(ty))),
            },
            _ => {
                let value = self.uncalled_value(callee);
                self.call_value(value, arguments, span)
            }
        }
    }

    /// `TNumbers.Create(1, 2, 3)`, for a dynamic array type.
    fn array_constructor(
        &mut self,
        callee: &syntax::Expression,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Option<Expression> {
        let syntax::ExpressionKind::Member { base, name } = &callee.kind else { return None };
        let is_name = !matches!(base.kind, syntax::ExpressionKind::Call { .. });
        if !is_name || self.compilation.names.text(name.name) != "create" {
            return None;
        }
        let ty = self.type_of_expression(base).filter(|&ty| matches!(self.kind(ty), TypeKind::DynamicArray { .. }))?;
        let items = arguments.iter().map(|argument| Item { first: self.argument(argument), last: None }).collect();
        Some(self.array(items, ty, span))
    }

    pub(super) fn call_value(&mut self, value: Expression, arguments: Vec<Operand>, span: Span) -> Expression {
        let TypeKind::Procedure { signature, .. } = self.kind(value.ty) else {
            if !value.is_error() {
                let has_elements = self.program.types.array_element(value.ty).is_some() || self.is_string(value.ty);
                let hint = match self.is_number(value.ty) && !arguments.is_empty() {
                    true => Some("a product needs its `*`".into()),
                    false => has_elements.then(|| "an index stands in square brackets".into()),
                };
                self.error(value.span, format!("`{}` is not a procedure or function", self.quote(value.span))).hint =
                    hint;
            }
            return Expression::error(span);
        };
        let signature = signature.clone();
        if !self.takes_count(&signature, arguments.len()) {
            return self.report_count(&self.quote(value.span), &signature, arguments.len(), span);
        }
        self.finish_call(Callee::Value(value), &signature, arguments, signature.result, span)
    }

    pub(super) fn call_routines(&mut self, candidates: Candidates, arguments: Vec<Operand>, span: Span) -> Expression {
        let Candidates { routines, receiver } = candidates;
        let extended = self.extended_standard(&routines);
        let chosen = match &routines[..] {
            [only] if extended.is_none() => Some(*only),
            _ => self.best_overload(&routines, &arguments, span),
        };
        match (chosen, extended) {
            (Some(routine), _) => self.call_routine(routine, receiver, arguments, span),
            (None, Some(standard)) => self.call_standard(standard, arguments, span),
            (None, None) => self.report_no_overload(&routines, receiver, arguments, span),
        }
    }

    /// The standard routine that these routines add overloads to.
    fn extended_standard(&self, routines: &[RoutineId]) -> Option<Standard> {
        let last = &self.program.routines[*routines.last()?];
        if last.attributes.is_overload && last.owner.is_none() { Standard::named(&last.name) } else { None }
    }

    pub(super) fn is_library_routine(&self, routine: RoutineId) -> bool {
        self.program.units[self.program.routines[routine].unit].is_library
    }

    pub(super) fn call_routine(
        &mut self,
        routine: RoutineId,
        receiver: Receiver,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expression {
        let Routine { name, signature, kind, .. } = self.program.routines[routine].clone();
        if !self.takes_count(&signature, arguments.len()) {
            return self.report_count(&name, &signature, arguments.len(), span);
        }
        if self.is_library_routine(routine) && !["Sin", "Cos", "ArcTan", "Exp", "Ln"].contains(&&*name) {
            self.extension(span, &format!("`{name}`"));
        }
        let mut prelude = Vec::new();
        let mut constructed = None;
        let receiver = match receiver {
            Receiver::Type(ty) if kind == RoutineKind::Constructor && self.is_constructed_in_place(routine, ty) => {
                let instance = self.copied(Expression::constant(Value::Zero, ty, span), &mut prelude);
                Receiver::Value(constructed.insert(instance).clone())
            }
            Receiver::Value(value)
                if kind == RoutineKind::Constructor && self.is_constructed_in_place(routine, value.ty) =>
            {
                let instance = if self.is_place(&value) {
                    self.pinned(value, &mut prelude)
                } else {
                    self.copied(value, &mut prelude)
                };
                Receiver::Value(constructed.insert(instance).clone())
            }
            Receiver::Value(value) if self.needs_variable_receiver(routine, &value) => {
                Receiver::Value(self.copied(value, &mut prelude))
            }
            receiver => receiver,
        };
        let Some(callee) = self.callee(routine, receiver, span) else { return Expression::error(span) };
        if let Callee::Construct { class: Expression { kind: Kind::ClassReference(class), .. }, .. } = callee {
            self.warn_if_abstract(class, span);
        }
        let result = match &callee {
            Callee::Construct { class, .. } => match *self.kind(class.ty) {
                TypeKind::ClassReference(class) => self.program.structures[class].ty,
                _ => TypeId::ERROR,
            },
            Callee::Method { receiver, .. } if kind == RoutineKind::Constructor && self.is_reference(receiver.ty) => {
                receiver.ty
            }
            _ => signature.result,
        };
        let call = self.finish_call(callee, &signature, arguments, result, span);

        match constructed {
            Some(instance) => {
                prelude.push(call.into_statement());
                instance.after(prelude)
            }
            None => call.after(prelude),
        }
    }

    pub(super) fn is_construction(&self, call: &Expression) -> bool {
        let Kind::Call(callee, _) = &call.kind else { return false };
        matches!(**callee, Callee::Method { routine, .. } if self.program.routines[routine].kind == RoutineKind::Constructor)
    }

    fn warn_if_abstract(&mut self, class: StructureId, span: Span) {
        let mut methods = self.program.structures[class].virtual_methods.iter().map(|&it| &self.program.routines[it]);
        if let Some(method) = methods.find(|it| matches!(it.implementation, Implementation::Abstract)) {
            let message = format!(
                "this makes an instance of `{}`, whose method `{}` is abstract",
                self.structure_name(class),
                method.name
            );
            self.warning(span, message).hint("a call of that method will be an error: override it");
        }
    }

    /// Whether `T.Create` makes a value rather than an instance on the heap.
    fn is_constructed_in_place(&self, constructor: RoutineId, ty: TypeId) -> bool {
        let owner = self.program.routines[constructor].owner.map(|owner| &self.program.structures[owner].kind);
        !matches!(self.kind(ty), TypeKind::Class(_) | TypeKind::ClassReference(_))
            && owner != Some(&StructureKind::Object)
            && self.program.types.structure(ty).is_none_or(|it| self.extended_type(it).is_none())
    }

    /// `Self` is a `var` parameter in the methods of records and of helpers for simple types.
    fn needs_variable_receiver(&self, routine: RoutineId, receiver: &Expression) -> bool {
        let is_reference =
            matches!(self.kind(receiver.ty), TypeKind::Class(_) | TypeKind::Interface(_) | TypeKind::ClassReference(_));
        let is_addressable =
            self.is_place(receiver) && !matches!(receiver.kind, Kind::Cast(_)) && !self.is_bit_field(receiver);
        self.program.routines[routine].kind != RoutineKind::Plain && !is_reference && !is_addressable
    }

    /// Binds a routine to what stood before its dot.
    pub(super) fn callee(&mut self, routine: RoutineId, receiver: Receiver, span: Span) -> Option<Callee> {
        let Routine { kind, owner, virtual_slot, .. } = self.program.routines[routine];
        let (Some(owner), false) = (owner, kind == RoutineKind::Plain) else { return Some(Callee::Routine(routine)) };
        let usual = if virtual_slot.is_some() { Dispatch::Virtual } else { Dispatch::Static };
        let (receiver, dispatch) = match receiver {
            Receiver::Value(value) if self.is_receiver_for(value.ty, owner) => (value, usual),
            // A helper is no heir: it calls the methods of its type as anyone does.
            Receiver::Inherited(value)
                if self.current_structure().is_some_and(|it| self.extended_type(it).is_some())
                    && kind != RoutineKind::Constructor =>
            {
                (value, usual)
            }
            Receiver::Inherited(value) => (value, Dispatch::Inherited),
            Receiver::Type(ty) => self.type_as_receiver(routine, ty, span)?,
            Receiver::None | Receiver::Value(_) => {
                // Where there is no `Self`, the class whose code this is stands in for it.
                let heir = self.enclosing_structures().find(|&it| self.descends_from(it, owner).is_some());
                self.type_as_receiver(routine, self.program.structures[heir.unwrap_or(owner)].ty, span)?
            }
        };
        // The name may have led to an ancestor's declaration, for its default values.
        let routine = match (&receiver.kind, virtual_slot) {
            (&Kind::ClassReference(class), Some(slot)) if self.descends_from(class, owner).is_some() => {
                self.program.structures[class].virtual_methods[slot as usize]
            }
            _ => routine,
        };

        self.note_write(&receiver);
        match (kind, self.kind(receiver.ty)) {
            (RoutineKind::Constructor, TypeKind::ClassReference(_)) => {
                Some(Callee::Construct { routine, class: receiver, dispatch })
            }
            (RoutineKind::Method | RoutineKind::Destructor, TypeKind::ClassReference(_)) => {
                self.report_no_instance(routine, span)
            }
            (RoutineKind::ClassMethod, &TypeKind::Class(class)) => {
                let receiver = receiver.wrapped(Kind::Convert, self.class_reference_to(class));
                Some(Callee::Method { routine, receiver, dispatch })
            }
            _ => Some(Callee::Method { routine, receiver, dispatch }),
        }
    }

    /// False for the `Self` of a nested class, when the member belongs to the class around it.
    fn is_receiver_for(&self, ty: TypeId, owner: StructureId) -> bool {
        match (self.kind(ty), &self.program.structures[owner].kind) {
            (TypeKind::Class(own) | TypeKind::ClassReference(own), StructureKind::Class) => {
                self.descends_from(*own, owner).is_some()
            }
            _ => true,
        }
    }

    /// A class stands for its reference; an object type stands for `Self` in a descendant's method.
    fn type_as_receiver(&mut self, routine: RoutineId, ty: TypeId, span: Span) -> Option<(Expression, Dispatch)> {
        match *self.kind(ty) {
            TypeKind::Class(class) | TypeKind::ClassReference(class) => {
                Some((self.class_reference(class, span), Dispatch::Static))
            }
            TypeKind::Record(object) => match self.own_receiver(span) {
                Some(own) if self.is_instance_of(own.ty, object) => Some((own, Dispatch::Inherited)),
                _ => self.report_no_instance(routine, span),
            },
            _ => self.report_no_instance(routine, span),
        }
    }

    fn report_no_instance<T>(&mut self, routine: RoutineId, span: Span) -> Option<T> {
        self.error(span, format!("the method `{}` needs an instance", self.program.routines[routine].name));
        None
    }

    pub(super) fn takes_count(&self, signature: &Signature, count: usize) -> bool {
        signature.parameters.get(count..).is_some_and(|rest| rest.iter().all(|it| it.default.is_some()))
    }

    fn report_count(&mut self, name: &str, signature: &Signature, given: usize, span: Span) -> Expression {
        let most = signature.parameters.len();
        let least = signature.parameters.iter().filter(|it| it.default.is_none()).count();
        self.report_argument_count(name, least..=most, given, span)
    }

    pub(super) fn report_argument_count(
        &mut self,
        name: &str,
        counts: std::ops::RangeInclusive<usize>,
        given: usize,
        span: Span,
    ) -> Expression {
        let (bound, count) = match (*counts.start(), *counts.end()) {
            (least, most) if least == most => ("", least),
            (least, _) if given < least => ("at least ", least),
            (_, most) => ("at most ", most),
        };
        let plural = if count == 1 { "" } else { "s" };
        self.refuse(span, format!("`{name}` takes {bound}{count} argument{plural}, not {given}"))
    }
}

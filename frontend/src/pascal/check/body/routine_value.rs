//! Routines as values of procedural types.

use super::*;

impl Checker<'_> {
    /// Whether a routine's name, without `@`, is its value for a procedural type with that closure.
    pub(super) fn names_are_routine_values(&self, closure: Closure, span: Span) -> bool {
        closure == Closure::StaticLink && !self.has(Feature::GlobalOperators, span)
            || self.has(Feature::ClassicProcedureVariables, span)
            || self.has(Feature::IsoRules, span)
    }

    fn closure_of(&self, routine: RoutineId) -> Closure {
        match &self.program.routines[routine] {
            Routine { parent: Some(_), .. } => Closure::StaticLink,
            Routine { kind: RoutineKind::Plain, .. } => Closure::None,
            _ => Closure::Receiver,
        }
    }

    pub(super) fn fitting_routine(&self, candidates: &Candidates, to: TypeId, span: Span) -> Option<RoutineId> {
        let TypeKind::Procedure { signature, closure } = self.kind(to) else { return None };
        candidates.routines.iter().copied().find(|&routine| {
            let own = self.closure_of(routine);
            (own == *closure || own == Closure::None && *closure == Closure::StaticLink)
                && self.congruent(&self.program.routines[routine].signature, signature, span)
        })
    }

    /// False where the name is a call of a function that gives such a value.
    pub(super) fn is_routine_value(&self, candidates: &Candidates, to: TypeId, span: Span) -> bool {
        self.fitting_routine(candidates, to, span).is_some()
            || !self.bare_call_type(candidates).is_some_and(|ty| self.same_type(ty, to) || ty == TypeId::POINTER)
    }

    /// A routine that is named without `@`.
    pub(super) fn named_routine_value(&mut self, candidates: Candidates, to: TypeId, span: Span) -> Expression {
        let TypeKind::Procedure { closure, .. } = *self.kind(to) else { return Expression::error(span) };
        if closure != Closure::StaticLink && !self.names_are_routine_values(closure, span) {
            let name = self.quote(span);
            self.error(span, format!("`{name}` would be a call here"))
                .hint("`@` gives a routine as a value")
                .fix(span.before(), "@");
        }
        self.routine_value(candidates, to, span)
    }

    pub(super) fn routine_value(&mut self, candidates: Candidates, to: TypeId, span: Span) -> Expression {
        let Some(routine) = self.fitting_routine(&candidates, to, span) else {
            let is_address = self.compilation.sources.text(span).starts_with(b"@");
            if is_address && self.has(Feature::ClassicProcedureVariables, span) {
                let address = self.routine_address(candidates, span);
                return self.convert(address, to);
            }
            return self.report_unfit_routine(candidates.routines[0], to, span);
        };
        if self.is_library_routine(routine) {
            self.extension(span, "passing a required routine as a parameter");
        }
        self.bound_routine(routine, candidates.receiver, to, span)
    }

    fn report_unfit_routine(&mut self, routine: RoutineId, to: TypeId, span: Span) -> Expression {
        let wanted = if let TypeKind::Procedure { closure, .. } = *self.kind(to) { closure } else { Closure::None };
        let hint = match (self.closure_of(routine), wanted) {
            (Closure::StaticLink, Closure::None | Closure::Receiver) => {
                "a nested routine needs a type that `is nested`"
            }
            (Closure::Receiver, Closure::None | Closure::StaticLink) => "a method needs a type `of object`",
            (Closure::None, Closure::Receiver) => "a type `of object` takes only methods",
            _ => "the parameters and the result must be the same",
        };
        let Routine { name, span: declaration, .. } = self.program.routines[routine].clone();
        self.error(span, format!("`{name}` does not fit {}", self.shown(to)))
            .label(declaration, "declared here")
            .hint(hint);
        Expression::error(span)
    }

    /// `@routine` where no procedural type is asked for.
    pub(super) fn routine_address(&mut self, candidates: Candidates, span: Span) -> Expression {
        let routine = candidates.routines[0];
        let is_unbound = matches!(candidates.receiver, Receiver::Type(_) | Receiver::None)
            && !matches!(self.program.routines[routine].kind, RoutineKind::Plain | RoutineKind::ClassMethod);
        if is_unbound {
            return Expression::new(Kind::Routine(Box::new(Callee::Routine(routine))), TypeId::POINTER, span);
        }
        let closure = self.closure_of(routine);
        let ty = match closure == Closure::None && !self.has(Feature::ClassicProcedureVariables, span) {
            true => self.procedure_type(self.program.routines[routine].signature.clone(), closure),
            false => TypeId::POINTER,
        };
        self.bound_routine(routine, candidates.receiver, ty, span)
    }

    /// `@routine` as the operand of a cast: with its closure, if the type has room for one.
    pub(super) fn routine_address_for(&mut self, candidates: Candidates, to: TypeId, span: Span) -> Expression {
        let routine = self.fitting_routine(&candidates, to, span).unwrap_or(candidates.routines[0]);
        let own = self.procedure_type(self.program.routines[routine].signature.clone(), self.closure_of(routine));
        match self.size(own) == self.size(to) {
            true => self.bound_routine(routine, candidates.receiver, own, span),
            false => self.routine_address(candidates, span),
        }
    }

    fn bound_routine(&mut self, routine: RoutineId, receiver: Receiver, ty: TypeId, span: Span) -> Expression {
        match self.callee(routine, receiver, span) {
            Some(Callee::Construct { .. }) => self.refuse(span, "a constructor cannot be the value of a variable"),
            Some(callee) => Expression::new(Kind::Routine(Box::new(callee)), ty, span),
            None => Expression::error(span),
        }
    }
}

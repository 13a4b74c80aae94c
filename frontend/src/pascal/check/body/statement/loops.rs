//! Counting loops and the rules for their control variables.

use super::*;

impl Checker<'_> {
    pub(super) fn in_loop<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.frame().loop_depth += 1;
        let result = check(self);
        self.frame().loop_depth -= 1;
        result
    }

    pub(super) fn for_statement(
        &mut self,
        variable: &syntax::Expression,
        bounds: [&syntax::Expression; 2],
        counts_down: bool,
        body: &syntax::Statement,
    ) -> StatementKind {
        let bounds = bounds.map(|bound| self.expression(bound));
        let variable = self.control_variable(variable);
        let [first, last] = bounds.map(|bound| self.ordinal_like(bound.into(), variable.ty));
        let known = self.frame().control_variables.len();
        if let Kind::Variable(id) = variable.kind {
            self.frame().control_variables.push(id);
        }
        let body = self.in_loop(|checker| checker.branch(body));
        self.frame().control_variables.truncate(known);
        StatementKind::For { variable, first, last, counts_down, body }
    }

    fn control_variable(&mut self, variable: &syntax::Expression) -> Expression {
        let (operand, span) = (self.target(variable), variable.span);
        let variable = self.writable_place(operand);
        if self.ordinal(variable.ty).is_none() {
            if self.is_number(variable.ty) {
                self.error(span, "a `for` loop cannot count with a real variable")
                    .hint("count with an integer, or use `while`");
                return Expression::error(span);
            }
            return self.unexpected(&variable, "an ordinal variable");
        }
        if self.is_bit_field(&variable) {
            return self.refuse(span, "a `for` loop cannot count with a component of something `bitpacked`");
        }
        // ISO 7185, 6.8.3.9.
        match variable.kind {
            _ if !self.is_pedantic(span) => {
                if !self.can_count(&variable)
                    && !self.has(Feature::WritableLoopVariables, span)
                    && !self.has(Feature::IsoRules, span)
                {
                    self.error(span, "a `for` loop counts with a whole variable, of its own routine or a global one")
                        .hint("declare one in this routine's `var` part");
                }
            }
            Kind::Variable(id) if !self.is_own_variable(id) => {
                self.error(
                    span,
                    "a control variable must be declared in the `var` part of the block that has the loop",
                );
            }
            Kind::Variable(id) if self.flow.written_from_within.contains(&id) => {
                self.error(span, "a routine of this block may change the control variable");
            }
            Kind::Variable(_) => {}
            _ => self.extension(span, "a control variable that is part of another variable"),
        }
        variable
    }

    fn can_count(&self, place: &Expression) -> bool {
        match &place.kind {
            Kind::Variable(id) => self.program.variables[*id].owner.is_none_or(|it| Some(it) == self.current_routine()),
            kind => matches!(kind, Kind::Reinterpret(_)),
        }
    }

    /// Reports a change to the variable of a running `for` loop.
    pub(in super::super) fn check_control_variable(&mut self, place: &Expression) {
        let (Kind::Variable(id), Some(frame)) = (&place.kind, self.flow.frames.last()) else { return };
        if frame.control_variables.contains(id) && !self.has(Feature::WritableLoopVariables, place.span) {
            self.error(
                place.span,
                format!("`{}` counts a `for` loop and cannot be changed inside it", self.quote(place.span)),
            )
            .hint("use another variable, or a `while` loop");
        }
    }
}

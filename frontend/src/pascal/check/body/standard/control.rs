//! The standard procedures that leave a routine or a loop.

use super::*;

impl Checker<'_> {
    pub(super) fn exit(&mut self, value: Option<Operand>, span: Span) -> Expression {
        let Some(result) = self.flow.frames.last().map(|frame| frame.result) else {
            return self.refuse(span, "`Exit` is a statement");
        };
        let mut statements = Vec::new();
        if let Some(value) = value {
            let Some(result) = result else { return self.refuse(value.span, "only a function can exit with a value") };
            let target = self.use_variable(result, span);
            statements.push(self.assignment(target.into(), value));
        }
        statements.push(Statement::new(StatementKind::Exit, span));
        Expression::effect(statements, span)
    }

    /// None outside a constructor.
    pub(in crate::pascal::check::body) fn set_success(&mut self, succeeds: bool, span: Span) -> Option<Statement> {
        let success = self.flow.frames.last()?.success?;
        Some(Statement::assign(self.use_variable(success, span), Expression::boolean(succeeds, span)))
    }

    pub(super) fn fail(&mut self, span: Span) -> Expression {
        match self.set_success(false, span) {
            Some(failure) => Expression::effect(vec![failure, Statement::new(StatementKind::Exit, span)], span),
            None => self.refuse(span, "`Fail` stands only in a constructor"),
        }
    }

    pub(super) fn leave_loop(&mut self, standard: Standard, span: Span) -> Expression {
        if self.flow.frames.last().is_none_or(|frame| frame.loop_depth == 0) {
            return self.refuse(
                span,
                format!("`{}` stands only in a loop, and cannot leave a `finally` part", standard.name()),
            );
        }
        let kind = if standard == Standard::Break { StatementKind::Break } else { StatementKind::Continue };
        Expression::effect(vec![Statement::new(kind, span)], span)
    }

    pub(super) fn assert(&mut self, mut arguments: Arguments) -> Expression {
        let mut operands = vec![self.coerce(arguments.next(), TypeId::BOOLEAN)];
        operands.extend(arguments.optional().map(|message| self.coerce(message, TypeId::ANSI_STRING)));
        match self.switches(arguments.span).assertions {
            true => Expression::builtin(Builtin::Assert, operands, TypeId::VOID, arguments.span),
            false => Expression::effect(Vec::new(), arguments.span),
        }
    }
}

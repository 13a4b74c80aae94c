//! `try` and `raise`.

use super::*;

impl Checker<'_> {
    pub(super) fn try_finally(&mut self, body: &[syntax::Statement], finally: &[syntax::Statement]) -> StatementKind {
        let body = self.guarded(|checker| checker.statements(body));
        let loop_depth = std::mem::take(&mut self.frame().loop_depth);
        let finally = self.guarded(|checker| checker.statements(finally));
        self.frame().loop_depth = loop_depth;
        StatementKind::TryFinally { body, finally }
    }

    pub(super) fn try_except(
        &mut self,
        body: &[syntax::Statement],
        handlers: &[syntax::ExceptionHandler],
        otherwise: Option<&[syntax::Statement]>,
    ) -> StatementKind {
        let body = self.guarded(|checker| checker.statements(body));
        self.frame().handler_depth += 1;
        let handlers = handlers.iter().filter_map(|handler| self.guarded(|checker| checker.handler(handler))).collect();
        let otherwise = otherwise.map(|statements| self.guarded(|checker| checker.statements(statements)));
        self.frame().handler_depth -= 1;
        StatementKind::TryExcept { body, handlers, otherwise }
    }

    fn handler(&mut self, handler: &syntax::ExceptionHandler) -> Option<Handler> {
        let ty = self.resolve_type_name(&handler.class);
        self.enter_scope();
        let variable = handler.variable.map(|name| {
            let variable = self.temporary_variable(ty, name.span);
            self.declare(name, Symbol::Variable(variable));
            variable
        });
        let body = self.branch(&handler.body);
        self.leave_scope();
        let TypeKind::Class(class) = *self.kind(ty) else {
            self.unexpected(&Expression::new(Kind::Target, ty, handler.class.span), "a class");
            return None;
        };
        Some(Handler { class, variable, body })
    }

    pub(super) fn raise(
        &mut self,
        exception: Option<&syntax::Expression>,
        at: &[syntax::Expression],
        span: Span,
    ) -> StatementKind {
        let exception = exception.map(|exception| self.expression(exception));
        // The report of an exception shows the line of its `raise`, so an address has nothing to add.
        at.iter().for_each(|address| drop(self.expression_of(address, TypeId::POINTER)));
        match &exception {
            Some(value) if matches!(self.kind(value.ty), TypeKind::ClassReference(_)) => {
                self.error(value.span, "`raise` takes an instance, not a class").hint("make one with its constructor");
            }
            Some(value) if !matches!(self.kind(value.ty), TypeKind::Class(_)) => {
                drop(self.unexpected(value, "an exception"))
            }
            None if self.frame().handler_depth == 0 => {
                self.error(span, "`raise` without an exception stands only in an `except` part");
            }
            _ => {}
        }
        StatementKind::Raise(exception)
    }
}

//! Where a sequence of statements ends, and how it goes on after an error.

use super::recovery::{starts_routine, starts_section};
use super::{Kind, Parser, Token};
use crate::pascal::syntax::{Statement, StatementKind};

/// How many tokens are looked at to tell what follows a misplaced declaration.
const LOOK_AHEAD_LIMIT: usize = 200;

pub(super) fn starts_structured_statement(token: Token) -> bool {
    use Kind::*;
    !token.is_identifier
        && matches!(token.kind, Begin | If | Case | While | Repeat | For | With | Goto | Try | Raise | Asm)
}

pub(super) fn closes_statements(token: Token) -> bool {
    use Kind::*;
    matches!(token.kind, End | Until | EndOfFile) || !token.is_identifier && matches!(token.kind, Except | Finally)
}

/// Whether an `else` directly after the statement would be its own.
fn lacks_else(statement: &Statement) -> bool {
    use StatementKind::*;
    match &statement.kind {
        If { else_branch, .. } => else_branch.as_deref().is_none_or(lacks_else),
        While { body, .. } | For { body, .. } | ForIn { body, .. } | With { body, .. } => lacks_else(body),
        _ => false,
    }
}

impl Parser<'_, '_> {
    pub(super) fn at_end_of_statements(&mut self) -> bool {
        match self.kind() {
            Kind::Var | Kind::Const | Kind::Type => self.indentation(self.token.span) == 0 && self.block_follows(),
            Kind::Dot => self.previous.kind == Kind::End,
            _ => closes_statements(self.token) || starts_section(self.token),
        }
    }

    /// Whether the declarations that start here lead to a routine or a `begin`, and not to more statements.
    #[cold]
    fn block_follows(&mut self) -> bool {
        use Kind::*;
        let (mut open_records, mut before) = (0, self.kind());
        for distance in 1..LOOK_AHEAD_LIMIT {
            let token = self.peek(distance);
            let starts_item = before == Semicolon && open_records == 0;
            match token.kind {
                Begin | Implementation | Initialization | EndOfFile => return true,
                Record | Object => open_records += 1,
                End if open_records > 0 => open_records -= 1,
                Assign => return false,
                _ if starts_routine(token) && (starts_item || token.kind == Class) => return true,
                _ if !starts_item => {}
                _ if closes_statements(token) || starts_structured_statement(token) => return false,
                _ if token.is_identifier && self.peek(distance + 1).kind == LeftParenthesis => return false,
                _ => {}
            }
            before = token.kind;
        }
        true
    }

    /// Whether an `else` stands here that belongs to none of `statements`, so that their `end` is missing.
    pub(super) fn at_outer_else(&self, statements: &[Statement]) -> bool {
        let is_deeper = |inner: &Statement| self.indentation(inner.span) > self.indentation(self.token.span);
        self.at(Kind::Else) && statements.iter().rfind(|it| lacks_else(it)).is_none_or(is_deeper)
    }

    /// Passes over an `end` that was reported missing before an `else`, and that by its indentation stands after it.
    pub(super) fn skip_late_end(&mut self, opening: Token) -> bool {
        let Some(branch) = self.unclosed_branch.take_if(|_| self.token.kind == Kind::End) else { return false };
        let depth = self.indentation(branch);
        let is_late = self.indentation(self.token.span) == depth && self.indentation(opening.span) < depth;
        if is_late {
            self.skip();
        }
        is_late
    }

    /// Reports what stands where `;` or a statement should, and goes on to the next statement.
    #[cold]
    pub(super) fn resume_statements(&mut self, expects_statement: bool) {
        let (here, before) = (self.token.span, self.previous);
        match self.kind() {
            Kind::Else if before.kind == Kind::Semicolon => {
                self.error(before.span, "a `;` before `else` ends the `if` statement", |error| {
                    error.hint("remove the `;`, and put `begin` and `end` around a branch of several statements");
                    error.label(here, "so this `else` has no `if`").fix(before.span, "")
                });
                return self.skip();
            }
            Kind::Else => {
                self.error(here, "this `else` has no `if`", |error| {
                    error.hint("a branch of several statements needs both `begin` and `end`")
                });
                return self.skip();
            }
            Kind::Var | Kind::Const | Kind::Type => {
                self.error(here, "a declaration cannot stand among statements", |error| {
                    error.hint("move it before the `begin` of the routine or program")
                });
                return self.skip_section();
            }
            _ if expects_statement => self.expected("a statement"),
            _ => {
                self.missing(Kind::Semicolon);
                if self.token.is_identifier || starts_structured_statement(self.token) {
                    return;
                }
            }
        }
        self.skip();
        self.skip_until(|it| it.kind == Kind::Semicolon || closes_statements(it) || starts_structured_statement(it));
    }

    /// Passes over the declarations of a `var`, `const` or `type` section.
    fn skip_section(&mut self) {
        loop {
            self.skip();
            let mut open_records = 0;
            while !self.at(Kind::EndOfFile) && (open_records > 0 || !self.at_end_of_statement()) {
                open_records += i32::from(self.at(Kind::Record)) - i32::from(self.at(Kind::End));
                self.skip();
            }
            let is_item = |parser: &mut Self| matches!(parser.peek(2).kind, Kind::Colon | Kind::Comma | Kind::Equal);
            if !(self.at(Kind::Semicolon) && self.peek(1).is_identifier && is_item(self)) {
                return;
            }
        }
    }

    pub(super) fn at_end_of_statement(&self) -> bool {
        matches!(self.kind(), Kind::Semicolon | Kind::Else) || closes_statements(self.token)
    }
}

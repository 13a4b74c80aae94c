//! Programs, units and blocks.

use super::declarations::Place;
use super::{Kind, Known, Parser};
use crate::pascal::syntax::{Block, Hints, Identifier, Module, Program, Unit, UnitName, UnitPart, UsedUnit};
use crate::source::Source;

impl Parser<'_, '_> {
    pub(super) fn module(&mut self) -> Module {
        if self.at(Kind::EndOfFile) {
            self.error(self.token.span, "this file holds no program", |error| {
                error.hint("the smallest program is `begin end.`")
            });
        }
        let module = if self.at(Kind::Unit) { Module::Unit(self.unit()) } else { Module::Program(self.program()) };
        self.final_dot();
        module
    }

    /// What follows the dot is not read: people keep notes and data there.
    fn final_dot(&mut self) {
        let here = self.token.span;
        if self.at(Kind::Dot) || self.at(Kind::DotDot) && !self.is_pedantic() {
            self.accept(self.token);
            if self.is_pedantic() && !self.next_is(&[Kind::EndOfFile]) {
                self.extension(self.ahead[0].span, "text after the final `end.`");
            }
        } else if self.at(Kind::EndOfFile) {
            self.missing(Kind::Dot);
        } else if self.at(Kind::Semicolon) && self.next_is(&[Kind::EndOfFile]) {
            self.error(here, "the last `end` needs `.`, not `;`", |error| error.fix(here, "."));
        } else {
            self.error(self.previous.span, "this `end` closes the main block, but no `.` follows it", |error| {
                error.hint("is there an `end` too many, or a `begin` too few?")
            });
        }
    }

    fn program(&mut self) -> Program {
        let start = self.token.span;
        let (mut name, mut parameters) = (None, Vec::new());
        if self.at(Kind::Library) {
            self.unsupported(start, "a shared library");
        }
        if self.eat(Kind::Program) || self.eat(Kind::Library) {
            name = Some(self.unit_name());
            if self.eat(Kind::LeftParenthesis) {
                parameters = self.separated(Kind::Comma, Self::identifier);
                self.close_bracket(Kind::RightParenthesis);
            }
            self.end_declaration();
        } else {
            self.extension(start, "a program without a `program` heading");
        }
        let mut uses = self.implicit_units();
        uses.extend(self.uses_clause());
        let block = self.block();
        Program { name, parameters, uses, block, span: self.since(start) }
    }

    pub(super) fn unit_interface(&mut self) -> (UnitName, Hints, UnitPart) {
        self.eat_extension(Kind::Unit);
        let (name, mut hints) = (self.unit_name(), Hints::default());
        self.hints(&mut hints);
        self.end_declaration();
        self.expect(Kind::Interface);
        (name, hints, self.unit_part(Place::Interface))
    }

    fn unit(&mut self) -> Unit {
        let start = self.token.span;
        let (name, hints, interface) = self.unit_interface();
        self.expect(Kind::Implementation);
        let implementation = self.unit_part(Place::Block);
        let opening = self.token;
        self.closed.clear();
        let has_initialization = self.eat(Kind::Initialization) || self.eat(Kind::Begin);
        let initialization = if has_initialization { self.statements() } else { Vec::new() };
        let finalization = if self.eat(Kind::Finalization) { self.statements() } else { Vec::new() };
        if has_initialization {
            self.close(opening, Kind::End);
        } else {
            self.expect(Kind::End);
        }
        Unit { name, hints, interface, implementation, initialization, finalization, span: self.since(start) }
    }

    fn unit_part(&mut self, place: Place) -> UnitPart {
        UnitPart { uses: self.uses_clause(), declarations: self.declarations(place) }
    }

    fn unit_name(&mut self) -> UnitName {
        let parts = self.separated(Kind::Dot, Self::identifier);
        let span = self.since(parts[0].span);
        if parts.len() > 1 {
            self.extension(span, "a name with dots");
        }
        let names = &mut self.scanner.compilation.names;
        let text = parts.iter().map(|part| names.text(part.name)).collect::<Vec<_>>().join(".");
        UnitName { whole: Identifier { name: names.intern(&text), span }, parts }
    }

    fn implicit_units(&mut self) -> Vec<UsedUnit> {
        let names = self.scanner.compilation.options.implicit_units.join(", ");
        if names.is_empty() {
            return Vec::new();
        }
        Parser::of_file(self.scanner.compilation, Source::user("<options>", names))
            .separated(Kind::Comma, Parser::used_unit)
    }

    fn uses_clause(&mut self) -> Vec<UsedUnit> {
        self.scanner.is_past_heading = true;
        if !self.eat_extension(Kind::Uses) {
            return Vec::new();
        }
        let units = self.separated(Kind::Comma, Self::used_unit);
        self.end_declaration();
        units
    }

    fn used_unit(&mut self) -> UsedUnit {
        let name = self.unit_name();
        self.declare(name.whole, Known::Other);
        self.scanner.used_units.push(name.whole.span);
        UsedUnit { name, path: self.eat(Kind::In).then(|| self.plain_text()) }
    }

    pub(super) fn block(&mut self) -> Block {
        let declarations = self.declarations(Place::Block);
        let opening = self.token;
        self.closed.clear();
        if self.at(Kind::Asm) {
            return Block {
                declarations,
                statements: vec![self.statement()],
                begin: opening.span,
                end: self.previous.span,
            };
        }
        let has_begin = self.expect(Kind::Begin);
        let statements = self.statements();
        if !has_begin {
            self.accepted = 0;
        }
        Block { declarations, statements, begin: opening.span, end: self.close(opening, Kind::End) }
    }
}

//! The parser: recursive descent, with precedence climbing in expressions. Its methods follow the rules of `pascal.ebnf`.
//!
//! It always yields a tree, and reports each independent error once (see `recovery`). It accepts every dialect's
//! syntax, and reports what the file's own dialect lacks.

mod declarations;
mod expressions;
mod generics;
mod habits;
mod literals;
mod modules;
mod properties;
mod recovery;
mod routines;
mod sequence;
mod statements;
mod structures;
mod types;

use std::collections::VecDeque;

use self::declarations::Place;
use super::Compilation;
use super::dialect::{Feature, Mode};
use super::scanner::{Input, Kind, Known, Scanner, Token};
use super::switches::{Checks, Switches};
use super::syntax::{Block, Expression, Identifier, Module, NESTING_LIMIT, Routine};
use crate::source::{Source, Span};

pub const GRAMMAR: &str = include_str!("pascal.ebnf");

/// Parses a program or unit, with the files that it includes. Errors go to the compilation's diagnostics.
pub fn parse(compilation: &mut Compilation, source: Source) -> Module {
    let keeps_tokens = compilation.tokens.is_some() && !source.is_library;
    Parser { keeps_tokens, ..Parser::of_file(compilation, source) }.module()
}

/// Parses the block of a library routine that was passed over.
pub(super) fn parse_block(compilation: &mut Compilation, span: Span) -> Block {
    parse_part(compilation, span, |parser| parser.nested(Parser::block))
}

/// Parses a library routine that was passed over.
pub(super) fn parse_routine(compilation: &mut Compilation, span: Span, is_interface: bool) -> Routine {
    let place = if is_interface { Place::Interface } else { Place::Block };
    parse_part(compilation, span, |parser| parser.nested(|parser| parser.routine(place)))
}

fn parse_part<T>(compilation: &mut Compilation, span: Span, rule: impl FnOnce(&mut Parser) -> T) -> T {
    let (input, switches) = (Input::part(compilation, span), compilation.switches.at(span));
    let mut parser = Parser::new(Scanner::over(compilation, input, switches));
    let node = rule(&mut parser);
    parser.expect(Kind::EndOfFile);
    node
}

/// Parses the expression of an `{$if}`. Words may follow it, as a remark.
pub(super) fn parse_condition(compilation: &mut Compilation, span: Span) -> Option<Expression> {
    let errors = compilation.diagnostics.error_count();
    // Few words are reserved in this mode, so nearly any can be a symbol.
    let (input, switches) = (Input::part(compilation, span), Switches::new(Mode::Iso, Checks::Off));
    let mut parser = Parser::new(Scanner::over(compilation, input, switches));
    let expression = parser.expression();
    (compilation.diagnostics.error_count() == errors).then_some(expression)
}

/// What the interface of `unit` says of `name`. Leaves `asker` as it is.
pub(super) fn find_in_interface(asker: &Compilation, unit: Source, name: &str) -> Option<Known> {
    // Units may ask about each other in a circle.
    if asker.inquiry_depth == 2 {
        return None;
    }
    let mut compilation = Compilation::new(asker.options.clone(), asker.loader);
    compilation.inquiry_depth = asker.inquiry_depth + 1;
    let mut parser = Parser::of_file(&mut compilation, unit);
    parser.unit_interface();
    let name = parser.scanner.compilation.names.get(name)?;
    parser.scanner.declared.lookup(name).map(|binding| binding.value.clone())
}

struct Parser<'c, 'a> {
    scanner: Scanner<'c, 'a>,
    token: Token,
    previous: Token,
    /// Tokens after `token` that have been looked at.
    ahead: VecDeque<Token>,
    /// How many tokens have been accepted since the last error.
    accepted: u32,
    /// The depth in the tree of the node being parsed, and the greatest depth reached in the current operand.
    depth: u32,
    peak: u32,
    /// The words that opened and closed each compound statement of the current block, to find one that lacks its `end`.
    closed: Vec<(Token, Span)>,
    /// Whether the statement being parsed ends a branch that an `else` may follow.
    may_precede_else: bool,
    /// The `begin` whose `end` was last reported missing before an `else`.
    unclosed_branch: Option<Span>,
    keeps_tokens: bool,
}

impl<'c, 'a> Parser<'c, 'a> {
    fn of_file(compilation: &'c mut Compilation<'a>, source: Source) -> Self {
        let switches =
            if source.is_library { Switches::new(Mode::ObjFpc, Checks::Off) } else { compilation.options.switches };
        let input = Input::file(compilation, source);
        let mut scanner = Scanner::over(compilation, input, switches);
        scanner.begin_file();
        Parser::new(scanner)
    }

    fn new(mut scanner: Scanner<'c, 'a>) -> Self {
        let token = scanner.next_token();
        Parser {
            scanner,
            token,
            previous: Token::symbol(Kind::EndOfFile, token.span.before()),
            ahead: VecDeque::new(),
            accepted: u32::MAX / 2,
            depth: 0,
            peak: 0,
            closed: Vec::new(),
            may_precede_else: false,
            unclosed_branch: None,
            keeps_tokens: false,
        }
    }

    /// Accepts the current token, and gives it.
    fn advance(&mut self) -> Token {
        self.accept(self.token);
        self.token = self.ahead.pop_front().unwrap_or_else(|| self.scanner.next_token());
        self.previous
    }

    /// Takes `token` without reading the next.
    fn accept(&mut self, token: Token) {
        self.previous = token;
        self.accepted += 1;
        if self.keeps_tokens {
            self.scanner.compilation.tokens.get_or_insert_default().push(token);
        }
    }

    /// The token that lies `distance` (at least 1) after the current one.
    fn peek(&mut self, distance: usize) -> Token {
        while self.ahead.len() < distance {
            self.ahead.push_back(self.scanner.next_token());
        }
        self.ahead[distance - 1]
    }

    fn next_is(&mut self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.peek(1).kind)
    }

    fn kind(&self) -> Kind {
        self.token.kind
    }

    fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.at(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Accepts a token that the standard does not allow here, if it is there.
    fn eat_extension(&mut self, kind: Kind) -> bool {
        if self.at(kind) {
            self.token_is_extension();
        }
        self.eat(kind)
    }

    fn expect(&mut self, kind: Kind) -> bool {
        self.eat(kind) || self.missing(kind)
    }

    fn identifier(&mut self) -> Identifier {
        if self.token.is_identifier { self.advance().identifier() } else { self.missing_identifier() }
    }

    /// After a dot, a reserved word is a name too.
    fn member_name(&mut self) -> Identifier {
        let is_name = self.token.is_word() && !self.at(Kind::End) && !self.is_pedantic();
        if is_name { self.advance().identifier() } else { self.identifier() }
    }

    /// One or more items with `separator` between them.
    fn separated<T>(&mut self, separator: Kind, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(separator) {
            items.push(item(self));
        }
        items
    }

    /// From the start of `first` to the end of the last token accepted.
    fn since(&self, first: Span) -> Span {
        first.to(self.previous.span)
    }

    /// Parses a node one level down the tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.reach(self.depth);
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn reach(&mut self, depth: u32) {
        self.peak = self.peak.max(depth);
        if depth > NESTING_LIMIT && !self.scanner.is_stopped() {
            let message = format!("this is nested, or chained, more than {NESTING_LIMIT} deep");
            self.scanner.fatal(self.token.span, message).hint("split it into smaller parts");
            self.ahead.clear();
            self.token = Token::symbol(Kind::EndOfFile, self.token.span);
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.scanner.has(feature)
    }

    fn is_pedantic(&self) -> bool {
        self.scanner.switches.pedantic
    }

    fn extension(&mut self, span: Span, what: &str) {
        self.scanner.extension(span, what);
    }

    fn token_is_extension(&mut self) {
        if self.is_pedantic() {
            self.extension(self.token.span, &format!("`{}` in this place", self.token.kind.text()));
        }
    }

    /// Reports `what` if the dialect lacks `feature`. The rest of the file then has it, so that this is said once.
    fn require(&mut self, feature: Feature, span: Span, what: &str) {
        if self.is_pedantic() {
            self.extension(span, what);
        } else if !self.has(feature) {
            let (mode, directive) = (self.scanner.switches.mode.name(), feature.enabling_directive());
            self.complain(span, format!("{what} is not available in mode {mode}"), |error| {
                error.hint(format!("put `{directive}` at the top of the file"))
            });
            let (features, usual) = (&mut self.scanner.switches.features, Mode::ObjFpc.features());
            *features = if usual.has(feature) { features.union(usual) } else { features.with(feature, true) };
            self.scanner.record_switches();
        }
    }

    fn repeated_word(&mut self, span: Span) {
        self.complain(span, format!("this declaration has `{}` already", self.spelling(span)), |error| error);
    }

    fn unsupported(&mut self, span: Span, what: &str) {
        self.complain(span, format!("{what} is not supported"), |error| error);
    }

    /// Records a declaration for `{$if}`. Call it before the declaration's last token is accepted: a directive may follow.
    fn declare(&mut self, name: Identifier, known: Known) {
        self.scanner.declared.insert(name.name, known);
    }
}

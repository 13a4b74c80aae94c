//! Tokens to a syntax tree, by precedence climbing. After an error it goes on at the next `fun`.

use cranelift_entity::SecondaryMap;

use super::NESTING_LIMIT;
use super::scanner::{Kind, Token, scan};
use super::syntax::{Form, Function, Node, NodeId, Operator, Program};
use super::types::{Type, TypeId};
use crate::diagnostics::Diagnostics;
use crate::names::Identifier;
use crate::source::{FileId, SourceMap, Span};

/// How tightly a form binds, tightest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Call,
    Prefix,
    Product,
    Sum,
    Comparison,
    Not,
    Logic,
    Ascription,
    Assignment,
    Control,
    Sequence,
}

/// The error is in the diagnostics.
struct Stopped;
type Parsed<T> = Result<T, Stopped>;

struct Parser<'a> {
    sources: &'a SourceMap,
    diagnostics: &'a mut Diagnostics,
    tokens: Vec<Token>,
    at: usize,
    program: Program,
    heights: SecondaryMap<NodeId, u32>,
    depth: u32,
    /// Whether the innermost open pair is a tuple's, which `>` then closes.
    is_in_tuple: bool,
}

pub fn parse(sources: &SourceMap, file: FileId, diagnostics: &mut Diagnostics) -> Program {
    let file = sources.file(file);
    let program = Program { start: file.span().before(), ..Program::default() };
    let (tokens, heights) = (scan(file), SecondaryMap::new());
    let mut parser = Parser { sources, diagnostics, tokens, at: 0, program, heights, depth: 0, is_in_tuple: false };
    while parser.peek() != Kind::End {
        if parser.top_level().is_err() {
            (parser.depth, parser.is_in_tuple) = (0, false);
            while !matches!(parser.peek(), Kind::Fun | Kind::End) {
                parser.advance();
            }
        }
    }
    parser.program
}

impl Parser<'_> {
    fn peek(&self) -> Kind {
        self.tokens[self.at].kind
    }

    fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    fn advance(&mut self) -> Span {
        self.at += 1;
        self.tokens[self.at - 1].span
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.peek() == kind;
        // Not `+= usize::from(is_there)`: Rust 1.95 miscompiles that where the caller branches on the result.
        if is_there {
            self.at += 1;
        }
        is_there
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Parsed<Span> {
        if self.peek() == kind { Ok(self.advance()) } else { self.unexpected(wanted) }
    }

    fn stop<T>(&mut self, span: Span, message: String) -> Parsed<T> {
        self.diagnostics.error(span, message);
        Err(Stopped)
    }

    fn unexpected<T>(&mut self, wanted: &str) -> Parsed<T> {
        let (span, text) = (self.span(), self.sources.spelling(self.span()));
        let is_utf16 = matches!(self.sources.file_of(span).source.text[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        let message = match self.peek() {
            _ if is_utf16 => "this file is saved as UTF-16: save it as UTF-8".into(),
            Kind::Comment => "this comment is never closed".into(),
            Kind::NumberTouchingName => format!("`{text}` is neither a number nor a name"),
            Kind::Stray => format!("Fun has no use for the character `{}`", text.escape_debug()),
            Kind::End => format!("expected {wanted}, but the file ends here"),
            _ => format!("expected {wanted}, but found `{text}`"),
        };
        self.stop(span, message)
    }

    fn top_level(&mut self) -> Parsed<()> {
        if self.eat(Kind::In) {
            self.program.expression = Some(self.expression(Level::Sequence)?);
            return if self.peek() == Kind::End { Ok(()) } else { self.unexpected("the end of the file") };
        }
        let keyword = self.expect(Kind::Fun, "`fun`, `in` or the end of the file")?;
        let name = self.name()?;
        self.expect(Kind::LeftParenthesis, "`(`")?;
        let parameter = self.name()?;
        self.expect(Kind::Colon, "`:` and the parameter's type")?;
        let parameter_type = self.ty()?;
        self.expect(Kind::RightParenthesis, "`)` after the one parameter")?;
        self.expect(Kind::Colon, "`:` and the result's type")?;
        let result_type = self.ty()?;
        self.expect(Kind::Equal, "`=`")?;
        let body = self.expression(Level::Sequence)?;
        self.program.functions.push(Function { keyword, name, parameter, parameter_type, result_type, body });
        Ok(())
    }

    fn name(&mut self) -> Parsed<Identifier> {
        let span = self.expect(Kind::Name, "a name")?;
        Ok(Identifier { name: self.program.names.intern_exact(&self.sources.spelling(span)), span })
    }

    fn too_deep<T>(&mut self) -> Parsed<T> {
        self.stop(self.span(), format!("this is nested more than {NESTING_LIMIT} levels deep, which is kpa's limit"))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return self.too_deep();
        }
        self.depth += 1;
        let parsed = parse(self)?;
        self.depth -= 1;
        Ok(parsed)
    }

    /// What follows a `<`, up to and with its `>`.
    fn fields<T>(&mut self, mut field: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut fields = Vec::new();
        while !self.eat(Kind::Greater) {
            if !fields.is_empty() {
                self.expect(Kind::Comma, "`,` or `>`")?;
            }
            fields.push(field(self)?);
        }
        Ok(fields)
    }

    fn make_type(&mut self, ty: Type) -> Parsed<TypeId> {
        let ty = self.program.types.intern(ty);
        if self.program.types.depth(ty) > NESTING_LIMIT { self.too_deep() } else { Ok(ty) }
    }

    fn ty(&mut self) -> Parsed<TypeId> {
        self.nested(|parser| {
            let mut ty = parser.simple_type()?;
            while parser.eat(Kind::Ref) {
                ty = parser.make_type(Type::Cell(ty))?;
            }
            if !parser.eat(Kind::Arrow) {
                return Ok(ty);
            }
            let result = parser.ty()?;
            parser.make_type(Type::Function(ty, result))
        })
    }

    fn simple_type(&mut self) -> Parsed<TypeId> {
        if self.eat(Kind::Less) {
            let fields = self.fields(Self::ty)?;
            return self.make_type(Type::Tuple(fields.into()));
        }
        if self.eat(Kind::LeftParenthesis) {
            let ty = self.ty()?;
            return self.expect(Kind::RightParenthesis, "`)`").map(|_| ty);
        }
        if self.sources.text(self.span()) == b"int" && self.eat(Kind::Name) {
            return Ok(TypeId::INT);
        }
        self.unexpected("a type, such as `int` or `<int, int>`")
    }

    /// A node that reaches from `start` to the last token read.
    fn node(&mut self, form: Form, parts: Vec<NodeId>, start: Span) -> Parsed<NodeId> {
        let height = 1 + parts.iter().map(|&part| self.heights[part]).max().unwrap_or(0);
        if height > NESTING_LIMIT {
            return self.too_deep();
        }
        let node = self.program.nodes.push(Node { form, parts, span: start.to(self.tokens[self.at - 1].span) });
        self.heights[node] = height;
        Ok(node)
    }

    /// The operator that comes next: its form, its level, and the level of its right operand.
    fn infix(&self) -> Option<(Form, Level, Level)> {
        let (operator, level, operand) = match self.peek() {
            Kind::LeftParenthesis => return Some((Form::Call, Level::Call, Level::Sequence)),
            Kind::Colon => return Some((Form::Ascription(TypeId::ERROR), Level::Ascription, Level::Logic)),
            Kind::Assign => return Some((Form::Assign, Level::Assignment, Level::Ascription)),
            Kind::Semicolon => return Some((Form::Sequence, Level::Sequence, Level::Control)),
            Kind::Star => (Operator::Multiply, Level::Product, Level::Prefix),
            Kind::Plus => (Operator::Add, Level::Sum, Level::Product),
            Kind::Minus => (Operator::Subtract, Level::Sum, Level::Product),
            Kind::Equal => (Operator::Equal, Level::Comparison, Level::Sum),
            Kind::Less => (Operator::Less, Level::Comparison, Level::Sum),
            Kind::Greater if !self.is_in_tuple => (Operator::Greater, Level::Comparison, Level::Sum),
            Kind::And => (Operator::And, Level::Logic, Level::Not),
            Kind::Or => (Operator::Or, Level::Logic, Level::Not),
            _ => return None,
        };
        Some((Form::Binary(operator), level, operand))
    }

    /// An expression whose operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: Level) -> Parsed<NodeId> {
        let start = self.span();
        let mut left = self.nested(Self::operand)?;
        while let Some((mut form, _, operand)) = self.infix().filter(|&(_, level, _)| level <= loosest) {
            self.refuse_foreign_comparison()?;
            self.advance();
            let mut parts = vec![left];
            match form {
                Form::Ascription(_) => form = Form::Ascription(self.ty()?),
                Form::Call => parts.push(self.nested(|parser| parser.enclosed(Kind::RightParenthesis, "`)`"))?),
                _ => parts.push(self.nested(|parser| parser.expression(operand))?),
            }
            while form == Form::Sequence && self.eat(Kind::Semicolon) {
                parts.push(self.nested(|parser| parser.expression(operand))?);
            }
            left = self.node(form, parts, start)?;
        }
        Ok(left)
    }

    /// Stops if the operator that comes next starts a comparison of other languages.
    fn refuse_foreign_comparison(&mut self) -> Parsed<()> {
        let next = self.tokens[self.at + 1];
        let (written, meant) = match (self.peek(), next.kind) {
            (Kind::Equal, Kind::Equal) => ("==", "a = b"),
            (Kind::Less, Kind::Equal) => ("<=", "not (a > b)"),
            (Kind::Greater, Kind::Equal) => (">=", "not (a < b)"),
            _ => return Ok(()),
        };
        let both = self.span().to(next.span);
        self.diagnostics
            .error(both, format!("Fun has no `{written}`"))
            .hint(format!("for `a {written} b`, write `{meant}`"));
        Err(Stopped)
    }

    fn inside<T>(&mut self, is_tuple: bool, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.is_in_tuple, is_tuple);
        let parsed = parse(self);
        self.is_in_tuple = outer;
        parsed
    }

    /// Any expression, and the token that closes it.
    fn enclosed(&mut self, closer: Kind, wanted: &str) -> Parsed<NodeId> {
        let inner = self.inside(false, |parser| parser.expression(Level::Sequence))?;
        self.expect(closer, wanted).map(|_| inner)
    }

    fn operand(&mut self) -> Parsed<NodeId> {
        use Kind::*;
        let Token { kind, span } = self.tokens[self.at];
        if kind == Name {
            return self.name_or_print();
        }
        if !matches!(kind, Number | LeftParenthesis | Less | Minus | Bang | Field | Ref | Not | If | While | Let) {
            return self.unexpected("an expression");
        }
        self.advance();
        let (form, parts) = match kind {
            Number => match self.sources.spelling(span).parse() {
                Ok(number) => (Form::Number(number), Vec::new()),
                Err(_) => return self.stop(span, format!("this number is above {}, the largest `int`", i64::MAX)),
            },
            LeftParenthesis => (Form::Parentheses, vec![self.enclosed(RightParenthesis, "`)`")?]),
            Less => (Form::Tuple, self.inside(true, |parser| parser.fields(|it| it.expression(Level::Sequence)))?),
            Minus => (Form::Negate, vec![self.expression(Level::Call)?]),
            Bang => (Form::Contents, vec![self.expression(Level::Call)?]),
            Ref => (Form::NewCell, vec![self.expression(Level::Call)?]),
            Field => {
                let index = self.sources.spelling(span)[1..].parse().unwrap_or(u64::MAX);
                (Form::Field(index), vec![self.expression(Level::Call)?])
            }
            Not => (Form::Not, vec![self.expression(Level::Comparison)?]),
            While => (Form::While, vec![self.enclosed(Do, "`do`")?, self.expression(Level::Assignment)?]),
            If => {
                let mut parts = vec![self.enclosed(Then, "`then`")?, self.expression(Level::Assignment)?];
                if self.eat(Else) {
                    parts.push(self.expression(Level::Assignment)?);
                }
                (Form::If, parts)
            }
            _ => {
                let name = self.name()?;
                self.expect(Equal, "`=`")?;
                (Form::Let(name), vec![self.enclosed(In, "`in`")?, self.expression(Level::Sequence)?])
            }
        };
        self.node(form, parts, span)
    }

    /// `printint` alone may drop the parentheses around its argument.
    fn name_or_print(&mut self) -> Parsed<NodeId> {
        use Kind::*;
        let name = self.name()?;
        let callee = self.node(Form::Name(name), Vec::new(), name.span)?;
        let starts_argument = matches!(self.peek(), Name | Number | Bang | Field | Ref | Not | If | While | Let);
        if !starts_argument || self.sources.text(name.span) != b"printint" {
            return Ok(callee);
        }
        let argument = self.expression(Level::Call)?;
        self.node(Form::Call, vec![callee, argument], name.span)
    }
}

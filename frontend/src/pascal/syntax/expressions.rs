//! Expressions. The parser knows no names, so a cast is a call and a type's name is a name.

use super::{Identifier, Type};
use crate::source::Span;

#[derive(Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExpressionKind {
    /// Within `Int64` or `QWord`. Only a literal of 64 bits in base 2, 8 or 16 is negative.
    Integer(i128),
    Real(f64),
    /// Quoted parts, `#13` and `^M`, joined. One byte long, it is a character.
    String(Box<[u8]>),
    /// A literal with a `#` code above 255 in it, as UTF-16.
    WideString(Box<[u16]>),
    Nil,
    Name(Identifier),
    /// The reserved words `string` and `file`, as in `string(p)` and `SizeOf(file)`.
    Type(Box<Type>),
    /// `[a, b..c]`: a set, an open array or a dynamic array.
    Brackets(Vec<Range>),
    Parenthesized(Box<Expression>),
    Unary {
        operator: UnaryOperator,
        operand: Box<Expression>,
    },
    Binary {
        operator: BinaryOperator,
        operator_span: Span,
        left: Box<Expression>,
        right: Box<Expression>,
    },
    /// `@operand`
    AddressOf(Box<Expression>),
    /// `operand^`
    Dereference(Box<Expression>),
    /// `base.name`
    Member {
        base: Box<Expression>,
        name: Identifier,
    },
    /// `base[a, b]`
    Index {
        base: Box<Expression>,
        indices: Vec<Expression>,
    },
    /// `base[low..high]`, a part of an array passed as an open array.
    Slice {
        base: Box<Expression>,
        low: Box<Expression>,
        high: Box<Expression>,
    },
    Call {
        callee: Box<Expression>,
        arguments: Vec<Expression>,
    },
    /// `value:width:decimals`. Stands only as an argument of a call.
    Formatted {
        value: Box<Expression>,
        width: Box<Expression>,
        decimals: Option<Box<Expression>>,
    },
    /// `inherited` or `inherited Name`. Arguments make a `Call` around it.
    Inherited(Option<Identifier>),
    /// `specialize G<A, B>`, or Delphi's `G<A, B>`. `generic` is a `Name`, a `Member` or `Inherited`.
    Specialize {
        generic: Box<Expression>,
        arguments: Vec<Type>,
    },
    Error,
}

/// `low` or `low..high`
#[derive(Debug)]
pub struct Range {
    pub low: Expression,
    pub high: Option<Box<Expression>>,
}

impl Range {
    pub fn span(&self) -> Span {
        self.high.as_ref().map_or(self.low.span, |high| self.low.span.to(high.span))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Not,
}

impl UnaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            UnaryOperator::Plus => "+",
            UnaryOperator::Minus => "-",
            UnaryOperator::Not => "not",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOperator {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    In,
    Is,
    Add,
    Subtract,
    Or,
    Xor,
    SymmetricDifference,
    Multiply,
    Divide,
    Div,
    Mod,
    And,
    Shl,
    Shr,
    As,
    Power,
}

impl BinaryOperator {
    pub fn symbol(self) -> &'static str {
        match self {
            BinaryOperator::Equal => "=",
            BinaryOperator::NotEqual => "<>",
            BinaryOperator::Less => "<",
            BinaryOperator::LessEqual => "<=",
            BinaryOperator::Greater => ">",
            BinaryOperator::GreaterEqual => ">=",
            BinaryOperator::In => "in",
            BinaryOperator::Is => "is",
            BinaryOperator::Add => "+",
            BinaryOperator::Subtract => "-",
            BinaryOperator::Or => "or",
            BinaryOperator::Xor => "xor",
            BinaryOperator::SymmetricDifference => "><",
            BinaryOperator::Multiply => "*",
            BinaryOperator::Divide => "/",
            BinaryOperator::Div => "div",
            BinaryOperator::Mod => "mod",
            BinaryOperator::And => "and",
            BinaryOperator::Shl => "shl",
            BinaryOperator::Shr => "shr",
            BinaryOperator::As => "as",
            BinaryOperator::Power => "**",
        }
    }
}

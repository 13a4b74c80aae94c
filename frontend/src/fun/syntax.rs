//! The syntax tree of Fun. Nodes are indices, so that the checker's results can lie beside them.

use cranelift_entity::{PrimaryMap, entity_impl};

use super::types::{TypeId, Types};
use crate::names::{Identifier, Names};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(u32);
entity_impl!(NodeId, "node");

#[derive(Debug, Default)]
pub struct Program {
    pub functions: Vec<Function>,
    /// After `in`.
    pub expression: Option<NodeId>,
    pub nodes: PrimaryMap<NodeId, Node>,
    pub types: Types,
    pub names: Names,
    /// The empty place where the file starts.
    pub start: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// Of the word `fun`.
    pub keyword: Span,
    pub name: Identifier,
    pub parameter: Identifier,
    pub parameter_type: TypeId,
    pub result_type: TypeId,
    pub body: NodeId,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub form: Form,
    /// In the order of evaluation.
    pub parts: Vec<NodeId>,
    pub span: Span,
}

/// The comments name a node's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Number(i64),
    Name(Identifier),
    /// (inner)
    Parentheses,
    /// (fields...)
    Tuple,
    /// (tuple)
    Field(u64),
    /// (function, argument)
    Call,
    /// (value)
    Ascription(TypeId),
    /// (operand), like the next three.
    Negate,
    Not,
    NewCell,
    Contents,
    /// (cell, value)
    Assign,
    /// (left, right)
    Binary(Operator),
    /// (at least two expressions...)
    Sequence,
    /// (condition, then) or (condition, then, else)
    If,
    /// (condition, body)
    While,
    /// (value, body)
    Let(Identifier),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Add,
    Subtract,
    Equal,
    Less,
    Greater,
    And,
    Or,
}

impl Operator {
    pub fn symbol(self) -> &'static str {
        match self {
            Operator::Multiply => "*",
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Equal => "=",
            Operator::Less => "<",
            Operator::Greater => ">",
            Operator::And => "&",
            Operator::Or => "||",
        }
    }
}

//! The checker's second half: expressions and statements become the typed tree.
//!
//! An expression is first an [`Operand`], which may still be a type, a set of overloads or a list in brackets. Its
//! context then makes it a value, a place or a call. What has the type `ERROR` was reported, and is accepted anywhere.

mod argument;
mod call;
mod cast;
mod compatibility;
mod constant;
mod conversion;
mod designator;
mod element;
mod expression;
mod flow;
mod node;
mod operand;
mod operator;
mod overload;
mod place;
mod property;
mod routine_value;
mod set;
mod standard;
mod statement;

use std::rc::Rc;

pub(super) use flow::Flow;
pub(super) use standard::Standard;

use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax;
use crate::pascal::typed::{ExpressionKind as Kind, *};
use crate::source::Span;
use compatibility::{Cost, Level};
use operand::{Candidates, Item, Meaning, Operand, Receiver};

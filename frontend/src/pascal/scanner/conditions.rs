//! Evaluates the expressions of `{$if}`.
//!
//! The checker has not run yet, so what is known of declarations is what the parser has recorded: names, simple
//! constants, and other names for built-in types. A name from a used unit is found by parsing that unit on the side.

use std::cmp::Ordering;
use std::rc::Rc;

use super::Scanner;
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::parser;
use crate::pascal::syntax::{BinaryOperator, Expression, ExpressionKind, Range, UnaryOperator};
use crate::source::Span;

/// What is known of a declared name, or the value of an expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Known {
    Boolean(bool),
    Number(f64),
    Text(Rc<[u8]>),
    /// A type, or a variable of it.
    Scalar {
        bytes: u8,
        is_signed: bool,
    },
    Other,
}

/// The built-in types by size: the signed ones, and the others.
const SCALARS: &[(u8, &str, &str)] = &[
    (1, "shortint int8", "byte uint8 char ansichar boolean"),
    (2, "smallint int16", "word uint16 widechar"),
    (4, "longint int32 single", "longword cardinal dword uint32"),
    (
        8,
        "int64 sizeint ptrint nativeint real double extended comp currency",
        "qword uint64 sizeuint ptruint nativeuint pointer pchar",
    ),
];

/// How many macros that stand for other macros are followed.
const MACRO_CHAIN_LIMIT: usize = 16;

/// The part of an expression that has no value.
type Evaluation = Result<Known, Span>;

impl Scanner<'_, '_> {
    /// Whether the expression that starts `text` holds. If it has no value, that is reported.
    pub(super) fn condition(&mut self, text: Span) -> bool {
        let Some(expression) = parser::parse_condition(self.compilation, text) else { return false };
        self.truth(&expression, true).unwrap_or_else(|part| {
            let message =
                format!("`{}` has no value that a condition can use", self.compilation.sources.spelling(part));
            self.error(part, message)
                .hint("test for a symbol with `defined(NAME)`, and for a name with `declared(NAME)`");
            false
        })
    }

    /// What a later condition can know of a constant with this value.
    pub fn constant(&mut self, value: &Expression) -> Known {
        self.evaluate(value, false).unwrap_or(Known::Other)
    }

    /// What a later condition can know of the type with this name.
    pub fn named_type(&self, name: Name) -> Known {
        self.declared.lookup(name).map(|it| it.value.clone()).or_else(|| self.built_in(name)).unwrap_or(Known::Other)
    }

    fn built_in(&self, name: Name) -> Option<Known> {
        let name = match self.compilation.names.text(name) {
            "true" => return Some(Known::Boolean(true)),
            "false" => return Some(Known::Boolean(false)),
            "integer" if self.has(Feature::LongInteger) => "longint",
            "integer" => "smallint",
            other => other,
        };
        let lists = SCALARS.iter().flat_map(|&(bytes, signed, others)| [(bytes, true, signed), (bytes, false, others)]);
        let mut holding = lists.filter(|(.., names)| names.split(' ').any(|it| it == name));
        holding.next().map(|(bytes, is_signed, _)| Known::Scalar { bytes, is_signed })
    }

    /// Only a directive's own names are worth parsing other units for.
    fn lookup(&mut self, name: Name, in_directive: bool) -> Option<Known> {
        let declared = self.declared.lookup(name).map(|binding| binding.value.clone());
        declared.or_else(|| self.built_in(name)).or_else(|| in_directive.then(|| self.lookup_in_units(name))?)
    }

    fn lookup_in_units(&self, name: Name) -> Option<Known> {
        let compilation = &*self.compilation;
        let user = &compilation.sources.file_of(Span::new(self.input.offset(0), 0)).source;
        let units = self.used_units.iter().rev().map(|&unit| compilation.sources.spelling(unit));
        let mut sources =
            units.chain(["system".into()]).filter_map(|it| compilation.loader.find_unit(&it, user).ok()?);
        sources.find_map(|unit| parser::find_in_interface(compilation, unit, compilation.names.text(name)))
    }

    fn truth(&mut self, expression: &Expression, in_directive: bool) -> Result<bool, Span> {
        match self.evaluate(expression, in_directive)? {
            Known::Boolean(value) => Ok(value),
            Known::Number(value) => Ok(value != 0.0),
            _ => Err(expression.span),
        }
    }

    fn evaluate(&mut self, expression: &Expression, in_directive: bool) -> Evaluation {
        let value = match &expression.kind {
            ExpressionKind::Integer(value) => Some(Known::Number(*value as f64)),
            ExpressionKind::Real(value) => Some(Known::Number(*value)),
            ExpressionKind::String(text) => Some(Known::Text(text[..].into())),
            ExpressionKind::Parenthesized(inner) => Some(self.evaluate(inner, in_directive)?),
            ExpressionKind::Name(name) | ExpressionKind::Member { name, .. } => self.value_of(*name, in_directive),
            ExpressionKind::Unary { operator: UnaryOperator::Not, operand } => {
                Some(Known::Boolean(!self.truth(operand, in_directive)?))
            }
            ExpressionKind::Unary { operator, operand } => match self.evaluate(operand, in_directive)? {
                Known::Number(value) if *operator == UnaryOperator::Minus => Some(Known::Number(-value)),
                value => Some(value),
            },
            ExpressionKind::Binary { operator, left, right, .. } => {
                self.binary(*operator, left, right, in_directive)?
            }
            ExpressionKind::Call { callee, arguments } => match (&callee.kind, &arguments[..]) {
                (ExpressionKind::Name(function), [argument]) => self.call(function.name, argument, in_directive),
                _ => None,
            },
            _ => None,
        };
        value.ok_or(expression.span)
    }

    fn value_of(&mut self, name: Identifier, in_directive: bool) -> Option<Known> {
        let text = if in_directive { self.symbols().get(&name.name).cloned().flatten() } else { None };
        let Some(mut text) = text else { return self.lookup(name.name, in_directive) };
        for _ in 0..MACRO_CHAIN_LIMIT {
            let inner = self.compilation.names.get(String::from_utf8_lossy(&text).trim());
            text = inner.and_then(|inner| self.symbols().get(&inner).cloned()?).unwrap_or(text);
        }
        let text = String::from_utf8_lossy(&text).trim().to_ascii_uppercase();
        Some(match text.as_str() {
            "TRUE" | "FALSE" => Known::Boolean(text == "TRUE"),
            _ => text.parse().map_or_else(|_| Known::Text(text.trim_matches('\'').as_bytes().into()), Known::Number),
        })
    }

    fn call(&mut self, function: Name, argument: &Expression, in_directive: bool) -> Option<Known> {
        let name = match &argument.kind {
            ExpressionKind::Name(name) | ExpressionKind::Member { name, .. } => name.name,
            ExpressionKind::Specialize { generic, .. } => return self.call(function, generic, in_directive),
            _ => return None,
        };
        let function = self.compilation.names.text(function).to_owned();
        match function.as_str() {
            "defined" => return Some(Known::Boolean(self.symbols().contains_key(&name))),
            "ord" => return self.lookup(name, in_directive).filter(|it| matches!(it, Known::Number(_))),
            "declared" => return Some(Known::Boolean(self.lookup(name, in_directive).is_some())),
            _ => {}
        }
        let Known::Scalar { bytes, is_signed } = self.lookup(name, in_directive)? else { return None };
        let values = 256f64.powi(bytes.into());
        let low = if is_signed { -values / 2.0 } else { 0.0 };
        match function.as_str() {
            "sizeof" => Some(Known::Number(bytes.into())),
            "low" => Some(Known::Number(low)),
            "high" => Some(Known::Number(low + values - 1.0)),
            _ => None,
        }
    }

    fn is_in(&mut self, member: f64, ranges: &[Range], in_directive: bool) -> Result<bool, Span> {
        for range in ranges {
            let low = self.evaluate(&range.low, in_directive)?;
            let high = range.high.as_ref().map_or(Ok(low.clone()), |high| self.evaluate(high, in_directive))?;
            let (Known::Number(low), Known::Number(high)) = (low, high) else { return Err(range.span()) };
            if (low..=high).contains(&member) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        left: &Expression,
        right: &Expression,
        in_directive: bool,
    ) -> Result<Option<Known>, Span> {
        let left = self.evaluate(left, in_directive)?;
        if let (BinaryOperator::And, Known::Boolean(false)) | (BinaryOperator::Or, Known::Boolean(true)) =
            (operator, &left)
        {
            return Ok(Some(left));
        }
        if let (BinaryOperator::In, &Known::Number(member), ExpressionKind::Brackets(ranges)) =
            (operator, &left, &right.kind)
        {
            return self.is_in(member, ranges, in_directive).map(|holds| Some(Known::Boolean(holds)));
        }
        Ok(match (left, self.evaluate(right, in_directive)?) {
            (Known::Number(a), Known::Number(b)) => compare(operator, a.total_cmp(&b)).or(calculate(operator, a, b)),
            (Known::Text(a), Known::Text(b)) => compare(operator, a.cmp(&b)),
            (Known::Boolean(a), Known::Boolean(b)) => match operator {
                BinaryOperator::And | BinaryOperator::Or => Some(Known::Boolean(b)),
                BinaryOperator::Xor => Some(Known::Boolean(a != b)),
                _ => compare(operator, a.cmp(&b)),
            },
            _ => None,
        })
    }
}

fn compare(operator: BinaryOperator, order: Ordering) -> Option<Known> {
    Some(Known::Boolean(match operator {
        BinaryOperator::Equal => order.is_eq(),
        BinaryOperator::NotEqual => order.is_ne(),
        BinaryOperator::Less => order.is_lt(),
        BinaryOperator::LessEqual => order.is_le(),
        BinaryOperator::Greater => order.is_gt(),
        BinaryOperator::GreaterEqual => order.is_ge(),
        _ => return None,
    }))
}

fn calculate(operator: BinaryOperator, a: f64, b: f64) -> Option<Known> {
    let (whole_a, whole_b) = (a as i64, b as i64);
    Some(Known::Number(match operator {
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide => a / b,
        BinaryOperator::Div => whole_a.checked_div(whole_b)? as f64,
        BinaryOperator::Mod => whole_a.checked_rem(whole_b)? as f64,
        BinaryOperator::And => (whole_a & whole_b) as f64,
        BinaryOperator::Or => (whole_a | whole_b) as f64,
        BinaryOperator::Xor => (whole_a ^ whole_b) as f64,
        BinaryOperator::Shl => whole_a.checked_shl(b as u32)? as f64,
        BinaryOperator::Shr => whole_a.checked_shr(b as u32)? as f64,
        _ => return None,
    }))
}

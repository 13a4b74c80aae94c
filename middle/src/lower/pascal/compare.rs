//! Comparisons of every kind of value.

use kpa_frontend::pascal::typed::{self, Expression, ExpressionKind, OrdinalKind, TypeKind, Value};

use super::Lowering;
use super::operand::Purpose;
use crate::ir::Comparison;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Tree};

impl Lowering<'_, '_> {
    pub(super) fn comparison(&mut self, comparison: typed::Comparison, pair: &[Expression; 2]) -> Tree {
        let [left, right] = pair;
        let is_text = |ty| match self.kind(ty) {
            TypeKind::Ordinal(_) | TypeKind::Pointer(_) | TypeKind::DynamicArray { .. } => false,
            _ => self.is_text(ty),
        };
        let is_character =
            |ty| matches!(self.types().ordinal_kind(ty), Some(OrdinalKind::Char | OrdinalKind::WideChar));
        if is_text(left.ty) || is_text(right.ty) || is_character(left.ty) != is_character(right.ty) {
            return self.compare_texts(signed(comparison), pair);
        }
        match self.kind(left.ty) {
            TypeKind::Set { .. } => self.compare_sets(comparison, pair),
            // Like fpc, this looks at the routine of a method pointer and not at its receiver.
            _ if self.width(left.ty).and(self.width(right.ty)).is_none() => {
                let left = self.first_word(left);
                left.compare(signed(comparison), self.first_word(right))
            }
            kind => {
                let is_unsigned =
                    matches!(kind, TypeKind::Pointer(_)) || self.is_qword(left.ty) || self.is_qword(right.ty);
                let (first, second) = self.scalars(pair);
                let comparison = if is_unsigned { unsigned(comparison) } else { signed(comparison) };
                self.truth_if_c_boolean(first.tree, left)
                    .compare(comparison, self.truth_if_c_boolean(second.tree, right))
            }
        }
    }

    fn truth_if_c_boolean(&self, value: Tree, expression: &Expression) -> Tree {
        if self.is_c_boolean(expression.ty) { value.differs_from(0) } else { value }
    }

    fn first_word(&mut self, expression: &Expression) -> Atom {
        if let ExpressionKind::Constant(Value::Zero) = expression.kind {
            return Atom::ZERO;
        }
        let place = self.place(expression, Purpose::Read);
        self.keep(place.word())
    }

    fn compare_texts(&mut self, comparison: Comparison, pair: &[Expression; 2]) -> Tree {
        let is_wide = pair.iter().any(|it| self.is_wide(it.ty));
        let texts = self.effects_first(pair, false, |this, index| this.text_as(&pair[index], is_wide));
        // A count that is known goes first, where it becomes that of the comparison of the bytes.
        let (left, right, comparison) = match texts[1].count {
            Atom::Constant(_) => (texts[1], texts[0], comparison.swapped()),
            _ => (texts[0], texts[1], comparison),
        };
        if left.count == Atom::ZERO {
            return left.count.compare(comparison, right.count);
        }
        let mut call = |name| helper!(self, name, left.first, left.count, right.first, right.count);
        match comparison {
            _ if is_wide => call("kpa_wide_compare").compare(comparison, 0),
            Comparison::Equal => call("kpa_string_equal").into(),
            Comparison::NotEqual => call("kpa_string_equal").equals(false),
            _ => call("kpa_string_compare").compare(comparison, 0),
        }
    }
}

fn signed(comparison: typed::Comparison) -> Comparison {
    match comparison {
        typed::Comparison::Equal => Comparison::Equal,
        typed::Comparison::NotEqual => Comparison::NotEqual,
        typed::Comparison::Less => Comparison::Less,
        typed::Comparison::LessOrEqual => Comparison::LessOrEqual,
        typed::Comparison::Greater => Comparison::Greater,
        typed::Comparison::GreaterOrEqual => Comparison::GreaterOrEqual,
    }
}

pub(super) fn unsigned(comparison: typed::Comparison) -> Comparison {
    match comparison {
        typed::Comparison::Equal | typed::Comparison::NotEqual => signed(comparison),
        typed::Comparison::Less => Comparison::Below,
        typed::Comparison::LessOrEqual => Comparison::BelowOrEqual,
        typed::Comparison::Greater => Comparison::Above,
        typed::Comparison::GreaterOrEqual => Comparison::AboveOrEqual,
    }
}

//! Sets. One of 1, 2, 4 or 8 bytes is a word whose bit n is member `first + n`; the others stay in memory.

use kpa_frontend::pascal::typed::{self, Expression, ExpressionKind, TypeId, TypeKind, Value};

use super::Lowering;
use super::compare::unsigned;
use super::integers::{Bounded, Range};
use super::operand::{Operand, Purpose};
use crate::ir::{Binary, Comparison, Fault, Operation, SetOperation, Unary, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, apply, trees};

type Members = [(Expression, Option<Expression>)];

/// A constant set with no more runs of members than this is tested by comparisons.
const MOST_COMPARED_RUNS: usize = 2;

impl Lowering<'_, '_> {
    /// The members that the layout has room for.
    pub(super) fn set_capacity(&self, ty: TypeId) -> Range {
        let TypeKind::Set { first, .. } = *self.kind(ty) else { panic!("the type is a set") };
        Range::new(first.into(), i128::from(first) + 8 * i128::from(self.ty(ty).size) - 1)
    }

    /// The members that the type allows.
    pub(super) fn set_base(&self, ty: TypeId) -> Range {
        let TypeKind::Set { element, .. } = *self.kind(ty) else { panic!("the type is a set") };
        self.declared_range(element).meet(self.set_capacity(ty))
    }

    pub(super) fn set_bytes(&self, members: &[u64; 4], ty: TypeId) -> Vec<u8> {
        let skipped = self.set_capacity(ty).low as usize / 8;
        let bytes = members.iter().flat_map(|word| word.to_le_bytes()).chain(std::iter::repeat(0));
        bytes.skip(skipped).take(self.ty(ty).size as usize).collect()
    }

    pub(super) fn set_word(&self, members: &[u64; 4], ty: TypeId) -> u64 {
        self.set_bytes(members, ty).iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }

    /// Checks a member, and gives the number of its bit.
    fn bit_number(&mut self, member: Bounded, member_type: TypeId, ty: TypeId, allowed: Range) -> Bounded {
        let Bounded { tree, range } = self.confine(member, member_type, allowed, Fault::Range);
        let first = self.set_capacity(ty).low;
        Bounded { tree: self.keep(tree.minus(first)).into(), range: Range::new(range.low - first, range.high - first) }
    }

    /// Includes or excludes a member.
    pub(super) fn change_member(
        &mut self,
        set: Place,
        ty: TypeId,
        member: &Expression,
        allowed: Range,
        includes: bool,
    ) {
        let value = self.bounded(member);
        let bit = self.bit_number(value, member.ty, ty, allowed);
        self.change_bit(set, ty, bit, includes);
    }

    fn change_bit(&mut self, set: Place, ty: TypeId, bit: Bounded, includes: bool) {
        let changed = |old: Tree, mask: Tree| if includes { old.or(mask) } else { old.and(mask.unary(Unary::Not)) };
        if self.width(ty).is_some() {
            return self.put(set, ty, changed(self.load(set, ty), 1.shifted_left(bit.tree)));
        }
        let (number, bits) = (self.keep(bit.tree), 8 * i128::from(self.ty(ty).size));
        let change = |this: &mut Self| {
            let (unit, width, shift) = this.unit_of(set, ty, number);
            this.store(unit, width, changed(unit.load(width), 1.shifted_left(shift)));
        };
        if bit.range.lies_in(Range::new(0, bits - 1)) {
            change(self)
        } else {
            self.when(number.compare(Comparison::Below, bits), change)
        }
    }

    /// The member of a constructor `[x]`, and the range that it is checked against.
    pub(super) fn single_member<'e>(&self, set: &'e Expression) -> Option<(&'e Expression, Range)> {
        let (members, allowed) = match &set.kind {
            ExpressionKind::Set(members) => (members, self.set_capacity(set.ty)),
            ExpressionKind::Convert(inner) if let ExpressionKind::Set(members) = &inner.kind => {
                (members, self.set_base(set.ty))
            }
            _ => return None,
        };
        if let [(member, None)] = &members[..] { Some((member, allowed)) } else { None }
    }

    pub(super) fn set_constructor(&mut self, members: &Members, ty: TypeId, allowed: Range) -> Operand {
        let set = self.scratch(ty);
        self.clear(set, ty);
        for (first, last) in members {
            match last {
                None => self.change_member(set, ty, first, allowed, true),
                Some(last) => self.include_range(set, ty, [first, last], allowed),
            }
        }
        Operand::Place(set)
    }

    fn include_range(&mut self, set: Place, ty: TypeId, ends: [&Expression; 2], allowed: Range) {
        let [first, last] = ends.map(|end| {
            let value = self.bounded(end);
            Bounded { tree: self.keep(value.tree).into(), ..value }
        });
        self.when(first.tree.clone().compare(Comparison::LessOrEqual, last.tree.clone()), |this| {
            let bits = 8 * this.ty(ty).size as i64;
            let (low, high) =
                (this.bit_number(first, ends[0].ty, ty, allowed), this.bit_number(last, ends[1].ty, ty, allowed));
            let (low, high) = (this.larger(low.tree, 0), this.smaller(high.tree, bits - 1));
            if this.width(ty).is_some() {
                let run = (-1).shifted_left(low).and((-1).shifted_right(63.minus(high)));
                return this.put(set, ty, this.load(set, ty).or(run));
            }
            this.count(low, high.plus(1), |this, bit| {
                this.change_bit(set, ty, Bounded { tree: bit.into(), range: Range::new(0, (bits - 1).into()) }, true);
            });
        });
    }

    /// A result that is no word goes to `destination`, if there is one.
    pub(super) fn set_operation(
        &mut self,
        operator: typed::Binary,
        pair: &[Expression; 2],
        ty: TypeId,
        destination: Option<Place>,
    ) -> Operand {
        if self.width(ty).is_some() {
            let (left, right) = self.scalars(pair);
            return Operand::Value(match operator {
                typed::Binary::Add => left.tree.or(right.tree),
                typed::Binary::Multiply => left.tree.and(right.tree),
                typed::Binary::Subtract => left.tree.and(right.tree.unary(Unary::Not)),
                _ => left.tree.binary(Binary::Xor, right.tree),
            });
        }
        let operation = match operator {
            typed::Binary::Add => SetOperation::Union,
            typed::Binary::Multiply => SetOperation::Intersection,
            typed::Binary::Subtract => SetOperation::Difference,
            _ => SetOperation::SymmetricDifference,
        };
        let (left, right) = (self.place(&pair[0], Purpose::Read), self.place(&pair[1], Purpose::Read));
        let result = destination.unwrap_or_else(|| self.scratch(ty));
        self.perform(Operation::Set(operation, self.ty(ty).size as u8), trees![result, left, right]);
        Operand::Place(result)
    }

    pub(super) fn compare_sets(&mut self, comparison: typed::Comparison, pair: &[Expression; 2]) -> Tree {
        let ty = pair[0].ty;
        let [left, right]: [Tree; 2] = if self.width(ty).is_some() {
            let (left, right) = self.scalars(pair);
            [left.tree, right.tree]
        } else {
            pair.each_ref().map(|set| self.place(set, Purpose::Read).into())
        };
        match comparison {
            typed::Comparison::LessOrEqual => self.is_subset(left, right, ty),
            typed::Comparison::GreaterOrEqual => self.is_subset(right, left, ty),
            _ if self.width(ty).is_some() => left.compare(unsigned(comparison), right),
            _ => {
                let is_equal = apply(Operation::Set(SetOperation::Equal, self.ty(ty).size as u8), vec![left, right]);
                self.keep(is_equal).compare(unsigned(comparison), true)
            }
        }
    }

    /// Takes words or addresses.
    fn is_subset(&mut self, part: Tree, whole: Tree, ty: TypeId) -> Tree {
        if self.width(ty).is_some() {
            return part.and(whole.unary(Unary::Not)).equals(0);
        }
        self.keep(apply(Operation::Set(SetOperation::Subset, self.ty(ty).size as u8), vec![part, whole])).into()
    }

    pub(super) fn membership(&mut self, member: &Expression, set: &Expression) -> Tree {
        let Bounded { tree, range } = self.bounded(member);
        let value = self.keep(tree);
        if let ExpressionKind::Constant(Value::Set(members)) = &set.kind {
            let runs = runs(members);
            if runs.len() <= MOST_COMPARED_RUNS {
                return runs.into_iter().fold(Tree::from(false), |found, run| found.or(lies_in(value, run)));
            }
        }
        let operand = self.operand(set, Purpose::Read);
        let capacity = self.set_capacity(set.ty);
        let bit = self.deferred(|this| this.bit_of(operand, set.ty, value.minus(capacity.low)));
        match bit {
            _ if range.lies_in(capacity) => bit,
            _ if self.width(set.ty).is_some() => lies_in(value, capacity).and(bit),
            _ => lies_in(value, capacity).choose(bit, false),
        }
    }

    fn bit_of(&mut self, set: Operand, ty: TypeId, number: Tree) -> Tree {
        if self.width(ty).is_some() {
            return self.fetch(set, ty).shifted_right(number).and(1);
        }
        let (set, number) = (self.locate(set, ty), self.keep(number));
        let (unit, width, shift) = self.unit_of(set, ty, number);
        unit.load(width).shifted_right(shift).and(1)
    }

    /// Where a bit of a set in memory is. Whole words are best, as a wide load soon after a narrow store has to wait.
    fn unit_of(&mut self, set: Place, ty: TypeId, number: Atom) -> (Place, Width, Tree) {
        if self.ty(ty).size.is_multiple_of(8) && !self.target.is_big_endian() {
            (self.beyond(set, number.shifted_right(6).times(8)), Width::I64, number.into())
        } else {
            (self.beyond(set, number.shifted_right(3)), Width::U8, number.and(7))
        }
    }

    pub(super) fn is_in_list(&mut self, value: &Expression, members: &Members) -> Tree {
        let is_unsigned = self.is_qword(value.ty);
        let at_most = if is_unsigned { Comparison::BelowOrEqual } else { Comparison::LessOrEqual };
        let value = self.atom(value);
        members.iter().fold(Tree::from(false), |found, (first, last)| {
            let first = self.atom(first);
            found.or(match last {
                None => value.equals(first),
                Some(last) => first.compare(at_most, value).and(value.compare(at_most, self.atom(last))),
            })
        })
    }

    pub(super) fn convert_set(&mut self, set: &Expression, to: TypeId) -> Operand {
        let (from, allowed) = (set.ty, self.set_base(to));
        if let ExpressionKind::Set(members) = &set.kind {
            return self.set_constructor(members, to, allowed);
        }
        let mut source = self.operand(set, Purpose::Read);
        if self.switches().range_checks && !self.set_base(from).lies_in(allowed) {
            source = Operand::Place(self.locate(source, from));
            self.check_members(source.clone(), from, allowed);
        }
        let (old, new) = (self.set_capacity(from), self.set_capacity(to));
        let shared = old.meet(new);
        match (self.width(from), self.width(to)) {
            _ if old == new => source,
            (Some(_), Some(width)) if shared.low <= shared.high => {
                let (word, up) = (self.fetch(source, from), old.low - new.low);
                Operand::Value(if up < 0 { word.shifted_right(-up) } else { word.shifted_left(up) }.wrapped(width))
            }
            _ => {
                let (source, result) = (self.locate(source, from), self.scratch(to));
                let byte_in = |layout: Range| (shared.low - layout.low) as i64 / 8;
                self.clear(result, to);
                if shared.low <= shared.high {
                    self.move_bytes(
                        result.at(byte_in(new)),
                        source.at(byte_in(old)),
                        (shared.high + 1 - shared.low) / 8,
                    );
                }
                Operand::Place(result)
            }
        }
    }

    /// Faults for the first member that is not allowed.
    fn check_members(&mut self, set: Operand, ty: TypeId, allowed: Range) {
        let mut mask = [0; 4];
        (allowed.low..=allowed.high.min(255)).for_each(|member| mask[member as usize / 64] |= 1 << (member % 64));
        let mask = self.constant(&Value::Set(mask.into()), ty);
        let [part, whole] = [set.clone(), mask].map(|operand| match self.width(ty) {
            Some(_) => self.fetch(operand, ty),
            None => self.locate(operand, ty).into(),
        });
        let (fits, capacity) = (self.is_subset(part, whole, ty), self.set_capacity(ty));
        self.unless(fits, |this| {
            this.count(capacity.low, capacity.high + 1, |this, member| {
                let is_member = this.bit_of(set, ty, member.minus(capacity.low));
                this.when(is_member, |this| this.check_between(member, allowed.low, allowed.high, Fault::Range));
            });
        });
    }
}

fn lies_in(value: Atom, range: Range) -> Tree {
    if range.low == range.high {
        return value.equals(range.low);
    }
    value.minus(range.low).compare(Comparison::BelowOrEqual, range.high - range.low)
}

fn runs(members: &[u64; 4]) -> Vec<Range> {
    let mut runs: Vec<Range> = Vec::new();
    for member in (0..256).filter(|member| members[*member as usize / 64] >> (member % 64) & 1 != 0) {
        match runs.last_mut() {
            Some(run) if run.high + 1 == member => run.high = member,
            _ => runs.push(Range::new(member, member)),
        }
    }
    runs
}

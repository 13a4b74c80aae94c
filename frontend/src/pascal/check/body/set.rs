//! Set constructors, conversions between sets, and the operators on them.

use syntax::BinaryOperator as Operator;

use super::*;

type Members = [u64; 4];
type Ranges = Vec<(Expression, Option<Expression>)>;

const HIGHEST_MEMBER: i128 = 255;

fn has_member(members: &Members, member: i128) -> bool {
    (0..=HIGHEST_MEMBER).contains(&member) && members[member as usize / 64] >> (member % 64) & 1 != 0
}

fn members_of(set: &Expression) -> Option<Members> {
    match set.constant_value()? {
        Value::Set(members) => Some(**members),
        _ => Some([0; 4]),
    }
}

fn constant_range((first, last): &(Expression, Option<Expression>)) -> Option<(i128, i128)> {
    Some((first.integer_value()?, last.as_ref().unwrap_or(first).integer_value()?))
}

impl Checker<'_> {
    pub(super) fn set_element(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeKind::Set { element, .. } = *self.kind(ty) { Some(element) } else { None }
    }

    /// The items as ordinals that go with `like`, or else with the first of them.
    fn ranges(&mut self, items: Vec<Item>, mut like: Option<TypeId>) -> Option<Ranges> {
        let mut is_sound = true;
        let mut member = |operand: Operand| {
            let value = self.value(operand);
            let value = match like {
                Some(like) => self.ordinal_like(value.into(), like),
                None if self.ordinal(value.ty).is_none() => self.unexpected(&value, "an ordinal member of a set"),
                None => value,
            };
            is_sound &= !value.is_error();
            like = like.or(is_sound.then_some(value.ty));
            value
        };
        let ranges =
            items.into_iter().map(|item| (member(item.first), item.last.map(|it| member(it.into())))).collect();
        is_sound.then_some(ranges)
    }

    /// The constructor's type is the smallest that holds whatever its members can be.
    pub(super) fn set_constructor(&mut self, items: Vec<Item>, span: Span) -> Expression {
        let Some(ranges) = self.ranges(items, None) else { return Expression::error(span) };
        let Some((first, _)) = ranges.first() else {
            return Expression::constant(Value::Set(Rc::new([0; 4])), TypeId::EMPTY_SET, span);
        };
        let bounds = ranges.iter().flat_map(|(first, last)| std::iter::once(first).chain(last));
        let hull = bounds.map(|bound| self.value_range(bound)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let ty = self.set_over(first.ty, hull.unwrap_or_default(), span);
        let mut members = [0; 4];
        for range in &ranges {
            match constant_range(range) {
                Some((first, last)) if first > last => {}
                Some((first, last)) if first >= 0 && last <= HIGHEST_MEMBER => {
                    (first..=last).for_each(|member| members[member as usize / 64] |= 1 << (member % 64));
                }
                Some(_) if self.flow.is_static || !self.has(Feature::IsoRules, span) => {
                    return self.refuse(range.0.span, format!("the members of a set lie in 0..{HIGHEST_MEMBER}"));
                }
                _ => return Expression::new(Kind::Set(ranges), ty, span),
            }
        }
        Expression::constant(Value::Set(Rc::new(members)), ty, span)
    }

    /// The type of sets over a range of the ordinals of one kind.
    fn set_over(&mut self, like: TypeId, (low, high): (i128, i128), span: Span) -> TypeId {
        let kind = self.ordinal_kind(like).expect("members are ordinal");
        let ordinal = Ordinal { kind, low: low.clamp(0, HIGHEST_MEMBER), high: high.clamp(0, HIGHEST_MEMBER) };
        let size = if kind == OrdinalKind::Integer { 1 } else { self.size(like) };
        let element = self.program.types.add(Type::scalar(TypeKind::Ordinal(ordinal), size));
        self.set_of(element, span)
    }

    pub(super) fn compatible_sets(&self, value: &Expression, to: TypeId) -> bool {
        let Some((a, b)) = self.set_element(value.ty).zip(self.set_element(to)) else { return false };
        let is_packed = |ty| self.program.types[ty].is_packed;
        let packing_agrees =
            is_packed(value.ty) == is_packed(to) || !self.is_pedantic(value.span) || self.is_constructed(value);
        a == TypeId::VOID || b == TypeId::VOID || self.compatible_ordinals(a, b) && packing_agrees
    }

    /// Whether a set is made of constructors alone, which are packed or not as their context asks (ISO 7185, 6.7.1).
    fn is_constructed(&self, set: &Expression) -> bool {
        match &set.kind {
            Kind::Constant(_) | Kind::Set(_) => true,
            Kind::Convert(operand) => self.is_constructed(operand),
            Kind::Binary(_, operands) => operands.iter().all(|operand| self.is_constructed(operand)),
            _ => false,
        }
    }

    /// The lowest and highest member that the set can have.
    fn member_range(&self, set: &Expression) -> Option<(i128, i128)> {
        match members_of(set) {
            Some(members) => {
                let mut present = (0..=HIGHEST_MEMBER).filter(|&member| has_member(&members, member));
                let low = present.next()?;
                Some((low, present.next_back().unwrap_or(low)))
            }
            None => self.ordinal(self.set_element(set.ty)?).map(|ordinal| (ordinal.low, ordinal.high)),
        }
    }

    fn set_fits(&self, set: &Expression, to: TypeId) -> bool {
        let (low, high) = self.set_element(to).map_or((0, 0), |element| self.range(element));
        self.member_range(set).is_none_or(|(first, last)| low <= first && last <= high)
    }

    pub(super) fn convert_set(&mut self, set: Expression, to: TypeId) -> Expression {
        let element = self.set_element(to).expect("the type is a set");
        let fits = self.set_fits(&set, to);
        let kind = match set.kind {
            _ if self.same_type(set.ty, to) => set.kind,
            Kind::Constant(_) | Kind::Set(_) if fits => set.kind,
            Kind::Constant(_) if self.flow.is_static => {
                self.warning(set.span, format!("this set has members that {} lacks", self.shown(to)));
                set.kind
            }
            // Building a union in the narrow layout at once keeps `s := s + [i]` in one word.
            Kind::Set(ranges)
                if ranges.iter().all(|(_, last)| last.is_none()) && self.switches(set.span).range_checks =>
            {
                Kind::Set(ranges.into_iter().map(|(member, _)| (self.converted(member, element), None)).collect())
            }
            Kind::Binary(Binary::Add, operands) => {
                Kind::Binary(Binary::Add, Box::new(operands.map(|operand| self.convert_set(operand, to))))
            }
            Kind::Convert(operand) if self.set_fits(&operand, set.ty) => return self.convert_set(*operand, to),
            _ => return set.wrapped(Kind::Convert, to),
        };
        Expression::new(kind, to, set.span)
    }

    /// Both sets in one type that holds the members of either.
    fn unify_sets(&mut self, left: Expression, right: Expression) -> [Expression; 2] {
        let is_packed = [left.ty, right.ty].iter().any(|&it| self.program.types[it].is_packed);
        let holds = |ty: TypeId, set| self.set_fits(set, ty) && self.program.types[ty].is_packed == is_packed;
        let ty = if holds(left.ty, &right) && left.ty != TypeId::EMPTY_SET && !self.is_constructed(&left) {
            left.ty
        } else if holds(right.ty, &left) && right.ty != TypeId::EMPTY_SET {
            right.ty
        } else if holds(left.ty, &right) {
            left.ty
        } else {
            let [a, b] = [&left, &right].map(|set| self.member_range(set).unwrap_or_default());
            let like = self.set_element(left.ty).expect("the operand is a set");
            let ty = self.set_over(like, (a.0.min(b.0), a.1.max(b.1)), left.span);
            self.program.types[ty].is_packed = is_packed;
            ty
        };
        [self.convert_set(left, ty), self.convert_set(right, ty)]
    }

    pub(super) fn are_compatible_sets(&self, left: &Expression, right: &Expression) -> bool {
        self.compatible_sets(left, right.ty) || self.compatible_sets(right, left.ty)
    }

    pub(super) fn set_operation(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let (binary, fold): (_, fn(u64, u64) -> u64) = match operator {
            Operator::Add => (Binary::Add, |a, b| a | b),
            Operator::Subtract => (Binary::Subtract, |a, b| a & !b),
            Operator::Multiply => (Binary::Multiply, |a, b| a & b),
            _ => (Binary::Xor, |a, b| a ^ b),
        };
        let [left, right] = self.unify_sets(left, right);
        let ty = left.ty;
        match members_of(&left).zip(members_of(&right)) {
            Some((a, b)) => Expression::constant(Value::Set(Rc::new([0, 1, 2, 3].map(|i| fold(a[i], b[i])))), ty, span),
            None => Expression::binary(binary, left, right, ty, span),
        }
    }

    pub(super) fn compare_sets(
        &mut self,
        comparison: Comparison,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let [left, right] = self.unify_sets(left, right);
        let Some((a, b)) = members_of(&left).zip(members_of(&right)) else {
            return Expression::compare(comparison, left, right, span);
        };
        let is_subset = |a: Members, b: Members| a.iter().zip(b).all(|(a, b)| a & !b == 0);
        let holds = match comparison {
            Comparison::LessOrEqual => is_subset(a, b),
            Comparison::GreaterOrEqual => is_subset(b, a),
            _ => (a == b) == (comparison == Comparison::Equal),
        };
        Expression::boolean(holds, span)
    }

    /// `member in [items]`, where the items need not fit a set.
    pub(super) fn in_list(&mut self, member: Expression, items: Vec<Item>, span: Span) -> Expression {
        let Some(ranges) = self.ranges(items, Some(member.ty)) else { return Expression::error(span) };
        let constants: Option<Vec<_>> = ranges.iter().map(constant_range).collect();
        match member.integer_value().zip(constants) {
            Some((member, ranges)) => Expression::boolean(ranges.iter().any(|&(a, b)| (a..=b).contains(&member)), span),
            None => Expression::new(Kind::InList(Box::new(member), ranges), TypeId::BOOLEAN, span),
        }
    }

    pub(super) fn in_set(&mut self, member: Expression, set: Expression, span: Span) -> Expression {
        match member.integer_value().zip(members_of(&set)) {
            Some((member, members)) => Expression::boolean(has_member(&members, member), span),
            None => Expression::new(Kind::In(Box::new([member, set])), TypeId::BOOLEAN, span),
        }
    }
}

//! Subtyping, join and meet. Each pair of types is worked out once.

use rustc_hash::FxHashMap;

use super::types::{Type, TypeId, Types};

/// How many pairs of types one program may compare.
pub const COMPARISON_LIMIT: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// The least common supertype.
    Join,
    /// The greatest common subtype.
    Meet,
}

impl Bound {
    /// The bound that a function's argument takes.
    pub fn dual(self) -> Bound {
        if self == Bound::Join { Bound::Meet } else { Bound::Join }
    }
}

#[derive(Default)]
pub struct Relations {
    pub types: Types,
    subtypes: FxHashMap<(TypeId, TypeId), bool>,
    bounds: FxHashMap<(Bound, TypeId, TypeId), Option<TypeId>>,
    comparisons: usize,
}

impl Relations {
    pub fn new(types: Types) -> Self {
        Relations { types, ..Relations::default() }
    }

    /// Past the limit every answer is the one that raises no further error.
    pub fn is_exhausted(&self) -> bool {
        self.comparisons > COMPARISON_LIMIT
    }

    fn is_unknown(&mut self, a: TypeId, b: TypeId) -> bool {
        self.comparisons += 1;
        a == TypeId::ERROR || b == TypeId::ERROR || self.is_exhausted()
    }

    pub fn is_subtype(&mut self, sub: TypeId, sup: TypeId) -> bool {
        if sub == sup || self.is_unknown(sub, sup) {
            return true;
        }
        if let Some(&known) = self.subtypes.get(&(sub, sup)) {
            return known;
        }
        let holds = match (self.types[sub].clone(), self.types[sup].clone()) {
            (Type::Tuple(have), Type::Tuple(want)) => {
                have.len() >= want.len() && have.iter().zip(want.iter()).all(|(&a, &b)| self.is_subtype(a, b))
            }
            (Type::Function(takes, gives), Type::Function(given, wanted)) => {
                self.is_subtype(given, takes) && self.is_subtype(gives, wanted)
            }
            _ => false,
        };
        self.subtypes.insert((sub, sup), holds);
        holds
    }

    pub fn bound(&mut self, bound: Bound, a: TypeId, b: TypeId) -> Option<TypeId> {
        if a == b {
            return Some(a);
        }
        if self.is_unknown(a, b) {
            return Some(TypeId::ERROR);
        }
        if let Some(&known) = self.bounds.get(&(bound, a, b)) {
            return known;
        }
        let result = self.structural_bound(bound, a, b).map(|ty| self.types.intern(ty));
        self.bounds.insert((bound, a, b), result);
        result
    }

    fn structural_bound(&mut self, bound: Bound, a: TypeId, b: TypeId) -> Option<Type> {
        match (self.types[a].clone(), self.types[b].clone()) {
            (Type::Tuple(a), Type::Tuple(b)) => {
                let mut fields: Vec<_> = a.iter().zip(b.iter()).map_while(|(&a, &b)| self.bound(bound, a, b)).collect();
                if bound == Bound::Meet {
                    let (shorter, longer) = if a.len() < b.len() { (a, b) } else { (b, a) };
                    (fields.len() == shorter.len()).then(|| fields.extend(&longer[shorter.len()..]))?;
                }
                Some(Type::Tuple(fields.into()))
            }
            (Type::Function(a, r), Type::Function(b, s)) => {
                Some(Type::Function(self.bound(bound.dual(), a, b)?, self.bound(bound, r, s)?))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_type(types: &mut Types, random: &mut fastrand::Rng, depth: u32) -> TypeId {
        let kind = if depth == 0 { random.u8(..2) * 9 } else { random.u8(..9) };
        let length = random.usize(..4);
        let mut part = || random_type(types, random, depth - 1);
        let ty = match kind {
            0 => Type::Int,
            1 => Type::Cell(part()),
            2 | 3 => Type::Function(part(), part()),
            9 => return TypeId::UNIT,
            _ => Type::Tuple((0..length).map(|_| part()).collect()),
        };
        types.intern(ty)
    }

    /// Runs `test` on pairs of types, with all the types as witnesses.
    fn for_pairs(mut test: impl FnMut(&mut Relations, TypeId, TypeId, &[TypeId])) {
        let (mut relations, mut random) = (Relations::default(), fastrand::Rng::with_seed(5));
        let all: Vec<_> = (0..240).map(|index| random_type(&mut relations.types, &mut random, 1 + index % 3)).collect();
        for _ in 0..1500 {
            relations.comparisons = 0;
            test(&mut relations, all[random.usize(..all.len())], all[random.usize(..all.len())], &all);
        }
    }

    #[test]
    fn subtyping_is_a_partial_order() {
        let mut proper = 0;
        for_pairs(|relations, a, b, all| {
            assert!(relations.is_subtype(a, a));
            if a != b && relations.is_subtype(a, b) {
                proper += 1;
                assert!(!relations.is_subtype(b, a));
                assert!(all.iter().all(|&c| !relations.is_subtype(b, c) || relations.is_subtype(a, c)));
            }
        });
        assert!(proper > 50, "only {proper} pairs were related");
    }

    #[test]
    fn join_is_the_least_upper_bound_and_meet_the_greatest_lower() {
        for bound in [Bound::Join, Bound::Meet] {
            let below = |relations: &mut Relations, a, b| match bound {
                Bound::Join => relations.is_subtype(a, b),
                Bound::Meet => relations.is_subtype(b, a),
            };
            for_pairs(|relations, a, b, all| {
                let best = relations.bound(bound, a, b);
                assert!(best.is_none_or(|best| below(relations, a, best) && below(relations, b, best)));
                for &other in all {
                    if below(relations, a, other) && below(relations, b, other) {
                        assert!(best.is_some_and(|best| below(relations, best, other)));
                    }
                }
            });
        }
    }
}

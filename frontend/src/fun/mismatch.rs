//! Why two types do not relate: the path to the part that breaks the relation, and what is wrong there.

use super::relations::{Bound, Relations};
use super::types::{Type, TypeId};

/// The steps from two whole types down to a pair of their parts.
#[derive(Default)]
struct Path(Vec<String>);

impl Path {
    /// As in "in field 1 of the argument, ...".
    fn explain(self, reason: String) -> String {
        const MOST_STEPS: usize = 8;
        let mut steps: Vec<_> = self.0.iter().rev().take(MOST_STEPS).map(String::as_str).collect();
        if self.0.len() > MOST_STEPS {
            steps.push("...");
        }
        if steps.is_empty() { reason } else { format!("in {}, {reason}", steps.join(" of ")) }
    }
}

impl Relations {
    /// Explains why `sub` is no subtype of `sup`.
    pub fn why_no_subtype(&mut self, mut sub: TypeId, mut sup: TypeId) -> String {
        let mut path = Path::default();
        loop {
            let step;
            (step, sub, sup) = match (self.types[sub].clone(), self.types[sup].clone()) {
                (Type::Tuple(have), Type::Tuple(want)) => {
                    let Some(at) = have.iter().zip(want.iter()).position(|(&a, &b)| !self.is_subtype(a, b)) else {
                        let [short, long] = [sub, sup].map(|ty| self.types.describe(ty));
                        return path.explain(format!("`{short}` lacks field {} of `{long}`", have.len()));
                    };
                    (format!("field {at}"), have[at], want[at])
                }
                (Type::Function(takes, _), Type::Function(given, _)) if !self.is_subtype(given, takes) => {
                    ("the argument".into(), given, takes)
                }
                (Type::Function(_, gives), Type::Function(_, wanted)) => ("the result".into(), gives, wanted),
                _ => return path.explain(self.unrelated(sub, sup)),
            };
            path.0.push(step);
        }
    }

    /// Explains why two types have no join.
    pub fn why_no_join(&mut self, mut a: TypeId, mut b: TypeId) -> String {
        let (mut path, mut bound) = (Path::default(), Bound::Join);
        loop {
            let step;
            (step, a, b) = match (self.types[a].clone(), self.types[b].clone()) {
                (Type::Tuple(a), Type::Tuple(b))
                    if let Some(at) = a.iter().zip(b.iter()).position(|(&a, &b)| self.bound(bound, a, b).is_none()) =>
                {
                    (format!("field {at}"), a[at], b[at])
                }
                (Type::Function(a, _), Type::Function(b, _)) if self.bound(bound.dual(), a, b).is_none() => {
                    bound = bound.dual();
                    ("the argument".into(), a, b)
                }
                (Type::Function(_, a), Type::Function(_, b)) => ("the result".into(), a, b),
                _ => return path.explain(self.unrelated(a, b)),
            };
            path.0.push(step);
        }
    }

    fn unrelated(&self, a: TypeId, b: TypeId) -> String {
        let reason = match (&self.types[a], &self.types[b]) {
            (Type::Cell(_), Type::Cell(_)) => "differ, and references relate only when their types are the same",
            _ => "are different kinds of type",
        };
        format!("`{}` and `{}` {reason}", self.types.describe(a), self.types.describe(b))
    }
}

//! Choosing among routines of one name.

use super::*;

/// How well all the arguments fit: the counts of each level from the worst on, then the summed distance.
type Rank = ([u32; Level::Operator as usize + 1], u128, usize);

impl Checker<'_> {
    /// Of equally good routines, those of the nearest class win, then the one that needs the fewest defaults.
    pub(super) fn best_overload(
        &mut self,
        routines: &[RoutineId],
        arguments: &[Operand],
        span: Span,
    ) -> Option<RoutineId> {
        let ranked: Vec<_> = routines.iter().filter_map(|&it| Some((self.rank(it, arguments)?, it))).collect();
        let &(_, nearest) = ranked.iter().min_by_key(|(rank, _)| (rank.0, rank.1))?;
        let owner = |routine: RoutineId| self.program.routines[routine].owner;
        let &(rank, best) =
            ranked.iter().filter(|(_, it)| owner(*it) == owner(nearest)).min_by_key(|(rank, _)| *rank)?;
        let is_rival = |&&(other, routine): &&(Rank, RoutineId)| {
            routine != best && (other.0, other.1) == (rank.0, rank.1) && self.are_twins(routine, best, arguments.len())
        };
        if let Some(&(_, rival)) = ranked.iter().find(is_rival)
            && !self.is_in_generic()
        {
            let spans = [best, rival].map(|routine| self.program.routines[routine].span);
            self.error(span, format!("this call fits two routines named `{}`", self.simple_name(best)))
                .label(spans[0], "this one")
                .label(spans[1], "and this one");
        }
        Some(best)
    }

    /// Whether two routines of one scope differ only in parameters that are left to their defaults.
    fn are_twins(&self, a: RoutineId, b: RoutineId, count: usize) -> bool {
        let (first, second) = (&self.program.routines[a], &self.program.routines[b]);
        let (a, b) = (&first.signature.parameters, &second.signature.parameters);
        (first.unit, first.owner, first.parent) == (second.unit, second.owner, second.parent)
            && !self.program.units[first.unit].is_library
            && a.len() != b.len()
            && a.iter().zip(b).take(count).all(|(a, b)| a.ty == b.ty)
    }

    fn rank(&mut self, routine: RoutineId, arguments: &[Operand]) -> Option<Rank> {
        let signature = self.program.routines[routine].signature.clone();
        if !self.takes_count(&signature, arguments.len()) {
            return None;
        }
        let mut rank: Rank = (Default::default(), 0, signature.parameters.len());
        for (argument, parameter) in arguments.iter().zip(&signature.parameters) {
            let cost = self.argument_cost(argument, parameter.passing, parameter.ty)?;
            rank.0[Level::Operator as usize - cost.level as usize] += 1;
            rank.1 += cost.distance;
        }
        Some(rank)
    }

    fn argument_cost(&mut self, argument: &Operand, passing: Passing, to: TypeId) -> Option<Cost> {
        let span = argument.span;
        let stand_in = |ty| Expression::new(Kind::Target, ty, span);
        let is_procedural = matches!(self.kind(to), TypeKind::Procedure { .. });
        let by_reference = matches!(passing, Passing::Var | Passing::Out);
        let ty = match &argument.meaning {
            Meaning::Value(value) if by_reference => {
                return self
                    .reference_cost(value, to)
                    .filter(|_| self.is_place(value) || value.is_error() || matches!(value.kind, Kind::Slice(_)));
            }
            Meaning::Property(access) if by_reference => return self.reference_cost(&stand_in(access.property.ty), to),
            _ if by_reference => return None,
            Meaning::Value(value) => match self.kind(value.ty) {
                TypeKind::Procedure { signature, .. } if !is_procedural && self.is_called_implicitly(value) => {
                    let cost = self.value_cost(&stand_in(signature.result), to)?;
                    return Some(cost.level.max(Level::Equal).at(cost.distance));
                }
                _ => return self.value_cost(value, to),
            },
            Meaning::List(_) if self.list_conversion(":=", argument, to).is_some() => {
                return Some(Level::Operator.into());
            }
            Meaning::List(items) => return self.list_cost(items, to),
            Meaning::Property(access) => access.property.ty,
            Meaning::Routines(candidates) | Meaning::RoutineAddress(candidates)
                if is_procedural && self.fitting_routine(candidates, to, span).is_some() =>
            {
                return Some(Level::Equal.into());
            }
            Meaning::Routines(candidates) => self.bare_call_type(candidates)?,
            Meaning::RoutineAddress(_) => TypeId::POINTER,
            Meaning::Type(ty) => match *self.kind(*ty) {
                TypeKind::Class(class) => self.class_reference_to(class),
                TypeKind::Interface(_) => self.system_type("TGUID"),
                _ => return None,
            },
            Meaning::Standard(_) | Meaning::Unit(_) | Meaning::Formatted(_) => return None,
        };
        self.value_cost(&stand_in(ty), to)
    }

    /// The type of a call without arguments.
    pub(super) fn bare_call_type(&self, candidates: &Candidates) -> Option<TypeId> {
        let mut routines = candidates.routines.iter().map(|&routine| &self.program.routines[routine]);
        let routine = routines.find(|routine| self.takes_count(&routine.signature, 0))?;
        Some(match (routine.kind, &candidates.receiver) {
            (RoutineKind::Constructor, Receiver::Type(ty)) => *ty,
            (RoutineKind::Constructor, Receiver::Value(class)) => match *self.kind(class.ty) {
                TypeKind::ClassReference(class) => self.program.structures[class].ty,
                _ => TypeId::VOID,
            },
            _ => routine.signature.result,
        })
    }

    fn value_cost(&mut self, value: &Expression, to: TypeId) -> Option<Cost> {
        match *self.kind(to) {
            TypeKind::Untyped => Some(Level::Remote.into()),
            TypeKind::OpenArray { element } if self.is_array_of(value.ty, element) => Some(Level::Equal.into()),
            TypeKind::OpenArray { element } => {
                let is_text = self.is_string(value.ty) && element == TypeId::CHAR;
                (is_text || value.ty == TypeId::NIL || self.same_type(value.ty, element))
                    .then_some(Level::Remote.into())
            }
            TypeKind::ConformantArray { .. } => self.conforms(value.ty, to).then_some(Level::Equal.into()),
            _ => match self.route(value, to) {
                Some((cost, _)) => Some(cost),
                None => self.conversion_operator(":=", value, to).map(|_| Level::Operator.into()),
            },
        }
    }

    fn list_cost(&mut self, items: &[Item], to: TypeId) -> Option<Cost> {
        if self.is_array_of_const(to) {
            return Some(Level::Narrowing.into());
        }
        let (element, least) = match *self.kind(to) {
            TypeKind::Set { element, .. } => (self.host_type(element), Level::Equal.at(0)),
            TypeKind::Untyped => return Some(Level::Remote.into()),
            _ if items.iter().any(|item| item.last.is_some()) => return None,
            TypeKind::OpenArray { element } => (element, Level::Equal.at(1)),
            TypeKind::DynamicArray { element } | TypeKind::Array { element, .. } => (element, Level::Equal.at(2)),
            _ => return None,
        };
        items.iter().try_fold(least, |worst, item| {
            let cost = self.argument_cost(&item.first, Passing::Value, element)?;
            Some(worst.level.max(cost.level).at(worst.distance + cost.distance * 4))
        })
    }

    pub(super) fn report_no_overload(
        &mut self,
        routines: &[RoutineId],
        receiver: Receiver,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expression {
        let takes_them = |&&it: &&RoutineId| self.takes_count(&self.program.routines[it].signature, arguments.len());
        if let [&only] = routines.iter().filter(takes_them).collect::<Vec<_>>()[..] {
            return self.call_routine(only, receiver, arguments, span);
        }
        let types: Vec<_> = arguments.into_iter().map(|argument| self.operand_type(argument)).collect();
        if types.contains(&TypeId::ERROR) {
            return Expression::error(span);
        }
        let list = |types: &mut dyn Iterator<Item = TypeId>| {
            format!("({})", types.map(|ty| self.program.describe(ty)).collect::<Vec<_>>().join(", "))
        };
        let forms =
            routines.iter().map(|&it| list(&mut self.program.routines[it].signature.parameters.iter().map(|it| it.ty)));
        let hint = format!("it takes {}", forms.collect::<Vec<_>>().join(" or "));
        let message = format!("no `{}` takes {}", self.simple_name(routines[0]), list(&mut types.into_iter()));
        self.error(span, message).hint(hint);
        Expression::error(span)
    }
}

//! `for in`, rewritten as a counting loop or as a loop over an enumerator.

use super::*;

/// A loop that is yet to be given its collection.
struct Iteration<'s> {
    variable: Expression,
    body: &'s syntax::Statement,
    span: Span,
}

impl Checker<'_> {
    pub(super) fn for_in(
        &mut self,
        variable: &syntax::Expression,
        collection: &syntax::Expression,
        body: &syntax::Statement,
        span: Span,
        out: &mut Vec<Statement>,
    ) {
        let (collection, variable) = (self.operand(collection), self.target(variable));
        let iteration = Iteration { variable: self.writable_place(variable), body, span };
        let collection = match collection.meaning {
            Meaning::Type(ty) if let Some(values) = self.values_of_type(ty, span) => {
                return out.push(self.over_type(iteration, values, None));
            }
            Meaning::List(items) if !self.is_set_list(&items, iteration.variable.ty) => {
                let ty = self.array_of(0, items.len() as i128 - 1, iteration.variable.ty);
                self.array(items, ty, collection.span)
            }
            _ => self.value(collection),
        };
        if let Some(enumerator) = self.enumerator(&collection) {
            return self.over_enumerator(iteration, enumerator, out);
        }
        let statement = match *self.kind(collection.ty) {
            TypeKind::Set { element, .. } => {
                let element = if element == TypeId::VOID { iteration.variable.ty } else { element };
                let set = self.copied(collection, out);
                self.over_type(iteration, element, Some(set))
            }
            TypeKind::DynamicArray { .. } | TypeKind::AnsiString | TypeKind::UnicodeString => {
                let elements = self.copied(collection, out);
                self.over_elements(iteration, elements)
            }
            TypeKind::Array { .. } | TypeKind::OpenArray { .. } | TypeKind::ShortString { .. } => {
                let elements = self.pinned(collection, out);
                let elements = self.flattened(elements, iteration.variable.ty);
                self.over_elements(iteration, elements)
            }
            _ => {
                let nothing =
                    self.unexpected(&collection, "an array, a string, a set or something with `GetEnumerator`");
                self.iteration_body(&iteration, nothing.clone().into());
                nothing.into_statement()
            }
        };
        out.push(statement);
    }

    /// A loop over a type takes an ordinal type's values, an array's indices or a set's members.
    fn values_of_type(&mut self, ty: TypeId, span: Span) -> Option<TypeId> {
        let values = match *self.kind(ty) {
            TypeKind::Array { index: it, .. } | TypeKind::Set { element: it, .. } => it,
            _ => ty,
        };
        let Ordinal { kind, low, high } = self.ordinal(values)?;
        if matches!(kind, OrdinalKind::Enumeration(it) if (self.program.enumerations[it].members.len() as i128) <= high - low)
        {
            self.error(span, "`for in` cannot run over an enumeration with gaps between its values");
        }
        Some(values)
    }

    /// As in fpc a list of ordinals is a set, and so comes in order, unless its constants fit none.
    fn is_set_list(&self, items: &[Item], variable: TypeId) -> bool {
        let fits = |item: &Item| {
            item.first.as_value().and_then(Expression::integer_value).is_none_or(|it| (0..256).contains(&it))
        };
        items.is_empty() || self.ordinal(variable).is_some() && items.iter().all(fits)
    }

    /// An array of arrays as one row, if the loop's variable takes the innermost elements.
    fn flattened(&mut self, mut array: Expression, wanted: TypeId) -> Expression {
        while let TypeKind::Array { element, .. } = *self.kind(array.ty)
            && let TypeKind::Array { element: inner, .. } = *self.kind(element)
            && self.program.types[element].element_bits.is_none()
            && self.route(&Expression::new(Kind::Target, element, array.span), wanted).is_none()
        {
            let count = self.size(array.ty) / self.size(inner).max(1);
            array = array.wrapped(Kind::Reinterpret, self.array_of(0, i128::from(count) - 1, inner));
        }
        array
    }

    fn iteration_body(&mut self, iteration: &Iteration, current: Operand) -> Vec<Statement> {
        let mut body = vec![self.assignment(iteration.variable.clone().into(), current)];
        body.extend(self.in_loop(|checker| checker.branch(iteration.body)));
        body
    }

    /// Over the values of an ordinal type, or those of them that are in a set.
    fn over_type(&mut self, iteration: Iteration, ty: TypeId, set: Option<Expression>) -> Statement {
        let span = iteration.span;
        let counter = self.temporary(ty, span);
        let mut body = self.iteration_body(&iteration, counter.clone().into());
        let (low, high) =
            if set.as_ref().is_some_and(|set| set.ty == TypeId::EMPTY_SET) { (1, 0) } else { self.range(ty) };
        if let Some(set) = set {
            let arms = vec![(self.in_set(counter.clone(), set, span), body)];
            body = vec![Statement::new(StatementKind::If { arms, otherwise: Vec::new() }, span)];
        }
        let [first, last] = [low, high].map(|bound| Expression::ordinal(bound, ty, span));
        Statement::new(StatementKind::For { variable: counter, first, last, counts_down: false, body }, span)
    }

    fn over_elements(&mut self, iteration: Iteration, elements: Expression) -> Statement {
        let span = iteration.span;
        let [first, last] = match self.is_string(elements.ty) {
            true => [
                Expression::integer(1, span),
                self.call_standard(Standard::Length, vec![elements.clone().into()], span),
            ],
            false => [Standard::Low, Standard::High].map(|bound| self.bound(bound, elements.clone().into())),
        };
        let counter = self.temporary(if self.is_integer(first.ty) { TypeId::INT64 } else { first.ty }, span);
        let current = self.element(elements, counter.clone().into());
        let body = self.iteration_body(&iteration, current.into());
        Statement::new(StatementKind::For { variable: counter, first, last, counts_down: false, body }, span)
    }

    /// The call of the collection's `enumerator` operator or `GetEnumerator` method.
    fn enumerator(&mut self, collection: &Expression) -> Option<Expression> {
        let (span, arguments) = (collection.span, vec![Operand::from(collection.clone())]);
        let operators = self.operators("enumerator", &[collection.ty]);
        if let Some(operator) = self.best_overload(&operators, &arguments, span).filter(|_| !collection.is_error()) {
            return Some(self.call_routine(operator, Receiver::None, arguments, span));
        }
        let name = self.identifier("GetEnumerator", span);
        let method = self.member(collection.ty, name)?;
        let method = self.symbol_operand(method, Receiver::Value(collection.clone()), span);
        Some(self.value(method))
    }

    fn over_enumerator(&mut self, iteration: Iteration, enumerator: Expression, out: &mut Vec<Statement>) {
        let span = iteration.span;
        let Some((move_next, current)) = self.enumerator_members(enumerator.ty, span) else {
            self.unexpected(&enumerator, "an enumerator with `MoveNext` and `Current`");
            return;
        };
        let enumerator = self.copied(enumerator, out);
        let [move_next, current] =
            [move_next, current].map(|member| self.symbol_operand(member, Receiver::Value(enumerator.clone()), span));
        let condition = self.coerce(move_next, TypeId::BOOLEAN);
        let body = self.iteration_body(&iteration, current);
        let mut kind = StatementKind::While { condition, body };
        if matches!(self.kind(enumerator.ty), TypeKind::Class(_)) {
            let name = self.identifier("Free", span);
            let free = self.select(enumerator.clone().into(), name, span);
            let finally = vec![self.apply(free, Vec::new(), span).into_statement()];
            let guarded = StatementKind::TryFinally { body: vec![Statement::new(kind, span)], finally };
            let nil = Expression::constant(Value::Zero, enumerator.ty, span);
            let exists = Expression::compare(Comparison::NotEqual, enumerator, nil, span);
            kind =
                StatementKind::If { arms: vec![(exists, vec![Statement::new(guarded, span)])], otherwise: Vec::new() };
        }
        out.push(Statement::new(kind, span));
    }
}

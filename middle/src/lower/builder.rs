//! Building a routine's statements. Whatever has an effect is emitted at once, which fixes the order of evaluation.

use cranelift_entity::PrimaryMap;

use super::tree::{Atom, Operate, Place, Tree, apply, trees};
use crate::ir::{
    BlockOperation, Callee, Comparison, Fault, HandlerKind, Operation, Position, Region, Slot, SlotId, Symbol, Unary,
    Width,
};
use crate::tcol::{Label, Statement, Temporary};

/// The routine that is being built.
pub struct Builder {
    /// Of what is emitted next.
    pub position: Position,
    pub statements: Vec<Statement>,
    pub slots: PrimaryMap<SlotId, Slot>,
    labels: u32,
    temporaries: u32,
}

impl Builder {
    pub fn new(position: Position) -> Self {
        Builder { position, statements: Vec::new(), slots: PrimaryMap::new(), labels: 0, temporaries: 0 }
    }
}

/// For a language's lowering, which holds a [`Builder`] and is handed back to the closures that build inner parts.
pub trait Emit: Sized {
    fn builder(&mut self) -> &mut Builder;

    fn emit(&mut self, mut statement: Statement) {
        let builder = self.builder();
        if let Statement::Evaluate(tree)
        | Statement::Let(_, tree)
        | Statement::If { condition: tree, .. }
        | Statement::Switch { value: tree, .. }
        | Statement::Return(Some(tree)) = &mut statement
        {
            tree.stamp(builder.position);
        }
        builder.statements.push(statement);
    }

    fn label(&mut self) -> Label {
        self.builder().labels += 1;
        Label::from_u32(self.builder().labels - 1)
    }

    fn slot(&mut self, name: Option<&str>, size: u64, align: u8) -> Place {
        Place::of(Symbol::Slot(self.builder().slots.push(Slot { name: name.map(str::to_owned), size, align })))
    }

    /// A nameless variable of one word, with its first value.
    fn word_slot(&mut self, value: impl Into<Tree>) -> Place {
        let place = self.slot(None, 8, 8);
        self.store_word(place, value);
        place
    }

    /// Evaluates the tree here.
    fn keep(&mut self, tree: impl Into<Tree>) -> Atom {
        let tree = tree.into();
        tree.as_atom().unwrap_or_else(|| {
            let temporary = Temporary::from_u32(self.builder().temporaries);
            self.builder().temporaries += 1;
            self.emit(Statement::Let(temporary, tree));
            Atom::Temporary(temporary)
        })
    }

    fn place_at(&mut self, address: impl Into<Tree>, region: Region) -> Place {
        let (base, offset) = address.into().split_offset();
        Place { base: self.keep(base), offset, region }
    }

    /// The place that lies so many bytes further on.
    fn beyond(&mut self, place: Place, bytes: impl Into<Tree>) -> Place {
        let bytes = bytes.into();
        match bytes.as_integer() {
            Some(constant) => place.at(constant),
            None => self.place_at(place.base.plus(bytes), place.region).at(place.offset),
        }
    }

    fn perform(&mut self, operation: Operation, operands: Vec<Tree>) {
        self.emit(Statement::Evaluate(apply(operation, operands)));
    }

    fn store(&mut self, place: Place, width: Width, value: impl Into<Tree>) {
        let value = match value.into() {
            Tree::Apply(Operation::Unary(Unary::Wrap(kept)), mut operands, _) if kept.bytes() >= width.bytes() => {
                operands.swap_remove(0)
            }
            other => other,
        };
        let (access, address) = place.access(width);
        self.perform(Operation::Store(access), vec![address, value]);
    }

    fn store_word(&mut self, place: Place, value: impl Into<Tree>) {
        self.store(place, Width::I64, value);
    }

    fn move_bytes(&mut self, destination: Place, source: Place, count: impl Into<Tree>) {
        self.perform(Operation::Block(BlockOperation::Move), trees![destination, source, count.into()]);
    }

    fn clear_bytes(&mut self, destination: Place, count: impl Into<Tree>) {
        self.perform(Operation::Block(BlockOperation::Fill), trees![destination, 0, count.into()]);
    }

    /// Faults unless the two compare so.
    fn check(&mut self, left: impl Into<Tree>, comparison: Comparison, right: impl Into<Tree>, fault: Fault) {
        self.perform(Operation::Check(comparison, fault), vec![left.into(), right.into()]);
    }

    fn check_between(&mut self, value: Atom, low: impl Into<Tree>, high: impl Into<Tree>, fault: Fault) {
        self.perform(Operation::CheckRange(fault), vec![value.into(), low.into(), high.into()]);
    }

    /// Gives zero for a callee that has no result.
    fn emit_call(&mut self, callee: Callee, arguments: Vec<Tree>, has_result: bool) -> Atom {
        if has_result {
            return self.keep(apply(Operation::Call(callee), arguments));
        }
        self.perform(Operation::Call(callee), arguments);
        Atom::ZERO
    }

    fn raise(&mut self) {
        let position = self.builder().position;
        self.emit(Statement::Raise(position));
    }

    fn smaller(&mut self, left: impl Into<Tree>, right: impl Into<Tree>) -> Tree {
        let (left, right) = (self.keep(left), self.keep(right));
        match (Tree::from(left).as_integer(), Tree::from(right).as_integer()) {
            (Some(left), Some(right)) => left.min(right).into(),
            _ => left.compare(Comparison::Less, right).select(left, right),
        }
    }

    fn larger(&mut self, left: impl Into<Tree>, right: i64) -> Tree {
        let left = self.keep(left);
        match Tree::from(left).as_integer() {
            Some(left) => left.max(right).into(),
            None => left.compare(Comparison::Greater, right).select(left, right),
        }
    }

    /// What `build` emits, for the caller to place, and what it gives.
    fn apart<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let start = self.builder().statements.len();
        let result = build(self);
        (self.builder().statements.split_off(start), result)
    }

    fn block(&mut self, build: impl FnOnce(&mut Self)) -> Vec<Statement> {
        self.apart(build).0
    }

    /// A tree that carries what `build` emits, for an arm of a conditional.
    fn deferred(&mut self, build: impl FnOnce(&mut Self) -> Tree) -> Tree {
        let (statements, value) = self.apart(build);
        if statements.is_empty() { value } else { Tree::Sequence(statements, Box::new(value)) }
    }

    fn when(&mut self, condition: impl Into<Tree>, then: impl FnOnce(&mut Self)) {
        let then = self.block(then);
        self.emit(Statement::If { condition: condition.into(), then, otherwise: Vec::new() });
    }

    fn unless(&mut self, condition: impl Into<Tree>, otherwise: impl FnOnce(&mut Self)) {
        let otherwise = self.block(otherwise);
        self.emit(Statement::If { condition: condition.into(), then: Vec::new(), otherwise });
    }

    /// Repeats `body` until it goes to the label that it is given.
    fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        let done = self.label();
        let body = self.block(|this| body(this, done));
        self.emit(Statement::Loop(body));
        self.emit(Statement::Label(done));
    }

    /// Runs `body` for each number from `first` up to, but without, `end`.
    fn count(&mut self, first: impl Into<Tree>, end: impl Into<Tree>, body: impl FnOnce(&mut Self, Atom)) {
        let counter = self.word_slot(first);
        let end = self.keep(end);
        self.repeat(|this, done| {
            let number = this.keep(counter.word());
            this.unless(number.compare(Comparison::Less, end), |this| this.emit(Statement::Goto(done)));
            body(this, number);
            this.store_word(counter, number.plus(1));
        });
    }

    /// Emits `body`; a raise in it runs `clean_up` and goes on.
    fn on_raise(&mut self, body: Vec<Statement>, clean_up: impl FnOnce(&mut Self)) {
        let mut handler = self.block(clean_up);
        if handler.is_empty() {
            self.builder().statements.extend(body);
        } else {
            handler.push(Statement::Raise(self.builder().position));
            self.emit(Statement::Try { kind: HandlerKind::CleanUp, body, handler });
        }
    }
}

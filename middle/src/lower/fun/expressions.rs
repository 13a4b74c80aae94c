//! Expressions, for their value or as a routine's result.

use kpa_frontend::fun::Binding;
use kpa_frontend::fun::syntax::{Form, Node, NodeId, Operator};
use kpa_frontend::fun::types::TypeId;

use super::calls::MOST_SPREAD_FIELDS;
use super::heap::field;
use super::{Lowering, Value, Word};
use crate::ir::{Binary, Comparison, Unary};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Tree};
use crate::tcol::Statement;

impl<'a> Lowering<'a> {
    /// Lowers a node with its line as the position.
    fn at<T>(&mut self, id: NodeId, lower: impl FnOnce(&mut Self, &'a Node) -> T) -> T {
        let node = &self.checked.program.nodes[id];
        let position = self.position(node.span);
        let outer = std::mem::replace(&mut self.builder.position, position);
        let result = lower(self, node);
        self.builder.position = outer;
        result
    }

    /// Ends the routine with the node's value.
    pub(super) fn result(&mut self, id: NodeId) {
        self.at(id, |this, node| match node.form {
            Form::Parentheses | Form::Ascription(_) | Form::Sequence | Form::Let(_) => {
                this.before_last(id, Self::result)
            }
            Form::Call => {
                let call = this.prepare_call(node.parts[0], node.parts[1]);
                this.last_call(call);
            }
            Form::If => {
                let condition = this.integer(node.parts[0]);
                let [then, otherwise] = [1, 2].map(|part| {
                    this.block(|this| match node.parts.get(part) {
                        Some(&branch) => this.perhaps(|this| this.result(branch)),
                        None => this.emit(Statement::Return(Some(0.into()))),
                    })
                });
                this.emit(Statement::If { condition, then, otherwise });
                this.emit(Statement::Unreachable);
            }
            _ => {
                let value = this.word(id).atom;
                this.emit(Statement::Return(Some(value.into())));
            }
        });
    }

    /// Runs all parts of a node but the last, whose value is the node's, and hands that to `finish`.
    fn before_last<T>(&mut self, id: NodeId, finish: impl FnOnce(&mut Self, NodeId) -> T) -> T {
        let node = &self.checked.program.nodes[id];
        let (last, earlier) = node.parts.split_last().expect("the node has parts");
        self.holding(|this| {
            for &part in earlier {
                let value = this.value(part);
                if let Form::Let(_) = node.form {
                    this.hold(&value);
                    this.lets.insert(id, value);
                }
            }
            finish(this, *last)
        })
    }

    pub(super) fn word(&mut self, id: NodeId) -> Word {
        let (value, ty) = (self.value(id), self.checked.node_types[id]);
        let atom = if ty == TypeId::UNIT { Atom::ZERO } else { self.boxed(value) };
        self.word_of(atom, ty)
    }

    fn integer(&mut self, id: NodeId) -> Tree {
        self.word(id).atom.into()
    }

    /// The words of several nodes; each is kept while the later ones are evaluated.
    fn words(&mut self, nodes: &[NodeId]) -> Vec<Word> {
        self.holding(|this| {
            let held = nodes.iter().map(|&node| {
                let word = this.word(node);
                this.hold(&Value::Word(word));
                word
            });
            held.collect()
        })
    }

    pub(super) fn value(&mut self, id: NodeId) -> Value {
        self.at(id, |this, node| {
            let parts = &node.parts[..];
            let tree = match node.form {
                Form::Parentheses | Form::Ascription(_) | Form::Sequence | Form::Let(_) => {
                    return this.before_last(id, Self::value);
                }
                Form::Name(_) => return this.named(this.checked.bindings[id]),
                Form::Tuple if parts.len() <= MOST_SPREAD_FIELDS => return Value::Fields(this.words(parts)),
                Form::Tuple | Form::NewCell => {
                    let fields = this.words(parts);
                    this.allocate(fields).into()
                }
                Form::Field(index) => match this.value(parts[0]) {
                    Value::Fields(fields) => fields[index as usize].atom.into(),
                    Value::Word(tuple) => field(tuple.atom, index as usize).word(),
                },
                Form::Contents => field(this.word(parts[0]).atom, 0).word(),
                Form::Assign => {
                    let words = this.words(parts);
                    this.store_word(field(words[0].atom, 0), words[1].atom);
                    0.into()
                }
                Form::Call => {
                    let call = this.prepare_call(parts[0], parts[1]);
                    this.call(call).into()
                }
                Form::Number(number) => number.into(),
                Form::Negate => this.integer(parts[0]).unary(Unary::Negate),
                Form::Not => this.integer(parts[0]).equals(0),
                Form::Binary(operator) => this.binary(operator, parts[0], parts[1]),
                Form::If => {
                    let condition = this.integer(parts[0]);
                    let [then, otherwise] = [1, 2].map(|part| parts.get(part).map_or(0.into(), |&it| this.branch(it)));
                    condition.choose(then, otherwise)
                }
                Form::While => this.while_loop(parts[0], parts[1]),
            };
            let atom = this.keep(tree);
            Value::Word(this.word_of(atom, this.checked.node_types[id]))
        })
    }

    fn named(&mut self, binding: Binding) -> Value {
        match binding {
            Binding::Print => Value::plain(self.function_value(None)),
            Binding::Function(index) => Value::plain(self.function_value(Some(index))),
            Binding::Parameter => self.parameter.clone(),
            Binding::Let(node) => self.lets[&node].clone(),
        }
    }

    /// A tree that evaluates the node only if it is itself evaluated.
    fn branch(&mut self, id: NodeId) -> Tree {
        self.deferred(|this| this.perhaps(|this| this.word(id).atom.into()))
    }

    fn binary(&mut self, operator: Operator, left: NodeId, right: NodeId) -> Tree {
        let left = self.integer(left);
        match operator {
            Operator::And => left.choose(self.branch(right).differs_from(0), 0),
            Operator::Or => left.choose(1, self.branch(right).differs_from(0)),
            Operator::Multiply => left.binary(Binary::Multiply, self.integer(right)),
            Operator::Add => left.binary(Binary::Add, self.integer(right)),
            Operator::Subtract => left.binary(Binary::Subtract, self.integer(right)),
            Operator::Equal => left.equals(self.integer(right)),
            Operator::Less => left.compare(Comparison::Less, self.integer(right)),
            Operator::Greater => left.compare(Comparison::Greater, self.integer(right)),
        }
    }

    fn while_loop(&mut self, condition: NodeId, body: NodeId) -> Tree {
        self.repeat(|this, done| {
            let condition = this.integer(condition);
            this.unless(condition, |this| this.emit(Statement::Goto(done)));
            this.perhaps(|this| this.value(body));
        });
        0.into()
    }
}

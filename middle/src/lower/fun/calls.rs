//! Calls, tail calls and functions as values.

use kpa_frontend::fun::Binding;
use kpa_frontend::fun::syntax::{Form, NodeId};
use kpa_frontend::fun::types::{Type, TypeId};

use super::heap::{FRAME, field};
use super::{Lowering, Value};
use crate::ir::{self, Callee, Convention, Signature, Symbol};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Tree, trees};
use crate::tcol::Statement;

/// A tuple of more fields is always on the heap: they would not fit the registers.
pub(super) const MOST_SPREAD_FIELDS: usize = 5;

pub(super) fn signature(arguments: usize) -> Signature {
    Signature {
        parameters: vec![ir::Type::I64; arguments + 1],
        result: Some(ir::Type::I64),
        convention: Convention::Internal,
    }
}

/// A call whose callee and argument are evaluated.
pub(super) enum Call {
    Print(Atom),
    /// An indirect callee's address is the first of the words.
    Function(Callee, Vec<Atom>),
}

/// The operands of a call, with the top of the shadow stack in its place.
fn operands(callee: &Callee, words: Vec<Atom>, top: Tree) -> Vec<Tree> {
    let mut operands: Vec<_> = words.into_iter().map(Tree::from).collect();
    operands.insert(usize::from(matches!(callee, Callee::Indirect(_))), top);
    operands
}

impl<'a> Lowering<'a> {
    /// The fields of a parameter that a direct call passes one by one.
    pub(super) fn spread_fields(&self, parameter: TypeId) -> Option<&'a [TypeId]> {
        match &self.checked.program.types[parameter] {
            Type::Tuple(fields) if fields.len() <= MOST_SPREAD_FIELDS => Some(fields),
            _ => None,
        }
    }

    pub(super) fn prepare_call(&mut self, callee: NodeId, argument: NodeId) -> Call {
        let is_name = matches!(self.checked.program.nodes[callee].form, Form::Name(_));
        match self.checked.bindings[callee] {
            Binding::Print if is_name => Call::Print(self.word(argument).atom),
            Binding::Function(index) if is_name => {
                let argument = self.value(argument);
                self.direct_call(index, argument)
            }
            _ => Call::Function(
                Callee::Indirect(Box::new(signature(1))),
                vec![self.word(callee).atom, self.word(argument).atom],
            ),
        }
    }

    fn direct_call(&mut self, function: usize, argument: Value) -> Call {
        let words = match (self.spread_fields(self.checked.program.functions[function].parameter_type), argument) {
            (Some(wanted), Value::Fields(fields)) => fields[..wanted.len()].iter().map(|word| word.atom).collect(),
            (Some(wanted), Value::Word(tuple)) => {
                (0..wanted.len()).map(|at| self.keep(field(tuple.atom, at).word())).collect()
            }
            (None, argument) => vec![self.boxed(argument)],
        };
        Call::Function(Callee::Routine(self.functions[function]), words)
    }

    pub(super) fn call(&mut self, call: Call) -> Atom {
        match call {
            Call::Print(number) => self.emit_call(Callee::Routine(self.print), trees![number], false),
            Call::Function(callee, words) => {
                let operands = operands(&callee, words, self.save_roots());
                self.emit_call(callee, operands, true)
            }
        }
    }

    /// Ends the routine with the call's result.
    pub(super) fn last_call(&mut self, call: Call) {
        match call {
            Call::Function(callee, words) => self.tail_call(callee, words),
            Call::Print(_) => {
                let unit = self.call(call);
                self.emit(Statement::Return(Some(unit.into())));
            }
        }
    }

    pub(super) fn tail_call(&mut self, callee: Callee, words: Vec<Atom>) {
        let operands = operands(&callee, words, FRAME.into());
        self.emit(Statement::TailCall(callee, operands, self.builder.position));
    }

    /// The address of a routine that takes the whole argument of a function, or with `None` of `printint`.
    pub(super) fn function_value(&mut self, function: Option<usize>) -> Atom {
        let program = &self.checked.program;
        let declaration = function.map(|index| &program.functions[index]);
        let routine = match (function.zip(declaration), self.adapters.get(&function)) {
            (Some((index, it)), _) if self.spread_fields(it.parameter_type).is_none() => self.functions[index],
            (_, Some(&adapter)) => adapter,
            (_, None) => {
                let name = declaration.map_or("printint", |it| program.names.text(it.name.name));
                let adapter = self.declare(name, 1, declaration.map_or(program.start, |it| it.name.span));
                self.adapters.insert(function, adapter);
                self.define(adapter, |this| {
                    let argument = Atom::Parameter(1);
                    let call =
                        function.map_or(Call::Print(argument), |it| this.direct_call(it, Value::plain(argument)));
                    this.last_call(call);
                });
                adapter
            }
        };
        Atom::address(Symbol::Routine(routine))
    }
}

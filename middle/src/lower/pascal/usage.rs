//! What some statements may change. It spares value parameters their copies, and `for` loops a look at their variable.

use kpa_frontend::pascal::typed::{
    Builtin, Callee, Expression, ExpressionKind, Passing, RoutineId, Signature, Statement, StatementKind, TypeKind,
    VariableId, VariableKind,
};
use rustc_hash::FxHashSet;

use super::Lowering;
use super::walk::{Node, Search};

#[derive(Default)]
pub(super) struct Usage {
    /// The variables that are written, in whole or in part, or whose address is taken.
    pub changed: FxHashSet<VariableId>,
    /// Whether the program's own code is called, this routine included.
    pub calls: bool,
    /// Whether a record or array that the caller lends may change.
    pub disturbs_memory: bool,
    /// Whether a string or dynamic array that the caller lends may be changed in place or freed.
    pub disturbs_references: bool,
}

impl Usage {
    fn disturb_all(&mut self) {
        (self.disturbs_memory, self.disturbs_references) = (true, true);
    }
}

impl Lowering<'_, '_> {
    pub(super) fn usage(&self, statements: &[Statement]) -> Usage {
        let mut usage = Usage::default();
        Search(|node: Node| {
            self.note(node, &mut usage);
            false
        })
        .statements(statements);
        usage
    }

    /// Whether only the statements of the current routine can name the variable's memory.
    pub(super) fn is_private(&self, variable: VariableId) -> bool {
        let variable = &self.program().variables[variable];
        is_own_memory(variable.kind) && !variable.is_captured
    }

    fn note(&self, node: Node, usage: &mut Usage) {
        match node {
            Node::Statement(statement) => match &statement.kind {
                StatementKind::Assign { target, .. } | StatementKind::For { variable: target, .. } => {
                    self.note_write(target, usage);
                }
                StatementKind::Bind { place, .. } | StatementKind::With { place, .. } => {
                    usage.changed.extend(self.holder(place))
                }
                _ => {}
            },
            Node::Expression(expression) => match &expression.kind {
                ExpressionKind::Address(place) => usage.changed.extend(self.holder(place)),
                ExpressionKind::Call(callee, arguments) => self.note_call(callee, arguments, usage),
                ExpressionKind::Builtin(Builtin::Dispose, _) => usage.disturb_all(),
                ExpressionKind::Builtin(builtin, arguments) => {
                    written_arguments(*builtin, arguments).iter().for_each(|place| self.note_write(place, usage));
                }
                _ => {}
            },
        }
    }

    fn note_call(&self, callee: &Callee, arguments: &[Expression], usage: &mut Usage) {
        for (parameter, argument) in self.signature_of(callee).parameters.iter().zip(arguments) {
            if matches!(parameter.passing, Passing::Var | Passing::Out) {
                self.note_write(argument, usage);
            }
        }
        match callee {
            Callee::Routine(routine) if self.is_self_contained(*routine) => return,
            Callee::Routine(routine) if Some(*routine) == self.current.routine => {}
            Callee::Method { routine, receiver, .. } if self.takes_receiver_by_address(*routine) => {
                usage.changed.extend(self.holder(receiver));
                usage.disturb_all();
            }
            _ => usage.disturb_all(),
        }
        usage.calls = true;
    }

    /// Whether the routine is the library's and is given no means to reach the program's code or variables,
    /// apart from its `var` parameters.
    fn is_self_contained(&self, routine: RoutineId) -> bool {
        use TypeKind::{AnsiString, Ordinal, Real, Set, ShortString, UnicodeString, Untyped};
        let routine = &self.program().routines[routine];
        let Signature { parameters, .. } = &*routine.signature;
        self.program().units[routine.unit].is_library
            && routine.parent.is_none()
            && self.current.routine.is_some_and(|current| self.program().routines[current].unit != routine.unit)
            && parameters.iter().all(|parameter| {
                let kind = self.kind(parameter.ty);
                matches!(
                    kind,
                    Ordinal(_) | Real(_) | Set { .. } | ShortString { .. } | AnsiString | UnicodeString | Untyped
                )
            })
    }

    fn note_write(&self, place: &Expression, usage: &mut Usage) {
        let holder = self.holder(place);
        usage.changed.extend(holder);
        let is_whole_scalar = matches!(place.kind, ExpressionKind::Variable(_)) && self.width(place.ty).is_some();
        let is_reference = self.ty(place.ty).is_managed
            || matches!(&place.kind, ExpressionKind::Index(pair) if self.is_long_string(pair[0].ty));
        if let Some(variable) = holder.map(|holder| &self.program().variables[holder]) {
            let is_own_memory = is_own_memory(variable.kind);
            let is_separate = is_own_memory || variable.kind == VariableKind::Static;
            if (is_own_memory && variable.owner == self.current.routine)
                || (is_separate && is_whole_scalar && !is_reference)
            {
                return;
            }
        }
        usage.disturbs_memory = true;
        usage.disturbs_references |= is_reference;
    }

    /// The variable that a write to the place changes, unless a pointer or the like leads there.
    fn holder(&self, place: &Expression) -> Option<VariableId> {
        let whole = match &place.kind {
            ExpressionKind::Variable(variable) => return Some(*variable),
            ExpressionKind::Reinterpret(whole) => return self.holder(whole),
            ExpressionKind::Field(whole, _) => whole,
            ExpressionKind::Index(pair) => &pair[0],
            ExpressionKind::Slice(parts) => &parts[0],
            _ => return None,
        };
        match self.kind(whole.ty) {
            TypeKind::Pointer(_) | TypeKind::Class(_) | TypeKind::DynamicArray { .. } => None,
            _ => self.holder(whole),
        }
    }
}

fn is_own_memory(kind: VariableKind) -> bool {
    match kind {
        VariableKind::Local | VariableKind::Result | VariableKind::Parameter(Passing::Value) => true,
        VariableKind::Static | VariableKind::Parameter(_) | VariableKind::Bound | VariableKind::Alias => false,
    }
}

fn written_arguments(builtin: Builtin, arguments: &[Expression]) -> &[Expression] {
    use Builtin::*;
    match builtin {
        Read | ReadLine | ReadString => &arguments[1..],
        Val | Insert => &arguments[1..2],
        WriteString | CopyElements | SetLength | Delete | Include | Exclude | Initialize | Finalize => &arguments[..1],
        Write | WriteLine | Reset | Rewrite | Eof | Eoln | Get | Put | Page | New | Dispose | Length | SizeOf
        | Copy | Assert | TypeInfo(_) | MethodTable => &[],
    }
}

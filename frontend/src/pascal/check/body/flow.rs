//! The routines whose bodies are being checked, their made-up variables, and what is known of each variable's use.

use rustc_hash::FxHashSet;

use super::statement::Jumps;
use super::*;

#[derive(Default)]
pub(in crate::pascal::check) struct Flow {
    /// The innermost routine is the last.
    pub(super) frames: Vec<Frame>,
    /// The name that starts the left side of the assignment being checked.
    pub(super) target_root: Option<Span>,
    /// Whether a constant is wanted.
    pub(super) is_static: bool,
    /// Variables that the text so far may have set.
    written: FxHashSet<VariableId>,
    /// Variables that a routine other than their owner may change.
    pub(super) written_from_within: FxHashSet<VariableId>,
}

pub(super) struct Frame {
    pub routine: RoutineId,
    pub receiver: Option<VariableId>,
    pub result: Option<VariableId>,
    /// The hidden result of a constructor, which `Fail` makes false.
    pub success: Option<VariableId>,
    temporaries: Vec<VariableId>,
    /// Those of the `for` statements around the current one.
    pub control_variables: Vec<VariableId>,
    /// How many loops `Break` could leave.
    pub loop_depth: u32,
    pub handler_depth: u32,
    pub jumps: Jumps,
}

impl Checker<'_> {
    /// Comes before a routine's local declarations, so that the routines among them see it as enclosing.
    pub(in crate::pascal::check) fn begin_routine(
        &mut self,
        routine: RoutineId,
        receiver: Option<VariableId>,
        result: Option<VariableId>,
    ) {
        let is_constructor = self.program.routines[routine].kind == RoutineKind::Constructor;
        self.flow.frames.push(Frame {
            routine,
            receiver,
            result: result.filter(|_| !is_constructor),
            success: result.filter(|_| is_constructor),
            temporaries: Vec::new(),
            control_variables: Vec::new(),
            loop_depth: 0,
            handler_depth: 0,
            jumps: Jumps::default(),
        });
    }

    /// Checks the statements of the innermost routine. Gives them with the variables that were made up for them.
    pub(in crate::pascal::check) fn end_routine(
        &mut self,
        statements: &[syntax::Statement],
        labels: &[LabelId],
        end: Span,
    ) -> (Vec<Statement>, Vec<VariableId>) {
        let errors = self.compilation.diagnostics.error_count();
        let mut statements = self.statements(statements);
        if let Some(start) = self.set_success(true, end) {
            statements.insert(0, start);
        }
        let frame = self.flow.frames.pop().expect("a routine was begun");
        self.check_jumps(&frame.jumps, labels);
        let is_unset = frame.result.is_some_and(|result| !self.flow.written.contains(&result));
        let only_raises = statements.last().is_some_and(|last| self.never_ends(last));
        if is_unset && !only_raises && errors == self.compilation.diagnostics.error_count() {
            self.report_unset_result(frame.routine, end);
        }
        (statements, frame.temporaries)
    }

    fn never_ends(&self, statement: &Statement) -> bool {
        match &statement.kind {
            StatementKind::Evaluate(Expression { kind: Kind::Call(callee, _), .. }) => {
                matches!(**callee, Callee::Routine(it) if self.program.routines[it].attributes.never_returns)
            }
            kind => matches!(kind, StatementKind::Raise(_)),
        }
    }

    fn report_unset_result(&mut self, routine: RoutineId, end: Span) {
        let name = self.simple_name(routine).to_owned();
        let message = format!("the function `{name}` never sets its result");
        let diagnostic = if self.is_pedantic(end) { self.error(end, message) } else { self.warning(end, message) };
        diagnostic.hint(format!("assign to it, as in `{name} := ...`"));
    }

    /// A routine's name without that of its class.
    pub(super) fn simple_name(&self, routine: RoutineId) -> &str {
        let name = &self.program.routines[routine].name;
        name.rsplit('.').next().unwrap_or(name)
    }

    pub(super) fn frame(&mut self) -> &mut Frame {
        self.flow.frames.last_mut().expect("statements lie in a routine")
    }

    pub(super) fn current_routine(&self) -> Option<RoutineId> {
        self.flow.frames.last().map(|frame| frame.routine)
    }

    pub(super) fn use_variable(&mut self, id: VariableId, span: Span) -> Expression {
        let current = self.current_routine();
        let variable = &mut self.program.variables[id];
        variable.is_captured |= variable.owner.is_some() && variable.owner != current;
        Expression::new(Kind::Variable(id), variable.ty, span)
    }

    fn made_up_variable(&mut self, kind: VariableKind, ty: TypeId, is_read_only: bool, span: Span) -> VariableId {
        let owner = self.current_routine();
        let variable =
            Variable { name: "".into(), span, ty, kind, owner, initial: None, is_read_only, is_captured: false };
        let id = self.program.variables.push(variable);
        if let Some(frame) = self.flow.frames.last_mut() {
            frame.temporaries.push(id);
        }
        id
    }

    pub(super) fn temporary_variable(&mut self, ty: TypeId, span: Span) -> VariableId {
        self.made_up_variable(VariableKind::Local, ty, false, span)
    }

    pub(super) fn temporary(&mut self, ty: TypeId, span: Span) -> Expression {
        Expression::new(Kind::Variable(self.temporary_variable(ty, span)), ty, span)
    }

    /// A variable that holds what `value` is now. The statement that sets it is added to `prelude`.
    pub(super) fn copied(&mut self, value: Expression, prelude: &mut Vec<Statement>) -> Expression {
        let temporary = self.temporary(value.ty, value.span);
        prelude.push(Statement::assign(temporary.clone(), value));
        temporary
    }

    /// An expression for the same place or value that can be evaluated again and again.
    pub(super) fn pinned(&mut self, value: Expression, prelude: &mut Vec<Statement>) -> Expression {
        if self.is_fixed_place(&value) {
            return value;
        }
        if !self.is_place(&value) {
            return self.copied(value, prelude);
        }
        let (ty, span) = (value.ty, value.span);
        let alias = self.made_up_variable(VariableKind::Alias, ty, self.read_only_root(&value).is_some(), span);
        prelude.push(Statement::new(StatementKind::Bind { alias, place: value }, span));
        Expression::new(Kind::Variable(alias), ty, span)
    }

    /// Warns if `value` is a simple variable that nothing earlier in the text sets.
    pub(super) fn note_read(&mut self, value: &Expression) {
        let (&Kind::Variable(id), false) = (&value.kind, self.flow.is_static) else { return };
        let variable = &self.program.variables[id];
        let is_simple = matches!(
            self.kind(variable.ty),
            TypeKind::Ordinal(_) | TypeKind::Real(_) | TypeKind::Pointer(_) | TypeKind::Set { .. } | TypeKind::Class(_)
        );
        // Long strings start empty, which programs may rely on, but a function's result does not in fpc.
        let is_simple = is_simple
            || matches!(self.kind(variable.ty), TypeKind::Procedure { .. } | TypeKind::ShortString { .. })
                && variable.owner.is_some()
            || self.is_string(variable.ty) && variable.kind == VariableKind::Result;
        let is_output = matches!(variable.kind, VariableKind::Parameter(Passing::Out) | VariableKind::Result)
            && variable.owner == self.current_routine();
        let starts_unset = variable.initial.is_none() && !variable.name.is_empty() && self.is_own_variable(id);
        if is_simple && (starts_unset || is_output) && self.flow.written.insert(id) {
            let (name, declaration) = (variable.name.clone(), variable.span);
            let is_instance = matches!(self.kind(value.ty), TypeKind::Class(_));
            let hint = is_instance
                .then(|| format!("make the instance first: `{name} := {}.Create`", self.program.describe(value.ty)));
            self.warning(value.span, format!("`{name}` is read before it is set"))
                .label(declaration, "declared here without a value")
                .hint = hint;
        }
    }

    pub(super) fn assume_set(&mut self, value: &Expression) {
        if let Kind::Variable(id) = value.kind {
            self.flow.written.insert(id);
        }
    }

    /// Whether the variable is declared in the `var` part of the block whose statements are being checked.
    pub(super) fn is_own_variable(&self, id: VariableId) -> bool {
        let (variable, Some(current)) = (&self.program.variables[id], self.current_routine()) else { return false };
        match variable.kind {
            VariableKind::Local => variable.owner == Some(current),
            VariableKind::Static => {
                let is_listed = || self.program.units[self.unit()].variables.binary_search(&id).is_ok();
                self.environment.block.frame.is_none() && is_listed()
            }
            VariableKind::Parameter(_) | VariableKind::Result | VariableKind::Bound | VariableKind::Alias => false,
        }
    }

    /// Records that the place may be changed, now or through its address.
    pub(super) fn note_write(&mut self, place: &Expression) {
        match &place.kind {
            Kind::Variable(id) => {
                self.flow.written.insert(*id);
                if !self.is_own_variable(*id) {
                    self.flow.written_from_within.insert(*id);
                }
            }
            Kind::Field(base, _) | Kind::Reinterpret(base) | Kind::Cast(base) => self.note_write(base),
            Kind::Index(parts) => self.note_write(&parts[0]),
            _ => {}
        }
    }
}

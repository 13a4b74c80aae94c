//! Gives each expression its least type, bottom-up, and each name its binding.

use cranelift_entity::SecondaryMap;

use super::NESTING_LIMIT;
use super::relations::{Bound, COMPARISON_LIMIT, Relations};
use super::syntax::{Form, Function, NodeId, Program};
use super::types::{Type, TypeId};
use crate::diagnostics::{Diagnostics, did_you_mean};
use crate::names::{Identifier, Name};
use crate::source::Span;
use crate::symbol_table::{Step, SymbolTable};

/// A program without errors, and what the checker found out about it.
pub struct Checked {
    pub program: Program,
    pub node_types: SecondaryMap<NodeId, TypeId>,
    /// Of the nodes that are names.
    pub bindings: SecondaryMap<NodeId, Binding>,
    /// The names that are in sight everywhere, with their types.
    pub globals: Vec<(Name, TypeId)>,
    /// The index of `main`, in a program without `in`.
    pub main: Option<usize>,
    pub symbol_steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    #[default]
    Print,
    /// By its index in the program.
    Function(usize),
    Parameter,
    /// The `let` that makes it.
    Let(NodeId),
}

struct Checker<'a> {
    program: &'a Program,
    diagnostics: &'a mut Diagnostics,
    relations: Relations,
    symbols: SymbolTable<(Binding, TypeId)>,
    symbol_steps: Vec<Step>,
    node_types: SecondaryMap<NodeId, TypeId>,
    bindings: SecondaryMap<NodeId, Binding>,
}

pub fn check(mut program: Program, diagnostics: &mut Diagnostics) -> Checked {
    let relations = Relations::new(std::mem::take(&mut program.types));
    let [main, prints @ ..] = ["main", "printint", "print_int"].map(|name| program.names.intern_exact(name));
    let (symbols, node_types, bindings) = (SymbolTable::default(), SecondaryMap::new(), SecondaryMap::new());
    let mut checker =
        Checker { program: &program, diagnostics, relations, symbols, symbol_steps: Vec::new(), node_types, bindings };
    checker.declare_globals(prints);
    let main = checker.main(main);
    for (index, function) in program.functions.iter().enumerate() {
        checker.function(index, function, main == Some(index));
    }
    match program.expression {
        Some(expression) => drop(checker.expression(expression)),
        None if main.is_none() && !checker.diagnostics.has_errors() => {
            checker
                .diagnostics
                .error(program.start, "this program has no `main`")
                .hint("add `fun main(argc: int): int = ...`, or end the file with `in` and an expression");
        }
        None => {}
    }
    if checker.relations.is_exhausted() {
        let message =
            format!("this program compares more than {COMPARISON_LIMIT} pairs of types, which is kpa's limit");
        checker.diagnostics.error(program.start, message);
    }
    let Checker { relations, symbols, symbol_steps, node_types, bindings, .. } = checker;
    program.types = relations.types;
    let globals = symbols.visible().map(|binding| (binding.name, binding.value.1)).collect();
    Checked { program, node_types, bindings, globals, main, symbol_steps }
}

impl Checker<'_> {
    fn intern(&mut self, ty: Type) -> TypeId {
        self.relations.types.intern(ty)
    }

    fn shown(&self, ty: TypeId) -> String {
        format!("`{}`", self.relations.types.describe(ty))
    }

    fn span(&self, node: NodeId) -> Span {
        self.program.nodes[node].span
    }

    fn declare_globals(&mut self, prints: [Name; 2]) {
        let print_type = self.intern(Type::Function(TypeId::INT, TypeId::UNIT));
        prints.into_iter().for_each(|name| self.symbols.insert(name, (Binding::Print, print_type)));
        self.symbols.enter_scope();
        for (index, function) in self.program.functions.iter().enumerate() {
            if self.symbols.lookup_local(function.name.name).is_none() {
                let ty = self.intern(Type::Function(function.parameter_type, function.result_type));
                self.symbols.insert(function.name.name, (Binding::Function(index), ty));
                self.symbol_steps.push(self.symbols.step(function.name, Some("a function")));
            }
        }
    }

    fn function_named(&self, name: Name) -> Option<usize> {
        if let (Binding::Function(index), _) = self.symbols.lookup(name)?.value { Some(index) } else { None }
    }

    fn main(&self, name: Name) -> Option<usize> {
        self.function_named(name).filter(|_| self.program.expression.is_none())
    }

    fn function(&mut self, index: usize, function: &Function, is_main: bool) {
        let heading = function.keyword.to(function.name.span);
        let name = self.program.names.text(function.name.name);
        if let Some(first) = self.function_named(function.name.name).filter(|&first| first != index) {
            let first = self.program.functions[first].name.span;
            self.diagnostics.error(heading, format!("there is a function `{name}` already")).label(first, "the first");
        }
        if is_main && [function.parameter_type, function.result_type] != [TypeId::INT; 2] {
            let ty = self.intern(Type::Function(function.parameter_type, function.result_type));
            self.diagnostics.error(heading, format!("`main` must be `int -> int`, but it is {}", self.shown(ty)));
        }
        self.scoped(function.parameter, Binding::Parameter, function.parameter_type, function.body);
        self.demand(function.body, function.result_type, &format!("the body of `{name}`"));
    }

    /// The type of `body` with one more name in sight.
    fn scoped(&mut self, name: Identifier, binding: Binding, ty: TypeId, body: NodeId) -> TypeId {
        self.symbols.enter_scope();
        self.symbols.insert(name.name, (binding, ty));
        let noun = if binding == Binding::Parameter { "a parameter" } else { "a value" };
        self.symbol_steps.push(self.symbols.step(name, Some(noun)));
        let ty = self.expression(body);
        self.symbols.leave_scope();
        self.symbol_steps.push(self.symbols.step(name, None));
        ty
    }

    /// Reports a node, described by `role`, whose type is no subtype of `wanted`.
    fn demand(&mut self, node: NodeId, wanted: TypeId, role: &str) {
        let found = self.node_types[node];
        if !self.relations.is_subtype(found, wanted) {
            let message = format!("{role} must be {}, but it is {}", self.shown(wanted), self.shown(found));
            self.diagnostics.error(self.span(node), message).hint(self.relations.why_no_subtype(found, wanted));
        }
    }

    /// Reports a node whose type is not of the kind that `wanted` describes.
    fn wrong_kind(&mut self, node: NodeId, wanted: &str) -> TypeId {
        if self.node_types[node] != TypeId::ERROR {
            self.diagnostics
                .error(self.span(node), format!("{wanted}, but this is {}", self.shown(self.node_types[node])));
        }
        TypeId::ERROR
    }

    fn expression(&mut self, id: NodeId) -> TypeId {
        let node = &self.program.nodes[id];
        let mut ty = if let Form::Let(name) = node.form {
            let value = self.expression(node.parts[0]);
            self.scoped(name, Binding::Let(id), value, node.parts[1])
        } else {
            let types: Vec<_> = node.parts.iter().map(|&part| self.expression(part)).collect();
            self.rule(id, &types)
        };
        if self.relations.types.depth(ty) > NESTING_LIMIT {
            self.diagnostics
                .error(node.span, format!("this type is more than {NESTING_LIMIT} levels deep, which is kpa's limit"));
            ty = TypeId::ERROR;
        }
        self.node_types[id] = ty;
        ty
    }

    /// The type of a node, given those of its parts.
    fn rule(&mut self, id: NodeId, types: &[TypeId]) -> TypeId {
        let node = &self.program.nodes[id];
        let parts = &node.parts[..];
        let first = types.first().map_or(Type::Error, |&ty| self.relations.types[ty].clone());
        match (node.form, first) {
            (Form::Number(_), _) => TypeId::INT,
            (Form::Name(name), _) => self.name(id, name),
            (Form::Parentheses | Form::Sequence | Form::Let(_), _) => types[types.len() - 1],
            (Form::Tuple, _) => self.intern(Type::Tuple(types.into())),
            (Form::NewCell, _) => self.intern(Type::Cell(types[0])),
            (Form::Field(index), Type::Tuple(fields)) => fields.get(index as usize).copied().unwrap_or_else(|| {
                let message = format!("{} has no field {index}", self.shown(types[0]));
                self.diagnostics.error(node.span, message).hint("fields are counted from 0");
                TypeId::ERROR
            }),
            (Form::Field(_), _) => self.wrong_kind(parts[0], "only a tuple has fields"),
            (Form::Call, Type::Function(argument, result)) => {
                self.demanding(&parts[1..], argument, "the argument", result)
            }
            (Form::Call, _) => self.wrong_kind(parts[0], "only a function can be called"),
            (Form::Contents, Type::Cell(contents)) => contents,
            (Form::Contents, _) => self.wrong_kind(parts[0], "`!` reads a reference"),
            (Form::Assign, Type::Cell(contents)) => {
                self.demanding(&parts[1..], contents, "the new value", TypeId::UNIT)
            }
            (Form::Assign, _) => self.wrong_kind(parts[0], "`:=` changes a reference"),
            (Form::Ascription(ty), _) => self.demanding(parts, ty, "the expression before `:`", ty),
            (Form::Negate | Form::Not | Form::Binary(_), _) => {
                self.demanding(parts, TypeId::INT, "an operand", TypeId::INT)
            }
            (Form::While, _) => {
                self.demand(parts[0], TypeId::INT, "a condition");
                self.demanding(&parts[1..], TypeId::UNIT, "the body of `while`", TypeId::UNIT)
            }
            (Form::If, _) => {
                self.demand(parts[0], TypeId::INT, "a condition");
                self.join(node.span, types[1], types.get(2).copied())
            }
        }
    }

    fn demanding(&mut self, parts: &[NodeId], wanted: TypeId, role: &str, result: TypeId) -> TypeId {
        parts.iter().for_each(|&part| self.demand(part, wanted, role));
        result
    }

    fn name(&mut self, node: NodeId, name: Identifier) -> TypeId {
        if let Some(binding) = self.symbols.lookup(name.name) {
            self.bindings[node] = binding.value.0;
            return binding.value.1;
        }
        let text = |name| self.program.names.text(name);
        let visible = self.symbols.visible().map(|binding| text(binding.name));
        let near = self.diagnostics.wants_spelling_hints().then(|| did_you_mean(text(name.name), visible)).flatten();
        self.diagnostics.error(name.span, format!("`{}` is not declared", text(name.name))).suggest(near);
        TypeId::ERROR
    }

    fn join(&mut self, span: Span, then: TypeId, otherwise: Option<TypeId>) -> TypeId {
        let other = otherwise.unwrap_or(TypeId::UNIT);
        self.relations.bound(Bound::Join, then, other).unwrap_or_else(|| {
            let message =
                format!("the branches are {} and {}, which have no join", self.shown(then), self.shown(other));
            let hint = match otherwise {
                Some(_) => self.relations.why_no_join(then, other),
                None => "a missing `else` means `else <>`".into(),
            };
            self.diagnostics.error(span, message).hint(hint);
            TypeId::ERROR
        })
    }
}

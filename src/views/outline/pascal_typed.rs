//! Pascal's typed tree with its attributes, and the typing derivations that it records.

use kpa_frontend::pascal::typed::*;
use kpa_frontend::source::{SourceMap, Span};

use super::{Node, variant_name};
use crate::views::source::quoted;

struct Typed<'a> {
    program: &'a Program,
    sources: &'a SourceMap,
}

/// The user's variables and routines.
pub fn pascal_typed(program: &Program, sources: &SourceMap) -> Node {
    let it = Typed { program, sources };
    let units = program.units.values().filter(|unit| !unit.is_library);
    let routines = program.routines.values().filter(|routine| !program.units[routine.unit].is_library);
    Node::new("program", sources.files()[0].span())
        .with("variables", units.flat_map(|unit| it.declarations(&unit.variables)))
        .with("routines", routines.filter_map(|routine| it.routine(routine)))
}

/// The derivation of each statement's expressions: a node of the typed tree is the use of a rule, its parts the premises.
pub fn pascal_derivations(tree: &Node, sources: &SourceMap) -> Node {
    let routine = |it: &Node| {
        let statements = it.children.iter().filter(|child| child.role == "body");
        Node::routine("routine", &it.detail, it.span)
            .with("", statements.map(|statement| derivation(statement, sources)))
    };
    Node::default().with("", tree.children.iter().filter(|child| child.is_routine).map(routine))
}

fn derivation(node: &Node, sources: &SourceMap) -> Node {
    let attribute = |name: &str| node.semantic.iter().find(|it| it.0 == name).and_then(|it| it.1.as_str());
    let rule = attribute("operator").map_or(format!("[{}]", node.kind), |operator| format!("[{operator}]"));
    // What the checker supplies, such as the file of a `WriteLn`, has no text of its own.
    let subject =
        attribute("name").filter(|_| node.kind == "variable").map_or(quoted(sources, node.span), str::to_owned);
    let conclusion = match attribute("type") {
        Some(ty) if node.kind == "variable" => format!("Γ({subject}) = {ty}"),
        Some(ty) => format!("Γ ⊢ {subject} : {ty}"),
        None => format!("Γ ⊢ {subject}"),
    };
    Node::new(rule, node.span).detail(conclusion).with("", node.children.iter().map(|child| derivation(child, sources)))
}

impl Typed<'_> {
    fn typed(&self, node: Node, ty: TypeId) -> Node {
        let layout = &self.program.types[ty];
        if ty == TypeId::VOID {
            return node;
        }
        node.semantic("type", self.program.describe(ty)).code("size", layout.size).code("alignment", layout.align)
    }

    fn named(&self, node: Node, name: &str, declaration: Span) -> Node {
        let is_users = declaration != Span::default() && !self.sources.is_library(declaration);
        let node = node.detail(name).semantic("name", name);
        if is_users { node.semantic("declared_on_line", self.sources.line(declaration)) } else { node }
    }

    fn variable(&self, node: Node, id: VariableId) -> Node {
        let variable = &self.program.variables[id];
        let node = self.named(node, &variable.name, variable.span).code("storage", variant_name(variable.kind));
        node.code("is_used_by_nested_routine", variable.is_captured)
    }

    fn declarations(&self, variables: &[VariableId]) -> Vec<Node> {
        let declaration = |&id: &VariableId| {
            let Variable { span, ty, .. } = self.program.variables[id];
            self.typed(self.variable(Node::new("declaration", span), id), ty)
        };
        variables.iter().map(declaration).collect()
    }

    fn routine(&self, routine: &Routine) -> Option<Node> {
        let Implementation::Body(body) = &routine.implementation else { return None };
        let level = std::iter::successors(routine.parent, |&parent| self.program.routines[parent].parent).count();
        let node = Node::routine("routine", &*routine.name, routine.span).semantic("name", &*routine.name);
        let node = node.semantic("heading", self.program.describe_heading(&routine.name, &routine.signature));
        let node = node.code("nesting_level", level).code("virtual_slot", routine.virtual_slot);
        let node = node
            .with("parameters", self.declarations(&body.parameters))
            .with("variables", self.declarations(&body.locals));
        Some(node.with("body", self.statements(&body.statements)))
    }

    fn statements<'s>(&self, statements: impl IntoIterator<Item = &'s Statement>) -> Vec<Node> {
        statements.into_iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&self, statement: &Statement) -> Node {
        let node = |kind: &str| Node::new(kind, statement.span);
        let (value, list) = (|it: &Expression| [self.expression(it)], |it: &[Statement]| self.statements(it));
        let optional = |it: &Option<Vec<Statement>>| self.statements(it.iter().flatten());
        let label = |kind: &str, id: &LabelId| {
            self.named(node(kind), &self.program.labels[*id].name, self.program.labels[*id].span)
        };
        match &statement.kind {
            StatementKind::Assign { target, value: assigned } => {
                node("assign").with("target", value(target)).with("value", value(assigned))
            }
            StatementKind::Evaluate(call) => self.expression(call),
            StatementKind::Bind { place, .. } => node("bind").with("place", value(place)),
            StatementKind::With { place, body, .. } => node("with").with("place", value(place)).with("do", list(body)),
            StatementKind::If { arms, otherwise } => {
                let arm = |node: Node, (condition, body): &(_, Vec<_>)| {
                    node.with("condition", value(condition)).with("then", list(body))
                };
                arms.iter().fold(node("if"), arm).with("else", list(otherwise))
            }
            StatementKind::While { condition, body } => {
                node("while").with("condition", value(condition)).with("do", list(body))
            }
            StatementKind::Repeat { body, until } => node("repeat").with("do", list(body)).with("until", value(until)),
            StatementKind::For { variable, first, last, counts_down, body } => node("for")
                .with("variable", value(variable))
                .with("from", value(first))
                .with(if *counts_down { "downto" } else { "to" }, value(last))
                .with("do", list(body)),
            StatementKind::Case { selector, arms, otherwise } => {
                let arm = |it: &CaseArm| {
                    let labels: Vec<String> = it.ranges.iter().map(|(low, high)| format!("{low}..{high}")).collect();
                    let span = it.body.first().map_or(statement.span, |first| first.span);
                    Node::new("arm", span).semantic("labels", labels).with("do", list(&it.body))
                };
                node("case")
                    .with("selector", value(selector))
                    .with("arms", arms.iter().map(arm))
                    .with("else", optional(otherwise))
            }
            StatementKind::Label(id) => label("label", id),
            StatementKind::Goto(id) => label("goto", id),
            StatementKind::Break | StatementKind::Continue | StatementKind::Exit => {
                node(&variant_name(&statement.kind))
            }
            StatementKind::TryFinally { body, finally } => {
                node("try").with("do", list(body)).with("finally", list(finally))
            }
            StatementKind::TryExcept { body, handlers, otherwise } => node("try")
                .with("do", list(body))
                .with("on", handlers.iter().flat_map(|handler| list(&handler.body)))
                .with("except", optional(otherwise)),
            StatementKind::Raise(exception) => node("raise").with("exception", self.expressions(exception)),
        }
    }

    fn expressions<'e>(&self, expressions: impl IntoIterator<Item = &'e Expression>) -> Vec<Node> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    fn expression(&self, expression: &Expression) -> Node {
        use ExpressionKind as Kind;
        let node = |kind: &str| Node::new(kind, expression.span);
        let over = |kind: &str, operands: &[Expression]| node(kind).with("operands", self.expressions(operands));
        let of = |kind: &str, operand: &Expression| over(kind, std::slice::from_ref(operand));
        let members = |it: &[(Expression, Option<Expression>)]| {
            self.expressions(it.iter().flat_map(|(low, high)| [low].into_iter().chain(high)))
        };
        let node = match &expression.kind {
            Kind::Constant(value) => node("constant").semantic("value", constant(value)),
            Kind::Table(length, _) => node("table").code("length", *length),
            Kind::Variable(id) => self.variable(node("variable"), *id),
            Kind::Target => node("target"),
            Kind::Field(record, id) => {
                let field = &self.program.fields[*id];
                self.named(of("field", record), &field.name, field.span).code("offset", field.offset)
            }
            Kind::Index(parts) => over("index", &**parts),
            Kind::Dereference(operand) => of("dereference", operand),
            Kind::Buffer(file) => of("buffer", file),
            Kind::Address(place) => of("address", place),
            Kind::Routine(callee) => self.callee(node("routine value"), callee),
            Kind::ClassReference(_) => node("class"),
            Kind::Unary(operator, operand) => of("unary", operand).semantic("operator", variant_name(operator)),
            Kind::Binary(operator, operands) => {
                over("binary", &**operands).semantic("operator", variant_name(operator))
            }
            Kind::Compare(operator, operands) => {
                over("compare", &**operands).semantic("operator", variant_name(operator))
            }
            Kind::Concatenate(parts) => over("concatenate", parts),
            Kind::Set(ranges) => node("set").with("members", members(ranges)),
            Kind::In(operands) => over("in", &**operands),
            Kind::InList(value, ranges) => of("in", value).with("members", members(ranges)),
            Kind::Array(elements) => over("array", elements),
            Kind::Slice(parts) => over("slice", &**parts),
            Kind::Tagged(tag, value) => of("tagged", value).code("tag", *tag),
            Kind::Convert(operand) => of("convert", operand),
            Kind::Cast(operand) => of("cast", operand),
            Kind::Reinterpret(operand) => of("reinterpret", operand),
            Kind::Is(operands) => over("is", &**operands),
            Kind::As(operands) => over("as", &**operands),
            Kind::Supports(instance, _) => of("is", instance),
            Kind::AsInterface(instance) => of("as", instance),
            Kind::Call(callee, arguments) => {
                self.callee(node("call"), callee).with("arguments", self.expressions(arguments))
            }
            Kind::Builtin(builtin, arguments) => {
                over("built-in", arguments).semantic("operator", variant_name(builtin))
            }
            Kind::Formatted(parts) => over("formatted", parts),
            Kind::Sequence(statements, value) => {
                node("sequence").with("do", self.statements(statements)).with("value", [self.expression(value)])
            }
        };
        self.typed(node, expression.ty)
    }

    fn callee(&self, node: Node, callee: &Callee) -> Node {
        let named =
            |node, id: &RoutineId| self.named(node, &self.program.routines[*id].name, self.program.routines[*id].span);
        match callee {
            Callee::Routine(routine) => named(node, routine),
            Callee::Method { routine, receiver, dispatch }
            | Callee::Construct { routine, class: receiver, dispatch } => named(node, routine)
                .code("dispatch", variant_name(dispatch))
                .with("receiver", [self.expression(receiver)]),
            Callee::Value(value) => node.with("callee", [self.expression(value)]),
        }
    }
}

fn constant(value: &Value) -> serde_json::Value {
    match value {
        Value::Integer(value) => i64::try_from(*value).map_or((*value as u64).into(), Into::into),
        Value::Real(value) => (*value).into(),
        Value::Text(text) => String::from_utf8_lossy(text).into(),
        Value::WideText(text) => String::from_utf16_lossy(text).into(),
        Value::Set(words) => (0..256).filter(|member| words[member / 64] >> (member % 64) & 1 != 0).collect(),
        Value::Zero => serde_json::Value::Null,
    }
}

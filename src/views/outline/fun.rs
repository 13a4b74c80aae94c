//! Fun's trees and typing derivations.

use kpa_frontend::fun::syntax::{Form, Function, NodeId, Program};
use kpa_frontend::fun::{Binding, Checked, Derivation, Judgement, derivations};
use kpa_frontend::source::{SourceMap, Span};

use super::{Node, variant_name};
use crate::views::source::quoted;

/// The most names of an environment that a judgement shows.
const ENVIRONMENT_LIMIT: usize = 6;

/// The syntax tree, with attributes if it has been checked.
pub fn fun_tree(program: &Program, checked: Option<&Checked>, sources: &SourceMap) -> Node {
    let function = |it: &Function| {
        let parameter = Node::new("parameter", it.parameter.span).detail(sources.spelling(it.parameter.span));
        let type_node = |ty| Node::new("type", it.name.span).detail(program.types.describe(ty));
        Node::routine("function", sources.spelling(it.name.span), it.keyword.to(program.nodes[it.body].span))
            .with("", [parameter.with("", [type_node(it.parameter_type)])])
            .with("result", [type_node(it.result_type)])
            .with("body", [expression(program, checked, it.body)])
    };
    let last = program.expression.map(|id| expression(program, checked, id));
    Node::new("program", program.start).with("", program.functions.iter().map(function)).with("in", last)
}

fn expression(program: &Program, checked: Option<&Checked>, id: NodeId) -> Node {
    let syntax = &program.nodes[id];
    let detail = match syntax.form {
        Form::Number(value) => value.to_string(),
        Form::Name(name) | Form::Let(name) => program.names.text(name.name).to_owned(),
        Form::Field(index) => format!("#{index}"),
        Form::Ascription(ty) => program.types.describe(ty),
        Form::Binary(operator) => operator.symbol().to_owned(),
        _ => String::new(),
    };
    let parts = syntax.parts.iter().map(|&part| expression(program, checked, part));
    let node = Node::new(variant_name(syntax.form), syntax.span).detail(detail).with("", parts);
    let Some(checked) = checked else { return node };
    // Every value of Fun is one word.
    let node = node.semantic("type", program.types.describe(checked.node_types[id])).code("size", 8);
    match (syntax.form, checked.bindings[id]) {
        (Form::Name(_), Binding::Print) => node.semantic("binding", "built in"),
        (Form::Name(_), binding) => node.semantic("binding", variant_name(binding)),
        (Form::Number(value), _) => node.semantic("value", value),
        (Form::Binary(operator), _) => node.semantic("operator", operator.symbol()),
        _ => node,
    }
}

pub fn fun_derivations(checked: &Checked, sources: &SourceMap) -> Node {
    let trees = derivations(checked).into_iter().map(|(name, derivation)| {
        let tree = derivation_node(checked, sources, &derivation, Span::default());
        let name = name.map_or("", |name| checked.program.names.text(name));
        Node::routine(if name.is_empty() { "in" } else { "function" }, name, tree.span).with("", [tree])
    });
    Node::default().with("", trees)
}

fn derivation_node(checked: &Checked, sources: &SourceMap, derivation: &Derivation, outer: Span) -> Node {
    let describe = |ty| checked.program.types.describe(ty);
    let (conclusion, span) = match derivation.conclusion {
        Judgement::HasType { ref environment, span, ty } => {
            let binding = |&(name, ty)| format!("{}: {}", checked.program.names.text(name), describe(ty));
            let mut names: Vec<String> = environment.iter().take(ENVIRONMENT_LIMIT).map(binding).collect();
            names.push(if environment.len() > ENVIRONMENT_LIMIT { "Γ, …" } else { "Γ" }.to_owned());
            names.reverse();
            (format!("{} ⊢ {} : {}", names.join(", "), quoted(sources, span), describe(ty)), span)
        }
        Judgement::Subtype(own, wanted) => (format!("{} <: {}", describe(own), describe(wanted)), outer),
        Judgement::Join(a, b, join) => (format!("{} ⊔ {} = {}", describe(a), describe(b), describe(join)), outer),
    };
    let premises = derivation.premises.iter().map(|premise| derivation_node(checked, sources, premise, span));
    Node::new(format!("[{}]", derivation.rule), span).detail(conclusion).with("", premises)
}

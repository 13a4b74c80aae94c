//! Typing derivations: the checker's results as trees of named rules.

use rpds::List;

use super::check::Checked;
use super::syntax::{Form, NodeId};
use super::types::{Type, TypeId};
use crate::names::Name;
use crate::source::Span;

/// The local names in sight, innermost first. It is persistent, so every step keeps its own at no cost.
pub type Environment = List<(Name, TypeId)>;

pub struct Derivation {
    pub rule: &'static str,
    pub conclusion: Judgement,
    pub premises: Vec<Derivation>,
}

pub enum Judgement {
    /// The expression at `span` has the type in that environment, which extends the program's globals.
    HasType {
        environment: Environment,
        span: Span,
        ty: TypeId,
    },
    Subtype(TypeId, TypeId),
    /// The two types and their join.
    Join(TypeId, TypeId, TypeId),
}

/// A derivation for each function, under its name, and one without a name for the expression after `in`.
pub fn derivations(checked: &Checked) -> Vec<(Option<Name>, Derivation)> {
    let functions = checked.program.functions.iter().map(|function| {
        let environment = List::new().push_front((function.parameter.name, function.parameter_type));
        let mut premises = vec![derive(checked, function.body, &environment)];
        premises.extend(subsumption(checked, function.body, function.result_type));
        let name = function.name.name;
        let ty = checked.globals.iter().find(|global| global.0 == name).map_or(TypeId::ERROR, |global| global.1);
        let conclusion = Judgement::HasType { environment: List::new(), span: function.name.span, ty };
        (Some(name), Derivation { rule: "Fun", conclusion, premises })
    });
    functions.chain(checked.program.expression.map(|node| (None, derive(checked, node, &List::new())))).collect()
}

fn derive(checked: &Checked, id: NodeId, environment: &Environment) -> Derivation {
    let (node, ty) = (&checked.program.nodes[id], checked.node_types[id]);
    let type_of = |part: usize| node.parts.get(part).map_or(TypeId::UNIT, |&part| checked.node_types[part]);
    let premise = |(index, &part): (usize, &NodeId)| match node.form {
        Form::Let(name) if index == 1 => derive(checked, part, &environment.push_front((name.name, type_of(0)))),
        _ => derive(checked, part, environment),
    };
    let mut premises: Vec<_> = node.parts.iter().enumerate().map(premise).collect();
    let (rule, side_condition) = match (node.form, &checked.program.types[type_of(0)]) {
        (Form::Parentheses, _) => return premises.remove(0),
        (Form::Call, &Type::Function(argument, _)) => ("Call", subsumption(checked, node.parts[1], argument)),
        (Form::Assign, &Type::Cell(contents)) => ("Assign", subsumption(checked, node.parts[1], contents)),
        (Form::Call | Form::Assign, _) => unreachable!("the program has no errors"),
        (Form::Ascription(wanted), _) => ("Ascribe", subsumption(checked, node.parts[0], wanted)),
        (Form::While, _) => ("While", subsumption(checked, node.parts[1], TypeId::UNIT)),
        (Form::If, _) => ("If", Some(leaf("Join", Judgement::Join(type_of(1), type_of(2), ty)))),
        (Form::Number(_), _) => ("Number", None),
        (Form::Name(_), _) => ("Name", None),
        (Form::Tuple, _) => ("Tuple", None),
        (Form::Field(_), _) => ("Field", None),
        (Form::Negate | Form::Not | Form::Binary(_), _) => ("Operator", None),
        (Form::NewCell, _) => ("Ref", None),
        (Form::Contents, _) => ("Deref", None),
        (Form::Sequence, _) => ("Sequence", None),
        (Form::Let(_), _) => ("Let", None),
    };
    premises.extend(side_condition);
    let conclusion = Judgement::HasType { environment: environment.clone(), span: node.span, ty };
    Derivation { rule, conclusion, premises }
}

/// The use of a node at a supertype; none if that is its own type.
fn subsumption(checked: &Checked, node: NodeId, wanted: TypeId) -> Option<Derivation> {
    let own = checked.node_types[node];
    (own != wanted).then(|| leaf("Subtype", Judgement::Subtype(own, wanted)))
}

fn leaf(rule: &'static str, conclusion: Judgement) -> Derivation {
    Derivation { rule, conclusion, premises: Vec::new() }
}

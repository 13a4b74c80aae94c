//! Pascal's syntax tree: modules, declarations and types.

use kpa_frontend::pascal::syntax::*;
use kpa_frontend::source::{SourceMap, Span};

use super::{Node, variant_name};
use crate::views::source::quoted;

pub(super) struct Syntax<'a>(pub &'a SourceMap);

pub fn pascal_syntax(module: &Module, sources: &SourceMap) -> Node {
    let it = Syntax(sources);
    match module {
        Module::Program(program) => {
            let name = program.name.as_ref().map(|name| it.text(name.whole.span)).unwrap_or_default();
            let node = Node::new("program", program.span).detail(name).with("parameter", it.names(&program.parameters));
            it.block(node.with("uses", it.uses(&program.uses)), &program.block)
        }
        Module::Unit(unit) => {
            let part = |kind, part: &UnitPart| {
                Node::new(kind, unit.span)
                    .with("uses", it.uses(&part.uses))
                    .with("", it.declarations(&part.declarations))
            };
            Node::new("unit", unit.span)
                .detail(it.text(unit.name.whole.span))
                .with("", [part("interface", &unit.interface), part("implementation", &unit.implementation)])
                .with("initialization", it.statements(&unit.initialization))
                .with("finalization", it.statements(&unit.finalization))
        }
    }
}

impl Syntax<'_> {
    pub(super) fn text(&self, span: Span) -> String {
        quoted(self.0, span)
    }

    /// A node whose detail is its own text.
    pub(super) fn leaf(&self, kind: &str, span: Span) -> Node {
        Node::new(kind, span).detail(self.text(span))
    }

    fn names(&self, names: &[Identifier]) -> Vec<Node> {
        names.iter().map(|name| self.leaf("name", name.span)).collect()
    }

    fn name_list(&self, kind: &str, names: &[Identifier]) -> Node {
        let spellings: Vec<String> = names.iter().map(|name| self.text(name.span)).collect();
        Node::new(kind, names[0].span).detail(spellings.join(", "))
    }

    fn uses(&self, units: &[UsedUnit]) -> Vec<Node> {
        units.iter().map(|unit| self.leaf("unit", unit.name.whole.span)).collect()
    }

    fn block(&self, owner: Node, block: &Block) -> Node {
        let body = Node::new("begin", block.begin).with("", self.statements(&block.statements));
        owner.with("", self.declarations(&block.declarations)).with("", [body])
    }

    fn declarations(&self, declarations: &[Declaration]) -> Vec<Node> {
        let nodes = |declaration: &Declaration| match declaration {
            Declaration::Labels(labels) => vec![self.name_list("label", labels)],
            Declaration::Constants(constants) => constants.iter().map(|it| self.constant(it)).collect(),
            Declaration::Types(types) => types.iter().map(|it| self.type_declaration(it)).collect(),
            Declaration::Variables(variables) => variables.iter().map(|it| self.variables("var", it)).collect(),
            Declaration::Routine(routine) => vec![self.routine(routine)],
            Declaration::Deferred(name, _) => vec![self.leaf("routine", name.span)],
            Declaration::Properties(properties) => properties.iter().map(|it| self.property(it)).collect(),
        };
        declarations.iter().flat_map(nodes).collect()
    }

    fn constant(&self, constant: &ConstantDeclaration) -> Node {
        self.leaf("const", constant.name.span)
            .with("type", self.types(&constant.declared_type))
            .with("value", [self.initializer(&constant.value)])
    }

    fn initializer(&self, initializer: &Initializer) -> Node {
        match initializer {
            Initializer::Expression(value) => self.expression(value),
            Initializer::List(items, span) => {
                Node::new("list", *span).with("", items.iter().map(|it| self.initializer(it)))
            }
            Initializer::Record(fields, span) => {
                let field =
                    |(name, value): &(Identifier, _)| self.leaf("field", name.span).with("", [self.initializer(value)]);
                Node::new("record", *span).with("", fields.iter().map(field))
            }
        }
    }

    fn type_declaration(&self, declaration: &TypeDeclaration) -> Node {
        self.leaf("type", declaration.name.span)
            .with("", self.type_parameters(&declaration.type_parameters))
            .with("", self.types([&declaration.definition]))
    }

    fn type_parameters(&self, parameters: &[TypeParameter]) -> Vec<Node> {
        parameters.iter().map(|parameter| self.leaf("type parameter", parameter.name.span)).collect()
    }

    fn variables(&self, kind: &str, variables: &VariableDeclaration) -> Node {
        self.name_list(kind, &variables.names)
            .with("type", self.types([&variables.declared_type]))
            .with("value", variables.initializer.iter().map(|it| self.initializer(it)))
            .with("absolute", self.expressions(variables.absolute.as_deref()))
    }

    fn routine(&self, routine: &Routine) -> Node {
        let name = routine.owners.first().map_or(routine.name.span, |owner| owner.name.span.to(routine.name.span));
        let block = routine.body.as_ref().and_then(Body::parsed);
        let span = block.map_or(routine.span, |block| routine.span.to(block.end));
        let node = Node::routine(variant_name(routine.kind), self.text(name), span);
        let node = self.signature(node.with("", self.type_parameters(&routine.type_parameters)), &routine.signature);
        if let Some(block) = block { self.block(node, block) } else { node }
    }

    fn signature(&self, owner: Node, signature: &Signature) -> Node {
        owner.with("", self.parameters(&signature.parameters)).with("result", self.types(&signature.result))
    }

    fn parameters(&self, parameters: &[Parameter]) -> Vec<Node> {
        let node = |it: &Parameter| {
            self.name_list(&format!("{} parameter", variant_name(it.mode)), &it.names)
                .with("type", self.types(&it.declared_type))
                .with("default", self.expressions(it.default.as_deref()))
        };
        parameters.iter().map(node).collect()
    }

    fn property(&self, property: &Property) -> Node {
        self.leaf("property", property.name.span)
            .with("", self.parameters(&property.parameters))
            .with("type", self.types(&property.declared_type))
            .with("read", self.expressions(&property.read))
            .with("write", self.expressions(&property.write))
    }

    pub(super) fn types<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> Vec<Node> {
        types.into_iter().map(|ty| self.type_node(ty)).collect()
    }

    fn type_node(&self, ty: &Type) -> Node {
        let node = |kind: &str| Node::new(kind, ty.span);
        let of = |kind: &str, element: &Type| node(kind).with("of", self.types([element]));
        match &ty.kind {
            TypeKind::Named(_) | TypeKind::CodePageString(..) => self.leaf("name", ty.span),
            TypeKind::String(length) => node("string").with("length", self.expressions(length.as_deref())),
            TypeKind::Subrange(low, high) => node("subrange").with("", self.expressions([&**low, high])),
            TypeKind::Enumeration(members) => node("enumeration").with(
                "",
                members.iter().map(|it| self.leaf("name", it.name.span).with("value", self.expressions(&it.value))),
            ),
            TypeKind::Pointer(target) => node("pointer").with("to", self.types([&**target])),
            TypeKind::Array { indices, element, .. } => {
                node("array").with("index", self.types(indices)).with("of", self.types([&**element]))
            }
            TypeKind::DynamicArray(element) => of("dynamic array", element),
            TypeKind::OpenArray(element) => of("open array", element),
            TypeKind::ConformantArray(array) => self
                .name_list("conformant array", &[array.low, array.high])
                .with("index", self.types([&array.index]))
                .with("of", self.types([&array.element])),
            TypeKind::Set { element, .. } => of("set", element),
            TypeKind::File { element, .. } => node("file").with("of", self.types(element.as_deref())),
            TypeKind::Structure(structure) => self.structure(structure, ty.span),
            TypeKind::ClassReference(class) => node("class of").detail(self.text(class.span)),
            TypeKind::Routine(routine) => self.signature(node("procedural type"), &routine.signature),
            TypeKind::RoutineParameter(signature) => self.signature(node("routine"), signature),
            TypeKind::ArrayOfConst | TypeKind::ForwardClass | TypeKind::ForwardInterface | TypeKind::Error => {
                node(&variant_name(&ty.kind))
            }
        }
    }

    fn structure(&self, structure: &Structure, span: Span) -> Node {
        let members = |member: &Member| match &member.kind {
            MemberKind::Fields(fields) => vec![self.variables("field", fields)],
            MemberKind::ClassVariables(variables) => vec![self.variables("class var", variables)],
            MemberKind::Constants(constants) => constants.iter().map(|it| self.constant(it)).collect(),
            MemberKind::Types(types) => types.iter().map(|it| self.type_declaration(it)).collect(),
            MemberKind::Method(routine) => vec![self.routine(routine)],
            MemberKind::MethodResolution { interface, implementation, .. } => {
                vec![self.leaf("method resolution", interface.span.to(implementation.span))]
            }
            MemberKind::Property(property) => vec![self.property(property)],
        };
        Node::new(variant_name(&structure.kind), span)
            .with("ancestor", structure.ancestors.iter().map(|name| self.leaf("name", name.span)))
            .with("", structure.members.iter().flat_map(members))
            .with("", structure.variant_part.iter().map(|part| self.variant_part(part)))
    }

    fn variant_part(&self, part: &VariantPart) -> Node {
        let variant = |it: &Variant| {
            Node::new("variant", it.labels[0].span())
                .with("label", self.ranges(&it.labels))
                .with("", it.fields.iter().map(|fields| self.variables("field", fields)))
                .with("", it.variant_part.iter().map(|inner| self.variant_part(inner)))
        };
        Node::new("case", part.span)
            .with("tag", self.names(part.tag.as_slice()))
            .with("type", self.types([&part.tag_type]))
            .with("", part.variants.iter().map(variant))
    }
}

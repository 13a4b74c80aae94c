//! Generic types and routines. A generic is kept as syntax, and checked anew for each list of type arguments.

mod bodies;
mod constraints;

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::definitions::Definition;
use super::environment::{Holder, Origin};
use super::lookup::Wanted;
use super::{Checker, Found, GenericId, Symbol};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, TypeDeclaration, TypeParameter};
use crate::pascal::typed::{RoutineId, StructureId, TypeId, UnitId};
use crate::source::Span;

/// The longest chain of specialisations of which each asks for the next.
const DEPTH_LIMIT: u32 = 64;
/// The most specialisations in a program.
const COUNT_LIMIT: usize = 50_000;
/// `ClassName` is a short string. The limit also keeps the names in a long chain from doubling at each step.
const NAME_LIMIT: usize = 255;

#[derive(Default)]
pub(super) struct Generics {
    templates: PrimaryMap<GenericId, Template>,
    specializations: FxHashMap<(GenericId, Vec<TypeId>), Symbol>,
    /// The bodies of generic routines and of the methods of generic types, by unit and filed name.
    definitions: FxHashMap<(UnitId, Name), Vec<Definition>>,
    /// The user's specialised routines whose bodies are still to be checked.
    unchecked: Vec<RoutineId>,
    is_past_limit: bool,
}

#[derive(Clone)]
struct Template {
    syntax: Generic,
    origin: Origin,
    owner: Option<StructureId>,
    /// Declared inside a routine, so it is specialised with the names of that routine in sight.
    is_local: bool,
}

#[derive(Clone)]
enum Generic {
    Type(Rc<TypeDeclaration>),
    Routine(Rc<syntax::Routine>),
}

impl Generic {
    fn name(&self) -> Identifier {
        match self {
            Generic::Type(it) => it.name,
            Generic::Routine(it) => it.name,
        }
    }

    fn parameters(&self) -> &[TypeParameter] {
        match self {
            Generic::Type(it) => &it.type_parameters,
            Generic::Routine(it) => &it.type_parameters,
        }
    }
}

/// Why a specialisation is being checked.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// Where code outside any generic asked for it, or for the first of the chain that led to it.
    pub span: Span,
    pub unit: UnitId,
    depth: u32,
}

impl Checker<'_> {
    pub(super) fn is_in_generic(&self) -> bool {
        self.environment.specialization.is_some()
    }

    pub(super) fn declare_generic_type(&mut self, declaration: &Rc<TypeDeclaration>) {
        if let syntax::TypeKind::Structure(structure) = &declaration.definition.kind
            && matches!(
                structure.kind,
                syntax::StructureKind::ClassHelper(_)
                    | syntax::StructureKind::RecordHelper(_)
                    | syntax::StructureKind::TypeHelper(_)
            )
        {
            self.error(declaration.name.span, "a helper cannot be generic");
        }
        let count = declaration.type_parameters.len();
        let twin = self.generics_here(declaration.name).find(|it| it.parameters().len() == count).map(Generic::name);
        match twin {
            Some(twin) => self.report_duplicate(declaration.name, twin.span),
            None => self.add_template(Generic::Type(declaration.clone()), &declaration.hints),
        }
    }

    pub(super) fn declare_generic_routine(&mut self, syntax: &Rc<syntax::Routine>) {
        if self.environment.block.frame.is_some() {
            self.error(syntax.name.span, "a generic routine cannot be nested in another routine");
        }
        let is_declaration = |generic: &Generic| matches!(generic, Generic::Routine(it) if it.body.is_none() && self.are_written_alike(it, syntax));
        if syntax.body.is_none() || !self.generics_here(syntax.name).any(is_declaration) {
            self.add_template(Generic::Routine(syntax.clone()), &syntax.hints);
        }
        if syntax.body.is_some() {
            self.add_generic_definition(syntax);
        }
    }

    fn generics_here(&self, name: Identifier) -> impl Iterator<Item = &Generic> {
        self.declared_here(name.name).into_iter().filter_map(|entry| match entry.symbol {
            Symbol::Generic(generic) => Some(&self.generics.templates[generic].syntax),
            _ => None,
        })
    }

    /// Whether two headings have as many type parameters, and parameters whose types are spelled the same.
    fn are_written_alike(&self, first: &syntax::Routine, second: &syntax::Routine) -> bool {
        let spellings = |routine: &syntax::Routine| -> Vec<Vec<u8>> {
            let types = routine.signature.parameters.iter().flat_map(|it| it.names.iter().map(|_| &it.declared_type));
            let texts = types.map(|ty| ty.as_ref().map_or(&[][..], |ty| self.compilation.sources.text(ty.span)));
            texts
                .map(|text| text.iter().filter(|it| it.is_ascii_graphic()).map(u8::to_ascii_lowercase).collect())
                .collect()
        };
        have_same_names(&first.type_parameters, &second.type_parameters) && spellings(first) == spellings(second)
    }

    fn add_template(&mut self, syntax: Generic, hints: &syntax::Hints) {
        let parameters = syntax.parameters();
        for (index, parameter) in parameters.iter().enumerate() {
            if let Some(earlier) = parameters[..index].iter().find(|it| it.name.name == parameter.name.name) {
                self.report_duplicate(parameter.name, earlier.name.span);
            }
        }
        self.declare_with_hints(syntax.name(), Symbol::Generic(self.generics.templates.next_key()), hints);
        let is_local = self.environment.holder() == Holder::Locals;
        let template = Template { syntax, origin: self.origin(), owner: self.declaring_structure(), is_local };
        self.generics.templates.push(template);
    }

    /// A type, or the overloads of a routine.
    pub(super) fn specialize(&mut self, generic: GenericId, arguments: &[syntax::Type], span: Span) -> Symbol {
        let types: Vec<TypeId> = arguments.iter().map(|argument| self.value_type(argument)).collect();
        if types.contains(&TypeId::ERROR) {
            return Symbol::Error;
        }
        let mut routines = Vec::new();
        for template in self.namesakes(generic, types.len()) {
            match self.specialization(template, &types, span) {
                Symbol::Routines(routine) => routines.push(routine[0]),
                other if routines.is_empty() => return other,
                _ => {}
            }
        }
        if routines.is_empty() {
            let syntax = &self.generics.templates[generic].syntax;
            let (name, count) = (self.spelled(syntax.name()), syntax.parameters().len());
            self.error(span, format!("the number of type parameters of `{name}` is {count}, not {}", types.len()));
            return Symbol::Error;
        }
        Symbol::Routines(routines.into())
    }

    /// The generics in sight that share the name of `generic` and have `count` type parameters, the nearest first.
    fn namesakes(&self, generic: GenericId, count: usize) -> Vec<GenericId> {
        let template = &self.generics.templates[generic];
        let name = template.syntax.name();
        let symbols: Vec<&Symbol> = match template.owner {
            Some(owner) => self.members_in(self.lineage(owner), name.name).map(|(_, it)| &it.entry.symbol).collect(),
            None => self.globals_in_sight(name, Wanted::Generic).iter().map(|(_, it)| &it.entry.symbol).collect(),
        };
        let others = symbols.into_iter().filter_map(|symbol| match *symbol {
            Symbol::Generic(other) if other != generic => Some(other),
            _ => None,
        });
        [generic]
            .into_iter()
            .chain(others)
            .filter(|&it| self.generics.templates[it].syntax.parameters().len() == count)
            .collect()
    }

    fn specialization(&mut self, generic: GenericId, arguments: &[TypeId], span: Span) -> Symbol {
        let key = (generic, arguments.to_vec());
        if let Some(symbol) = self.generics.specializations.get(&key) {
            return symbol.clone();
        }
        let Some(request) = self.request(span) else { return Symbol::Error };
        let template = self.generics.templates[generic].clone();
        let check = |it: &mut Self| it.check_specialization(&template, &key, span);
        let symbol = if template.is_local {
            let outer = self.environment.specialization.replace(request);
            let symbol = self.scoped(check);
            self.environment.specialization = outer;
            symbol
        } else {
            self.at_origin(template.origin, Some(request), check)
        };
        self.generics.specializations.insert(key, symbol.clone());
        symbol
    }

    /// None past the limits.
    fn request(&mut self, span: Span) -> Option<Request> {
        let outer = self.environment.specialization.unwrap_or(Request { span, unit: self.unit(), depth: 0 });
        let is_past_limit = outer.depth == DEPTH_LIMIT || self.generics.specializations.len() >= COUNT_LIMIT;
        if is_past_limit && !self.generics.is_past_limit {
            self.generics.is_past_limit = true;
            let limits = format!("more than {DEPTH_LIMIT} deep or {COUNT_LIMIT} in all");
            self.error(span, format!("generics are specialised without end here: {limits}"))
                .hint("a generic must not specialise itself with ever larger type arguments");
        }
        (!self.generics.is_past_limit).then_some(Request { depth: outer.depth + 1, ..outer })
    }

    fn check_specialization(&mut self, template: &Template, key: &(GenericId, Vec<TypeId>), span: Span) -> Symbol {
        let (name, parameters) = (template.syntax.name(), template.syntax.parameters());
        let mut bindings: Vec<_> = parameters.iter().zip(&key.1).map(|(it, &ty)| (it.name, Symbol::Type(ty))).collect();
        self.enter_owner(template.owner);
        self.enter_scope();
        self.bind_all(&bindings);
        if !parameters.iter().zip(&key.1).all(|(parameter, &ty)| self.meets_constraints(parameter, ty, span)) {
            return Symbol::Error;
        }
        let shown = self.specialization_name(name, &key.1);
        let declaration = match &template.syntax {
            Generic::Type(declaration) => declaration,
            Generic::Routine(syntax) => {
                let signature = self.heading_signature(syntax);
                let routine = self.new_routine(syntax, signature, template.owner, shown);
                // Its bare name stands for its result, unless a plain routine has that name.
                if !matches!(self.lookup(name), Some(Found { symbol: Symbol::Routines(_), .. })) {
                    bindings.push((name, Symbol::routine(routine)));
                }
                self.headings.entry(routine).and_modify(|heading| heading.bindings = bindings.into());
                return Symbol::routine(routine);
            }
        };
        let shown = self.qualified_name(template.owner, shown);
        let syntax::TypeKind::Structure(syntax) = &declaration.definition.kind else {
            return Symbol::Type(self.named_type(declaration, shown));
        };
        let kind = self.structure_kind(syntax, name.span);
        let structure = self.new_structure(kind, Some((name, shown)));
        let symbol = Symbol::Type(self.program.structures[structure].ty);
        // Inside itself a generic's bare name is the specialisation; in Delphi it may be that of another type.
        if !self.has(Feature::DelphiGenerics, name.span) || self.globals_in_sight(name, Wanted::Plain).is_empty() {
            bindings.push((name, symbol.clone()));
            self.bind(name, symbol.clone());
        }
        self.outlines[structure].bindings = bindings.into();
        self.outlines[structure].type_parameter_count = parameters.len();
        self.generics.specializations.insert(key.clone(), symbol.clone());
        self.define_structure(structure, syntax, name.span);
        self.report_missing_structures();
        symbol
    }

    fn specialization_name(&self, generic: Identifier, arguments: &[TypeId]) -> Rc<str> {
        let arguments: Vec<String> = arguments.iter().map(|&ty| self.program.describe(ty)).collect();
        let name = format!("{}<{}>", self.spelled(generic), arguments.join(","));
        name[..name.floor_char_boundary(NAME_LIMIT)].into()
    }
}

fn have_same_names(first: &[TypeParameter], second: &[TypeParameter]) -> bool {
    first.iter().map(|it| it.name.name).eq(second.iter().map(|it| it.name.name))
}

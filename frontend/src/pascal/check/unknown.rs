//! Messages for names that mean nothing, with the likeliest cause.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::predeclared::usual_spelling;
use super::{Checker, Namespace, Symbol};
use crate::diagnostics::did_you_mean;
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{Declaration, Module, TypeKind};
use crate::pascal::typed::TypeId;
use crate::source::Span;

/// Names that Free Pascal predeclares for features that kpa lacks.
const UNSUPPORTED: &[(&str, &[&str])] = &[
    ("variants", &["variant", "olevariant", "pvariant", "tvardata"]),
    ("threads", &["tthread", "beginthread", "trtlcriticalsection", "tthreadid"]),
    ("the memory and ports of DOS", &["mem", "memw", "meml", "port", "portw"]),
    ("the six-byte reals of Turbo Pascal", &["real48", "real2double"]),
    ("the segments of DOS", &["cseg", "dseg", "sseg", "sptr", "prefixseg"]),
    ("walks of the stack", &["dump_stack", "capturebacktrace"]),
];

/// The types of other languages, and Pascal's names for them.
const FOREIGN_TYPES: &[(&str, &str)] =
    &[("int", "Integer"), ("long", "Int64"), ("bool", "Boolean"), ("float", "Real"), ("str", "string")];

impl Checker<'_> {
    /// The type that is meant if `name` is one in another language.
    pub(super) fn pascal_type_for(&self, name: Identifier) -> Option<&'static str> {
        let folded = self.compilation.names.text(name.name);
        FOREIGN_TYPES.iter().find(|(foreign, _)| *foreign == folded).map(|&(_, own)| own)
    }

    pub(super) fn report_unknown_type(&mut self, name: Identifier) {
        let Some(meant) = self.pascal_type_for(name) else { return self.report_unknown(name) };
        let in_unit = self.missing_unit_hint(name);
        let error = self.error(name.span, format!("`{}` is not declared", self.spelled(name))).suggest(Some(meant));
        if let Some(in_unit) = in_unit {
            error.hint(format!("did you mean `{meant}`? Otherwise, {in_unit}"));
        }
    }

    pub(super) fn report_unknown(&mut self, name: Identifier) {
        let spelled = self.spelled(name);
        let folded = self.compilation.names.text(name.name);
        if let Some((feature, _)) = UNSUPPORTED.iter().find(|(_, names)| names.contains(&folded)) {
            self.error(name.span, format!("kpa does not support {feature}, which `{spelled}` needs"));
            return;
        }
        if let Some(&later) =
            self.listed_routines.iter().find(|it| it.name == name.name && it.span.start > name.span.start)
        {
            self.error(name.span, format!("`{spelled}` is used before it is declared"))
                .label(later.span, "declared here")
                .hint("move the routine up, or put its heading and `forward;` above this use");
            return;
        }
        let lacks_result = folded == "result" && !self.has(Feature::ResultVariable, name.span);
        let hint = if lacks_result && self.environment.block.frame.is_some() {
            let directive = Feature::ResultVariable.enabling_directive();
            Some(format!("assign to the function's name, or put `{directive}` at the top of the file"))
        } else if folded == "return" {
            Some("Pascal has no `return`: assign to the function's name, or leave with `Exit`".to_owned())
        } else {
            self.missing_unit_hint(name)
        };
        self.declare_all_deferred();
        let near = if hint.is_none() { self.nearest(&spelled, || self.spellings_in_sight(name.span)) } else { None };
        let error = self.error(name.span, format!("`{spelled}` is not declared"));
        match hint {
            Some(hint) => error.hint(hint),
            None => error.suggest(near),
        };
    }

    pub(super) fn report_unknown_member(&mut self, ty: TypeId, name: Identifier) {
        if ty == TypeId::ERROR {
            return;
        }
        let spelled = self.spelled(name);
        let near = self.nearest(&spelled, || self.member_spellings(ty, name.span));
        let noun =
            if matches!(self.program.types.kind(ty), super::typed::TypeKind::Record(_)) { "field" } else { "member" };
        let hint = self.helper_hint(ty, name.span);
        let error = self.error(name.span, format!("`{}` has no {noun} `{spelled}`", self.program.describe(ty)));
        match hint {
            Some(hint) => error.hint(hint),
            None => error.suggest(near),
        };
    }

    /// For a dot after a string or number that has no members at all.
    fn helper_hint(&self, ty: TypeId, span: Span) -> Option<&'static str> {
        use super::typed::TypeKind::{AnsiString, Real, ShortString};
        match self.program.types.kind(ty) {
            _ if !self.search_order(ty, span).is_empty() => None,
            ShortString { .. } => {
                Some("only long strings have methods: put `{$H+}` at the top of the file, and use SysUtils")
            }
            kind if matches!(kind, AnsiString | Real(_)) || self.program.types.is_integer(ty) => {
                Some("the methods of strings and numbers are in the unit SysUtils")
            }
            _ => None,
        }
    }

    pub(super) fn report_unknown_in_unit(&mut self, namespace: Namespace, name: Identifier) {
        let unit = self.units.iter().find(|(_, state)| state.name == namespace.0).map(|(unit, _)| unit);
        let unit = unit.map_or(self.compilation.names.text(namespace.0), |unit| &self.program.units[unit].name);
        let message = format!("`{unit}` declares no `{}`", self.spelled(name));
        self.error(name.span, message);
    }

    /// Of equally near spellings the first in the alphabet wins, so that the order of tables does not show.
    fn nearest(&self, written: &str, spellings: impl FnOnce() -> Vec<Rc<str>>) -> Option<Rc<str>> {
        let mut spellings = self.compilation.diagnostics.wants_spelling_hints().then(spellings)?;
        spellings.retain(|it| !it.eq_ignore_ascii_case(written));
        spellings.sort();
        did_you_mean(written, spellings).map(|near| usual_spelling(&near).map_or(near, Rc::from))
    }

    fn member_spellings(&self, ty: TypeId, span: Span) -> Vec<Rc<str>> {
        self.members.names_in(&self.search_order(ty, span)).map(|name| self.spelled(name)).collect()
    }

    fn spellings_in_sight(&self, span: Span) -> Vec<Rc<str>> {
        let locals = self.environment.locals.visible().map(|it| (it.name, &it.value));
        let globals = self.globals.visible().filter(|it| self.distance_to(it.value.placement).is_some());
        let entries = locals.chain(globals.map(|it| (it.name, &it.value.entry)));
        let names = entries.filter(|(_, entry)| !matches!(entry.symbol, Symbol::Label(_)));
        let members = self.environment.scopes.iter().filter_map(|scope| scope.members.as_ref());
        let mut spellings: Vec<_> = members.flat_map(|&(ty, _)| self.member_spellings(ty, span)).collect();
        spellings.extend(names.map(|(name, entry)| self.spelled(Identifier { name, span: entry.span })));
        spellings
    }

    fn missing_unit_hint(&mut self, name: Identifier) -> Option<String> {
        let spelled = self.spelled(name);
        let mut elsewhere = self.globals.lookup_all(name.name).filter(|it| it.value.placement.unit != self.unit());
        let is_declaration = |symbol: &Symbol| !matches!(symbol, Symbol::Unit(_));
        let loaded = elsewhere.find(|it| is_declaration(&it.value.entry.symbol)).map(|it| it.value.placement);
        drop(elsewhere);
        let unit = match loaded.map(|placement| (placement.is_exported, &self.program.units[placement.unit])) {
            Some((true, unit)) => unit.name.clone(),
            Some((false, unit)) if !unit.is_library => {
                return Some(format!("`{}` declares it, but not in an `interface` part", unit.name));
            }
            _ if self.is_pedantic(name.span) => return None,
            _ => self.library_index(name.span).get(&name.name)?.clone(),
        };
        Some(format!("`{spelled}` is in the unit {unit}: add `{unit}` to the `uses` clause"))
    }

    fn library_index(&mut self, span: Span) -> &FxHashMap<Name, Rc<str>> {
        let index = self.library_index.take().unwrap_or_else(|| self.index_library(span));
        self.library_index.insert(index)
    }

    fn index_library(&mut self, span: Span) -> FxHashMap<Name, Rc<str>> {
        let diagnostic_count = self.compilation.diagnostics.all().len();
        let mut units = self.compilation.loader.library_units();
        // Of several units that declare a name, the last one here is offered.
        units.sort_by_key(|unit| unit.eq_ignore_ascii_case("SysUtils"));
        let mut index = FxHashMap::default();
        for unit in units {
            let user = &self.compilation.sources.file_of(span).source;
            let Ok(Some(source)) = self.compilation.loader.find_unit(&unit, user) else { continue };
            let Module::Unit(unit) = crate::pascal::parse(&mut self.compilation, source) else { continue };
            let unit_name = self.spelled(unit.name.whole);
            let names = unit.interface.declarations.iter().flat_map(declared_names);
            index.extend(names.map(|name| (name.name, unit_name.clone())));
        }
        self.compilation.diagnostics.truncate(diagnostic_count);
        index
    }
}

fn declared_names(declaration: &Declaration) -> Vec<Identifier> {
    match declaration {
        Declaration::Labels(_) => Vec::new(),
        Declaration::Constants(constants) => constants.iter().map(|it| it.name).collect(),
        Declaration::Variables(variables) => variables.iter().flat_map(|it| it.names.iter().copied()).collect(),
        Declaration::Routine(routine) => vec![routine.name],
        Declaration::Deferred(name, _) => vec![*name],
        Declaration::Properties(properties) => properties.iter().map(|it| it.name).collect(),
        Declaration::Types(types) => {
            let enumerations = types.iter().filter_map(|it| match &it.definition.kind {
                TypeKind::Enumeration(members) => Some(members),
                _ => None,
            });
            types.iter().map(|it| it.name).chain(enumerations.flatten().map(|member| member.name)).collect()
        }
    }
}

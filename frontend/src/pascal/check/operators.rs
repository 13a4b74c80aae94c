//! Overloaded operators. Each is filed as a routine whose name no source can spell.

use super::lookup::Wanted;
use super::{Checker, Symbol};
use crate::names::{Identifier, Name};
use crate::pascal::syntax;
use crate::pascal::typed::{Passing, RoutineId, Signature, Structure, TypeId};
use crate::source::Span;

/// Each operator's symbol, the words that Delphi has for it, and the numbers of operands that it can have.
const OPERATORS: &[(&str, &[&str], &[usize])] = &[
    ("+", &["add", "positive"], &[1, 2]),
    ("-", &["subtract", "negative"], &[1, 2]),
    ("*", &["multiply"], &[2]),
    ("/", &["divide"], &[2]),
    ("**", &[], &[2]),
    ("><", &[], &[2]),
    ("div", &["intdivide"], &[2]),
    ("mod", &["modulus"], &[2]),
    ("shl", &["leftshift", "<<"], &[2]),
    ("shr", &["rightshift", ">>"], &[2]),
    ("and", &["logicaland", "bitwiseand"], &[2]),
    ("or", &["logicalor", "bitwiseor"], &[2]),
    ("xor", &["logicalxor", "bitwisexor"], &[2]),
    ("not", &["logicalnot"], &[1]),
    ("=", &["equal"], &[2]),
    ("<>", &["notequal"], &[2]),
    ("<", &["lessthan"], &[2]),
    ("<=", &["lessthanorequal"], &[2]),
    (">", &["greaterthan"], &[2]),
    (">=", &["greaterthanorequal"], &[2]),
    ("in", &[], &[2]),
    (":=", &["implicit"], &[1]),
    ("explicit", &[], &[1]),
    ("inc", &[], &[1]),
    ("dec", &[], &[1]),
    ("enumerator", &[], &[1]),
    ("initialize", &[], &[1]),
    ("finalize", &[], &[1]),
    ("addref", &[], &[1]),
    ("copy", &[], &[2]),
];

impl Checker<'_> {
    fn operator_row(&self, written: Name) -> Option<(&'static str, &'static [usize])> {
        let written = self.compilation.names.text(written);
        let row = OPERATORS.iter().find(|(symbol, words, _)| *symbol == written || words.contains(&written));
        row.map(|&(symbol, _, operand_counts)| (symbol, operand_counts))
    }

    pub(super) fn operator_name(&mut self, written: Name) -> Name {
        let Some((symbol, _)) = self.operator_row(written) else { return written };
        let names = &mut self.compilation.names;
        *self.operator_names.entry(symbol).or_insert_with(|| names.intern(&format!("operator {symbol}")))
    }

    /// Notes an operator that runs when a record is made, ended or copied. False for the other operators.
    fn manages_record(&mut self, operator: RoutineId, name: Identifier) -> bool {
        let Some(owner) = self.declaring_structure() else { return false };
        let Structure { management, ty, .. } = &mut self.program.structures[owner];
        let (slot, passings): (_, &[Passing]) = match self.compilation.names.text(name.name) {
            "initialize" => (&mut management.initialize, &[Passing::Var]),
            "finalize" => (&mut management.finalize, &[Passing::Var]),
            "addref" => (&mut management.add_reference, &[Passing::Var]),
            "copy" => (&mut management.copy, &[Passing::ConstReference, Passing::Var]),
            _ => return false,
        };
        *slot = Some(operator);
        let signature = &self.program.routines[operator].signature;
        let parameters = signature.parameters.iter().map(|it| (it.passing, it.ty));
        if signature.result != TypeId::VOID || !parameters.eq(passings.iter().map(|&passing| (passing, *ty))) {
            let source = if passings.len() == 2 { "constref Source: T; " } else { "" };
            self.error(name.span, format!("this operator has the parameters `({source}var Target: T)` and no result"))
                .hint("`T` stands for its record");
        }
        true
    }

    pub(super) fn check_operator(&mut self, operator: RoutineId, routine: &syntax::Routine) {
        if self.manages_record(operator, routine.name) {
            return;
        }
        let signature = &self.program.routines[operator].signature;
        let spelled = self.spelled(routine.name);
        let mut types = signature.parameters.iter().map(|it| it.ty).chain([signature.result]);
        let owner = self.declaring_structure().map(|it| self.program.structures[it].ty);
        let fault = match self.operator_row(routine.name.name) {
            None => format!("kpa does not support an operator `{spelled}`"),
            Some((_, counts)) if !counts.contains(&signature.parameters.len()) => {
                format!("the operator `{spelled}` cannot have {} operands", signature.parameters.len())
            }
            Some(_) if signature.result == TypeId::VOID => "an operator needs a result type".to_owned(),
            Some(_) if owner.is_some_and(|owner| !types.any(|ty| ty == owner || ty == TypeId::ERROR)) => {
                "an operand or the result of a class operator must have the type of its record".to_owned()
            }
            Some((symbol, _)) if self.needs_no_overload(symbol, signature, routine.span) => {
                format!("`{spelled}` already has a meaning for these types, which cannot be replaced")
            }
            Some(_) => return,
        };
        self.error(routine.name.span, fault);
    }

    fn needs_no_overload(&self, symbol: &str, signature: &Signature, span: Span) -> bool {
        let operands: Vec<_> = signature.parameters.iter().map(|it| it.ty).collect();
        match operands[..] {
            _ if operands.contains(&TypeId::ERROR) || self.is_in_generic() => false,
            [from] if symbol == ":=" => {
                from == signature.result || [from, signature.result].iter().all(|&ty| self.program.types.is_integer(ty))
            }
            _ => self.is_built_in_operation(symbol, &operands, span),
        }
    }

    /// The class operators of the operands' types, and the global operators in sight.
    pub(super) fn operators(&mut self, symbol: &str, operands: &[TypeId]) -> Vec<RoutineId> {
        let Some(&name) = self.operator_names.get(symbol) else { return Vec::new() };
        let mut structures: Vec<_> = operands.iter().filter_map(|&ty| self.program.types.structure(ty)).collect();
        structures.dedup();
        let locals = self.environment.locals.lookup_all(name).map(|it| &it.value);
        let globals = self.globals_in_sight(Identifier { name, span: Span::default() }, Wanted::Plain);
        let entries = locals.chain(globals.iter().map(|(_, global)| &global.entry));
        let free =
            entries.filter_map(|entry| if let Symbol::Routines(it) = &entry.symbol { Some(it[0]) } else { None });
        self.methods_named(structures, name).chain(free).collect()
    }
}

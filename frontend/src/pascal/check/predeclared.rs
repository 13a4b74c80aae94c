//! The names that System has before its source is read.

use super::body::Standard;
use super::symbol::Entry;
use super::{Checker, Symbol};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::Hints;
use crate::pascal::typed::{Type, TypeId, TypeKind, Value};
use crate::source::Span;

const TYPES: &[(&str, TypeId)] = &[
    ("ShortInt", TypeId::SHORT_INT),
    ("Byte", TypeId::BYTE),
    ("SmallInt", TypeId::SMALL_INT),
    ("Word", TypeId::WORD),
    ("LongInt", TypeId::LONG_INT),
    ("LongWord", TypeId::LONG_WORD),
    ("Int64", TypeId::INT64),
    ("QWord", TypeId::QWORD),
    ("Boolean", TypeId::BOOLEAN),
    ("Boolean8", TypeId::BOOLEAN),
    ("ByteBool", TypeId::BYTE_BOOL),
    ("WordBool", TypeId::WORD_BOOL),
    ("LongBool", TypeId::LONG_BOOL),
    ("QWordBool", TypeId::QWORD_BOOL),
    ("Char", TypeId::CHAR),
    ("WideChar", TypeId::WIDE_CHAR),
    ("Single", TypeId::SINGLE),
    ("Double", TypeId::DOUBLE),
    ("Extended", TypeId::EXTENDED),
    ("Comp", TypeId::COMP),
    ("Currency", TypeId::CURRENCY),
    ("Pointer", TypeId::POINTER),
    ("ShortString", TypeId::SHORT_STRING),
    ("OpenString", TypeId::OPEN_STRING),
    ("AnsiString", TypeId::ANSI_STRING),
    ("UnicodeString", TypeId::UNICODE_STRING),
];

const WIDE_BOOLEANS: [(&str, u64); 3] = [("Boolean16", 2), ("Boolean32", 4), ("Boolean64", 8)];

/// ISO 7185, annex C.
const REQUIRED_IDENTIFIERS: &str = "abs arctan boolean char chr cos dispose eof eoln exp false get input integer ln \
    maxint new odd ord output pack page pred put read readln real reset rewrite round sin sqr sqrt succ text true \
    trunc unpack write writeln";

/// The usual letter case of a predeclared name, which stands in no source.
pub(super) fn usual_spelling(folded: &str) -> Option<&'static str> {
    let names = TYPES.iter().map(|it| it.0).chain(Standard::NAMES.iter().map(|it| it.0));
    names.chain(["Integer", "Text", "False", "True", "MaxInt"]).find(|name| name.eq_ignore_ascii_case(folded))
}

pub(super) fn is_required_identifier(folded: &str) -> bool {
    REQUIRED_IDENTIFIERS.split(' ').any(|it| it == folded)
}

impl Checker<'_> {
    pub(super) fn predeclare(&mut self) {
        let constant = |value, ty| Symbol::constant(value, ty, Span::default());
        for &(name, ty) in TYPES {
            self.predeclare_name(name, Symbol::Type(ty), None);
        }
        for &(name, standard) in Standard::NAMES {
            self.predeclare_name(name, Symbol::Builtin(standard), None);
        }
        for (name, size) in WIDE_BOOLEANS {
            self.predeclare_type(name, Type::scalar(self.program.types.kind(TypeId::BOOLEAN).clone(), size));
        }
        self.predeclare_type("Text", Type { has_file: true, ..Type::scalar(TypeKind::Text, 8) });
        self.predeclare_name("False", constant(Value::Integer(0), TypeId::BOOLEAN), None);
        self.predeclare_name("True", constant(Value::Integer(1), TypeId::BOOLEAN), None);
        self.predeclare_name("Pi", constant(Value::Real(std::f64::consts::PI), TypeId::DOUBLE), None);
        self.predeclare_name("Char", Symbol::Type(TypeId::WIDE_CHAR), Some(Feature::UnicodeStrings));
        let integers = [
            (TypeId::SMALL_INT, i16::MAX.into(), None),
            (TypeId::LONG_INT, i32::MAX.into(), Some(Feature::LongInteger)),
        ];
        for (ty, greatest, feature) in integers {
            self.predeclare_name("Integer", Symbol::Type(ty), feature);
            let pointer = self.pointer_to(ty);
            self.predeclare_name("PInteger", Symbol::Type(pointer), feature);
            self.predeclare_name("MaxInt", constant(Value::Integer(greatest), ty), feature);
        }
    }

    /// Makes the messages about a standard program call its numbers by the standard's names.
    pub(super) fn use_standard_type_names(&mut self, span: Span) {
        let extensions = [TypeId::SHORT_INT, TypeId::BYTE, TypeId::SMALL_INT, TypeId::WORD, TypeId::INT64];
        let unnameable = if self.is_pedantic(span) { &extensions[..] } else { &[] };
        for &ty in [TypeId::LONG_INT].iter().chain(unnameable) {
            self.program.types[ty].name = Some("Integer".into());
        }
        self.program.types[TypeId::DOUBLE].name = Some("Real".into());
    }

    fn predeclare_type(&mut self, name: &str, ty: Type) {
        let ty = self.program.types.add(Type { name: Some(name.into()), ..ty });
        self.predeclare_name(name, Symbol::Type(ty), None);
    }

    fn predeclare_name(&mut self, name: &str, symbol: Symbol, only_with: Option<Feature>) {
        let name = self.compilation.names.intern(name);
        self.add_global(name, Entry::new(symbol, Span::default(), &Hints::default()), only_with);
    }

    /// Gives `Text` the layout of System's `TextRec`, once that is declared.
    pub(super) fn lay_out_text(&mut self) {
        if let Some(record) = self.declared_system_type("TextRec") {
            let text = self.system_type("Text");
            self.program.types[text].size = self.program.types[record].size;
        }
    }
}

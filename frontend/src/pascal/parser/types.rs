//! Types, but for those with members.

use super::expressions::Level;
use super::{Kind, Known, Parser};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{
    ConformantArray, Directives, Enumerator, Packing, RoutineType, Type, TypeKind, TypeName, TypeNamePart,
};

impl Parser<'_, '_> {
    /// Parses a type's kind one level down the tree.
    fn type_of(&mut self, kind: impl FnOnce(&mut Self) -> TypeKind) -> Type {
        let start = self.token.span;
        Type { kind: self.nested(kind), span: self.since(start) }
    }

    pub(super) fn type_denoter(&mut self) -> Type {
        self.type_of(Self::type_kind)
    }

    fn type_kind(&mut self) -> TypeKind {
        match self.kind() {
            Kind::Packed | Kind::BitPacked if !self.token.is_identifier => {
                let is_bit_packed = self.advance().kind == Kind::BitPacked || self.scanner.switches.bit_packing;
                self.structured_type(if is_bit_packed { Packing::BitPacked } else { Packing::Packed })
            }
            Kind::Array | Kind::Set | Kind::File | Kind::Record | Kind::Type => self.structured_type(Packing::Unpacked),
            Kind::Object | Kind::Interface | Kind::DispInterface | Kind::Class if self.at_structure() => {
                self.structured_type(Packing::Unpacked)
            }
            Kind::Caret | Kind::At if self.at(Kind::Caret) || self.has(Feature::IsoLexis) => {
                self.advance();
                TypeKind::Pointer(Box::new(self.type_of(Self::pointer_target)))
            }
            Kind::LeftParenthesis => self.enumeration(),
            Kind::Reference if self.next_is(&[Kind::To]) => {
                self.unsupported(self.token.span, "`reference to`");
                self.advance();
                self.advance();
                self.routine_type()
            }
            Kind::Procedure | Kind::Function => self.routine_type(),
            Kind::String if self.at_string_type() => self.string_type(),
            _ if self.token.is_identifier && !self.at_subrange() => TypeKind::Named(self.type_name()),
            _ if self.at_expression() && !matches!(self.kind(), Kind::At | Kind::Inherited) => self.subrange(),
            _ => {
                self.expected("a type");
                TypeKind::Error
            }
        }
    }

    /// Where the word is not reserved, it still starts a type if no type's name could be followed as it is.
    fn at_structure(&mut self) -> bool {
        let is_declared = self.scanner.declared.lookup(self.token.name).is_some();
        !self.token.is_identifier || self.at(Kind::Class) && !is_declared && !self.has(Feature::IsoLexis)
    }

    /// Whether the name here starts a constant and not a type's name.
    fn at_subrange(&mut self) -> bool {
        use Kind::*;
        let mut distance = 1;
        while self.peek(distance).kind == Dot {
            distance += 2;
        }
        let next = self.peek(distance).kind;
        matches!(
            next,
            DotDot | LeftParenthesis | Plus | Minus | Star | Div | Mod | Shl | Shr | And | Or | Xor | ShiftLeft
        )
    }

    fn subrange(&mut self) -> TypeKind {
        let low = self.constant_at(Level::Sum);
        if !self.expect(Kind::DotDot) {
            return TypeKind::Error;
        }
        TypeKind::Subrange(Box::new(low), Box::new(self.constant_at(Level::Sum)))
    }

    fn enumeration(&mut self) -> TypeKind {
        self.advance();
        let mut next = Known::Number(0.0);
        let members = self.separated(Kind::Comma, |parser| {
            let name = parser.identifier();
            let has_value = parser.eat_extension(Kind::Equal) || parser.eat_extension(Kind::Assign);
            let value = has_value.then(|| parser.expression());
            let known = value.as_ref().map_or(next.clone(), |value| parser.scanner.constant(value));
            next = if let Known::Number(number) = known { Known::Number(number + 1.0) } else { Known::Other };
            parser.declare(name, known);
            Enumerator { name, value }
        });
        self.close_bracket(Kind::RightParenthesis);
        TypeKind::Enumeration(members)
    }

    fn string_type(&mut self) -> TypeKind {
        self.advance();
        TypeKind::String(self.eat(Kind::LeftBracket).then(|| {
            let length = self.expression();
            self.close_bracket(Kind::RightBracket);
            Box::new(length)
        }))
    }

    fn pointer_target(&mut self) -> TypeKind {
        // In the standard's dialect, `string` may yet be declared.
        if self.at(Kind::String) && self.token.is_identifier {
            TypeKind::Named(self.type_name())
        } else {
            self.simple_kind()
        }
    }

    /// A type's name, `string` or `file`: all that may stand where no new type may be made.
    pub(super) fn simple_type(&mut self) -> Type {
        self.type_of(Self::simple_kind)
    }

    fn simple_kind(&mut self) -> TypeKind {
        if self.token.is_identifier && !self.at_string_type() && !self.next_is(&[Kind::DotDot]) {
            return TypeKind::Named(self.type_name());
        }
        let start = self.token.span;
        let kind = self.type_kind();
        if !matches!(kind, TypeKind::String(None) | TypeKind::File { element: None, .. } | TypeKind::Error) {
            let text = self.spelling(self.since(start));
            let text = if text.len() > 40 || text.contains(['\n', '\r']) { "..." } else { &text };
            self.error(self.since(start), "only the name of a type can stand here", |error| {
                error.hint(format!("declare `type TName = {text};` first, and write `TName` here"))
            });
        }
        kind
    }

    /// The `string` or `file` of a cast, which takes no length or element.
    pub(super) fn reserved_type(&mut self) -> Type {
        self.token_is_extension();
        self.type_of(|parser| match parser.advance().kind {
            Kind::String => TypeKind::String(None),
            _ => TypeKind::File { packing: Packing::Unpacked, element: None },
        })
    }

    /// What follows `type` in `T = type ...`.
    pub(super) fn distinct_type(&mut self) -> Type {
        let is_string =
            self.token.is_identifier && self.scanner.compilation.names.text(self.token.name).ends_with("string");
        if !is_string || !self.next_is(&[Kind::LeftParenthesis]) {
            return self.type_denoter();
        }
        self.type_of(|parser| TypeKind::CodePageString(parser.type_name(), Box::new(parser.expression_at(Level::Sum))))
    }

    pub(super) fn type_name(&mut self) -> TypeName {
        let start = self.token.span;
        let mut is_marked = false;
        let parts = self.separated(Kind::Dot, |parser| {
            is_marked |= parser.eat_specialize();
            let name = parser.identifier();
            let arguments = if parser.at(Kind::Less) {
                parser.type_arguments(std::mem::take(&mut is_marked), start)
            } else {
                Vec::new()
            };
            TypeNamePart { name, arguments }
        });
        if parts.len() > 1 {
            self.extension(self.since(start), "a name with dots");
        }
        if is_marked {
            self.missing(Kind::Less);
        }
        TypeName { parts, span: self.since(start) }
    }

    fn structured_type(&mut self, packing: Packing) -> TypeKind {
        match self.kind() {
            Kind::Array => self.array_type(packing),
            Kind::Set => {
                self.advance();
                TypeKind::Set { packing, element: self.element_type() }
            }
            Kind::File => {
                let word = self.advance().span;
                // In `function: file of object`, the `of` belongs to the function.
                let has_element = self.at(Kind::Of) && (self.peek(1).is_identifier || !self.next_is(&[Kind::Object]));
                if !has_element {
                    self.extension(word, "a `file` without `of`");
                }
                TypeKind::File { packing, element: has_element.then(|| self.element_type()) }
            }
            Kind::Record | Kind::Object | Kind::Class | Kind::Interface | Kind::DispInterface => {
                self.structure(packing)
            }
            Kind::Type if self.at_helper() => self.structure(packing),
            _ => {
                self.expected(if packing == Packing::Unpacked {
                    "a type"
                } else {
                    "`array`, `record`, `set` or `file`"
                });
                TypeKind::Error
            }
        }
    }

    fn element_type(&mut self) -> Box<Type> {
        self.expect(Kind::Of);
        Box::new(self.type_denoter())
    }

    fn array_type(&mut self, packing: Packing) -> TypeKind {
        let word = self.advance().span;
        if self.at(Kind::Of) {
            self.extension(word, "an array without bounds");
            return TypeKind::DynamicArray(self.element_type());
        }
        self.expect(Kind::LeftBracket);
        let indices = self.separated(Kind::Comma, Self::index_type);
        self.close_bracket(Kind::RightBracket);
        TypeKind::Array { packing, indices, element: self.element_type() }
    }

    fn index_type(&mut self) -> Type {
        let is_length = self.at(Kind::Integer) && self.next_is(&[Kind::RightBracket, Kind::Comma]);
        if is_length { self.type_of(Self::array_length) } else { self.type_denoter() }
    }

    pub(super) fn parameter_type(&mut self) -> Type {
        let array = usize::from(self.at(Kind::Packed));
        if !self.at(Kind::Array) && array == 0 {
            self.simple_type()
        } else if self.peek(array + 1).kind == Kind::Of {
            self.type_of(Self::open_array)
        } else if self.peek(array + 2).is_identifier && self.peek(array + 5).kind == Kind::Colon {
            self.type_of(Self::conformant_array)
        } else {
            self.simple_type()
        }
    }

    fn open_array(&mut self) -> TypeKind {
        self.extension(self.token.span, "an open array");
        self.eat(Kind::Packed);
        self.expect(Kind::Array);
        self.expect(Kind::Of);
        if self.eat(Kind::Const) { TypeKind::ArrayOfConst } else { TypeKind::OpenArray(Box::new(self.simple_type())) }
    }

    /// ISO 7185, 6.6.3.7.
    fn conformant_array(&mut self) -> TypeKind {
        let packing = if self.eat(Kind::Packed) { Packing::Packed } else { Packing::Unpacked };
        self.expect(Kind::Array);
        self.expect(Kind::LeftBracket);
        self.conformant_dimensions(packing)
    }

    fn conformant_dimensions(&mut self, packing: Packing) -> TypeKind {
        let low = self.identifier();
        self.expect(Kind::DotDot);
        let high = self.identifier();
        self.expect(Kind::Colon);
        let index = self.simple_type();
        let element = if self.eat(Kind::Semicolon) {
            self.type_of(|parser| parser.conformant_dimensions(packing))
        } else {
            self.close_bracket(Kind::RightBracket);
            self.expect(Kind::Of);
            self.parameter_type()
        };
        if packing == Packing::Packed && matches!(element.kind, TypeKind::ConformantArray(_)) {
            self.extension(element.span, "a second dimension of a packed conformant array");
        }
        TypeKind::ConformantArray(Box::new(ConformantArray { packing, low, high, index, element }))
    }

    fn routine_type(&mut self) -> TypeKind {
        self.extension(self.token.span, "a procedural type");
        let word = self.advance().kind;
        let signature = self.signature(word, true);
        let is_method = self.eat(Kind::Of) && self.expect(Kind::Object);
        let is_nested = self.eat(Kind::Is) && self.expect(Kind::Nested);
        if is_nested {
            self.require(Feature::NestedProcedureVariables, self.previous.span, "`is nested`");
        }
        let mut directives = Directives::default();
        self.calling_conventions(&mut directives);
        TypeKind::Routine(Box::new(RoutineType { signature, is_method, is_nested, directives }))
    }
}

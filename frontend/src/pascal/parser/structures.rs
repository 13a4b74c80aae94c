//! Records, objects, classes, interfaces and helpers.

use std::rc::Rc;

use super::declarations::Place;
use super::recovery::starts_section;
use super::{Kind, Parser, Token};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{
    Member, MemberKind, Packing, Structure, StructureKind, TypeKind, VariableDeclaration, Variant, VariantPart,
    Visibility,
};

impl Parser<'_, '_> {
    /// Whether `helper` follows the current word, and is not the name of a field or type.
    pub(super) fn at_helper(&mut self) -> bool {
        self.next_is(&[Kind::Helper]) && matches!(self.peek(2).kind, Kind::For | Kind::LeftParenthesis)
    }

    pub(super) fn structure(&mut self, packing: Packing) -> TypeKind {
        let (opening, is_helper) = (self.token, self.at_helper());
        self.check_structure_word(is_helper);
        self.advance();
        match (opening.kind, self.token.kind) {
            (Kind::Class, Kind::Semicolon) => return TypeKind::ForwardClass,
            (Kind::Interface, Kind::Semicolon) => return TypeKind::ForwardInterface,
            (Kind::Class, Kind::Of) if self.eat(Kind::Of) => return TypeKind::ClassReference(self.type_name()),
            _ => {}
        }
        let mut structure = self.structure_heading(opening.kind, packing, is_helper);
        let is_complete = opening.kind == Kind::Class && self.at(Kind::Semicolon);
        if !is_complete {
            self.members(&mut structure);
            if !self.eat(Kind::End) {
                self.unclosed(opening, Kind::End);
            }
        }
        TypeKind::Structure(structure)
    }

    fn check_structure_word(&mut self, is_helper: bool) {
        let Token { kind, span, .. } = self.token;
        match kind {
            Kind::Type => self.require(Feature::TypeHelpers, span, "a type helper"),
            Kind::Record if is_helper => self.require(Feature::AdvancedRecords, span, "a record helper"),
            Kind::Class | Kind::Interface => self.require(Feature::Classes, span, &format!("`{}`", kind.text())),
            Kind::DispInterface => self.unsupported(span, "`dispinterface`"),
            _ => {}
        }
    }

    fn structure_heading(&mut self, word: Kind, packing: Packing, is_helper: bool) -> Box<Structure> {
        let (mut is_abstract, mut is_sealed, mut ancestors, mut guid) = (false, false, Vec::new(), None);
        if is_helper {
            self.advance();
        }
        while word != Kind::Record && matches!(self.token.kind, Kind::Abstract | Kind::Sealed) && !self.at_field() {
            *(if self.advance().kind == Kind::Sealed { &mut is_sealed } else { &mut is_abstract }) = true;
        }
        if (word != Kind::Record || is_helper) && self.eat(Kind::LeftParenthesis) {
            ancestors = self.separated(Kind::Comma, Self::type_name);
            self.close_bracket(Kind::RightParenthesis);
        }
        let extended = (is_helper && self.expect(Kind::For)).then(|| self.simple_type());
        let kind = match (word, extended) {
            (Kind::Class, Some(extended)) => StructureKind::ClassHelper(extended),
            (Kind::Record, Some(extended)) => StructureKind::RecordHelper(extended),
            (_, Some(extended)) => StructureKind::TypeHelper(extended),
            (Kind::Record, None) => StructureKind::Record,
            (Kind::Object, None) => StructureKind::Object,
            (Kind::Interface | Kind::DispInterface, None) => StructureKind::Interface,
            (_, None) => StructureKind::Class,
        };
        if matches!(kind, StructureKind::Interface) && self.eat(Kind::LeftBracket) {
            guid = Some(self.expression());
            self.close_bracket(Kind::RightBracket);
        }
        let (members, variant_part) = (Vec::new(), None);
        Box::new(Structure { kind, packing, is_abstract, is_sealed, ancestors, guid, members, variant_part })
    }

    fn at_field(&mut self) -> bool {
        self.at(Kind::Identifier) || self.token.is_identifier && self.next_is(&[Kind::Colon, Kind::Comma])
    }

    fn members(&mut self, structure: &mut Structure) {
        let is_record = matches!(structure.kind, StructureKind::Record);
        let (mut visibility, mut is_class_section) = (Visibility::Public, false);
        loop {
            if self.at_field() {
                let fields = self.fields(Kind::End);
                let is_static = !is_record && self.at(Kind::Static) && !self.at_field() && self.eat(Kind::Static);
                if is_static {
                    self.end_declaration();
                }
                let kind = if is_class_section || is_static { MemberKind::ClassVariables } else { MemberKind::Fields };
                structure.members.push(Member { visibility, kind: kind(fields) });
                continue;
            }
            if is_record && self.at(Kind::Case) {
                return structure.variant_part = Some(self.variant_part(Kind::End));
            } else if matches!(self.token.kind, Kind::End | Kind::Begin | Kind::Implementation | Kind::EndOfFile) {
                return;
            } else if is_record && self.at_advanced_member() {
                // At the margin it is more likely the next section, after a record that lacks its `end`.
                if !self.has(Feature::AdvancedRecords) && self.indentation(self.token.span) == 0 {
                    return;
                }
                self.require(Feature::AdvancedRecords, self.token.span, "a record with more than fields");
            }
            is_class_section =
                self.at(Kind::Class) && self.next_is(&[Kind::Var, Kind::ThreadVar]) && self.eat(Kind::Class);
            if let Some(section) = self.visibility() {
                visibility = section;
            } else if !is_class_section && self.eat(Kind::ThreadVar) {
                let span = self.previous.span;
                self.error(span, "a `threadvar` cannot belong to an instance", |error| {
                    error.fix(span.before(), "class ")
                });
            } else if !self.eat(Kind::Var) && !self.eat(Kind::ThreadVar) {
                structure.members.extend(self.member().map(|kind| Member { visibility, kind }));
            }
        }
    }

    fn at_advanced_member(&self) -> bool {
        use Kind::*;
        starts_section(self.token) || matches!(self.token.kind, Private | Public | Strict | Property | Class | Generic)
    }

    fn visibility(&mut self) -> Option<Visibility> {
        let is_strict =
            self.at(Kind::Strict) && self.next_is(&[Kind::Private, Kind::Protected]) && self.eat(Kind::Strict);
        let visibility = match self.kind() {
            Kind::Private if is_strict => Visibility::StrictPrivate,
            Kind::Protected if is_strict => Visibility::StrictProtected,
            Kind::Private => Visibility::Private,
            Kind::Protected => Visibility::Protected,
            Kind::Public => Visibility::Public,
            Kind::Published => Visibility::Published,
            _ => return None,
        };
        self.token_is_extension();
        self.advance();
        Some(visibility)
    }

    fn member(&mut self) -> Option<MemberKind> {
        let is_class_property = self.at(Kind::Class) && self.next_is(&[Kind::Property]) && self.eat(Kind::Class);
        Some(match self.kind() {
            Kind::Property if self.eat(Kind::Property) => MemberKind::Property(self.property(is_class_property)),
            // Here a section may be empty.
            Kind::Const if self.eat(Kind::Const) => {
                MemberKind::Constants(self.at_item().then(|| self.constant_section(false))?)
            }
            Kind::Type if self.eat(Kind::Type) => MemberKind::Types(self.at_item().then(|| self.type_section())?),
            Kind::Procedure | Kind::Function if self.at_method_resolution() => self.method_resolution(),
            _ if self.at_routine() => MemberKind::Method(Rc::new(self.routine(Place::Structure))),
            _ => {
                self.expected("a field, a method or `end`");
                self.skip();
                self.skip_until(|token| matches!(token.kind, Kind::End | Kind::Begin) || starts_section(token));
                return None;
            }
        })
    }

    fn at_method_resolution(&mut self) -> bool {
        let mut distance = 2;
        while self.peek(distance).is_identifier
            || matches!(
                self.peek(distance).kind,
                Kind::Dot | Kind::Less | Kind::Greater | Kind::Comma | Kind::String | Kind::File
            )
        {
            distance += 1;
        }
        self.peek(distance).kind == Kind::Equal && self.peek(distance - 1).is_identifier && distance > 3
    }

    fn method_resolution(&mut self) -> MemberKind {
        self.advance();
        let mut interface = self.type_name();
        let method = interface.parts[interface.parts.len() - 1].name;
        interface.parts.truncate((interface.parts.len() - 1).max(1));
        self.expect(Kind::Equal);
        let implementation = self.identifier();
        self.end_declaration();
        MemberKind::MethodResolution { interface, method, implementation }
    }

    /// Fields of one type, and the `;` after them unless `closing` follows.
    fn fields(&mut self, closing: Kind) -> VariableDeclaration {
        let fields = self.names_and_type();
        if !self.at(closing) {
            self.end_declaration();
        }
        fields
    }

    fn variant_part(&mut self, closing: Kind) -> VariantPart {
        let start = self.advance().span;
        let tag = self.next_is(&[Kind::Colon]).then(|| (self.identifier(), self.expect(Kind::Colon)).0);
        let tag_type = if self.is_pedantic() { self.simple_type() } else { self.type_denoter() };
        self.expect(Kind::Of);
        let mut variants = vec![self.nested(Self::variant)];
        while !self.at(closing) && (self.expect(Kind::Semicolon) || self.at_expression()) && !self.at(closing) {
            let before = self.token.span;
            variants.push(self.nested(Self::variant));
            if self.token.span == before {
                break;
            }
        }
        VariantPart { tag, tag_type, variants, span: self.since(start) }
    }

    fn variant(&mut self) -> Variant {
        let (labels, mut fields) = (self.case_labels(), Vec::new());
        self.expect(Kind::LeftParenthesis);
        while self.token.is_identifier {
            fields.push(self.fields(Kind::RightParenthesis));
        }
        let variant_part = self.at(Kind::Case).then(|| Box::new(self.variant_part(Kind::RightParenthesis)));
        self.close_bracket(Kind::RightParenthesis);
        Variant { labels, fields, variant_part }
    }
}

//! The declarations of labels, constants, types and variables.

use std::rc::Rc;

use super::recovery::{starts_routine, starts_section};
use super::{Kind, Known, Parser};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{
    ConstantDeclaration, Declaration, Hints, Identifier, Initializer, Linkage, Type, TypeDeclaration, TypeKind,
    VariableDeclaration,
};

/// Where declarations stand, which decides whether routines have bodies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Block,
    Interface,
    Structure,
}

/// ISO 7185's order of the parts of a block (6.2.1).
const STANDARD_ORDER: [Kind; 5] = [Kind::Label, Kind::Const, Kind::Type, Kind::Var, Kind::Procedure];

impl Parser<'_, '_> {
    pub(super) fn declarations(&mut self, place: Place) -> Vec<Declaration> {
        let (mut declarations, mut next_part) = (Vec::new(), 0);
        loop {
            let first = self.token;
            if self.is_pedantic() && starts_section(first) {
                let part = STANDARD_ORDER.iter().position(|&kind| kind == first.kind).unwrap_or(4);
                if part < next_part {
                    self.extension(first.span, "a section out of the order `label`, `const`, `type`, `var`, routines");
                }
                next_part = (part + 1).min(4);
            }
            match self.declaration(place) {
                Some(declaration) => declarations.push(declaration),
                None if self.ends_declarations() => return declarations,
                None => self.skip_non_declaration(),
            }
        }
    }

    fn declaration(&mut self, place: Place) -> Option<Declaration> {
        if self.at_routine() {
            if self.depth == 0
                && let Some((name, span)) = self.scanner.skip_library_routine(self.token.span, place == Place::Block)
            {
                self.declare(name, Known::Other);
                self.advance();
                return Some(Declaration::Deferred(name, span));
            }
            return Some(Declaration::Routine(Rc::new(self.nested(|parser| parser.routine(place)))));
        }
        let section: fn(&mut Self) -> Declaration = match self.kind() {
            _ if self.token.is_identifier => return None,
            Kind::Label => Self::label_section,
            Kind::Const => |parser| Declaration::Constants(parser.constant_section(false)),
            Kind::ResourceString => |parser| Declaration::Constants(parser.constant_section(true)),
            Kind::Type => |parser| Declaration::Types(parser.type_section()),
            Kind::Var | Kind::ThreadVar => |parser| Declaration::Variables(parser.items(Self::variable_declaration)),
            Kind::Property => |parser| Declaration::Properties(parser.items(|parser| *parser.property(false))),
            _ => return None,
        };
        self.advance();
        Some(section(self))
    }

    pub(super) fn at_routine(&mut self) -> bool {
        match self.kind() {
            Kind::Generic => self.next_is(&[Kind::Procedure, Kind::Function, Kind::Class]),
            Kind::Class => {
                !self.token.is_identifier || self.next_is(&[Kind::Procedure, Kind::Function, Kind::Operator])
            }
            _ => starts_routine(self.token),
        }
    }

    /// Whether the declarations are over, be it only because statements start without their `begin`.
    fn ends_declarations(&mut self) -> bool {
        use Kind::*;
        match self.kind() {
            Begin | Asm | Implementation | Initialization | Finalization | EndOfFile | Dot => true,
            If | While | For | Repeat | With | Case => true,
            End => self.depth > 0 || self.next_is(&[Dot, EndOfFile]),
            _ => self.token.is_identifier && (self.next_is(&[Assign, LeftParenthesis]) || self.is_misspelt(Begin)),
        }
    }

    fn skip_non_declaration(&mut self) {
        let token = self.token;
        let sections = ["program", "uses", "label", "const", "type", "var", "procedure", "function", "begin"];
        let meant =
            crate::diagnostics::did_you_mean(&self.spelling(token.span), sections).filter(|_| token.is_identifier);
        let message = format!("expected a declaration or `begin`, but found {}", self.found());
        match token.kind {
            Kind::Uses => self.error(token.span, "`uses` must come once, before all declarations", |error| error),
            Kind::Exports => self.unsupported(token.span, "`exports`"),
            Kind::End => self.error(token.span, "this `end` has no `begin`", |error| error),
            _ if token.is_identifier && self.next_is(&[Kind::Colon, Kind::Comma]) => {
                self.error(token.span, message, |error| error.hint("put `var` before the declarations of variables"));
            }
            _ => self.error(token.span, message, |error| error.suggest(meant)),
        }
        self.skip();
        self.skip_until(|token| token.kind == Kind::Begin || starts_section(token));
    }

    /// Whether a name that is being declared comes next, and not a word that starts something else.
    pub(super) fn at_item(&mut self) -> bool {
        use Kind::*;
        const AFTER_NAME: &[Kind] = &[Colon, Comma, Equal, Less];
        match self.kind() {
            Generic => !self.next_is(&[Procedure, Function, Class]),
            Private | Protected | Public | Published | Strict | Class | Property | Constructor | Destructor
            | Implementation | Initialization | Finalization => self.token.is_identifier && self.next_is(AFTER_NAME),
            _ if self.token.is_identifier => self.next_is(AFTER_NAME) || self.is_item_with_error(),
            Case | Const | End | Label | Type | Var | Operator | Begin => self.next_is(&[Colon, Comma]),
            _ => self.token.is_word() && self.next_is(AFTER_NAME),
        }
    }

    /// Tells a faulty declaration from a statement whose `begin` is missing, and from a misspelt reserved word.
    fn is_item_with_error(&mut self) -> bool {
        let is_indented = self.indentation(self.token.span) > 0 || !self.is_on_new_line();
        is_indented && !self.next_is(&[Kind::Assign, Kind::LeftParenthesis]) && !self.is_misspelt(Kind::Begin)
    }

    /// The one or more declarations of a section.
    fn items<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.at_item() {
            let start = self.token.span;
            items.push(item(self));
            if self.token.span == start {
                self.skip();
            }
        }
        items
    }

    fn label_section(&mut self) -> Declaration {
        self.check_goto(self.previous.span);
        let labels = self.separated(Kind::Comma, Self::label);
        self.end_declaration();
        Declaration::Labels(labels)
    }

    pub(super) fn constant_section(&mut self, is_resource_string: bool) -> Vec<ConstantDeclaration> {
        self.items(|parser| parser.constant_declaration(is_resource_string))
    }

    fn constant_declaration(&mut self, is_resource_string: bool) -> ConstantDeclaration {
        let (name, mut hints) = (self.identifier(), Hints::default());
        let declared_type = self.eat_extension(Kind::Colon).then(|| self.type_denoter());
        self.expect(Kind::Equal);
        let value = if declared_type.is_some() { self.initializer() } else { Initializer::Expression(self.constant()) };
        let known = match &value {
            Initializer::Expression(value) if declared_type.is_none() => self.scanner.constant(value),
            _ => Known::Other,
        };
        self.declare(name, known);
        self.hints(&mut hints);
        self.end_declaration();
        ConstantDeclaration { name, declared_type, value, is_resource_string, hints }
    }

    fn initializer(&mut self) -> Initializer {
        let start = self.token.span;
        if !self.eat(Kind::LeftParenthesis) {
            return Initializer::Expression(self.expression());
        }
        if self.token.is_identifier && self.next_is(&[Kind::Colon]) {
            let fields = self.nested(Self::field_initializers);
            return Initializer::Record(fields, self.since(start));
        }
        let mut items = Vec::new();
        if !self.at(Kind::RightParenthesis) {
            items = self.separated(Kind::Comma, |parser| parser.nested(Self::initializer));
        }
        self.close_bracket(Kind::RightParenthesis);
        let list = Initializer::List(items, self.since(start));
        let goes_on = matches!(self.kind(), Kind::Dot | Kind::Caret | Kind::LeftBracket | Kind::LeftParenthesis);
        if goes_on || self.at_operator() { self.continue_initializer(list) } else { list }
    }

    fn field_initializers(&mut self) -> Vec<(Identifier, Initializer)> {
        let mut fields = Vec::new();
        loop {
            let name = self.identifier();
            self.expect(Kind::Colon);
            fields.push((name, self.initializer()));
            if !self.eat(Kind::Semicolon) || self.at(Kind::RightParenthesis) {
                self.close_bracket(Kind::RightParenthesis);
                return fields;
            }
        }
    }

    pub(super) fn type_section(&mut self) -> Vec<Rc<TypeDeclaration>> {
        self.items(|parser| Rc::new(parser.type_declaration()))
    }

    fn type_declaration(&mut self) -> TypeDeclaration {
        let is_marked_generic = self.at(Kind::Generic) && self.peek(1).is_identifier && self.eat(Kind::Generic);
        let (name, mut hints) = (self.identifier(), Hints::default());
        let type_parameters = self.declared_type_parameters(is_marked_generic, name.span);
        self.expect(Kind::Equal);
        let is_distinct = self.at(Kind::Type) && !self.at_helper() && self.eat_extension(Kind::Type);
        let definition = if is_distinct { self.distinct_type() } else { self.type_denoter() };
        self.declare(name, self.known_type(&definition));
        self.hints(&mut hints);
        self.end_declaration();
        TypeDeclaration { name, type_parameters, is_distinct, definition, hints }
    }

    fn known_type(&self, ty: &Type) -> Known {
        match &ty.kind {
            TypeKind::Named(name) => self.scanner.named_type(name.parts[name.parts.len() - 1].name.name),
            TypeKind::Pointer(_) => Known::Scalar { bytes: 8, is_signed: false },
            _ => Known::Other,
        }
    }

    /// `a, b: T` and hints: what variables and fields have in common.
    pub(super) fn names_and_type(&mut self) -> VariableDeclaration {
        let names = self.names();
        self.expect(Kind::Colon);
        let (declared_type, mut hints) = (self.type_denoter(), Hints::default());
        self.hints(&mut hints);
        VariableDeclaration {
            names,
            declared_type,
            initializer: None,
            absolute: None,
            external: None,
            public: None,
            hints,
        }
    }

    pub(super) fn names(&mut self) -> Vec<Identifier> {
        let mut names = vec![self.identifier()];
        while self.eat(Kind::Comma) || self.lacks_comma() {
            names.push(self.identifier());
        }
        names
    }

    fn lacks_comma(&mut self) -> bool {
        self.token.is_identifier && self.next_is(&[Kind::Comma, Kind::Colon]) && !self.missing(Kind::Comma)
    }

    fn variable_declaration(&mut self) -> VariableDeclaration {
        let mut variable = self.names_and_type();
        if self.eat_extension(Kind::Absolute) {
            variable.absolute = Some(Box::new(self.expression()));
            if self.eat(Kind::Colon) {
                self.unsupported(self.previous.span, "a DOS address of segment and offset");
                self.expression();
            }
        } else if self.eat_extension(Kind::Equal) || self.at(Kind::Assign) && self.expect(Kind::Equal) {
            variable.initializer = Some(self.initializer());
        }
        self.hints(&mut variable.hints);
        let known = self.known_type(&variable.declared_type);
        variable.names.iter().for_each(|&name| self.declare(name, known.clone()));
        if !self.at_variable_directive() {
            self.end_declaration();
        }
        while self.at_variable_directive() {
            self.token_is_extension();
            match self.advance().kind {
                Kind::External => variable.external = Some(self.linkage()),
                Kind::Public | Kind::Export => variable.public = Some(self.linkage()),
                _ => {}
            }
            self.end_declaration();
        }
        variable
    }

    fn at_variable_directive(&mut self) -> bool {
        matches!(self.token.kind, Kind::Cvar | Kind::External | Kind::Public | Kind::Export)
            && !self.next_is(&[Kind::Colon, Kind::Comma])
    }

    /// What follows the word `external` or `public`.
    pub(super) fn linkage(&mut self) -> Box<Linkage> {
        let start = self.previous.span;
        let has_library = self.previous.kind == Kind::External && matches!(self.kind(), Kind::Text | Kind::Identifier);
        let library = has_library.then(|| self.expression());
        let name = self.eat(Kind::Name).then(|| self.expression());
        if self.eat(Kind::Index) {
            self.expression();
        }
        Box::new(Linkage { library, name, span: self.since(start) })
    }

    pub(super) fn at_hint(&self) -> bool {
        use Kind::*;
        matches!(self.token.kind, Deprecated | Experimental | Unimplemented | Platform | Library)
    }

    pub(super) fn hints(&mut self, hints: &mut Hints) {
        while self.at_hint() {
            self.token_is_extension();
            match self.advance().kind {
                Kind::Deprecated if hints.deprecated.is_some() => {
                    self.repeated_word(self.previous.span);
                    self.eat(Kind::Text);
                }
                Kind::Deprecated if self.at(Kind::Text) => hints.deprecated = Some(self.plain_text().into()),
                Kind::Deprecated => hints.deprecated = Some("".into()),
                Kind::Experimental => hints.experimental = true,
                Kind::Unimplemented => hints.unimplemented = true,
                _ => {}
            }
        }
    }

    /// In the standard's dialect `string` is a name like any other, and the type only if nothing has declared it.
    pub(super) fn at_string_type(&self) -> bool {
        let is_free = || !self.is_pedantic() && self.scanner.declared.lookup(self.token.name).is_none();
        self.at(Kind::String) && (!self.has(Feature::IsoLexis) || is_free())
    }
}

//! Procedures, functions, methods and operators: headings, parameters, directives and bodies.

use super::declarations::Place;
use super::{Kind, Known, Parser};
use crate::diagnostics::did_you_mean;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{
    Body, Directive, Directives, Hints, Identifier, Linkage, Owner, Parameter, ParameterMode, Routine, RoutineKind,
    Signature, Type, TypeKind, TypeParameter,
};

/// Whether `word` may also follow a procedural type.
fn is_calling_convention(word: Kind) -> bool {
    use Kind::*;
    matches!(
        word,
        Cdecl
            | CppDecl
            | Far
            | MsAbiCdecl
            | MsAbiDefault
            | MwPascal
            | Near
            | OldFpcCall
            | Pascal
            | Register
            | SafeCall
            | SoftFloat
            | Stdcall
            | SysvAbiCdecl
            | SysvAbiDefault
            | Varargs
            | VectorCall
            | WinApi
    )
}

const WORD_DIRECTIVES: &[(Kind, Directive)] = &[
    (Kind::Abstract, Directive::Abstract),
    (Kind::Cdecl, Directive::Cdecl),
    (Kind::Cold, Directive::Cold),
    (Kind::Dynamic, Directive::Virtual),
    (Kind::Final, Directive::Final),
    (Kind::Forward, Directive::Forward),
    (Kind::Inline, Directive::Inline),
    (Kind::IoCheck, Directive::IoCheck),
    (Kind::NoInline, Directive::NoInline),
    (Kind::NoReturn, Directive::NoReturn),
    (Kind::Overload, Directive::Overload),
    (Kind::Override, Directive::Override),
    (Kind::Reintroduce, Directive::Reintroduce),
    (Kind::Static, Directive::Static),
    (Kind::Stdcall, Directive::Stdcall),
    (Kind::Varargs, Directive::Varargs),
    (Kind::Virtual, Directive::Virtual),
];

fn word_directive(word: Kind) -> Option<Directive> {
    WORD_DIRECTIVES.iter().find(|&&(kind, _)| kind == word).map(|&(_, directive)| directive)
}

impl Parser<'_, '_> {
    pub(super) fn routine(&mut self, place: Place) -> Routine {
        let start = self.token.span;
        let is_marked_generic = self.eat(Kind::Generic);
        let is_class = self.eat_extension(Kind::Class);
        let word = self.token.kind;
        let kind = self.routine_kind();
        let (owners, name, type_parameters) = self.routine_name(kind);
        if !type_parameters.is_empty() {
            self.check_marker(is_marked_generic, "generic", start);
        }
        if place != Place::Structure && owners.is_empty() {
            self.declare(name, Known::Other);
        }
        let signature = self.signature(word, place != Place::Block);
        let (directives, hints, span) = (Directives::default(), Hints::default(), self.since(start));
        let mut routine =
            Routine { kind, is_class, owners, name, type_parameters, signature, directives, hints, body: None, span };
        self.directives(&mut routine, place);
        if place == Place::Block && !routine.directives.has(Directive::Forward) && routine.directives.external.is_none()
        {
            let outer = self.scanner.routine_name.replace(name.span);
            routine.body = Some(self.body());
            self.scanner.routine_name = outer;
        }
        routine
    }

    fn routine_kind(&mut self) -> RoutineKind {
        let kind = match self.kind() {
            Kind::Procedure => RoutineKind::Procedure,
            Kind::Function => RoutineKind::Function,
            Kind::Constructor => RoutineKind::Constructor,
            Kind::Destructor => RoutineKind::Destructor,
            Kind::Operator => RoutineKind::Operator,
            _ => {
                self.expected("`procedure` or `function`");
                return RoutineKind::Procedure;
            }
        };
        self.advance();
        kind
    }

    fn routine_name(&mut self, kind: RoutineKind) -> (Vec<Owner>, Identifier, Vec<TypeParameter>) {
        let mut owners = Vec::new();
        loop {
            if kind == RoutineKind::Operator && (self.at_operator() || self.at(Kind::Not) || self.at(Kind::Assign)) {
                let token = self.advance();
                let name = self.scanner.compilation.names.intern(token.kind.text());
                return (owners, Identifier { name, span: token.span }, Vec::new());
            }
            let name = if owners.is_empty() { self.identifier() } else { self.member_name() };
            let type_parameters = self.type_parameters();
            if !self.eat_extension(Kind::Dot) {
                return (owners, name, type_parameters);
            }
            owners.push(Owner { name, type_parameters });
        }
    }

    /// What follows the name, or the word in a procedural type. A body need not repeat a function's result.
    pub(super) fn signature(&mut self, word: Kind, needs_result: bool) -> Signature {
        let mut signature = Signature { has_parameter_list: self.eat(Kind::LeftParenthesis), ..Signature::default() };
        if signature.has_parameter_list && !self.eat_extension(Kind::RightParenthesis) {
            signature.parameters = self.parameters(Kind::RightParenthesis);
        }
        if word == Kind::Operator && self.token.is_identifier && self.next_is(&[Kind::Colon]) {
            signature.result_name = Some(self.identifier());
        }
        let colon = self.token.span;
        if self.eat(Kind::Colon) {
            signature.result = Some(self.simple_type());
            if !matches!(word, Kind::Function | Kind::Operator) {
                self.error(self.since(colon), format!("a {} has no result", word.text()), |error| {
                    error.hint("write `function` for a routine that returns a value")
                });
            }
        } else if word == Kind::Function && (needs_result || signature.has_parameter_list) {
            self.expected("`:` and the type of the function's result");
        }
        signature
    }

    /// The sections of a parameter list, and its closing bracket.
    pub(super) fn parameters(&mut self, closing: Kind) -> Vec<Parameter> {
        let mut parameters = vec![self.parameter()];
        while self.eat(Kind::Semicolon) || self.at(Kind::Comma) && self.comma_for_semicolon() {
            parameters.push(self.parameter());
        }
        self.close_bracket(closing);
        parameters
    }

    fn comma_for_semicolon(&mut self) -> bool {
        let comma = self.advance().span;
        self.error(comma, "parameters of different types are separated by `;`", |error| error.fix(comma, ";"));
        true
    }

    fn parameter(&mut self) -> Parameter {
        if self.at(Kind::Procedure) || self.at(Kind::Function) {
            return self.nested(Self::routine_parameter);
        }
        let (mode, names) = (self.parameter_mode(), self.names());
        let is_typed = self.eat(Kind::Colon) || mode == ParameterMode::Value && self.missing(Kind::Colon);
        if !is_typed && mode != ParameterMode::Value {
            self.extension(names[0].span, "a parameter without a type");
        }
        let declared_type = is_typed.then(|| self.parameter_type());
        let default = self.eat(Kind::Equal).then(|| {
            self.require(Feature::DefaultParameters, self.previous.span, "a default value for a parameter");
            Box::new(self.expression())
        });
        Parameter { mode, names, declared_type, default }
    }

    fn parameter_mode(&mut self) -> ParameterMode {
        let mode = match self.kind() {
            Kind::Var if self.eat(Kind::Var) => return ParameterMode::Var,
            Kind::Const => ParameterMode::Const,
            Kind::ConstRef if self.peek(1).is_identifier => ParameterMode::ConstRef,
            Kind::Out if self.peek(1).is_identifier => {
                self.require(Feature::OutParameters, self.token.span, "an `out` parameter");
                self.advance();
                return ParameterMode::Out;
            }
            _ => return ParameterMode::Value,
        };
        self.eat_extension(self.token.kind);
        mode
    }

    fn routine_parameter(&mut self) -> Parameter {
        let word = self.advance();
        if !self.is_pedantic() {
            self.require(Feature::NestedProcedureVariables, word.span, "a routine's heading as a parameter");
        }
        let names = vec![self.identifier()];
        let kind = TypeKind::RoutineParameter(Box::new(self.signature(word.kind, true)));
        let declared_type = Some(Type { kind, span: self.since(word.span) });
        Parameter { mode: ParameterMode::Value, names, declared_type, default: None }
    }

    /// Those of a procedural type, each of which may come after a `;`.
    pub(super) fn calling_conventions(&mut self, directives: &mut Directives) {
        loop {
            if self.at(Kind::Semicolon)
                && is_calling_convention(self.peek(1).kind)
                && !matches!(self.peek(2).kind, Kind::Colon | Kind::Comma)
            {
                self.advance();
            } else if !is_calling_convention(self.token.kind) {
                return;
            }
            word_directive(self.advance().kind).into_iter().for_each(|directive| directives.insert(directive));
        }
    }

    /// The directives after a heading, and the `;` that ends it.
    fn directives(&mut self, routine: &mut Routine, place: Place) {
        let mut is_ended = self.eat(Kind::Semicolon);
        loop {
            if place != Place::Structure && self.eat_extension(Kind::LeftBracket) {
                self.separated(Kind::Comma, |parser| parser.directive(routine));
                self.close_bracket(Kind::RightBracket);
            } else if self.at_directive(place) {
                if !is_ended && self.is_pedantic() {
                    self.missing(Kind::Semicolon);
                }
                self.directive(routine);
            } else {
                break;
            }
            is_ended = self.eat(Kind::Semicolon);
        }
        if !is_ended {
            self.end_declaration();
        }
    }

    fn at_directive(&mut self, place: Place) -> bool {
        use Kind::*;
        match self.kind() {
            Private | Protected | Public | Published | Strict if place == Place::Structure => false,
            Alias if place != Place::Structure => true,
            Library => true,
            Generic | Class | Property | Implementation | Initialization | Finalization => false,
            Identifier => self.next_is(&[Semicolon]),
            _ => self.token.is_identifier && !self.next_is(&[Colon, Comma, Assign, LeftParenthesis]),
        }
    }

    fn directive(&mut self, routine: &mut Routine) {
        if self.at_hint() {
            return self.hints(&mut routine.hints);
        } else if !self.at(Kind::Forward) && self.is_pedantic() {
            self.extension(self.token.span, &format!("the directive {}", self.found()));
        }
        let (word, directives) = (self.advance(), &mut routine.directives);
        let is_for_library = matches!(word.kind, Kind::Cold | Kind::IoCheck);
        let is_allowed = !is_for_library || self.scanner.compilation.sources.is_library(word.span);
        match (word.kind, word_directive(word.kind).filter(|_| is_allowed)) {
            (_, Some(directive)) => directives.insert(directive),
            (Kind::External, _) => directives.external = Some(self.linkage()),
            (Kind::Public | Kind::Export, _) => directives.public = Some(self.linkage()),
            (Kind::Alias, _) if self.expect(Kind::Colon) => {
                let name = Some(self.expression());
                directives.public = Some(Box::new(Linkage { library: None, name, span: self.since(word.span) }));
            }
            (Kind::Message, _) if directives.message.is_some() => self.repeated_word(word.span),
            (Kind::Message, _) => directives.message = Some(Box::new(self.expression())),
            (Kind::Enumerator, _) => directives.enumerator = Some(self.identifier()),
            (Kind::DispId, _) => _ = self.expression(),
            (Kind::NoStackFrame, _) => self.unsupported(word.span, "`nostackframe`, which is for inline assembler,"),
            (Kind::Assembler | Kind::Interrupt | Kind::Local, _) => {}
            (kind, _) if is_calling_convention(kind) => {}
            _ => {
                let written = self.spelling(word.span);
                let known = WORD_DIRECTIVES.iter().map(|(kind, _)| kind.text());
                let meant = did_you_mean(&written, known).filter(|_| is_allowed);
                self.error(word.span, format!("`{written}` is not a directive of routines"), |error| {
                    error.suggest(meant)
                });
            }
        }
    }

    fn body(&mut self) -> Body {
        let start = self.token.span;
        if let Some(span) = self.scanner.skip_library_block(start) {
            self.advance();
            self.end_declaration();
            return Body::deferred(span);
        }
        self.scanner.declared.enter_scope();
        let block = self.block();
        self.scanner.declared.leave_scope();
        let span = self.since(start);
        match self.at(Kind::Dot).then(|| self.misaligned()).flatten() {
            Some(opening) => self.unclosed(opening, Kind::End),
            None => _ = self.expect(Kind::Semicolon),
        }
        Body::new(span, block)
    }
}

//! The standard routines on files, and their kin that read and write strings.

use super::super::compatibility::Form;
use super::*;

impl Checker<'_> {
    fn is_file(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Text | TypeKind::File { .. })
    }

    fn standard_file(&mut self, name: &str, span: Span) -> Expression {
        self.require_in_heading(name, span);
        let file = self.system_variable(name);
        self.use_variable(file, span)
    }

    /// `Write`, `WriteLn`, `Read` and `ReadLn`
    pub(super) fn transfer(&mut self, standard: Standard, arguments: Arguments) -> Expression {
        let Arguments { rest, span } = arguments;
        let is_writing = matches!(standard, Standard::Write | Standard::WriteLn);
        let mut items = rest.peekable();
        let names_file = |it: &Operand| it.as_value().is_some_and(|value| self.is_file(value.ty));
        let file = match items.next_if(names_file) {
            Some(file) => self.any_place(file),
            None => self.standard_file(if is_writing { "output" } else { "input" }, span),
        };
        let builtin = match standard {
            Standard::Write => Builtin::Write,
            Standard::WriteLn => Builtin::WriteLine,
            Standard::Read => Builtin::Read,
            _ => Builtin::ReadLine,
        };
        let has_line = matches!(standard, Standard::WriteLn | Standard::ReadLn);
        if !has_line && items.peek().is_none() {
            self.extension(span, &format!("`{}` with nothing to transfer", standard.name()));
        }
        let items: Vec<_> = match *self.kind(file.ty) {
            TypeKind::File { element: TypeId::UNTYPED } => {
                return self.refuse(file.span, "an untyped file is read by `BlockRead` and written by `BlockWrite`");
            }
            TypeKind::File { .. } if has_line => return self.refuse(file.span, "only a text file has lines"),
            TypeKind::File { element } if is_writing => items.map(|item| self.coerce(item, element)).collect(),
            TypeKind::File { element } => return self.read_components(file, element, items.collect(), span),
            _ if is_writing => items.map(|item| self.written_item(item)).collect(),
            _ => items.map(|item| self.read_item(item)).collect(),
        };
        Expression::builtin(builtin, [vec![file], items].concat(), TypeId::VOID, span)
    }

    /// A component is assigned to a variable of another type (ISO 7185, 6.6.5.2).
    fn read_components(&mut self, file: Expression, element: TypeId, items: Vec<Operand>, span: Span) -> Expression {
        let mut statements = Vec::new();
        let file = self.pinned(file, &mut statements);
        for item in items {
            let place = self.writable_place(item);
            let is_direct = self.identical(place.ty, element, span) && !self.is_bit_field(&place);
            let component = if is_direct { place.clone() } else { self.temporary(element, place.span) };
            let read = Expression::builtin(Builtin::Read, vec![file.clone(), component.clone()], TypeId::VOID, span);
            statements.push(read.into_statement());
            if !is_direct {
                let value = self.convert(component, place.ty);
                statements.push(Statement::assign(place, value));
            }
        }
        Expression::effect(statements, span)
    }

    fn written_item(&mut self, item: Operand) -> Expression {
        let span = item.span;
        let Meaning::Formatted(mut parts) = item.meaning else {
            let value = self.value(item);
            return self.writable_as_text(value);
        };
        let value = self.writable_as_text(parts.remove(0));
        let ty = value.ty;
        if let [_, decimals] = &parts[..]
            && self.program.types.real(ty).is_none()
            && !value.is_error()
        {
            self.error(
                decimals.span,
                format!("only a real number is written with decimals, and this is {}", self.shown(ty)),
            );
        }
        // A `Double` would lose the last digits of a `Comp`.
        if self.program.types.real(ty) == Some(Real::Comp)
            && parts.get(1).and_then(Expression::integer_value) == Some(0)
        {
            let parts = vec![self.cast_bits(value, TypeId::INT64), parts.remove(0)];
            return Expression::new(Kind::Formatted(parts), TypeId::INT64, span);
        }
        parts.insert(0, value);
        Expression::new(Kind::Formatted(parts), ty, span)
    }

    fn writable_as_text(&mut self, value: Expression) -> Expression {
        let text = self.textual(value.ty);
        match self.kind(value.ty) {
            TypeKind::Ordinal(Ordinal { kind: OrdinalKind::Enumeration(_), .. }) => {
                self.extension(value.span, "writing a value of an enumerated type");
                value
            }
            TypeKind::Ordinal(Ordinal { kind: OrdinalKind::CBoolean, .. }) => self.converted(value, TypeId::BOOLEAN),
            _ if text.is_some_and(|text| text.is_wide) => self.convert(value, TypeId::UNICODE_STRING),
            _ if value.ty == TypeId::CURRENCY_RESULT => self.converted(value, TypeId::CURRENCY),
            TypeKind::Ordinal(_) | TypeKind::Real(_) => value,
            _ if text.is_some() => {
                let is_conformant = matches!(self.kind(value.ty), TypeKind::ConformantArray { .. });
                if is_conformant || self.standard_string_length(&value).is_none() {
                    self.extension(value.span, "writing an array that is not a packed string");
                }
                value
            }
            _ => self.unexpected(&value, "a number, a character, a Boolean or a string to write"),
        }
    }

    fn read_item(&mut self, item: Operand) -> Expression {
        if item.as_value().is_some_and(|it| it.ty == TypeId::STRING_LITERAL) {
            self.error(item.span, "only variables can be read").hint("show the prompt with `Write` first");
            return Expression::error(item.span);
        }
        let place = self.writable_place(item);
        let form = self.textual(place.ty).map(|text| text.form);
        let is_standard = self.is_number(place.ty) || form == Some(Form::Letter);
        let is_enumeration = matches!(self.ordinal_kind(place.ty), Some(OrdinalKind::Enumeration(_)));
        if !is_standard && !is_enumeration && form.is_none_or(|form| form == Form::Pointer) {
            return self.unexpected(&place, "a variable for a number, a character or a string");
        }
        if !is_standard {
            self.extension(place.span, &format!("reading {}", self.shown(place.ty)));
        }
        place
    }

    /// `WriteStr(s, items)` and `Str(item, s)`
    pub(super) fn write_string(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let target = if standard == Standard::Str { arguments.rest.next_back() } else { arguments.rest.next() };
        let items: Vec<_> = arguments.rest.map(|item| self.written_item(item)).collect();
        let place = self.writable_place(target.expect("the count was checked"));
        let span = arguments.span;
        match self.textual(place.ty).map(|text| text.form) {
            Some(Form::Short | Form::Long) => {
                Expression::builtin(Builtin::WriteString, [vec![place], items].concat(), TypeId::VOID, span)
            }
            Some(Form::Array) => {
                let text = self.temporary(TypeId::ANSI_STRING, span);
                let write =
                    Expression::builtin(Builtin::WriteString, [vec![text.clone()], items].concat(), TypeId::VOID, span);
                let letters = self.convert(text, place.ty);
                Expression::effect(vec![write.into_statement(), Statement::assign(place, letters)], span)
            }
            _ => self.unexpected(&place, "a string variable"),
        }
    }

    pub(super) fn read_string(&mut self, mut arguments: Arguments) -> Expression {
        let text = self.coerce(arguments.next(), TypeId::ANSI_STRING);
        let operands = std::iter::once(text).chain(arguments.rest.map(|item| self.read_item(item))).collect();
        Expression::builtin(Builtin::ReadString, operands, TypeId::VOID, arguments.span)
    }

    pub(super) fn val(&mut self, mut arguments: Arguments) -> Expression {
        let text = self.byte_string(arguments.next());
        let place = self.writable_place(arguments.next());
        if !self.is_number(place.ty) && !matches!(self.ordinal_kind(place.ty), Some(OrdinalKind::Enumeration(_))) {
            return self.unexpected(&place, "a variable for a number or an enumeration");
        }
        let position = Expression::builtin(Builtin::Val, vec![text, place], TypeId::INT64, arguments.span);
        let statement = match arguments.optional().map(|code| self.writable_place(code)) {
            Some(code) if !self.is_integer(code.ty) => return self.unexpected(&code, "an integer variable"),
            Some(code) => {
                let position = self.cast_bits(position, code.ty);
                Statement::assign(code, position)
            }
            None => position.into_statement(),
        };
        Expression::effect(vec![statement], arguments.span)
    }

    /// `Reset`, `Rewrite`, `Eof`, `Eoln`, `Get`, `Put` and `Page`
    pub(super) fn file_operation(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let span = arguments.span;
        let file = match arguments.optional() {
            Some(file) => self.any_place(file),
            None => self.standard_file(if standard == Standard::Page { "output" } else { "input" }, span),
        };
        let (builtin, ty) = match standard {
            Standard::Reset => (Builtin::Reset, TypeId::VOID),
            Standard::Rewrite => (Builtin::Rewrite, TypeId::VOID),
            Standard::Eof => (Builtin::Eof, TypeId::BOOLEAN),
            Standard::Eoln => (Builtin::Eoln, TypeId::BOOLEAN),
            Standard::Get => (Builtin::Get, TypeId::VOID),
            Standard::Put => (Builtin::Put, TypeId::VOID),
            _ => (Builtin::Page, TypeId::VOID),
        };
        if matches!(builtin, Builtin::Eoln | Builtin::Page) && !matches!(self.kind(file.ty), TypeKind::Text) {
            return self.unexpected(&file, "a text file");
        }
        if !self.is_file(file.ty) {
            return self.unexpected(&file, "a file");
        }
        if matches!(builtin, Builtin::Get | Builtin::Put | Builtin::Page) && !self.has(Feature::IsoIo, span) {
            self.error(span, format!("`{}` belongs to standard Pascal", standard.name()))
                .hint(format!("add `{}`", Feature::IsoIo.enabling_directive()));
        }
        let Some(second) = arguments.optional() else { return Expression::builtin(builtin, vec![file], ty, span) };
        let is_size = second.as_value().is_some_and(|it| self.is_integer(it.ty));
        if matches!(*self.kind(file.ty), TypeKind::File { element } if element == TypeId::UNTYPED || is_size && second.as_value().and_then(Expression::integer_value) == Some(self.size(element).into()))
        {
            return Expression::builtin(builtin, vec![file, self.count(second)], ty, span);
        }
        self.open_named(builtin, file, second, span)
    }

    /// `Reset(f, name)`, as standard Pascal's compilers have it.
    fn open_named(&mut self, builtin: Builtin, file: Expression, name: Operand, span: Span) -> Expression {
        if !self.has(Feature::IsoIo, span) {
            self.error(name.span, "only an untyped file is opened with a second argument, its record size")
                .hint("give the file its name first, as in `Assign(f, 'data.txt')`");
            return Expression::error(span);
        }
        let mut prelude = Vec::new();
        let file = self.pinned(file, &mut prelude);
        let assign = self.identifier("Assign", span);
        let assign = self.name(assign, true);
        prelude.push(self.apply(assign, vec![file.clone().into(), name], span).into_statement());
        Expression::builtin(builtin, vec![file], TypeId::VOID, span).after(prelude)
    }
}

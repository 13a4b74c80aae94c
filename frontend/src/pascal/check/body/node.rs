//! Short ways to make and inspect nodes of the typed tree.

use super::*;

impl Expression {
    pub(super) fn new(kind: Kind, ty: TypeId, span: Span) -> Self {
        Expression { kind, ty, span }
    }

    pub(super) fn constant(value: Value, ty: TypeId, span: Span) -> Self {
        Expression::new(Kind::Constant(value), ty, span)
    }

    pub(super) fn error(span: Span) -> Self {
        Expression::constant(Value::Zero, TypeId::ERROR, span)
    }

    pub(super) fn ordinal(value: i128, ty: TypeId, span: Span) -> Self {
        Expression::constant(Value::Integer(value), ty, span)
    }

    pub(super) fn boolean(value: bool, span: Span) -> Self {
        Expression::ordinal(value.into(), TypeId::BOOLEAN, span)
    }

    /// An integer constant has the smallest type that holds it, signed before unsigned.
    pub(super) fn integer(value: i128, span: Span) -> Self {
        let ty = match value {
            -0x80..0x80 => TypeId::SHORT_INT,
            0x80..0x100 => TypeId::BYTE,
            _ if i16::try_from(value).is_ok() => TypeId::SMALL_INT,
            _ if u16::try_from(value).is_ok() => TypeId::WORD,
            _ if i32::try_from(value).is_ok() => TypeId::LONG_INT,
            _ if u32::try_from(value).is_ok() => TypeId::LONG_WORD,
            _ if i64::try_from(value).is_ok() => TypeId::INT64,
            _ => TypeId::QWORD,
        };
        Expression::ordinal(value, ty, span)
    }

    pub(super) fn binary(operator: Binary, left: Self, right: Self, ty: TypeId, span: Span) -> Self {
        Expression::new(Kind::Binary(operator, Box::new([left, right])), ty, span)
    }

    pub(super) fn compare(comparison: Comparison, left: Self, right: Self, span: Span) -> Self {
        Expression::new(Kind::Compare(comparison, Box::new([left, right])), TypeId::BOOLEAN, span)
    }

    pub(super) fn builtin(builtin: Builtin, arguments: Vec<Self>, ty: TypeId, span: Span) -> Self {
        Expression::new(Kind::Builtin(builtin, arguments), ty, span)
    }

    /// Statements where a procedure call is expected.
    pub(super) fn effect(statements: Vec<Statement>, span: Span) -> Self {
        Expression::constant(Value::Zero, TypeId::VOID, span).after(statements)
    }

    /// This expression as the operand of a node of another type.
    pub(super) fn wrapped(self, node: impl FnOnce(Box<Self>) -> Kind, ty: TypeId) -> Self {
        let span = self.span;
        Expression::new(node(Box::new(self)), ty, span)
    }

    pub(super) fn unary(self, operator: Unary, ty: TypeId) -> Self {
        self.wrapped(|operand| Kind::Unary(operator, operand), ty)
    }

    pub(super) fn indexed(self, index: Self, ty: TypeId) -> Self {
        let span = self.span;
        Expression::new(Kind::Index(Box::new([self, index])), ty, span)
    }

    pub(super) fn after(self, statements: Vec<Statement>) -> Self {
        let ty = self.ty;
        if statements.is_empty() { self } else { self.wrapped(|value| Kind::Sequence(statements, value), ty) }
    }

    pub(super) fn at(self, span: Span) -> Self {
        Expression { span, ..self }
    }

    pub(super) fn with_type(self, ty: TypeId) -> Self {
        Expression { ty, ..self }
    }

    pub(super) fn is_error(&self) -> bool {
        self.ty == TypeId::ERROR
    }

    pub(super) fn constant_value(&self) -> Option<&Value> {
        if let Kind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    pub(super) fn integer_value(&self) -> Option<i128> {
        if let Kind::Constant(Value::Integer(value)) = self.kind { Some(value) } else { None }
    }

    pub(super) fn real_value(&self) -> Option<f64> {
        if let Kind::Constant(Value::Real(value)) = self.kind { Some(value) } else { None }
    }

    /// Evaluates the expression and drops its value.
    pub(super) fn into_statement(self) -> Statement {
        Statement { span: self.span, kind: StatementKind::Evaluate(self) }
    }
}

impl Statement {
    pub(super) fn unless(condition: Expression, otherwise: Vec<Statement>) -> Statement {
        let span = condition.span;
        Statement::new(StatementKind::If { arms: vec![(condition, Vec::new())], otherwise }, span)
    }

    pub(super) fn new(kind: StatementKind, span: Span) -> Self {
        Statement { kind, span }
    }

    pub(super) fn assign(target: Expression, value: Expression) -> Self {
        Statement { span: target.span, kind: StatementKind::Assign { target, value } }
    }
}

impl Checker<'_> {
    pub(super) fn kind(&self, ty: TypeId) -> &TypeKind {
        self.program.types.kind(ty)
    }

    pub(super) fn size(&self, ty: TypeId) -> u64 {
        self.program.types[ty].size
    }

    pub(super) fn ordinal(&self, ty: TypeId) -> Option<Ordinal> {
        self.program.types.ordinal(ty)
    }

    pub(super) fn ordinal_kind(&self, ty: TypeId) -> Option<OrdinalKind> {
        self.program.types.ordinal_kind(ty)
    }

    pub(super) fn is_integer(&self, ty: TypeId) -> bool {
        self.program.types.is_integer(ty)
    }

    pub(super) fn is_number(&self, ty: TypeId) -> bool {
        self.is_integer(ty) || self.program.types.real(ty).is_some()
    }

    pub(super) fn is_boolean(&self, ty: TypeId) -> bool {
        matches!(self.ordinal_kind(ty), Some(OrdinalKind::Boolean | OrdinalKind::CBoolean))
    }

    pub(super) fn is_string(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::ShortString { .. } | TypeKind::AnsiString | TypeKind::UnicodeString)
    }

    pub(super) fn is_open_string(&self, ty: TypeId) -> bool {
        self.program.types[ty].open_capacity.is_some()
    }

    /// The lowest and highest value of an ordinal type.
    pub(super) fn range(&self, ty: TypeId) -> (i128, i128) {
        self.ordinal(ty).map_or((0, 0), |ordinal| (ordinal.low, ordinal.high))
    }

    /// The lowest and highest value of an ordinal expression.
    pub(super) fn value_range(&self, value: &Expression) -> (i128, i128) {
        value.integer_value().map_or(self.range(value.ty), |number| (number, number))
    }

    pub(super) fn is_signed(&self, ty: TypeId) -> bool {
        self.range(ty).0 < 0
    }

    /// The predeclared integer type that is stored like this ordinal type.
    pub(super) fn storage_type(&self, ty: TypeId) -> TypeId {
        sized_integer(self.size(ty), self.is_signed(ty))
    }

    /// The type of which an ordinal type is a subrange.
    pub(super) fn host_type(&self, ty: TypeId) -> TypeId {
        match self.ordinal_kind(ty) {
            Some(OrdinalKind::Integer) => self.storage_type(ty),
            Some(OrdinalKind::Boolean) => TypeId::BOOLEAN,
            Some(OrdinalKind::Char) => TypeId::CHAR,
            Some(OrdinalKind::WideChar) => TypeId::WIDE_CHAR,
            Some(OrdinalKind::Enumeration(enumeration)) => self.program.enumerations[enumeration].ty,
            Some(OrdinalKind::CBoolean) | None => ty,
        }
    }
}

pub(super) fn sized_integer(size: u64, is_signed: bool) -> TypeId {
    let (signed, unsigned) = match size {
        1 => (TypeId::SHORT_INT, TypeId::BYTE),
        2 => (TypeId::SMALL_INT, TypeId::WORD),
        4 => (TypeId::LONG_INT, TypeId::LONG_WORD),
        _ => (TypeId::INT64, TypeId::QWORD),
    };
    if is_signed { signed } else { unsigned }
}

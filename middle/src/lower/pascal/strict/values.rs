//! Which bytes have a value.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{
    Builtin, Callee, Expression, ExpressionKind, Management, Passing, Signature, StructureId, StructureKind, TypeId,
    TypeKind, VariableId,
};

use super::super::Lowering;
use super::super::integers::{Bounded, Range};
use super::super::operand::{Operand, Purpose};
use super::super::walk::has_effects;
use crate::ir::{Binary, Comparison, Fault, Type, Unary, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, real};

/// System's `Poison` in each byte.
const POISON: u64 = 0xA5A5_A5A5_A5A5_A5A5;

impl Lowering<'_, '_> {
    /// Whether the first bytes, up to eight, hold the poison.
    pub(super) fn looks_poisoned(&self, place: Place, size: u64) -> Tree {
        let width = match size {
            8.. => Width::I64,
            4.. => Width::U32,
            2.. => Width::U16,
            _ => Width::U8,
        };
        place.load(width).equals(POISON >> (64 - 8 * width.bytes()))
    }

    /// Whether all of a value of the type can be without a value. The rest are valid from the start, or are the
    /// library's to fill, or may be read in another shape than they were written in.
    pub(super) fn is_watched(&self, ty: TypeId) -> bool {
        match *self.kind(ty) {
            _ if self.needs_care(ty) => false,
            TypeKind::ShortString { .. } | TypeKind::Untyped | TypeKind::Procedure { .. } => false,
            TypeKind::Array { element, .. } => self.is_watched(element),
            TypeKind::Record(record) => {
                let is_plain = |field| {
                    let field = &self.program().fields[field];
                    field.bits.is_none() && self.is_watched(field.ty)
                };
                self.is_watched_record(record)
                    && (self.structure(record).variant_part.is_none() || self.has(Feature::IsoRules))
                    && self.all_fields(record).all(is_plain)
            }
            _ => true,
        }
    }

    pub(super) fn is_watched_record(&self, record: StructureId) -> bool {
        let record = self.structure(record);
        record.kind == StructureKind::Record
            && record.management == Management::default()
            && !self.program().units[record.unit].is_library
    }

    /// Takes the value from a variable.
    pub fn undefine(&mut self, place: Place, ty: TypeId) {
        match *self.kind(ty) {
            _ if !self.current.is_strict => {}
            _ if self.is_watched(ty) => {
                _ = helper!(self, "kpa_undefine", place, self.ty(ty).size, self.variant_depth(ty))
            }
            TypeKind::Array { element, .. } if self.width(element).is_none() => {
                let count = self.element_count(ty);
                self.count(0, count, |this, index| {
                    let part = this.step(place, index.into(), element);
                    this.undefine(part, element);
                });
            }
            TypeKind::Record(record) if self.is_watched_record(record) => {
                self.define(place, ty);
                for field in self.fixed_fields(record) {
                    let field = &self.program().fields[field];
                    if field.bits.is_none() {
                        self.undefine(place.at(field.offset as i64), field.ty);
                    }
                }
            }
            _ => {}
        }
    }

    /// Says that a variable has a value, whatever it holds.
    pub fn define(&mut self, place: Place, ty: TypeId) {
        if self.current.is_strict {
            helper!(self, "kpa_define", place, self.size_of(ty), self.variant_depth(ty));
        }
    }

    /// For a place that is handed to code which may write anywhere in its variable, unseen.
    pub fn expose(&mut self, mut place: &Expression) {
        if !self.current.is_strict {
            return;
        }
        loop {
            place = match &place.kind {
                ExpressionKind::Field(whole, _) if self.width(whole.ty).is_none() => whole,
                ExpressionKind::Index(pair) if self.width(pair[0].ty).is_none() => &pair[0],
                ExpressionKind::Slice(parts) if self.width(parts[0].ty).is_none() => &parts[0],
                ExpressionKind::Reinterpret(whole) => whole,
                _ => break,
            };
        }
        if is_variable_access(place) && !has_effects(place) && !self.ty(place.ty).has_file {
            let variable = self.place(place, Purpose::Address);
            self.define(variable, place.ty);
        }
    }

    /// The library is not watched, so what it gets by reference has a value from then on.
    pub fn expose_arguments(&mut self, callee: &Callee, signature: &Signature, arguments: &[Expression]) {
        let is_library = |routine| self.program().units[self.program().routines[routine].unit].is_library;
        let is_watched = match *callee {
            Callee::Routine(routine) | Callee::Method { routine, .. } | Callee::Construct { routine, .. } => {
                !is_library(routine)
            }
            Callee::Value(_) => true,
        };
        for (parameter, argument) in signature.parameters.iter().zip(arguments).filter(|_| !is_watched) {
            if matches!(parameter.passing, Passing::Var | Passing::Out) {
                self.expose(argument);
            }
        }
    }

    /// Comes before the store of a scalar.
    pub fn note_store(&mut self, place: Place, ty: TypeId, value: Tree) -> Tree {
        if !self.current.is_strict {
            return value;
        }
        let (value, size) = (self.keep(value), self.ty(ty).size);
        let bits = if self.value_type(ty) == Type::I64 { value.into() } else { value.unary(Unary::RealToBits) };
        let is_like_poison = bits.and(0xFF).equals(POISON & 0xFF);
        self.when(self.looks_poisoned(place, size).or(is_like_poison), |this| this.define(place, ty));
        value.into()
    }

    pub fn note_copy(&mut self, destination: Place, source: Place, size: Tree, ty: TypeId) {
        if self.current.is_strict {
            helper!(self, "kpa_copy_facts", destination, source, size, self.variant_depth(ty));
        }
    }

    /// Checks the use of a scalar or a set.
    pub fn check_read(&mut self, expression: &Expression, operand: &Operand) {
        let (ty, &Operand::Place(place)) = (expression.ty, operand) else { return };
        let is_simple = self.width(ty).is_some() || matches!(self.kind(ty), TypeKind::Set { .. });
        let is_character =
            matches!(&expression.kind, ExpressionKind::Index(pair) if self.types().array_element(pair[0].ty).is_none());
        if self.current.is_strict && is_simple && !is_character && self.is_watched(ty) && is_variable_access(expression)
        {
            let size = self.ty(ty).size;
            self.when(self.looks_poisoned(place, size), |this| this.require_values(expression, place, 1.into(), ty));
        }
    }

    /// Checks that each of so many elements has a value, at least in part.
    pub fn require_values(&mut self, expression: &Expression, first: Place, count: Tree, element: TypeId) {
        let name = self.quotation(expression);
        self.at(expression.span, |this| helper!(this, "kpa_require_values", first, count, this.size_of(element), name));
    }

    pub(super) fn quotation(&mut self, expression: &Expression) -> Place {
        let spelling = self.checker.compilation.sources.spelling(expression.span).into_owned();
        self.words(&spelling)
    }

    /// Checks the use of a whole record or array (ISO 7185, 6.7.1 and 6.6.5.3).
    pub fn check_whole_value(&mut self, expression: &Expression, place: Place) {
        self.check_whole_variable(expression, place);
        if self.is_strict_standard() && self.width(expression.ty).is_none() && is_variable_access(expression) {
            self.require_values(expression, place, 1.into(), expression.ty);
        }
    }

    pub fn check_result(&mut self, result: VariableId, place: Place, ty: TypeId) {
        if self.current.is_strict && self.is_watched(ty) {
            let owner = self.program().variables[result].owner.map(|owner| self.program().routines[owner].name.clone());
            let (name, size) = (self.words(&format!("the result of {}", owner.unwrap_or_default())), self.ty(ty).size);
            self.when(self.looks_poisoned(place, size), |this| {
                _ = helper!(this, "kpa_require_values", place, 1, size, name)
            });
        }
    }

    /// Comes before an operation on a file, and keeps track of its buffer variable (ISO 7185, 6.6.5.2).
    pub fn check_file_operation(&mut self, operation: Builtin, file: &Expression, variable: Place) {
        if !self.is_strict_standard() || matches!(operation, Builtin::Eof | Builtin::Eoln) {
            return;
        }
        helper!(self, "kpa_require_unreferenced_buffer", variable);
        let (buffer, ty) = match operation {
            Builtin::Put | Builtin::Reset => self.buffer_of(variable, file.ty),
            _ => return,
        };
        if operation == Builtin::Reset {
            return self.define(buffer, ty);
        }
        let spelling = self.checker.compilation.sources.spelling(file.span).into_owned();
        helper!(self, "kpa_require_values", buffer, 1, self.ty(ty).size, self.words(&format!("{spelling}^")));
    }

    /// Comes after it.
    pub fn note_file_operation(&mut self, operation: Builtin, file: &Expression, variable: Place) {
        if self.is_strict_standard() && matches!(operation, Builtin::Rewrite | Builtin::Put | Builtin::Write) {
            let (buffer, ty) = self.buffer_of(variable, file.ty);
            self.undefine(buffer, ty);
        }
    }

    /// The standard's integers end at `maxint`, also in the middle of an expression (ISO 7185, 6.7.2.2).
    pub fn check_standard_integer(&mut self, operands: [Range; 2], result: Bounded) -> Bounded {
        let integers = self.declared_range(TypeId::LONG_INT);
        if operands.iter().all(|operand| operand.lies_in(integers)) {
            return self.confine(result, TypeId::INT64, integers, Fault::Range);
        }
        result
    }

    pub fn real_arithmetic(&mut self, operation: Binary, left: Tree, right: Tree, ty: Type) -> Tree {
        if !self.current.is_strict {
            return left.binary(operation, right);
        }
        let (left, right) = (self.keep(left), self.keep(right));
        let result = self.keep(left.binary(operation, right));
        let infinity_is =
            |comparison, value: Atom| value.unary(Unary::RealAbs).compare(comparison, real(f64::INFINITY, ty));
        let were_finite = infinity_is(Comparison::Less, left).and(infinity_is(Comparison::Less, right));
        let is_overflow = were_finite.and(right.differs_from(real(0.0, ty)));
        self.when(infinity_is(Comparison::Equal, result).choose(is_overflow, false), |this| {
            _ = helper!(this, "kpa_real_overflow")
        });
        result.into()
    }
}

pub(super) fn is_variable_access(expression: &Expression) -> bool {
    use ExpressionKind::{Buffer, Dereference, Field, Index, Target, Variable};
    matches!(expression.kind, Variable(_) | Target | Field(..) | Index(_) | Dereference(_) | Buffer(_))
}

//! Vector operations. A vector travels as sixteen bytes, and takes the type of its lanes for each operation.

use cranelift_codegen::ir::types::{I8X16, I64, I64X2};
use cranelift_codegen::ir::{self as clif, Endianness, InstBuilder, MemFlagsData, Value};
use kpa_middle::ir::{VectorOperation, Width};
use kpa_middle::quads::Operand;

use super::arithmetic::{integer_condition, real_condition};
use super::{Translator, Values};
use crate::native::emitter::memory_type;

fn lanes_of(width: Width) -> clif::Type {
    memory_type(width).by(u32::from(16 / width.bytes())).unwrap_or(I8X16)
}

impl Translator<'_, '_> {
    /// Gives a vector other lanes, as a store and a load would. A scalar stays as it is.
    fn relaned(&mut self, value: Value, lanes: clif::Type) -> Value {
        let from = self.out.type_of(value);
        if from == lanes || !from.is_vector() {
            return value;
        }
        let order = if self.out.job.options.target.is_big_endian() { Endianness::Big } else { Endianness::Little };
        self.out.ins().bitcast(lanes, MemFlagsData::new().with_endianness(order), value)
    }

    fn wide_sum(&mut self, mut vector: Value, is_signed: bool) -> Value {
        while self.out.type_of(vector) != I64X2 {
            let (low, high) = match is_signed {
                true => (self.out.ins().swiden_low(vector), self.out.ins().swiden_high(vector)),
                false => (self.out.ins().uwiden_low(vector), self.out.ins().uwiden_high(vector)),
            };
            vector = self.out.ins().iadd(low, high);
        }
        vector
    }

    pub(super) fn vector(&mut self, operation: VectorOperation, width: Width, operands: &[Operand]) -> Value {
        let lanes = lanes_of(width);
        let values: Values = self.values(operands).into_iter().map(|value| self.relaned(value, lanes)).collect();
        let (a, b) = (values[0], values[values.len().min(2) - 1]);
        let is_real = lanes.lane_type().is_float();
        let ins = self.out.ins();
        let result = match operation {
            VectorOperation::Splat => {
                let lane = self.out.narrowed(a, lanes.lane_type());
                self.out.ins().splat(lanes, lane)
            }
            VectorOperation::Extract(lane) => {
                let lane = ins.extractlane(a, lane);
                self.out.widened(lane, width.is_signed())
            }
            VectorOperation::Add if is_real => ins.fadd(a, b),
            VectorOperation::Add => ins.iadd(a, b),
            VectorOperation::Subtract if is_real => ins.fsub(a, b),
            VectorOperation::Subtract => ins.isub(a, b),
            VectorOperation::Multiply if is_real => ins.fmul(a, b),
            VectorOperation::Multiply => ins.imul(a, b),
            VectorOperation::Divide => ins.fdiv(a, b),
            VectorOperation::And => ins.band(a, b),
            VectorOperation::Or => ins.bor(a, b),
            VectorOperation::Xor => ins.bxor(a, b),
            VectorOperation::AndNot => ins.band_not(a, b),
            VectorOperation::Minimum if width.is_signed() => ins.smin(a, b),
            VectorOperation::Minimum => ins.umin(a, b),
            VectorOperation::Maximum if width.is_signed() => ins.smax(a, b),
            VectorOperation::Maximum => ins.umax(a, b),
            VectorOperation::Compare(comparison) if is_real => ins.fcmp(real_condition(comparison), a, b),
            VectorOperation::Compare(comparison) => ins.icmp(integer_condition(comparison), a, b),
            VectorOperation::Select => ins.bitselect(a, b, values[2]),
            VectorOperation::WideSum => self.wide_sum(a, width.is_signed()),
            VectorOperation::AnyTrue => {
                let bytes = self.relaned(a, I8X16);
                let is_any = self.out.ins().vany_true(bytes);
                self.out.ins().uextend(I64, is_any)
            }
        };
        self.relaned(result, I8X16)
    }
}

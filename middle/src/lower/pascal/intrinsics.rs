//! The library's routines that are `external 'intrinsic'`: operations, and the parts of a run that only we can write.

use super::Lowering;
use super::work_list::Job;
use crate::ir::{Operation, Type, Unary};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Tree, apply};

impl Lowering<'_, '_> {
    pub(super) fn intrinsic(&mut self, name: &str, operands: Vec<Tree>) -> Atom {
        let operation = match name {
            "program_main" => return self.call_job(Job::Main, operands),
            "finalize_units" => return self.call_job(Job::FinalizeUnits, operands),
            "raise" => {
                self.may_raise = true;
                self.raise();
                return Atom::ZERO;
            }
            "bits_to_real" => Operation::Unary(Unary::BitsToReal(Type::F64)),
            _ => Operation::named(name).unwrap_or_else(|| panic!("the intrinsic {name} exists")),
        };
        if operation.result_type(|_| Type::I64).is_some() {
            return self.keep(apply(operation, operands));
        }
        self.perform(operation, operands);
        Atom::ZERO
    }
}

//! The routines that the back end adds to a program, each only if something refers to it.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, Value};
use cranelift_codegen::isa::CallConv;
use kpa_middle::ir::{BlockOperation, Fault};

use super::compile::Job;
use super::emitter::{Emitter, Reference, word_signature};
use super::stubs::Stub;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// `main(argc, argv)` passes `argv` to the start hook.
    Main,
    Block(BlockOperation),
    /// Jumps to the fault hook with these constants, and with its own parameters less the bias for the other values.
    /// Checks share these, so that each has little more than a call.
    Fault {
        fault: Fault,
        constants: [Option<i64>; 3],
        bias: i8,
    },
    /// `(address, arguments...)` calls a routine whose C signature is that one of `Job::guarded_signatures`.
    /// Only a call in our own convention can have a handler, because a raise restores no saved registers.
    Forward(usize),
    Stub(Stub),
}

impl Helper {
    pub fn name(self) -> String {
        match self {
            Helper::Main => "main".to_owned(),
            Helper::Stub(Stub::Start) => "_start".to_owned(),
            Helper::Block(operation) => format!("kpa_{operation:?}"),
            Helper::Fault { fault, .. } => format!("kpa_{fault:?}Fault"),
            Helper::Forward(_) => "kpa_Forward".to_owned(),
            Helper::Stub(stub) => format!("kpa_{stub:?}"),
        }
    }

    pub fn signature(self, job: &Job) -> clif::Signature {
        match self {
            Helper::Main | Helper::Stub(Stub::Start) => word_signature(job.c_convention(), 2, 0),
            Helper::Block(BlockOperation::Move | BlockOperation::Fill) => word_signature(CallConv::Tail, 3, 0),
            Helper::Block(BlockOperation::Compare | BlockOperation::Search) => word_signature(CallConv::Tail, 3, 1),
            Helper::Fault { constants, .. } => {
                word_signature(CallConv::Tail, constants.iter().filter(|constant| constant.is_none()).count(), 0)
            }
            Helper::Forward(index) => {
                let mut signature = job.signature(job.guarded_signatures[index]);
                signature.params.insert(0, AbiParam::new(I64));
                clif::Signature { call_conv: CallConv::Tail, ..signature }
            }
            Helper::Stub(Stub::SystemCall) => word_signature(CallConv::SystemV, 6, 1),
            Helper::Stub(Stub::Resume) => word_signature(CallConv::SystemV, 3, 0),
        }
    }

    pub fn emit(self, emitter: &mut Emitter) {
        emitter.builder.func.signature = self.signature(emitter.job);
        let entry = emitter.builder.create_block();
        emitter.builder.append_block_params_for_function_params(entry);
        emitter.builder.switch_to_block(entry);
        let parameters = emitter.builder.block_params(entry).to_vec();
        match self {
            Helper::Main => {
                emitter.call(Reference::Routine(emitter.job.program.hooks.start), &parameters[1..]);
                emitter.unreachable();
            }
            Helper::Block(operation) => emitter.block_routine(operation, [0, 1, 2].map(|index| parameters[index])),
            Helper::Fault { fault, constants, bias } => {
                let values: Vec<_> =
                    parameters.iter().map(|&value| emitter.add_constant(value, -i64::from(bias))).collect();
                emit_fault(emitter, fault, constants, &values);
            }
            Helper::Forward(index) => {
                let result = emitter.call_indirect(emitter.job.guarded_signatures[index], &parameters);
                emitter.ins().return_(result.as_slice());
            }
            Helper::Stub(_) => unreachable!("a stub is machine code already"),
        }
    }
}

fn emit_fault(emitter: &mut Emitter, fault: Fault, constants: [Option<i64>; 3], parameters: &[Value]) {
    let mut arguments = vec![emitter.integer(fault as i64)];
    let mut parameters = parameters.iter().copied();
    for constant in constants {
        arguments.extend(constant.map(|constant| emitter.integer(constant)).or_else(|| parameters.next()));
    }
    let hook = emitter.function(Reference::Routine(emitter.job.program.hooks.fault));
    emitter.ins().return_call(hook, &arguments);
}

//! Calls, raises, and the imports that the back end provides itself.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    Block, BlockArg, ExceptionTable, ExceptionTableData, ExceptionTableItem, InstBuilder, SigRef, Value,
};
use cranelift_codegen::isa::CallConv;
use kpa_middle::ir::{Callee, Convention, Import};
use kpa_middle::quads::Operand;

use super::Translator;
use crate::Error;
use crate::link::{Place, Section};
use crate::native::Emit;
use crate::native::emitter::Reference;
use crate::native::helpers::Helper;
use crate::native::stubs::Stub;

impl Translator<'_, '_> {
    pub(super) fn call(&mut self, callee: &Callee, operands: &[Operand]) -> Result<Option<Value>, Error> {
        let arguments = self.values(operands);
        Ok(match callee {
            Callee::Routine(routine) => self.call_directly(Reference::Routine(*routine), &arguments),
            Callee::Import(id) => match &self.out.job.program.imports[*id] {
                import if import.library.as_deref() == Some("kpa") => self.provided(import, &arguments)?,
                _ => self.out.call(Reference::Import(*id), &arguments),
            },
            Callee::Indirect(signature) => {
                let signature = self.out.signature(signature);
                let signature = self.out.builder.import_signature(signature);
                if let Some((table, next)) = self.exception_table(signature) {
                    self.out.ins().try_call_indirect(arguments[0], &arguments[1..], table);
                    self.go_on_in(next)
                } else {
                    let call = self.out.ins().call_indirect(signature, arguments[0], &arguments[1..]);
                    self.out.builder.inst_results(call).first().copied()
                }
            }
        })
    }

    pub(super) fn call_directly(&mut self, callee: Reference, arguments: &[Value]) -> Option<Value> {
        let function = self.out.function(callee);
        let Some((table, next)) = self.exception_table(self.out.builder.func.dfg.ext_funcs[function].signature) else {
            return self.out.call(callee, arguments);
        };
        self.out.ins().try_call(function, arguments, table);
        self.go_on_in(next)
    }

    /// The two ways out of a call, and the block for the normal one, if a raise can reach a handler here.
    /// Only our own convention lets a handler run without the callee's saved registers.
    fn exception_table(&mut self, signature: SigRef) -> Option<(ExceptionTable, Block)> {
        let builder = &mut self.out.builder;
        let handler = self.handler.filter(|_| builder.func.dfg.signatures[signature].call_conv == CallConv::Tail)?;
        let next = builder.create_block();
        if builder.func.layout.is_cold(builder.current_block()?) {
            builder.set_cold_block(next);
        }
        let result = builder.func.dfg.signatures[signature].returns.first().copied();
        if let Some(result) = result {
            builder.append_block_param(next, result.value_type);
        }
        let graph = &mut builder.func.dfg;
        let normal = graph.block_call(next, result.map(|_| BlockArg::TryCallRet(0)).as_slice());
        let raised = ExceptionTableItem::Default(graph.block_call(handler, &[]));
        Some((graph.exception_tables.push(ExceptionTableData::new(signature, normal, [raised])), next))
    }

    fn go_on_in(&mut self, next: Block) -> Option<Value> {
        self.out.builder.switch_to_block(next);
        self.out.builder.block_params(next).first().copied()
    }

    pub(super) fn tail_call(&mut self, callee: &Callee, operands: &[Operand]) -> Result<(), Error> {
        let own = &self.routine.signature;
        let can_jump = |to: &kpa_middle::ir::Signature| {
            own.convention == Convention::Internal && to.convention == Convention::Internal && to.result == own.result
        };
        match callee {
            Callee::Routine(routine) if can_jump(&self.out.job.program.routines[*routine].signature) => {
                let arguments = self.values(operands);
                let function = self.out.function(Reference::Routine(*routine));
                self.out.ins().return_call(function, &arguments);
            }
            Callee::Indirect(signature) if can_jump(signature) => {
                let arguments = self.values(operands);
                let signature = self.out.signature(signature);
                let signature = self.out.builder.import_signature(signature);
                self.out.ins().return_call_indirect(signature, arguments[0], &arguments[1..]);
            }
            Callee::Routine(_) | Callee::Indirect(_) | Callee::Import(_) => {
                let result = self.call(callee, operands)?.filter(|_| own.result.is_some());
                self.out.ins().return_(result.as_slice());
            }
        }
        Ok(())
    }

    pub(super) fn raise(&mut self) {
        if let Some(handler) = self.handler {
            self.out.ins().jump(handler, &[]);
            return;
        }
        if let Some(unwind) = self.out.job.program.hooks.unwind {
            self.out.call(Reference::Routine(unwind), &[]);
        }
        self.out.unreachable();
    }

    /// The library `kpa`, as the operating-system layer declares it.
    fn provided(&mut self, import: &Import, arguments: &[Value]) -> Result<Option<Value>, Error> {
        let out = &mut *self.out;
        Ok(match (import.name.as_str(), arguments.len(), import.signature.result.is_some()) {
            ("frame_pointer", 0, true) => Some(out.ins().get_frame_pointer(I64)),
            ("code_start", 0, true) => Some(out.address(Place { section: Section::Text, offset: 0 })),
            ("site_table", 0, true) => Some(out.address(out.job.globals.site_table())),
            ("system_call", 6, true) => out.call(Reference::Helper(Helper::Stub(Stub::SystemCall)), arguments),
            ("resume", 3, false) => out.call(Reference::Helper(Helper::Stub(Stub::Resume)), arguments),
            ("exit_through_c", 1, false) => match out.job.options.emit {
                Emit::Executable => None,
                Emit::Object => out.call(Reference::Exit, arguments),
            },
            (name, ..) => return Err(Error::Program(format!("the library `kpa` has no such routine as `{name}`"))),
        })
    }
}

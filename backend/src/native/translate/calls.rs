//! Calls, raises, and the imports that the back end provides itself.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    Block, BlockArg, ExceptionTable, ExceptionTableData, ExceptionTableItem, InstBuilder, SigRef, Value,
};
use kpa_middle::ir::{Callee, Convention, Import, Signature, Symbol};
use kpa_middle::quads::Operand;

use super::Translator;
use crate::Error;
use crate::link::{Place, Section};
use crate::native::emitter::Reference;
use crate::native::helpers::Helper;
use crate::native::stubs::Stub;

impl Translator<'_, '_> {
    pub(super) fn call(&mut self, callee: &Callee, operands: &[Operand]) -> Result<Option<Value>, Error> {
        let mut arguments = self.values(operands);
        let job = self.out.job;
        let forward = self.handler.and_then(|_| job.guarded_signatures.get_index_of(job.program.signature(callee)));
        Ok(match (callee, forward, self.handler) {
            (Callee::Import(id), ..) => match &job.program.imports[*id] {
                import if import.library.as_deref() == Some("kpa") => self.provided(import, &arguments)?,
                _ => self.out.call(Reference::Import(*id), &arguments),
            },
            (_, Some(index), _) => {
                if let Callee::Routine(routine) = callee {
                    arguments.insert(0, self.address_of(Symbol::Routine(*routine)));
                }
                self.call_directly(Reference::Helper(Helper::Forward(index)), &arguments)
            }
            (Callee::Routine(routine), ..) => self.call_directly(Reference::Routine(*routine), &arguments),
            (Callee::Indirect(signature), _, None) => self.out.call_indirect(signature, &arguments),
            (Callee::Indirect(signature), _, Some(handler)) => {
                let signature = self.out.import_signature(signature);
                let (table, next) = self.exception_table(signature, handler);
                self.out.ins().try_call_indirect(arguments[0], &arguments[1..], table);
                self.go_on_in(next)
            }
        })
    }

    pub(super) fn call_directly(&mut self, callee: Reference, arguments: &[Value]) -> Option<Value> {
        let Some(handler) = self.handler else {
            return self.out.call(callee, arguments);
        };
        let function = self.out.function(callee);
        let (table, next) = self.exception_table(self.out.builder.func.dfg.ext_funcs[function].signature, handler);
        self.out.ins().try_call(function, arguments, table);
        self.go_on_in(next)
    }

    /// The two ways out of a call, and the block for the normal one.
    fn exception_table(&mut self, signature: SigRef, handler: Block) -> (ExceptionTable, Block) {
        let next = self.out.block_like_current();
        let builder = &mut self.out.builder;
        let result = builder.func.dfg.signatures[signature].returns.first().copied();
        if let Some(result) = result {
            builder.append_block_param(next, result.value_type);
        }
        let graph = &mut builder.func.dfg;
        let normal = graph.block_call(next, result.map(|_| BlockArg::TryCallRet(0)).as_slice());
        let raised = ExceptionTableItem::Default(graph.block_call(handler, &[]));
        (graph.exception_tables.push(ExceptionTableData::new(signature, normal, [raised])), next)
    }

    fn go_on_in(&mut self, next: Block) -> Option<Value> {
        self.out.builder.switch_to_block(next);
        self.out.builder.block_params(next).first().copied()
    }

    pub(super) fn tail_call(&mut self, callee: &Callee, operands: &[Operand]) -> Result<(), Error> {
        let own = &self.routine.signature;
        let can_jump = |to: &Signature| {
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
                let signature = self.out.import_signature(signature);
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
            ("variables_start", 0, true) => Some(out.address(Place { section: Section::Zero, offset: 0 })),
            ("variables_size", 0, true) => Some(out.integer(out.job.globals.size(Section::Zero) as i64)),
            ("site_table", 0, true) => Some(out.address(out.job.globals.site_table())),
            ("system_call", 6, true) => out.call(Reference::Helper(Helper::Stub(Stub::SystemCall)), arguments),
            ("resume", 3, false) => out.call(Reference::Helper(Helper::Stub(Stub::Resume)), arguments),
            (name, ..) => return Err(Error::Program(format!("the library `kpa` has no such routine as `{name}`"))),
        })
    }
}

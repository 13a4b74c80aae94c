//! Builds one Cranelift function, and keeps the list of what it refers to.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    self as clif, AbiParam, ExtFuncData, ExternalName, FuncRef, GlobalValueData, InstBuilder, SigRef, TrapCode,
    UserExternalName, Value, types,
};
use cranelift_codegen::isa::CallConv;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder};
use kpa_middle::ir::{ImportId, RoutineId, Signature, Type, Width};
use kpa_middle::target::Architecture;
use rustc_hash::FxHashMap;

use super::compile::Job;
use super::helpers::Helper;
use super::machine::Effort;
use crate::link::{Place, Section};

/// Something outside a function that its code names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reference {
    Routine(RoutineId),
    Helper(Helper),
    Import(ImportId),
    Section(Section),
}

pub struct Emitter<'a> {
    pub job: &'a Job<'a>,
    pub effort: Effort,
    pub builder: FunctionBuilder<'a>,
    /// Indexed by the function's external names.
    references: Vec<Reference>,
    functions: FxHashMap<Reference, FuncRef>,
    symbols: FxHashMap<Place, clif::GlobalValue>,
}

pub fn value_type(of: Type) -> clif::Type {
    match of {
        Type::I64 => I64,
        Type::F32 => types::F32,
        Type::F64 => types::F64,
        Type::Vector => types::I8X16,
    }
}

pub fn memory_type(width: Width) -> clif::Type {
    match width {
        Width::I8 | Width::U8 => types::I8,
        Width::I16 | Width::U16 => types::I16,
        Width::I32 | Width::U32 => types::I32,
        Width::I64 | Width::F32 | Width::F64 | Width::Vector => value_type(width.value_type()),
    }
}

/// The signature of a routine that takes and gives only words.
pub fn word_signature(convention: CallConv, parameters: usize, results: usize) -> clif::Signature {
    let words = |count| vec![AbiParam::new(I64); count];
    clif::Signature { params: words(parameters), returns: words(results), call_conv: convention }
}

impl<'a> Emitter<'a> {
    pub fn new(job: &'a Job<'a>, effort: Effort, builder: FunctionBuilder<'a>) -> Self {
        Emitter {
            job,
            effort,
            builder,
            references: Vec::new(),
            functions: Default::default(),
            symbols: Default::default(),
        }
    }

    pub fn finish(mut self) -> Vec<Reference> {
        self.builder.seal_all_blocks();
        self.builder.finalize(self.job.fast_build.frontend_config());
        self.references
    }

    pub fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    pub fn architecture(&self) -> Architecture {
        self.job.options.target.architecture
    }

    pub fn integer(&mut self, value: i64) -> Value {
        self.ins().iconst(I64, value)
    }

    pub fn add_constant(&mut self, value: Value, constant: i64) -> Value {
        if constant == 0 { value } else { self.ins().iadd_imm_s(value, constant) }
    }

    pub fn type_of(&self, value: Value) -> clif::Type {
        self.builder.func.dfg.value_type(value)
    }

    /// Extends a narrow integer to a word.
    pub fn widened(&mut self, value: Value, is_signed: bool) -> Value {
        match self.type_of(value) {
            from if from == I64 || !from.is_int() => value,
            _ if is_signed => self.ins().sextend(I64, value),
            _ => self.ins().uextend(I64, value),
        }
    }

    /// Ends a block that control never leaves.
    pub fn unreachable(&mut self) {
        self.ins().trap(TrapCode::unwrap_user(1));
    }

    /// A new block, which is cold if the current one is.
    pub fn block_like_current(&mut self) -> clif::Block {
        let block = self.builder.create_block();
        if self.builder.current_block().is_some_and(|current| self.builder.func.layout.is_cold(current)) {
            self.builder.set_cold_block(block);
        }
        block
    }

    /// Goes to `block` if the condition holds, and goes on in a new block if not.
    pub fn branch_if(&mut self, condition: Value, block: clif::Block) {
        let next = self.block_like_current();
        self.ins().brif(condition, block, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub fn import_signature(&mut self, signature: &Signature) -> SigRef {
        self.builder.import_signature(self.job.signature(signature))
    }

    fn name(&mut self, reference: Reference) -> ExternalName {
        let name = UserExternalName::new(0, self.references.len() as u32);
        self.references.push(reference);
        ExternalName::User(self.builder.func.declare_imported_user_function(name))
    }

    pub fn function(&mut self, reference: Reference) -> FuncRef {
        if let Some(&function) = self.functions.get(&reference) {
            return function;
        }
        let program = self.job.program;
        let signature = match reference {
            Reference::Routine(routine) => self.job.signature(&program.routines[routine].signature),
            Reference::Import(import) => self.job.signature(&program.imports[import].signature),
            Reference::Helper(helper) => helper.signature(self.job),
            Reference::Section(_) => unreachable!("a section is never called"),
        };
        let signature = self.builder.import_signature(signature);
        let name = self.name(reference);
        let function = self.builder.import_function(ExtFuncData { name, signature, colocated: true, patchable: false });
        self.functions.insert(reference, function);
        function
    }

    /// A call that no handler of this function covers.
    pub fn call(&mut self, reference: Reference, arguments: &[Value]) -> Option<Value> {
        let function = self.function(reference);
        let call = self.ins().call(function, arguments);
        self.builder.inst_results(call).first().copied()
    }

    /// The first argument is the address.
    pub fn call_indirect(&mut self, signature: &Signature, arguments: &[Value]) -> Option<Value> {
        let signature = self.import_signature(signature);
        let call = self.ins().call_indirect(signature, arguments[0], &arguments[1..]);
        self.builder.inst_results(call).first().copied()
    }

    pub fn address(&mut self, place: Place) -> Value {
        let symbol = self.symbols.get(&place).copied().unwrap_or_else(|| {
            let name = self.name(Reference::Section(place.section));
            let offset = (place.offset as i64).into();
            self.builder.create_global_value(GlobalValueData::Symbol { name, offset, colocated: true, tls: false })
        });
        self.symbols.insert(place, symbol);
        self.ins().symbol_value(I64, symbol)
    }

    /// The same, computed before anything else in the function.
    pub fn address_on_entry(&mut self, place: Place) -> Value {
        let address = self.address(place);
        let function = &mut *self.builder.func;
        let instruction = function.dfg.value_def(address).unwrap_inst();
        let first = function.layout.entry_block().and_then(|entry| function.layout.first_inst(entry));
        if let Some(first) = first.filter(|&first| first != instruction) {
            function.layout.remove_inst(instruction);
            function.layout.insert_inst(instruction, first);
            function.set_srcloc(instruction, function.srcloc(first));
        }
        address
    }
}

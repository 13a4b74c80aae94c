//! Takes a program, and yields the machine code of each routine and of the helpers that they need.

use std::cmp::Reverse;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::ir::{self as clif, AbiParam, ExternalName, Function};
use cranelift_codegen::isa::unwind::UnwindInfo;
use cranelift_codegen::isa::{CallConv, OwnedTargetIsa, TargetIsa};
use cranelift_codegen::{
    CodegenError, CompiledCode, Context, FinalizedMachExceptionHandler, FinalizedMachReloc, FinalizedRelocTarget,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use indexmap::IndexSet;
use kpa_middle::ir::{Callee, Convention, Operation, RoutineId, Signature, Type};
use kpa_middle::quads::{Origin, Program};
use kpa_middle::target::System;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::emitter::{Emitter, Reference, value_type};
use super::globals::Globals;
use super::helpers::Helper;
use super::machine::{Effort, code_generator};
use super::stubs::Stub;
use super::{Emit, Options, translate};
use crate::Error;

/// What the threads that compile one program share.
pub struct Job<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub globals: Globals,
    /// The C signatures of the calls that may raise to a handler.
    pub guarded_signatures: IndexSet<&'a Signature>,
    pub fast_build: OwnedTargetIsa,
    fast_code: OwnedTargetIsa,
}

/// What a piece of code is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Routine(RoutineId),
    Helper(Helper),
}

/// The machine code of one routine or helper. Offsets count from its start.
pub struct Piece {
    pub source: Source,
    pub code: Vec<u8>,
    pub alignment: u32,
    pub uses: Vec<Use>,
    /// Where the code of each origin starts, in ascending order. Without debugging information only the instructions
    /// that a backtrace can show are sure to be right.
    pub origins: Vec<(u32, Origin)>,
    pub handlers: Vec<Handler>,
    pub frame: Option<UnwindInfo>,
}

/// A field of an instruction that is to hold an address.
pub struct Use {
    pub offset: u32,
    pub kind: Reloc,
    /// `None` is the piece itself.
    pub reference: Option<Reference>,
    pub addend: i64,
}

/// Where a raise goes when it reaches a call.
pub struct Handler {
    pub return_offset: u32,
    pub handler_offset: u32,
    /// The frame pointer minus the stack pointer.
    pub frame_size: u32,
}

/// What a function's external names and source locations stand for.
pub struct Legend {
    pub references: Vec<Reference>,
    pub origins: Vec<Origin>,
}

/// The memory that one thread uses again for each function.
pub struct Workspace {
    pub context: Context,
    builder: FunctionBuilderContext,
}

impl Workspace {
    pub fn new() -> Workspace {
        Workspace { context: Context::new(), builder: FunctionBuilderContext::new() }
    }
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, options: &'a Options) -> Result<Self, Error> {
        let fast_build = code_generator(options, Effort::FastBuild)?;
        let fast_code = code_generator(options, Effort::FastCode)?;
        let (globals, guarded_signatures) = (Globals::lay_out(&program.globals), guarded_signatures(program));
        Ok(Job { program, options, globals, guarded_signatures, fast_build, fast_code })
    }

    pub fn c_convention(&self) -> CallConv {
        self.fast_build.default_call_conv()
    }

    pub fn signature(&self, signature: &Signature) -> clif::Signature {
        let parameter = |&of: &Type| AbiParam::new(value_type(of));
        clif::Signature {
            params: signature.parameters.iter().map(parameter).collect(),
            returns: signature.result.iter().map(parameter).collect(),
            call_conv: match signature.convention {
                Convention::Internal => CallConv::Tail,
                Convention::C => self.c_convention(),
            },
        }
    }

    pub fn name(&self, source: Source) -> String {
        match source {
            Source::Routine(routine) => self.program.routines[routine].name.clone(),
            Source::Helper(helper) => helper.name(),
        }
    }

    fn effort(&self, source: Source) -> Effort {
        let is_hot = match source {
            Source::Routine(routine) => !self.program.routines[routine].is_cold,
            Source::Helper(helper) => matches!(helper, Helper::Block(_)),
        };
        if is_hot && self.options.optimise { Effort::FastCode } else { Effort::FastBuild }
    }

    pub fn generator(&self, source: Source) -> &dyn TargetIsa {
        match self.effort(source) {
            Effort::FastCode => &*self.fast_code,
            Effort::FastBuild => &*self.fast_build,
        }
    }

    /// The first piece is where the program starts.
    pub fn compile_program(&self) -> Result<Vec<Piece>, Error> {
        let needs_start = self.options.emit == Emit::Executable && self.options.target.system == System::Linux;
        let entry = needs_start.then_some(Helper::Stub(Stub::Start)).into_iter().chain([Helper::Main]);
        let sources: Vec<_> =
            entry.map(Source::Helper).chain(self.program.routines.keys().map(Source::Routine)).collect();
        let mut pieces = self.compile_all(&sources)?;

        let mut seen = FxHashSet::default();
        let references = pieces.iter().flat_map(|piece| &piece.uses).filter_map(|used| used.reference);
        let helpers: Vec<_> = references
            .filter_map(|reference| match reference {
                Reference::Helper(helper) if seen.insert(helper) => Some(Source::Helper(helper)),
                _ => None,
            })
            .collect();
        pieces.extend(self.compile_all(&helpers)?);
        Ok(pieces)
    }

    /// Starts with the longest routines, so that the threads finish together.
    fn compile_all(&self, sources: &[Source]) -> Result<Vec<Piece>, Error> {
        let mut queue: Vec<_> = sources.iter().copied().enumerate().collect();
        queue.sort_by_key(|&(_, source)| match source {
            Source::Routine(routine) => Reverse(self.program.routines[routine].code.temporaries.len()),
            Source::Helper(_) => Reverse(0),
        });
        let mut pieces: Vec<_> = queue
            .into_iter()
            .par_bridge()
            .map_init(Workspace::new, |workspace, (index, source)| (index, self.compile(source, workspace)))
            .collect();
        pieces.sort_unstable_by_key(|&(index, _)| index);
        pieces.into_iter().map(|(_, piece)| piece).collect()
    }

    /// Leaves Cranelift's IR in the workspace.
    pub fn translate(&self, source: Source, workspace: &mut Workspace) -> Result<Legend, Error> {
        workspace.context.clear();
        let mut emitter = Emitter::new(
            self,
            self.effort(source),
            FunctionBuilder::new(&mut workspace.context.func, &mut workspace.builder),
        );
        let origins = match source {
            Source::Routine(routine) => translate::routine(&mut emitter, &self.program.routines[routine])?,
            Source::Helper(helper) => {
                helper.emit(&mut emitter);
                Vec::new()
            }
        };
        Ok(Legend { references: emitter.finish(), origins })
    }

    pub fn generate(&self, source: Source, context: &mut Context) -> Result<CompiledCode, Error> {
        let name = || self.name(source);
        match context.compile(self.generator(source), &mut ControlPlane::default()).map_err(|error| error.inner) {
            Ok(_) => context.take_compiled_code().ok_or_else(|| Error::internal("Cranelift gave no code")),
            Err(CodegenError::ImplLimitExceeded | CodegenError::CodeTooLarge) => {
                Err(Error::Program(format!("`{}` is too large to compile; split it into smaller routines", name())))
            }
            Err(error) => Err(Error::Internal(format!("Cranelift refused `{}`: {error:?}", name()))),
        }
    }

    fn compile(&self, source: Source, workspace: &mut Workspace) -> Result<Piece, Error> {
        let mut piece = Piece {
            source,
            code: Vec::new(),
            alignment: 4,
            uses: Vec::new(),
            origins: Vec::new(),
            handlers: Vec::new(),
            frame: None,
        };
        if let Source::Helper(Helper::Stub(stub)) = source {
            piece.code = stub.code(self.options.target.architecture);
            return Ok(piece);
        }
        let legend = self.translate(source, workspace)?;
        let compiled = self.generate(source, &mut workspace.context)?;
        let generator = self.generator(source);
        let alignment = generator.function_alignment();
        let alignment = if self.effort(source) == Effort::FastCode { alignment.preferred } else { alignment.minimum };
        piece.alignment = alignment.max(compiled.buffer.alignment);
        piece.code = compiled.code_buffer().to_vec();
        let function = &workspace.context.func;
        let uses = compiled.buffer.relocs().iter().map(|reloc| use_of(reloc, function, &legend));
        piece.uses = uses.collect::<Result<_, _>>()?;
        piece.origins = origins(&compiled, &legend, self.options.debug);
        piece.handlers = handlers(&compiled);
        if self.options.debug {
            piece.frame = compiled.create_unwind_info(generator).map_err(Error::internal)?;
        }
        Ok(piece)
    }
}

fn guarded_signatures(program: &Program) -> IndexSet<&Signature> {
    let blocks = program.routines.values().flat_map(|routine| routine.code.ordered_blocks());
    let quads = blocks.filter(|(_, block)| block.handler.is_some()).flat_map(|(_, block)| &block.quads);
    let signatures = quads.filter_map(|quad| match &quad.operation {
        Operation::Call(callee @ (Callee::Routine(_) | Callee::Indirect(_))) => Some(program.signature(callee)),
        _ => None,
    });
    signatures.filter(|signature| signature.convention == Convention::C).collect()
}

fn use_of(reloc: &FinalizedMachReloc, function: &Function, legend: &Legend) -> Result<Use, Error> {
    let (reference, addend) = match &reloc.target {
        FinalizedRelocTarget::ExternalName(ExternalName::User(name)) => {
            (Some(legend.references[function.params.user_named_funcs()[*name].index as usize]), reloc.addend)
        }
        FinalizedRelocTarget::Func(offset) => (None, i64::from(*offset) + reloc.addend),
        FinalizedRelocTarget::ExternalName(name) => {
            return Err(Error::Options(format!("this processor needs the routine {name:?}, which kpa does not have")));
        }
    };
    Ok(Use { offset: reloc.offset, kind: reloc.kind, reference, addend })
}

/// The first origin of a legend is the routine's heading, which the prologue gets.
fn origins(compiled: &CompiledCode, legend: &Legend, wants_all: bool) -> Vec<(u32, Origin)> {
    let buffer = &compiled.buffer;
    let calls = buffer.call_sites().map(|site| site.ret_addr - 1);
    let mut stops: Vec<u32> = calls.chain(buffer.traps().iter().map(|trap| trap.offset)).collect();
    stops.sort_unstable();
    let mut origins: Vec<_> = legend.origins.first().map(|&heading| (0, heading)).into_iter().collect();
    for range in buffer.get_srclocs_sorted().iter().filter(|range| !range.loc.is_default()) {
        let next_stop = stops.get(stops.partition_point(|&stop| stop < range.start));
        if wants_all || next_stop.is_some_and(|&stop| stop < range.end) {
            origins.push((range.start, legend.origins[range.loc.bits() as usize]));
        }
    }
    origins.dedup_by_key(|&mut (_, origin)| origin);
    origins
}

fn handlers(compiled: &CompiledCode) -> Vec<Handler> {
    let sites = compiled.buffer.call_sites().filter_map(|site| match site.exception_handlers {
        &[FinalizedMachExceptionHandler::Default(handler_offset)] => {
            Some(Handler { return_offset: site.ret_addr, handler_offset, frame_size: site.frame_offset? })
        }
        _ => None,
    });
    sites.collect()
}

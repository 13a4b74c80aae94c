//! The stages from a source file to code. A command calls the last one that it needs, which calls those before it.

use std::path::{Path, PathBuf};

use kpa_backend::{native, pcode};
use kpa_frontend::diagnostics::Diagnostics;
use kpa_frontend::fun;
use kpa_frontend::pascal::check::Checker;
use kpa_frontend::pascal::switches::{Checks, Switches};
use kpa_frontend::pascal::{self, Compilation};
use kpa_frontend::source::{Source, SourceMap};
use kpa_middle::target::Target;
use kpa_middle::{ir, lower, optimise, quads, tcol};
use kpa_pmachine::pcode::Module;

use crate::failure::{Failure, Result};
use crate::loader::{self, FileLoader, SearchPaths, from_library};
use crate::output::has_extension;
use crate::terminal::Reporter;
use crate::views::Choice;

/// How to compile, whatever the target.
#[derive(Clone, Debug)]
pub struct Settings {
    pub pascal: pascal::Options,
    pub paths: SearchPaths,
    pub level: optimise::Level,
    pub debug: bool,
    pub cpu: native::Cpu,
}

/// One source file on its way through the compiler.
pub struct Job<'a> {
    pub source: Source,
    pub settings: Settings,
    /// The name of routines that are kept whole, to be looked at.
    pub never_inlined: Option<String>,
    loader: FileLoader,
    reporter: &'a Reporter,
}

/// This machine's target, or the P-machine where there is none.
pub fn default_target() -> Target {
    native::host_target().map_or(Target::P_MACHINE, |host| host.target)
}

impl<'a> Job<'a> {
    pub fn open(path: &Path, settings: Settings, reporter: &'a Reporter) -> Result<Job<'a>> {
        if path.is_dir() {
            return Err(Failure::Call(format!("`{}` is a folder; name the program's source file", path.display())));
        }
        let loader = FileLoader::new(path, settings.paths.clone());
        let source = Source::user(path, loader::read(path).map_err(|error| Failure::file("read", path, &error))?);
        Ok(Job { source, settings, never_inlined: None, loader, reporter })
    }

    /// The user's files that the stages have read so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.loader.files_read()
    }

    pub fn is_fun(&self) -> bool {
        has_extension(&self.source.path, "fun")
    }

    pub fn is_pcode(&self) -> bool {
        has_extension(&self.source.path, "pcode")
    }

    /// For the stages that start from Pascal or Fun.
    pub fn refuse_pcode(&self) -> Result {
        let advice = "is P-code, which kpa can run, check, and show as `pcode`; name the program's source file";
        if self.is_pcode() { Err(Failure::Call(format!("`{}` {advice}", self.source.path.display()))) } else { Ok(()) }
    }

    pub fn compilation(&self, target: Target) -> Compilation<'_> {
        // Pascal's options say nothing about the runtime of a Fun program.
        let mut options = if self.is_fun() { pascal::Options::default() } else { self.settings.pascal.clone() };
        options.defines.extend(target.conditional_symbols().into_iter().map(str::to_owned));
        Compilation::new(options, &self.loader)
    }

    /// Shows the diagnostics, and fails if there are errors.
    pub fn report(&self, diagnostics: &Diagnostics, sources: &SourceMap) -> Result {
        self.reporter.report(diagnostics, sources)
    }

    pub fn check(&self, target: Target) -> Result<Checker<'_>> {
        self.check_pascal(self.compilation(target), self.source.clone())
    }

    pub fn check_pascal<'c>(&self, compilation: Compilation<'c>, source: Source) -> Result<Checker<'c>> {
        self.refuse_pcode()?;
        let checker = Checker::check(compilation, source);
        self.report(&checker.compilation.diagnostics, &checker.compilation.sources).map(|()| checker)
    }

    pub fn check_fun(&self) -> Result<(fun::Checked, SourceMap)> {
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let file = sources.add(self.source.clone());
        let checked = fun::check(&sources, file, &mut diagnostics);
        self.report(&diagnostics, &sources)?;
        Ok((checked.ok_or(Failure::Reported)?, sources))
    }

    /// A unit is checked, and gives no program.
    pub fn tcol_unless_unit(&self, target: Target) -> Result<Option<tcol::Program>> {
        if !self.is_fun() {
            return self.lower_pascal(self.check(target)?, target);
        }
        let (checked, sources) = self.check_fun()?;
        let runtime = from_library(lower::fun::RUNTIME).expect("the library has Fun's runtime");
        let runtime = self.lower_pascal(self.check_pascal(self.compilation(target), runtime)?, target)?;
        Ok(runtime.map(|runtime| lower::fun::lower(&checked, &sources, runtime, target)))
    }

    fn lower_pascal(&self, mut checker: Checker, target: Target) -> Result<Option<tcol::Program>> {
        if !checker.is_program() {
            return Ok(None);
        }
        let program = lower::pascal::lower(&mut checker, target);
        self.report(&checker.compilation.diagnostics, &checker.compilation.sources)?;
        // The process is about to end, so freeing the trees node by node would be wasted time.
        std::mem::forget(checker);
        program.map(Some).ok_or(Failure::Reported)
    }

    pub fn tcol(&self, target: Target) -> Result<tcol::Program> {
        let mut program = self.tcol_unless_unit(target)?.ok_or_else(|| {
            let path = self.source.path.display();
            Failure::Call(format!("`{path}` is a unit; name the program that uses it, or check it with `kpa check`"))
        })?;
        if let Some(name) = &self.never_inlined {
            let named = program.routines.values_mut().filter(|it| Choice::Named(name).includes(&it.name, false));
            named.for_each(|routine| routine.inlining = ir::Inlining::Never);
        }
        Ok(program)
    }

    pub fn optimiser_options(&self, target: Target) -> optimise::Options {
        optimise::Options { level: self.settings.level, target }
    }

    pub fn optimised(&self, program: tcol::Program, target: Target) -> quads::Program {
        let mut program = quads::from_tcol(program);
        optimise::optimise(&mut program, &self.optimiser_options(target));
        program
    }

    /// The quadruples that a back end is given.
    pub fn quads(&self, target: Target) -> Result<quads::Program> {
        Ok(self.optimised(self.tcol(target)?, target))
    }

    pub fn pcode(&self) -> Result<Module> {
        if !self.is_pcode() {
            return Ok(pcode::generate(&self.quads(Target::P_MACHINE)?)?);
        }
        let Source { path, text, .. } = &self.source;
        Module::from_file(text, &path.file_name().unwrap_or_default().to_string_lossy()).map_err(|error| {
            let line = error.line.map(|line| format!(":{line}")).unwrap_or_default();
            Failure::Source(format!("{}{line}: {}", path.display(), error.message))
        })
    }

    /// P-code that follows the source closely, with no checks and no inlining: what U-code and EM are made from.
    pub fn plain_pcode(&self) -> Result<Module> {
        self.refuse_pcode()?;
        let mut settings = Settings { level: optimise::Level::Quick, ..self.settings.clone() };
        settings.pascal.switches = Switches::new(settings.pascal.switches.mode, Checks::Off);
        let loader = FileLoader::new(&self.source.path, settings.paths.clone());
        Job { source: self.source.clone(), settings, never_inlined: None, loader, reporter: self.reporter }.pcode()
    }

    pub fn native_options(&self, target: Target, emit: native::Emit) -> native::Options {
        let Settings { cpu, level, debug, .. } = &self.settings;
        native::Options { target, cpu: cpu.clone(), optimise: *level == optimise::Level::Full, debug: *debug, emit }
    }

    pub fn native(&self, target: Target, emit: native::Emit) -> Result<Vec<u8>> {
        Ok(native::build(&self.quads(target)?, &self.native_options(target, emit))?)
    }
}

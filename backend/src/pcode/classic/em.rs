//! EM, the assembly language of the Amsterdam Compiler Kit, with words of 4 bytes and pointers of 8.
//!
//! Every value is a double word. The library's routines are left as external names.

use std::collections::BTreeSet;

use kpa_pmachine::pcode::{Instruction, Module, Opcode, Routine, Width};

use super::{ClassicCode, Place, beyond, identifiers, place};
use crate::Error;

const MAX_NAME: usize = 60;
/// From a word that holds a truth value to a double word.
const WIDEN: &str = "loc 4;loc 8;cii";
const NARROW: &str = "loc 8;loc 4;cuu";
/// Traps with ERANGE unless the word on the stack is true. A, B and C are scratch locals, and @ is a fresh label.
const INSIST: &str = "zne *@;loc 1;trp;@";

pub fn em(module: &Module) -> Result<ClassicCode<'_>, Error> {
    let names =
        module.routines.iter().map(|routine| &routine.name).chain(module.globals.iter().map(|global| &global.name));
    let mut routines = identifiers(names.map(String::as_str), &[], MAX_NAME);
    let globals = routines.split_off(module.routines.len());
    let mut writer =
        Writer { module, routines, globals, used: BTreeSet::new(), labels: 0, data: 0, out: Vec::new(), place: None };
    writer.put("mes 2,4,8");
    for (index, routine) in module.routines.iter().enumerate().filter(|(_, routine)| !routine.is_library()) {
        writer.routine(index, routine)?;
    }
    let mut written = BTreeSet::new();
    while let Some(&index) = writer.used.difference(&written).next() {
        written.insert(index);
        writer.global(index);
    }
    Ok(writer.out)
}

struct Writer<'a> {
    module: &'a Module,
    routines: Vec<String>,
    globals: Vec<String>,
    /// The globals that the text names.
    used: BTreeSet<usize>,
    /// The latest instruction label and data label.
    labels: usize,
    data: usize,
    out: ClassicCode<'a>,
    place: Place<'a>,
}

impl<'a> Writer<'a> {
    /// A line that is a number, or starts with `:`, is a label.
    fn put(&mut self, template: &str) {
        let text = template.replace('@', &(self.labels + 1).to_string());
        self.labels += usize::from(template.contains('@'));
        for line in text.split_terminator(';') {
            let text = match line.split_once(' ') {
                Some((local @ ("ldl" | "sdl"), name @ ("A" | "B" | "C"))) => {
                    format!(" {local} -{}", 8 * (name.as_bytes()[0] - b'A' + 1))
                }
                _ if line.starts_with(|first: char| first == ':' || first.is_ascii_digit()) => {
                    line.trim_start_matches(':').to_owned()
                }
                _ => format!(" {line}"),
            };
            self.out.push((text, self.place));
        }
    }

    fn address(&mut self, Instruction { opcode, operands: [index, offset] }: Instruction) -> String {
        if opcode == Opcode::RoutineValue {
            return format!("${}", self.routines[index as usize]);
        }
        self.used.insert(index as usize);
        self.globals[index as usize].clone() + &if offset == 0 { String::new() } else { format!("{offset:+}") }
    }

    fn global(&mut self, index: usize) {
        let global = &self.module.globals[index];
        self.put(&format!(":{}", self.globals[index]));
        let size = global.size.max(1).next_multiple_of(4);
        if global.bytes.is_empty() && global.relocations.is_empty() {
            return self.put(&format!("bss {size},0,1"));
        }
        let mut offset = 0;
        while offset < size {
            let relocation = global.relocations.iter().find(|relocation| relocation.offset == offset);
            let word =
                i32::from_le_bytes(std::array::from_fn(|at| *global.bytes.get(offset as usize + at).unwrap_or(&0)));
            let value = relocation.map_or(word.to_string(), |relocation| self.address(relocation.value));
            self.put(&format!("con {value}"));
            offset += if relocation.is_some() { 8 } else { 4 };
        }
    }

    fn routine(&mut self, index: usize, routine: &'a Routine) -> Result<(), Error> {
        let locals =
            8 * u64::from(3 + routine.temporaries - routine.parameters) + routine.frame_size.next_multiple_of(8);
        self.put(&format!("exp ${0};pro ${0},{locals}", self.routines[index]));
        self.labels = routine.code.iter().filter(|instruction| instruction.opcode == Opcode::Label).count();
        let mut code = routine.located_code();
        while let Some((instruction, line)) = code.next() {
            self.place = place(routine, line);
            let template = if instruction.opcode == Opcode::Switch {
                let last = instruction.operands[0] as usize;
                let mut targets: Vec<_> =
                    code.by_ref().take(last + 1).map(|(jump, _)| format!("*{}", jump.operands[0] + 1)).collect();
                let otherwise = targets.pop().unwrap_or_default();
                let table = format!("rom {otherwise},0I8,{}I8;rom {}", last as i64 - 1, targets.join(";rom "));
                Ok(self.constant(&table, "lae") + ";csa 8")
            } else {
                self.template(instruction, routine, locals)
            };
            self.put(&template.map_err(|thing| beyond("EM", self.place, &thing))?);
        }
        self.place = None;
        self.put(&format!("end {locals}"));
        Ok(())
    }

    /// Data under a fresh label, and an instruction that takes that label.
    fn constant(&mut self, data: &str, mnemonic: &str) -> String {
        self.data += 1;
        format!(":.{0};{data};{mnemonic} .{0}", self.data)
    }

    fn template(&mut self, instruction: Instruction, routine: &Routine, locals: u64) -> Result<String, String> {
        use Opcode::*;
        let Instruction { opcode, operands: [first, second] } = instruction;
        // Arguments are pushed from left to right, so the last one is nearest.
        let local =
            || 8 * (i64::from(routine.parameters) - 1 - first) - if first < routine.parameters.into() { 0 } else { 24 };
        let offset = || if second == 0 { String::new() } else { format!("adp {second};") };
        let width = || Width::ALL[first as usize];
        let (pops, pushes) = self.module.stack_effect(instruction);
        let after_call = |count| {
            let drop = if count == 0 { String::new() } else { format!(";asp {}", 8 * count) };
            drop + if pushes > 0 { ";lfr 8" } else { "" }
        };
        let return_result = if routine.has_result { ";lfr 8;ret 8" } else { ";ret 0" };
        Ok(match opcode {
            Label => format!("{}", first + 1),
            Line => format!("lin {first}"),
            Jump => format!("bra *{}", first + 1),
            JumpIfFalse => format!("ldc 0;cms 8;zeq *{}", first + 1),
            JumpIfTrue => format!("ldc 0;cms 8;zne *{}", first + 1),
            Constant if i32::try_from(first).is_ok() => format!("ldc {first}"),
            RealConstant if f64::from_bits(first as u64).is_finite() => {
                self.constant(&format!("rom {:e}F8", f64::from_bits(first as u64)), "lde")
            }
            Constant | RealConstant => self.constant(&format!("rom {first}I8"), "lde"),
            LoadTemporary => format!("ldl {}", local()),
            StoreTemporary => format!("sdl {}", local()),
            FrameAddress => format!("lal {}", first - locals as i64),
            GlobalAddress => format!("lae {}", self.address(instruction)),
            RoutineValue => format!("lpi {}", self.address(instruction)),
            Load => format!("{}loi {}{}", offset(), width().bytes(), widening(width())),
            Store => format!("exg 8;{}sdl A{};ldl A;sti {}", offset(), narrowing(width()), width().bytes()),
            Wrap => format!("{}{}{}", narrowing(width()), masking(width()), widening(width()))
                .trim_start_matches(';')
                .into(),
            Require => format!("{};{INSIST}", test(Opcode::ALL[first as usize]).unwrap_or_default()),
            Union | Intersection | SymmetricDifference | Difference | SetEqual | Subset => on_sets(opcode, first)?,
            Call => format!("cal ${}{}", self.routines[first as usize], after_call(pops)),
            TailCall => format!("cal ${}{return_result}", self.routines[first as usize]),
            TailCallIndirect => format!("cai{return_result}"),
            CallIndirect => format!("cai{}", after_call(pops - 1)),
            _ => test(opcode).map(|test| format!("{test};{WIDEN}")).map_or_else(|| plain(opcode), Ok)?,
        })
    }
}

fn widening(width: Width) -> String {
    match width {
        Width::I8 | Width::I16 => format!(";loc {};loc 4;cii;{WIDEN}", width.bytes()),
        Width::U8 | Width::U16 | Width::I32 => format!(";{WIDEN}"),
        Width::U32 => ";loc 4;loc 8;cuu".into(),
        Width::F32 => ";loc 4;loc 8;cff".into(),
        Width::I64 | Width::F64 => String::new(),
    }
}

fn narrowing(width: Width) -> String {
    match width {
        Width::I64 | Width::F64 => String::new(),
        Width::F32 => ";loc 8;loc 4;cff".into(),
        _ => format!(";{NARROW}"),
    }
}

fn masking(width: Width) -> String {
    if width.bytes() < 4 { format!(";loc {};and 4", (1 << (8 * width.bytes())) - 1) } else { String::new() }
}

/// A comparison that leaves a word.
fn test(opcode: Opcode) -> Option<String> {
    let (relation, kind) = opcode.compares().then(|| opcode.description().mnemonic.split_at(3))?;
    let relations = [("equ", "teq"), ("neq", "tne"), ("les", "tlt"), ("leq", "tle"), ("grt", "tgt"), ("geq", "tge")];
    let (_, test) = relations.into_iter().find(|&(name, _)| name == relation)?;
    Some(format!("cm{} 8;{test}", kind.replace('r', "f")))
}

fn on_sets(opcode: Opcode, size: i64) -> Result<String, String> {
    if size % 4 != 0 && size > 2 {
        return Err(format!("a set of {size} bytes"));
    }
    let words = size.max(4);
    let rest = match opcode {
        Opcode::SetEqual => format!("cms {words};teq;{WIDEN}"),
        Opcode::Subset => format!("com {words};and {words};zer {words};cms {words};teq;{WIDEN}"),
        Opcode::Union => format!("ior {words};ldl C;sti {size}"),
        Opcode::Intersection => format!("and {words};ldl C;sti {size}"),
        Opcode::Difference => format!("com {words};and {words};ldl C;sti {size}"),
        _ => format!("xor {words};ldl C;sti {size}"),
    };
    let target = if opcode.description().pushes == 0 { "sdl C;" } else { "" };
    Ok(format!("sdl B;sdl A;{target}ldl A;loi {size};ldl B;loi {size};{rest}"))
}

/// The instructions whose operands do not matter. What EM lacks for runs of bytes comes from the C library.
fn plain(opcode: Opcode) -> Result<String, String> {
    use Opcode::*;
    let shift = |mnemonic| format!("{NARROW};loc 63;and 4;{mnemonic} 8");
    let reversed = "sdl C;sdl B;sdl A;ldl C;ldl B";
    Ok(match opcode {
        Discard => "asp 8".into(),
        Add | AddCheckedUnsigned => "adu 8".into(),
        Subtract | SubtractCheckedUnsigned => "sbu 8".into(),
        Multiply | MultiplyCheckedUnsigned => "mlu 8".into(),
        AddChecked => "adi 8".into(),
        SubtractChecked => "sbi 8".into(),
        MultiplyChecked => "mli 8".into(),
        Negate => "ngi 8".into(),
        Divide => "dvi 8".into(),
        Remainder => "rmi 8".into(),
        DivideUnsigned => "dvu 8".into(),
        RemainderUnsigned => "rmu 8".into(),
        And | Or | Xor | Complement => format!("{} 8", opcode.description().mnemonic),
        ShiftLeft => shift("slu"),
        ShiftRight => shift("sri"),
        ShiftRightUnsigned => shift("sru"),
        RotateLeft => shift("rol"),
        RealAdd => "adf 8".into(),
        RealSubtract => "sbf 8".into(),
        RealMultiply => "mlf 8".into(),
        RealDivide => "dvf 8".into(),
        RealNegate => "ngf 8".into(),
        RealAbs | SquareRoot | Nearest | Floor => {
            let functions = [(RealAbs, "fabs"), (SquareRoot, "sqrt"), (Nearest, "rint"), (Floor, "floor")];
            functions
                .iter()
                .filter(|(known, _)| *known == opcode)
                .map(|(_, name)| format!("cal ${name};asp 8;lfr 8"))
                .collect()
        }
        Float => "loc 8;loc 8;cif".into(),
        FloatUnsigned => "loc 8;loc 8;cuf".into(),
        FloatSingle => "loc 8;loc 4;cif;loc 4;loc 8;cff".into(),
        FloatSingleUnsigned => "loc 8;loc 4;cuf;loc 4;loc 8;cff".into(),
        Truncate => "loc 8;loc 8;cfi".into(),
        Select => "sdl B;sdl A;ldc 0;cms 8;zeq *@;ldl A;sdl B;@;ldl B".into(),
        CheckRange => format!("sdl C;sdl B;dup 8;ldl B;cmi 8;tge;stl -8;ldl C;cmi 8;tle;lol -8;and 4;{INSIST}"),
        Move => format!("{reversed};ldl A;cal $memmove;asp 24"),
        Fill => format!("{reversed};{NARROW};ldl A;cal $memset;asp 20"),
        CompareBytes => format!("{reversed};ldl A;cal $memcmp;asp 24;lfr 4;loc 0;cmi 4;{WIDEN}"),
        Return => "ret 0".into(),
        ReturnValue => "ret 8".into(),
        Trap => "loc 18;trp".into(),
        Handler | NoHandler | Raise => return Err("exceptions, or a goto out of a routine".into()),
        _ => return Err(format!("P-code's `{}`", opcode.description().mnemonic)),
    })
}

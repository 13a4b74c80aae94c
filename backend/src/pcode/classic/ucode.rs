//! U-code, in the dialect of the Mini C interpreter `ucodei`: integers of 32 bits, and (block, offset) addresses.
//!
//! Each byte of the store becomes a cell, and a value lies in the first of its cells. Block 1 holds three scratch
//! cells and the globals. `Write`, `WriteLn` and `Read` of integers become the interpreter's `write`, `lf` and `read`.

use kpa_pmachine::pcode::{Global, Instruction, Module, Opcode, Routine, Width};
use rustc_hash::FxHashMap;

use super::{ClassicCode, Place, beyond, identifiers, place};
use crate::Error;

/// What U-code cannot express.
type Refusal<Output = ()> = Result<Output, String>;
/// A value on the stack: where its code starts, and the instruction that gave it.
type Value = (usize, Instruction);

const SCRATCH_CELLS: u64 = 3;
/// Stands for the address of a file or of constant data, which only a call for input or output may take.
const UNPLACED: &str = "?";
/// These take their operands from the stack. A, B and C are the scratch cells, and @ and % are fresh labels.
const FILL: &str = "str C;str B;str A;@:;lod C;fjp %;lod C;dec;str C;lod A;lod C;add;lod B;sti;ujp @;%:";
const MOVE: &str =
    "str C;str B;str A;@:;lod C;fjp %;lod C;dec;str C;lod A;lod B;ldi;sti;lod A;inc;str A;lod B;inc;str B;ujp @;%:";
const BELOW: &str = "str B;str A;lod A;lod B;lt;lod A;ldc 0;lt;ne;lod B;ldc 0;lt;ne";

/// The module must be unoptimised, so that it still calls the library for its input and output.
pub fn ucode(module: &Module) -> Result<ClassicCode<'_>, Error> {
    let names = identifiers(module.routines.iter().map(|routine| routine.name.as_str()), &["read", "write", "lf"], 9);
    let mut writer = Writer {
        module,
        names,
        globals: FxHashMap::default(),
        cells: 0,
        labels: 0,
        out: Vec::new(),
        place: None,
        stack: Vec::new(),
    };
    let own = module.routines.iter().enumerate().filter(|(_, routine)| !routine.is_library());
    for ((index, routine), block) in own.zip(2..) {
        writer.routine(index, routine, block)?;
    }
    writer.start();
    Ok(writer.out.iter().map(|(label, text, place)| (format!("{label:<11}{text}"), *place)).collect())
}

struct Writer<'a> {
    module: &'a Module,
    names: Vec<String>,
    /// The offset of each global in use, and the number of cells that they take.
    globals: FxHashMap<usize, u64>,
    cells: u64,
    labels: usize,
    /// A label, an instruction and where it comes from.
    out: Vec<(String, String, Place<'a>)>,
    place: Place<'a>,
    stack: Vec<Value>,
}

/// What the instructions of one routine refer to.
struct Scope {
    block: usize,
    frame: i64,
    first_label: usize,
}

impl<'a> Writer<'a> {
    fn put(&mut self, template: &str) {
        let fresh = [("@", format!("$${}", self.labels)), ("%", format!("$${}", self.labels + 1))];
        self.labels += if template.contains('@') { 2 } else { 0 };
        let cells = [(" A", " 1 1"), (" B", " 1 2"), (" C", " 1 3")].map(|(name, cell)| (name, cell.to_owned()));
        for line in template.split_terminator(';') {
            let names = fresh.iter().chain(cells.iter().filter(|_| !line.starts_with("call")));
            let line = names.fold(line.to_owned(), |line, (name, value)| line.replace(name, value));
            let (label, text) = line.strip_suffix(':').map_or(("", &*line), |label| (label, "nop"));
            self.out.push((label.into(), text.into(), self.place));
        }
    }

    /// The program: clears the globals, and calls the blocks that the library would call.
    fn start(&mut self) {
        self.put(&format!(
            "bgn {};lda 1 {};ldc 0;ldc {};{FILL}",
            SCRATCH_CELLS + self.cells,
            SCRATCH_CELLS + 1,
            self.cells
        ));
        let Module { routines, globals, .. } = self.module;
        let own = |instruction: &Instruction, opcode| {
            let index = instruction.operands[0] as usize;
            (instruction.opcode == opcode && !routines[index].is_library()).then_some(index)
        };
        let library = routines.iter().filter(|routine| routine.is_library()).flat_map(|routine| &routine.code);
        let mut blocks: Vec<_> = library.filter_map(|instruction| own(instruction, Opcode::Call)).collect();
        if blocks.is_empty() {
            // Fun's library finds the program in a variable.
            let relocations = globals.iter().flat_map(|global| &global.relocations);
            blocks.extend(relocations.filter_map(|relocation| own(&relocation.value, Opcode::RoutineValue)).take(1));
        }
        for index in blocks {
            self.put(&format!(
                "ldp;{}call {}",
                "ldc 0;".repeat(routines[index].parameters as usize),
                self.names[index]
            ));
        }
        self.put("end");
    }

    fn routine(&mut self, index: usize, routine: &'a Routine, block: usize) -> Result<(), Error> {
        let scope = Scope { block, frame: i64::from(routine.temporaries) + 1, first_label: self.labels };
        self.labels += routine.code.iter().filter(|instruction| instruction.opcode == Opcode::Label).count();
        let size = u64::from(routine.temporaries) + routine.frame_size;
        self.out.push((self.names[index].clone(), format!("proc {size} {block} 2"), None));
        let mut ways = 0..0;
        for (instruction, line) in routine.located_code() {
            self.place = place(routine, line);
            let [first, _] = instruction.operands;
            if let Some(way) = ways.next() {
                self.put(&format!("lod A;ldc {way};eq;tjp $${}", scope.first_label + first as usize));
                continue;
            }
            ways = 0..if instruction.opcode == Opcode::Switch { first } else { 0 };
            self.instruction(instruction, &scope).map_err(|thing| beyond("U-code", self.place, &thing))?;
        }
        self.place = None;
        self.put("end");
        Ok(())
    }

    fn instruction(&mut self, instruction: Instruction, scope: &Scope) -> Refusal {
        let (pops, pushes) = self.module.stack_effect(instruction);
        let operands = self.stack.split_off(self.stack.len() - pops);
        let start = operands.first().map_or(self.out.len(), |operand| operand.0);
        if let Instruction { opcode: opcode @ (Opcode::Call | Opcode::TailCall), operands: [index, _] } = instruction {
            self.call(index as usize, &operands)?;
            if opcode == Opcode::TailCall {
                self.put(if self.module.routines[index as usize].has_result { "retv" } else { "ret" });
            }
        } else {
            let template = self.template(instruction, &operands, scope)?;
            self.put(&template);
        }
        self.stack.extend((pushes > 0).then_some((start, instruction)));
        let is_stranded = self.stack.is_empty() && self.out[start..].iter().any(|(_, text, _)| text == UNPLACED);
        if is_stranded { Err("strings, files or initialised variables".into()) } else { Ok(()) }
    }

    fn template(&mut self, instruction: Instruction, operands: &[Value], scope: &Scope) -> Refusal<String> {
        use Opcode::*;
        let Instruction { opcode, operands: [first, second] } = instruction;
        let label = || format!("$${}", scope.first_label + first as usize);
        let offset = || if second == 0 { Ok(String::new()) } else { constant(second).map(|offset| offset + ";add;") };
        let is_integer = || !Width::ALL[first as usize].is_real();
        Ok(match opcode {
            Label => label() + ":",
            Jump => format!("ujp {}", label()),
            JumpIfFalse => format!("fjp {}", label()),
            JumpIfTrue => format!("tjp {}", label()),
            Constant => constant(first)?,
            LoadTemporary => format!("lod {} {}", scope.block, first + 1),
            StoreTemporary => format!("str {} {}", scope.block, first + 1),
            FrameAddress => format!("lda {} {}", scope.block, scope.frame + first),
            GlobalAddress => self.address(first as usize, second),
            Load if is_integer() => offset()? + "ldi",
            Store if is_integer() && second == 0 => "sti".into(),
            Store if is_integer() => format!("swp;{}swp;sti", offset()?),
            Wrap if is_integer() => wrap(Width::ALL[first as usize]).into(),
            ShiftLeft | ShiftRight | ShiftRightUnsigned => {
                let Instruction { opcode: Constant, operands: [count @ 0..31, _] } = operands[1].1 else {
                    return Err("a shift, unless by a constant below 31".into());
                };
                self.out.pop();
                match opcode {
                    ShiftLeft => format!("ldc {};mult", 1 << count),
                    ShiftRight => format!("dup;ldc {};and;sub;ldc {};div", (1 << count) - 1, 1 << count),
                    _ => format!("chkl 0;ldc {};div", 1 << count),
                }
            }
            Add if matches!(operands[1].1, Instruction { opcode: Constant, operands: [-0x7fff_ffff..0, _] }) => {
                self.out.pop();
                "sub".into()
            }
            Require => format!("{};chkl 1;str A", plain(Opcode::ALL[first as usize])?),
            _ => plain(opcode)?,
        })
    }

    fn address(&mut self, index: usize, offset: i64) -> String {
        let global = &self.module.globals[index];
        if is_standard_file(global) || !global.bytes.is_empty() || !global.relocations.is_empty() {
            return UNPLACED.into();
        }
        let start = *self.globals.entry(index).or_insert_with(|| {
            self.cells += global.size;
            SCRATCH_CELLS + 1 + self.cells - global.size
        });
        format!("lda 1 {}", start.saturating_add_signed(offset))
    }

    fn call(&mut self, index: usize, arguments: &[Value]) -> Refusal {
        if self.module.routines[index].is_library() {
            return self.library_call(&self.module.routines[index].name, arguments);
        }
        self.open_call(arguments.first().map_or(self.out.len(), |first| first.0), arguments.len());
        self.put(&format!("call {}", self.names[index]));
        Ok(())
    }

    /// Puts `ldp` before the arguments. The interpreter remembers only the latest one, so arguments that make calls
    /// of their own go through cells of block 1.
    fn open_call(&mut self, start: usize, count: usize) {
        if self.out[start..].iter().all(|(_, text, _)| text != "ldp") {
            self.out.insert(start, (String::new(), "ldp".into(), self.place));
            return;
        }
        let cells = SCRATCH_CELLS + 1 + self.cells..SCRATCH_CELLS + 1 + self.cells + count as u64;
        self.cells += count as u64;
        cells.clone().rev().for_each(|cell| self.put(&format!("str 1 {cell}")));
        self.put("ldp");
        cells.for_each(|cell| self.put(&format!("lod 1 {cell}")));
    }

    fn library_call(&mut self, name: &str, arguments: &[Value]) -> Refusal {
        let global = |value: &Value| {
            (value.1.opcode == Opcode::GlobalAddress).then(|| &self.module.globals[value.1.operands[0] as usize])
        };
        let is_blank = |text: &Value| match global(text) {
            Some(global) => global.bytes.iter().skip(text.1.operands[1] as usize).all(|byte| b" \0".contains(byte)),
            None => text.1 == Instruction::new(Opcode::Constant, &[b' '.into()]),
        };
        let refusal = || format!("a call of the library's {name}");
        if let ("FunPrint", [value]) = (name, arguments) {
            self.open_call(value.0, 1);
            self.put("call write;call lf");
            return Ok(());
        }
        let helper = name.strip_prefix("kpa_iso_").or(name.strip_prefix("kpa_")).ok_or_else(refusal)?;
        let Some(file) = arguments.first() else { return (helper == "io_check").then_some(()).ok_or_else(refusal) };
        let replacement = match (helper, arguments) {
            _ if !global(file).is_some_and(is_standard_file) => return Err(refusal()),
            ("write_integer" | "write_unsigned", [_, value, width]) => {
                self.out.truncate(width.0);
                self.out.drain(file.0..value.0);
                self.open_call(file.0, 1);
                self.put("call write");
                return Ok(());
            }
            // `write` puts a space before each number.
            ("write_char" | "write_string", [_, text, ..]) if is_blank(text) => "",
            ("write_end" | "read_line", _) => "",
            ("write_line", _) => "call lf",
            ("read_integer" | "read_unsigned", _) => "ldp;lda A;call read;lod A",
            _ => return Err("input or output of anything but integers".into()),
        };
        self.out.truncate(file.0);
        self.put(replacement);
        Ok(())
    }
}

fn is_standard_file(global: &Global) -> bool {
    ["input", "output"].iter().any(|name| global.name.eq_ignore_ascii_case(name))
}

/// The assembler reads no sign.
fn constant(value: i64) -> Refusal<String> {
    if value == i64::from(i32::MIN) {
        return Ok(constant(value + 1)? + ";dec");
    }
    let magnitude = i32::try_from(value.unsigned_abs()).map_err(|_| format!("{value}, which needs over 32 bits"))?;
    Ok(format!("ldc {magnitude}{}", if value < 0 { ";neg" } else { "" }))
}

fn wrap(width: Width) -> &'static str {
    match width {
        Width::I8 => "ldc 128;add;ldc 255;and;ldc 128;sub",
        Width::U8 => "ldc 255;and",
        Width::I16 => "ldc 32768;add;ldc 65535;and;ldc 32768;sub",
        Width::U16 => "ldc 65535;and",
        // No cell can hold what a negative number would become.
        Width::U32 => "chkl 0",
        _ => "",
    }
}

/// The instructions whose operands do not matter.
fn plain(opcode: Opcode) -> Refusal<String> {
    use Opcode::*;
    let template = match opcode {
        Line => "",
        Discard | Switch => "str A",
        Add | AddChecked => "add",
        Subtract | SubtractChecked => "sub",
        Multiply | MultiplyChecked => "mult",
        Divide | DivideUnsigned => "div",
        Remainder | RemainderUnsigned => "mod",
        Negate => "neg",
        And => "and",
        Or => "or",
        Xor => "str B;dup;lod B;or;swp;lod B;and;sub",
        Complement => "neg;dec",
        Equal => "eq",
        NotEqual => "ne",
        Less => "lt",
        LessOrEqual => "le",
        Greater => "gt",
        GreaterOrEqual => "ge",
        Below => BELOW,
        Above => return Ok(format!("swp;{BELOW}")),
        AboveOrEqual => return Ok(format!("{BELOW};notop")),
        BelowOrEqual => return Ok(format!("swp;{BELOW};notop")),
        Select => "str B;str A;fjp @;lod A;ujp %;@:;lod B;%:",
        CheckRange => "str B;str A;dup;lod A;ge;swp;lod B;le;and;chkl 1;str A",
        Move => MOVE,
        Fill => FILL,
        Return | Trap => "ret",
        ReturnValue => "retv",
        Handler | NoHandler | Raise => return Err("exceptions, or a goto out of a routine".into()),
        RoutineValue | CallIndirect | TailCallIndirect => return Err("routines as values".into()),
        Load | Store | Wrap | RealConstant => return Err("real numbers".into()),
        _ if opcode.takes_reals() || opcode.gives_real() => return Err("real numbers".into()),
        _ => return Err(format!("P-code's `{}`", opcode.description().mnemonic)),
    };
    Ok(template.into())
}

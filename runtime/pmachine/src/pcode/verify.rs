//! The verifier. In a well-formed module:
//!
//! - every operand names something that exists, and every label is placed once;
//! - the evaluation stack never underflows or passes `MAX_DEPTH`, and is empty at labels and after jumps;
//! - an `xjp` is followed by its table, and control cannot run off the end of a routine;
//! - a routine returns a result exactly if it says so;
//! - the first bytes and the relocations of a global lie inside it.

use super::*;

/// No store is larger, and sums of such sizes cannot overflow.
const MAX_SIZE: u64 = 1 << 40;

/// What is wrong, and where.
pub(super) struct Flaw {
    pub message: String,
    pub routine: Option<usize>,
    pub instruction: Option<usize>,
}

impl Module {
    pub fn verify(&self) -> Result<(), Error> {
        self.find_flaw().map_err(|Flaw { message, routine, instruction }| {
            let routine = routine.map_or(String::new(), |index| format!(" in {}", self.routines[index].name));
            let instruction = instruction.map_or(String::new(), |index| format!(", instruction {index}"));
            Error::new(format!("invalid P-code{routine}{instruction}: {message}"))
        })
    }

    pub(super) fn find_flaw(&self) -> Result<(), Flaw> {
        self.verify_declarations().map_err(|message| Flaw { message, routine: None, instruction: None })?;
        for (index, routine) in self.routines.iter().enumerate() {
            let flaw = |instruction, message| Flaw { message, routine: Some(index), instruction };
            verify_heading(routine).map_err(|message| flaw(None, message))?;
            self.verify_code(routine).map_err(|(at, message)| flaw(Some(at), message))?;
        }
        Ok(())
    }

    fn verify_declarations(&self) -> Result<(), String> {
        let hooks = [Some(self.hooks.start), self.hooks.fault, self.hooks.unwind];
        let hooks_exist = hooks.into_iter().flatten().all(|hook| (hook as usize) < self.routines.len());
        require(hooks_exist, || "a hook names no routine".into())?;
        let total = self.globals.iter().fold(0, |total, global| global.size.saturating_add(total));
        require(total <= MAX_SIZE, || "the globals are too large".into())?;
        for global in &self.globals {
            let fits = global.bytes.len() as u64 <= global.size
                && global.relocations.iter().all(|relocation| relocation.offset.saturating_add(8) <= global.size);
            require(fits, || format!("the contents of {} do not fit in it", global.name))?;
            for &Relocation { value, .. } in &global.relocations {
                let is_address = matches!(value.opcode, Opcode::GlobalAddress | Opcode::RoutineValue);
                require(is_address, || format!("{} has a relocation that is no address", global.name))?;
                self.verify_operands(value, &Routine::default(), &[])?;
            }
        }
        Ok(())
    }

    fn verify_code(&self, routine: &Routine) -> Result<(), (usize, String)> {
        let placed = placed_labels(routine)?;
        let mut depth = 0;
        for (at, &instruction) in routine.code.iter().enumerate() {
            depth = self
                .verify_operands(instruction, routine, &placed)
                .and_then(|()| verify_flow(instruction, routine, &routine.code[at + 1..]))
                .and_then(|()| self.depth_after(instruction, depth))
                .map_err(|message| (at, message))?;
        }
        Ok(())
    }

    fn verify_operands(&self, instruction: Instruction, routine: &Routine, placed: &[bool]) -> Result<(), String> {
        for (field, operand) in instruction.fields() {
            let index = usize::try_from(operand).unwrap_or(usize::MAX);
            let is_valid = match field {
                Field::Integer | Field::Real | Field::Offset | Field::Fault => true,
                Field::Count => u32::try_from(operand).is_ok(),
                Field::SetSize => index <= MAX_SET_SIZE,
                Field::Results => index <= 1,
                Field::Temporary => index < routine.temporaries as usize,
                Field::Label => placed.get(index) == Some(&true),
                Field::Routine => index < self.routines.len(),
                Field::Global => index < self.globals.len(),
                Field::Source => index < routine.sources.len(),
                Field::Primitive => index < Primitive::ALL.len(),
                Field::Width => index < Width::ALL.len(),
                Field::Relation => Opcode::ALL.get(index).is_some_and(|opcode| opcode.compares_integers()),
            };
            require(is_valid, || format!("{field:?} {operand} is out of range").to_lowercase())?;
        }
        Ok(())
    }

    fn depth_after(&self, instruction: Instruction, depth: usize) -> Result<usize, String> {
        let mnemonic = instruction.opcode.description().mnemonic;
        let (pops, pushes) = self.stack_effect(instruction);
        require(pops <= depth, || format!("{mnemonic} takes {pops} from a stack that holds {depth}"))?;
        let depth = depth - pops + pushes;
        require(depth <= MAX_DEPTH, || format!("the stack holds more than {MAX_DEPTH} values"))?;
        let must_be_empty = instruction.opcode == Opcode::Label || instruction.opcode.transfers_control();
        require(depth == 0 || !must_be_empty, || format!("the stack must be empty here, but holds {depth}"))?;
        Ok(depth)
    }
}

fn verify_heading(routine: &Routine) -> Result<(), String> {
    require(routine.temporaries as usize <= MAX_TEMPORARIES, || "there are too many temporaries".into())?;
    require(routine.parameters <= routine.temporaries, || "there are more parameters than temporaries".into())?;
    require(routine.frame_size <= MAX_SIZE, || "the frame is too large".into())?;
    let mut sources = routine.sources.iter().enumerate();
    let is_ordered = sources.all(|(index, source)| source.call.is_none_or(|call| (call.source as usize) < index));
    require(is_ordered, || "a source is inlined into one that does not come before it".into())?;
    let ends = routine.code.last().is_some_and(|last| last.opcode.ends_flow());
    require(ends, || "control runs off the end of the routine; end it with `retp` or `retf`".into())
}

fn placed_labels(routine: &Routine) -> Result<Vec<bool>, (usize, String)> {
    let mut placed = vec![false; routine.code.len()];
    for (at, instruction) in routine.code.iter().enumerate() {
        if instruction.opcode == Opcode::Label {
            match usize::try_from(instruction.operands[0]).ok().and_then(|label| placed.get_mut(label)) {
                Some(is_placed @ false) => *is_placed = true,
                Some(true) => return Err((at, "the label is placed twice".into())),
                None => return Err((at, "the label's number is out of range".into())),
            }
        }
    }
    Ok(placed)
}

fn verify_flow(instruction: Instruction, routine: &Routine, following: &[Instruction]) -> Result<(), String> {
    match instruction.opcode {
        Opcode::Switch => {
            let last = instruction.operands[0] as usize;
            let table = following.get(..=last);
            let is_table = table.is_some_and(|table| table.iter().all(|entry| entry.opcode == Opcode::Jump));
            require(is_table, || format!("xjp {last} needs {} ujp instructions after it", last + 1))
        }
        Opcode::Return => require(!routine.has_result, || "a function returns with retf".into()),
        Opcode::ReturnValue => require(routine.has_result, || "a procedure returns with retp".into()),
        _ => Ok(()),
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message()) }
}

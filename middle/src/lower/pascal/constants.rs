//! Constants and static variables: what is in memory before the program runs.

use kpa_frontend::pascal::typed::{
    Callee, Expression, ExpressionKind, Initial, StructureId, TypeId, TypeKind, Value, VariableId, VariableKind,
};

use super::Lowering;
use super::integers::Bounded;
use super::operand::{Operand, Purpose};
use super::work_list::Job;
use crate::ir::{Global, GlobalId, Region, Symbol, Type, Width};
use crate::lower::builder::Emit;
use crate::lower::data::Data;
use crate::lower::tree::{Place, Tree, real, zero};

/// The bytes of a `TManagedHeader`.
pub(super) const HEADER_SIZE: u64 = 16;

/// What a global is made for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Static {
    Variable(VariableId),
    /// Of that size, and starting so.
    Bytes(u64, Vec<u8>),
    /// The elements of a constant dynamic array, each of which is a global of its own.
    Table(usize),
    Description(TypeId),
    Members(TypeId),
    MethodTable(StructureId),
    MessageHandlers(StructureId),
    InterfaceEntries(StructureId),
    /// For the interface at that offset in the class.
    InterfaceTable(StructureId, u64),
    InterfaceId(StructureId),
    InitializedUnits,
}

impl Lowering<'_, '_> {
    /// Makes the global when it is first asked for. Its contents may name it.
    pub(super) fn global(
        &mut self,
        purpose: Static,
        name: &str,
        size: u64,
        align: u8,
        write: impl FnOnce(&mut Self, &mut Data),
    ) -> Place {
        let id = self.made.globals.get(&purpose).copied().unwrap_or_else(|| {
            let is_read_only = match purpose {
                Static::Variable(variable) => {
                    let variable = &self.program().variables[variable];
                    variable.kind != VariableKind::Static
                }
                Static::Table(_) | Static::InitializedUnits => false,
                _ => true,
            };
            let (bytes, relocations) = (Vec::new(), Vec::new());
            let id = self.globals.push(Global { name: name.into(), size, align, is_read_only, bytes, relocations });
            self.made.globals.insert(purpose, id);
            let mut data = Data::new(self.target);
            write(self, &mut data);
            data.fill(&mut self.globals[id]);
            id
        });
        self.place_of_global(id)
    }

    fn place_of_global(&self, id: GlobalId) -> Place {
        let place = Place::of(Symbol::Global(id));
        if self.globals[id].is_read_only { Place { region: Region::Constant, ..place } } else { place }
    }

    /// For a local variable, this is the value that it starts with.
    pub(super) fn static_variable(&mut self, id: VariableId) -> Place {
        let variable = &self.program().variables[id];
        let (name, initial, ty) = (variable.name.clone(), variable.initial.clone(), self.ty(variable.ty));
        self.global(Static::Variable(id), &name, ty.size, ty.align, |this, data| {
            initial.iter().for_each(|initial| this.write_initial(data, 0, initial));
        })
    }

    pub(super) fn system_variable(&mut self, name: &str) -> Place {
        let variable = self.checker.system_variable(name);
        self.static_variable(variable)
    }

    /// Read-only memory of `size` bytes: these, then zeros.
    pub(super) fn constant_bytes(&mut self, size: u64, bytes: &[u8]) -> Place {
        let align = if size >= HEADER_SIZE { 8 } else { 2 };
        self.global(Static::Bytes(size, bytes.to_vec()), "constant", size, align, |_, data| data.write_bytes(0, bytes))
    }

    fn constant_data(&mut self, size: u64, write: impl FnOnce(&mut Self, &mut Data)) -> Place {
        let mut data = Data::new(self.target);
        write(self, &mut data);
        self.constant_bytes(size, &data.into_bytes())
    }

    pub(super) fn short_string_constant(&mut self, text: &str) -> Place {
        let text = &text.as_bytes()[..text.len().min(255)];
        self.constant_bytes(text.len() as u64 + 1, &[&[text.len() as u8], text].concat())
    }

    /// The characters of a constant with a zero after them, and how many there are.
    pub(super) fn characters(&mut self, value: &Value) -> (Place, u64) {
        let (count, size) = text_measures(value);
        (self.constant_data((count + 1) * size, |_, data| write_characters(data, 0, value, count)), count)
    }

    pub(super) fn constant(&mut self, value: &Value, ty: TypeId) -> Operand {
        let Some(width) = self.width(ty) else { return Operand::Place(self.constant_in_memory(value, ty)) };
        Operand::Value(match *value {
            Value::Integer(number) if width.value_type() == Type::I64 => {
                return Operand::Bounded(Bounded::constant(number));
            }
            Value::Integer(number) => real(number as f64, width.value_type()),
            Value::Real(number) => real(number, width.value_type()),
            Value::Zero => zero(width.value_type()),
            Value::Set(ref members) => self.set_word(members, ty).into(),
            Value::Text(_) | Value::WideText(_) if self.ty(ty).is_managed => self.long_string_constant(value),
            Value::Text(_) | Value::WideText(_) => self.characters(value).0.into(),
        })
    }

    fn constant_in_memory(&mut self, value: &Value, ty: TypeId) -> Place {
        let size = match (self.kind(ty), value) {
            (&TypeKind::ShortString { capacity }, Value::Text(text)) if !Self::is_copied_whole(capacity) => {
                text.len() as u64 + 1
            }
            (_, Value::Zero) => {
                let place = self.scratch(ty);
                self.clear(place, ty);
                return place;
            }
            _ => self.ty(ty).size,
        };
        self.constant_data(size, |this, data| this.write_value(data, 0, value, ty))
    }

    fn long_string_constant(&mut self, value: &Value) -> Tree {
        let (count, size) = text_measures(value);
        if count == 0 {
            return 0.into();
        }
        let block = self.constant_data(HEADER_SIZE + count * size + 2, |_, data| {
            write_constant_header(data, count);
            write_characters(data, HEADER_SIZE, value, count);
        });
        block.at(HEADER_SIZE as i64).into()
    }

    pub(super) fn table(&mut self, length: u64, initial: &Initial, ty: TypeId) -> Tree {
        if length == 0 {
            return 0.into();
        }
        let size = HEADER_SIZE + length * self.ty(self.element_of(ty)).size;
        let block = self.global(Static::Table(self.globals.len()), "table", size, 8, |this, data| {
            write_constant_header(data, length);
            this.write_initial(data, HEADER_SIZE, initial);
        });
        block.at(HEADER_SIZE as i64).into()
    }

    fn write_initial(&mut self, data: &mut Data, start: u64, initial: &Initial) {
        initial.parts.iter().for_each(|(offset, part)| self.write_part(data, start + offset, part));
    }

    fn write_part(&mut self, data: &mut Data, offset: u64, part: &Expression) {
        match &part.kind {
            ExpressionKind::Constant(value) => self.write_value(data, offset, value, part.ty),
            ExpressionKind::Reinterpret(inner) => self.write_part(data, offset, inner),
            ExpressionKind::Routine(callee) if let Callee::Routine(routine) = **callee => {
                data.write_word(offset, self.address_of_job(Job::Routine(routine)));
            }
            _ => match self.at(self.library_span, |this| this.static_value(part)) {
                Some(value) => data.write(offset, self.scalar_width(part.ty), value),
                None => {
                    _ = self
                        .checker
                        .compilation
                        .diagnostics
                        .error(part.span, "this value is not known before the program runs")
                }
            },
        }
    }

    /// The value, if it takes no code to work it out.
    fn static_value(&mut self, part: &Expression) -> Option<Tree> {
        self.width(part.ty)?;
        let (_, operand) = self.apart(|this| this.operand(part, Purpose::Read));
        let value = self.fetch(operand, part.ty);
        matches!(value.clone().split_offset(), (Tree::Constant(_), _)).then_some(value)
    }

    fn write_value(&mut self, data: &mut Data, offset: u64, value: &Value, ty: TypeId) {
        let (count, size) = text_measures(value);
        match (self.kind(ty), value) {
            (_, Value::Zero) => {}
            (_, Value::Set(members)) => data.write_bytes(offset, &self.set_bytes(members, ty)),
            (&TypeKind::ShortString { capacity }, _) => {
                data.write(offset, Width::U8, count.min(capacity.into()));
                write_characters(data, offset + 1, value, capacity.into());
            }
            (TypeKind::Array { .. }, _) => write_characters(data, offset, value, self.ty(ty).size / size),
            _ => {
                let operand = self.constant(value, ty);
                data.write(offset, self.scalar_width(ty), self.fetch(operand, ty));
            }
        }
    }
}

/// How many characters a constant has, and the bytes of each.
fn text_measures(value: &Value) -> (u64, u64) {
    match value {
        Value::Text(text) => (text.len() as u64, 1),
        Value::WideText(text) => (text.len() as u64, 2),
        _ => (0, 1),
    }
}

fn write_characters(data: &mut Data, offset: u64, value: &Value, most: u64) {
    match value {
        Value::Text(text) => data.write_bytes(offset, &text[..text.len().min(most as usize)]),
        Value::WideText(text) => {
            (0..most).zip(text.iter()).for_each(|(at, &unit)| data.write(offset + 2 * at, Width::U16, i64::from(unit)));
        }
        _ => {}
    }
}

fn write_constant_header(data: &mut Data, length: u64) {
    data.write_word(0, -1);
    data.write_word(8, length);
}

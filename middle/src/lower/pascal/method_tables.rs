//! The tables of classes, objects and interfaces: System's `TVmt`, `TInterfaceEntry` and `TMessageHandler`.
//!
//! A slot is filled only once some call goes through it, so a virtual method that nothing calls costs nothing.

use kpa_frontend::pascal::typed::{ImplementedInterface, Message, StructureId, StructureKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use super::constants::Static;
use super::work_list::Job;
use crate::ir::{Constant, GlobalId, Relocation, Symbol, Width};
use crate::lower::data::Data;
use crate::lower::tree::{Atom, Place};

pub(super) const INSTANCE_SIZE: u64 = 0;
const PARENT: u64 = 8;
const NAME: u64 = 16;
const UNIT_NAME: u64 = 24;
const RELEASE_FIELDS: u64 = 32;
const INTERFACE_COUNT: u64 = 40;
const INTERFACES: u64 = 48;
const INITIALIZE_FIELDS: u64 = 56;
const MESSAGE_HANDLERS: u64 = 64;
const METHODS: u64 = 72;
const ENTRY_SIZE: u64 = 40;
const HANDLER_SIZE: u64 = 24;

/// A slot, and the class or object that introduced it. All interfaces count as one, since a GUID may stand for several.
type Slot = (Option<StructureId>, u32);

#[derive(Default)]
pub(super) struct Slots {
    called: FxHashSet<Slot>,
    /// The places in tables that are still empty, and what belongs there.
    waiting: FxHashMap<Slot, Vec<(GlobalId, u64, Job)>>,
}

impl Lowering<'_, '_> {
    fn virtual_slot(&self, structure: StructureId, number: u32) -> Slot {
        if let StructureKind::Interface { .. } = self.structure(structure).kind {
            return (None, number);
        }
        let holders = self.lineage(structure).filter(|&it| self.structure(it).virtual_methods.len() > number as usize);
        (holders.last(), number)
    }

    /// Notes a call through a slot, and gives the slot's offset in a table.
    pub(super) fn call_through_slot(&mut self, structure: StructureId, number: u32) -> i64 {
        let slot = self.virtual_slot(structure, number);
        self.made.virtual_slots.called.insert(slot);
        for (table, offset, job) in self.made.virtual_slots.waiting.remove(&slot).unwrap_or_default() {
            self.fill_slot(table, offset, job);
        }
        slot_offset(slot) as i64
    }

    fn fill_slot(&mut self, table: GlobalId, offset: u64, job: Job) {
        let symbol = Symbol::Routine(self.request(job));
        self.globals[table].relocations.push(Relocation { offset, symbol, addend: 0 });
    }

    fn offer_methods(&mut self, table: Place, structure: StructureId, methods: Vec<Job>) {
        let Atom::Constant(Constant::Address(Symbol::Global(table))) = table.base else { return };
        for (number, job) in (0..).zip(methods) {
            let slot = self.virtual_slot(structure, number);
            if self.made.virtual_slots.called.contains(&slot) {
                self.fill_slot(table, slot_offset(slot), job);
            } else {
                self.made.virtual_slots.waiting.entry(slot).or_default().push((table, slot_offset(slot), job));
            }
        }
    }

    pub(super) fn method_table(&mut self, id: StructureId) -> Place {
        let structure = self.structure(id);
        let size = METHODS + 8 * structure.virtual_methods.len() as u64;
        let name = self.ty(structure.ty).name.clone().unwrap_or_default();
        let mut methods = Vec::new();
        let table = self.global(Static::MethodTable(id), &format!("methods of {name}"), size, 8, |this, data| {
            data.write_word(NAME, this.short_string_constant(&name));
            this.describe_class(id, data);
            methods.extend(this.structure(id).virtual_methods.iter().copied().map(Job::Routine));
        });
        self.offer_methods(table, id, methods);
        table
    }

    fn describe_class(&mut self, id: StructureId, data: &mut Data) {
        let structure = self.structure(id);
        let is_class = structure.kind == StructureKind::Class;
        data.write_word(INSTANCE_SIZE, if is_class { structure.instance_size } else { self.ty(structure.ty).size });
        let (parent, unit_name) = (structure.parent, self.program().units[structure.unit].name.clone());
        data.write_word(UNIT_NAME, self.short_string_constant(&unit_name));
        if let Some(parent) = parent {
            data.write_word(PARENT, self.method_table(parent));
        }
        // A class that adds no managed field shares its ancestor's routine.
        let holder = self.lineage(id).find(|&class| {
            self.structure(class).fields.iter().any(|&field| self.ty(self.program().fields[field].ty).is_managed)
        });
        if let Some(holder) = holder {
            data.write_word(RELEASE_FIELDS, self.address_of_job(Job::ReleaseFields(holder)));
        }
        if self.has_operators_in(id) {
            data.write_word(INITIALIZE_FIELDS, self.address_of_job(Job::InitializeFields(id)));
        }
        if !self.structure(id).message_handlers.is_empty() {
            data.write_word(MESSAGE_HANDLERS, self.message_handlers(id));
        }
        let interfaces = self.all_interfaces(id);
        if !interfaces.is_empty() {
            data.write_word(INTERFACE_COUNT, interfaces.len());
            data.write_word(INTERFACES, self.interface_entries(id, &interfaces));
        }
    }

    fn message_handlers(&mut self, class: StructureId) -> Place {
        let handlers = self.structure(class).message_handlers.clone();
        let size = (handlers.len() as u64 + 1) * HANDLER_SIZE;
        self.global(Static::MessageHandlers(class), "message handlers", size, 8, |this, data| {
            for (entry, (message, method)) in (0..).step_by(HANDLER_SIZE as usize).zip(handlers) {
                data.write_word(entry, this.address_of_job(Job::Routine(method)));
                match message {
                    Message::Number(number) => data.write_word(entry + 8, u64::from(number)),
                    Message::Text(text) => data.write_word(entry + 16, this.short_string_constant(&text)),
                }
            }
        })
    }

    /// With the class that lists each; the newest first.
    pub(super) fn all_interfaces(&self, class: StructureId) -> Vec<(StructureId, ImplementedInterface)> {
        let listed = |lister| self.structure(lister).interfaces.iter().map(move |it| (lister, it.clone()));
        self.lineage(class).flat_map(listed).collect()
    }

    fn interface_entries(&mut self, class: StructureId, interfaces: &[(StructureId, ImplementedInterface)]) -> Place {
        let size = interfaces.len() as u64 * ENTRY_SIZE;
        self.global(Static::InterfaceEntries(class), "interfaces", size, 8, |this, data| {
            for (entry, (lister, implemented)) in (0..).step_by(ENTRY_SIZE as usize).zip(interfaces) {
                data.write_word(entry, this.interface_id(implemented.interface));
                data.write_word(entry + 8, this.interface_table(*lister, implemented));
                data.write_word(entry + 16, implemented.offset);
                if let Some(getter) = implemented.getter {
                    data.write_word(entry + 24, this.address_of_job(Job::Routine(getter)));
                }
                data.write(entry + 32, Width::U8, this.ty(this.structure(implemented.interface).ty).is_managed);
            }
        })
    }

    fn interface_table(&mut self, class: StructureId, implemented: &ImplementedInterface) -> Place {
        let (offset, size) = (implemented.offset, 8 * implemented.methods.len() as u64);
        let mut methods = Vec::new();
        let table = self.global(Static::InterfaceTable(class, offset), "interface methods", size, 8, |_, _| {
            methods.extend(implemented.methods.iter().map(|&method| Job::Adapter { method, offset }));
        });
        self.offer_methods(table, implemented.interface, methods);
        table
    }

    /// The interface's `TGUID`, all zeros if it has none.
    pub(super) fn interface_id(&mut self, interface: StructureId) -> Place {
        self.global(Static::InterfaceId(interface), "interface identifier", 16, 8, |this, data| {
            let StructureKind::Interface { guid: Some(guid), .. } = &this.structure(interface).kind else { return };
            let digits = guid.chars().filter_map(|character| character.to_digit(16));
            let number = digits.fold(0, |number: u128, digit| number << 4 | u128::from(digit));
            data.write(0, Width::U32, (number >> 96) as u64);
            data.write(4, Width::U16, (number >> 80) as u64);
            data.write(6, Width::U16, (number >> 64) as u64);
            data.write_bytes(8, &(number as u64).to_be_bytes());
        })
    }
}

fn slot_offset((introducer, number): Slot) -> u64 {
    8 * u64::from(number) + if introducer.is_some() { METHODS } else { 0 }
}

//! What `TypeInfo` points to: System's `TTypeDescription`.

use std::rc::Rc;

use kpa_frontend::pascal::typed::{OrdinalKind, TypeId, TypeKind};

use super::Lowering;
use super::constants::Static;
use crate::ir::Width;
use crate::lower::tree::Place;

const NAME: u64 = 4;
const SIZE: u64 = 264;
const MIN_VALUE: u64 = 272;
const MAX_VALUE: u64 = 280;
const MEMBER_COUNT: u64 = 288;
const MEMBERS: u64 = 296;
const FIRST_BIT: u64 = 304;
const ELEMENT_SIZE: u64 = 312;
const DESCRIPTION_SIZE: u64 = 320;
const MEMBER_SIZE: u64 = 16;

impl Lowering<'_, '_> {
    pub(super) fn description(&mut self, ty: TypeId) -> Place {
        let name = self.ty(ty).name.clone().unwrap_or_default();
        self.global(Static::Description(ty), &format!("type {name}"), DESCRIPTION_SIZE, 8, |this, data| {
            let name = &name.as_bytes()[..name.len().min(255)];
            data.write(0, Width::U32, this.program().type_kind_number(ty));
            data.write(NAME, Width::U8, name.len());
            data.write_bytes(NAME + 1, name);
            data.write_word(SIZE, this.ty(ty).size);
            data.write_word(ELEMENT_SIZE, this.types().array_element(ty).map_or(0, |element| this.ty(element).size));
            let (ty, first) = match *this.kind(ty) {
                TypeKind::Set { element, first } => (element, first),
                _ => (ty, 0),
            };
            data.write_word(FIRST_BIT, u64::from(first));
            let Some(ordinal) = this.types().ordinal(ty) else { return };
            data.write_word(MIN_VALUE, ordinal.low);
            data.write_word(MAX_VALUE, ordinal.high);
            let members = this.members(ordinal.kind);
            if !members.is_empty() {
                data.write_word(MEMBER_COUNT, members.len());
                data.write_word(MEMBERS, this.member_table(ty, &members));
            }
        })
    }

    fn members(&self, kind: OrdinalKind) -> Vec<(Rc<str>, i64)> {
        let mut members = match kind {
            OrdinalKind::Enumeration(enumeration) => self.program().enumerations[enumeration].members.clone(),
            OrdinalKind::Boolean | OrdinalKind::CBoolean => vec![("False".into(), 0), ("True".into(), 1)],
            OrdinalKind::Integer | OrdinalKind::Char | OrdinalKind::WideChar => Vec::new(),
        };
        members.sort_by_key(|&(_, value)| value);
        members
    }

    fn member_table(&mut self, ty: TypeId, members: &[(Rc<str>, i64)]) -> Place {
        self.global(Static::Members(ty), "members", members.len() as u64 * MEMBER_SIZE, 8, |this, data| {
            for (offset, (name, value)) in (0..).step_by(MEMBER_SIZE as usize).zip(members) {
                data.write_word(offset, *value);
                data.write_word(offset + 8, this.short_string_constant(name));
            }
        })
    }
}

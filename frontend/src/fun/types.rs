//! Fun's types. Each is stored once, so two are the same when their indices are, and a type that doubles at every
//! `let` grows by one entry.

use std::rc::Rc;

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

impl TypeId {
    /// Absorbs follow-on errors.
    pub const ERROR: TypeId = TypeId(0);
    pub const INT: TypeId = TypeId(1);
    /// `<>`
    pub const UNIT: TypeId = TypeId(2);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Error,
    Int,
    Tuple(Rc<[TypeId]>),
    /// The argument and the result.
    Function(TypeId, TypeId),
    /// `T ref`
    Cell(TypeId),
}

#[derive(Debug)]
pub struct Types {
    /// Each with its depth.
    all: PrimaryMap<TypeId, (Type, u32)>,
    indices: FxHashMap<Type, TypeId>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types { all: PrimaryMap::new(), indices: FxHashMap::default() };
        for ty in [Type::Error, Type::Int, Type::Tuple([].into())] {
            types.intern(ty);
        }
        types
    }
}

impl Types {
    /// A type with an erroneous part is itself the error type.
    pub fn intern(&mut self, ty: Type) -> TypeId {
        let parts = match &ty {
            Type::Error | Type::Int => &[][..],
            Type::Tuple(fields) => fields,
            Type::Function(argument, result) => &[*argument, *result],
            Type::Cell(contents) => &[*contents],
        };
        if parts.contains(&TypeId::ERROR) {
            return TypeId::ERROR;
        }
        let depth = 1 + parts.iter().map(|&part| self.depth(part)).max().unwrap_or(0);
        *self.indices.entry(ty).or_insert_with_key(|ty| self.all.push((ty.clone(), depth)))
    }

    pub fn depth(&self, ty: TypeId) -> u32 {
        self.all[ty].1
    }

    /// As a program writes it, with `...` for what would make it too long to read.
    pub fn describe(&self, ty: TypeId) -> String {
        let mut text = String::new();
        self.write(ty, &mut text, 0);
        text
    }

    fn write(&self, ty: TypeId, text: &mut String, depth: usize) {
        const LONGEST: usize = 120;
        let operand = |ty, text: &mut String| {
            let (open, close) = if matches!(self[ty], Type::Function(..)) { ("(", ")") } else { ("", "") };
            *text += open;
            self.write(ty, text, depth + 1);
            *text += close;
        };
        match &self[ty] {
            _ if text.len() + depth > LONGEST => *text += "...",
            Type::Error => *text += "?",
            Type::Int => *text += "int",
            Type::Tuple(fields) => {
                *text += "<";
                for (index, &field) in fields.iter().enumerate() {
                    *text += if index > 0 { ", " } else { "" };
                    let is_cut = text.len() + depth + 1 > LONGEST;
                    self.write(field, text, depth + 1);
                    if is_cut {
                        break;
                    }
                }
                *text += ">";
            }
            Type::Function(argument, result) => {
                operand(*argument, text);
                *text += " -> ";
                self.write(*result, text, depth + 1);
            }
            Type::Cell(contents) => {
                operand(*contents, text);
                *text += " ref";
            }
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, ty: TypeId) -> &Type {
        &self.all[ty].0
    }
}

//! `type` sections: naming types, and the references to types that come later in the section.

use std::rc::Rc;

use super::structures::State;
use super::{Checker, Symbol};
use crate::pascal::syntax::{self, TypeDeclaration, TypeName};
use crate::pascal::typed::{StructureId, StructureKind, Type, TypeId, TypeKind, UnitId};

impl Checker<'_> {
    pub(super) fn type_section(&mut self, declarations: &[Rc<TypeDeclaration>]) {
        let plain = declarations.iter().filter(|it| it.type_parameters.is_empty());
        self.environment.upcoming_types.push(plain.map(|it| (it.name.name, Vec::new())).collect());
        let mut forward = Vec::new();
        for declaration in declarations {
            match &declaration.definition.kind {
                _ if !declaration.type_parameters.is_empty() => self.declare_generic_type(declaration),
                syntax::TypeKind::ForwardClass => forward.push(self.begin_structure(declaration, StructureKind::Class)),
                syntax::TypeKind::ForwardInterface => {
                    let kind = self.interface_kind(declaration.name.span);
                    forward.push(self.begin_structure(declaration, kind));
                }
                syntax::TypeKind::Structure(syntax) => {
                    let kind = self.structure_kind(syntax, declaration.definition.span);
                    let structure = self.forward_structure(declaration, &kind);
                    let structure = structure.unwrap_or_else(|| self.begin_structure(declaration, kind));
                    self.define_structure(structure, syntax, declaration.name.span);
                }
                _ => {
                    let own_name = Some(declaration.name).filter(|_| self.declaring_structure().is_none());
                    let ty = self.defining(own_name, |it| it.named_type(declaration, it.type_name(declaration)));
                    self.declare_type(declaration, ty);
                }
            }
        }
        self.environment.upcoming_types.pop();
        self.environment.block.forward.extend(forward);
        if self.unit() == UnitId::SYSTEM {
            self.lay_out_text();
        }
    }

    /// The name that messages and `ClassName` show, after that of the structure around it.
    pub(super) fn type_name(&self, declaration: &TypeDeclaration) -> Rc<str> {
        self.qualified_name(self.declaring_structure(), self.spelled(declaration.name))
    }

    /// The type of a declaration that is not that of a structure. An alias is the type that it names.
    pub(super) fn named_type(&mut self, declaration: &TypeDeclaration, name: Rc<str>) -> TypeId {
        let mut ty = self.resolve_type(&declaration.definition);
        if declaration.is_distinct {
            ty = self.distinct_type(ty);
        }
        if !matches!(self.program.types.kind(ty), TypeKind::File { element: TypeId::UNTYPED }) {
            self.program.types[ty].name.get_or_insert(name);
        }
        ty
    }

    /// A type like `ty` that overloads and helpers tell from it.
    pub(super) fn distinct_type(&mut self, ty: TypeId) -> TypeId {
        if ty == TypeId::ERROR {
            ty
        } else {
            self.program.types.add(Type { name: None, ..self.program.types[ty].clone() })
        }
    }

    fn begin_structure(&mut self, declaration: &TypeDeclaration, kind: StructureKind) -> StructureId {
        let structure = self.new_structure(kind, Some((declaration.name, self.type_name(declaration))));
        self.declare_type(declaration, self.program.structures[structure].ty);
        structure
    }

    /// The class or interface that `declaration` completes.
    fn forward_structure(&self, declaration: &TypeDeclaration, kind: &StructureKind) -> Option<StructureId> {
        self.declared_here(declaration.name.name).iter().find_map(|entry| {
            let Symbol::Type(ty) = entry.symbol else { return None };
            let structure = self.program.types.structure(ty)?;
            let outline = &self.outlines[structure];
            let is_same = outline.name.is_some_and(|name| name.span == entry.span)
                && std::mem::discriminant(kind) == std::mem::discriminant(&self.program.structures[structure].kind);
            (outline.state == State::Forward && is_same).then_some(structure)
        })
    }

    fn declare_type(&mut self, declaration: &TypeDeclaration, ty: TypeId) {
        let name = declaration.name;
        self.declare_with_hints(name, Symbol::Type(ty), &declaration.hints);
        let references = self.environment.upcoming_types.last_mut().and_then(|section| section.remove(&name.name));
        for reference in references.into_iter().flatten() {
            self.program.types[reference].kind = match self.program.types.kind(reference) {
                TypeKind::Pointer(_) => TypeKind::Pointer(ty),
                _ => self.class_reference_kind(ty, name.span),
            };
        }
    }

    /// If an open section has yet to declare `name`: a pointer or class reference that is completed when it does.
    pub(super) fn await_type(&mut self, name: &TypeName, placeholder: TypeKind) -> Option<TypeId> {
        let [part] = &name.parts[..] else { return None };
        let name = part.name.name;
        let section = self.environment.upcoming_types.iter().rposition(|section| section.contains_key(&name))?;
        let is_declared = self.declared_here(name).iter().any(|entry| matches!(entry.symbol, Symbol::Type(_)));
        if is_declared || !part.arguments.is_empty() {
            return None;
        }
        self.note_standard_use(part.name, self.block_scope() + 1);
        let reference = self.add_scalar(placeholder, 8);
        self.environment.upcoming_types[section].entry(name).or_default().push(reference);
        Some(reference)
    }

    pub(super) fn report_missing_structures(&mut self) {
        for structure in std::mem::take(&mut self.environment.block.forward) {
            if let (State::Forward, Some(name)) = (self.outlines[structure].state, self.outlines[structure].name) {
                self.error(name.span, format!("`{}` is declared forward but never in full", self.spelled(name)))
                    .hint("give its full declaration further down");
            }
        }
    }
}

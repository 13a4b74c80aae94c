//! The declarations of records, objects, classes, interfaces and helpers.

use std::mem::discriminant;
use std::rc::Rc;

use super::environment::Holder;
use super::generics::Request;
use super::layout::Placing;
use super::{Checker, Property, Symbol, Through};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, MemberKind, Packing, TypeName, Visibility};
use crate::pascal::typed::{Management, Structure, StructureId, StructureKind, TypeId, TypeKind, VariableId};
use crate::source::Span;

/// What the checker knows of a structure beyond the typed tree.
pub(super) struct Outline {
    pub name: Option<Identifier>,
    /// The structure that it is declared in.
    pub outer: Option<StructureId>,
    pub state: State,
    /// Of a specialisation: the meanings of the type parameters, and perhaps of the generic's name.
    pub bindings: Rc<[(Identifier, Symbol)]>,
    pub type_parameter_count: usize,
    /// Of a specialisation, or of a structure declared in one.
    pub specialization: Option<Request>,
    pub placing: Placing,
    /// An object with virtual methods, constructors or destructors.
    pub needs_method_table: bool,
    pub is_sealed: bool,
    pub default_property: Option<Rc<Property>>,
    /// `MoveNext` or `Current`, and the member that an `enumerator` directive gives that role.
    pub enumerator_roles: Vec<(Name, Name)>,
    pub guid: Option<VariableId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Forward,
    Open,
    Declared,
    LaidOut,
}

impl Checker<'_> {
    pub(super) fn structure_name(&self, structure: StructureId) -> String {
        self.program.describe(self.program.structures[structure].ty)
    }

    pub(super) fn qualified_name(&self, owner: Option<StructureId>, name: Rc<str>) -> Rc<str> {
        owner.map_or_else(|| name.clone(), |owner| format!("{}.{name}", self.structure_name(owner)).into())
    }

    /// The structure whose members are being declared.
    pub(super) fn declaring_structure(&self) -> Option<StructureId> {
        if let Holder::Members(structure, _) = self.environment.holder() { Some(structure) } else { None }
    }

    pub(super) fn structure_kind(&mut self, syntax: &syntax::Structure, span: Span) -> StructureKind {
        use syntax::StructureKind as Written;
        match &syntax.kind {
            Written::Record => StructureKind::Record,
            Written::Object => StructureKind::Object,
            Written::Class => StructureKind::Class,
            Written::Interface => self.interface_kind(span),
            Written::ClassHelper(ty) | Written::RecordHelper(ty) | Written::TypeHelper(ty) => {
                StructureKind::Helper { extended: self.helped_type(&syntax.kind, ty) }
            }
        }
    }

    pub(super) fn interface_kind(&self, span: Span) -> StructureKind {
        StructureKind::Interface { is_counted: !self.switches(span).corba_interfaces, guid: None }
    }

    fn helped_type(&mut self, helper: &syntax::StructureKind, syntax: &syntax::Type) -> TypeId {
        let ty = self.value_type(syntax);
        let is_class_helper = matches!(helper, syntax::StructureKind::ClassHelper(_));
        let is_type_helper = matches!(helper, syntax::StructureKind::TypeHelper(_));
        let fits = match *self.program.types.kind(ty) {
            TypeKind::Error => true,
            TypeKind::Class(it) if self.outlines[it].state == State::Forward => {
                return self.type_error(
                    syntax.span,
                    format!("`{}` is not completely declared here", self.program.describe(ty)),
                );
            }
            TypeKind::Class(_) => is_class_helper || is_type_helper,
            TypeKind::Record(it) => !is_class_helper && self.program.structures[it].kind == StructureKind::Record,
            TypeKind::Interface(_) => is_type_helper,
            TypeKind::Text | TypeKind::File { .. } | TypeKind::Procedure { .. } => false,
            _ => is_type_helper || !is_class_helper && self.has(Feature::LenientHelpers, syntax.span),
        };
        if fits {
            return ty;
        }
        self.type_error(syntax.span, format!("this kind of helper cannot extend `{}`", self.program.describe(ty)))
    }

    pub(super) fn new_structure(&mut self, kind: StructureKind, name: Option<(Identifier, Rc<str>)>) -> StructureId {
        let id = self.program.structures.next_key();
        let ty = match kind {
            StructureKind::Record | StructureKind::Object | StructureKind::Helper { .. } => {
                self.add_scalar(TypeKind::Record(id), 0)
            }
            StructureKind::Class => self.add_scalar(TypeKind::Class(id), 8),
            StructureKind::Interface { .. } => self.add_scalar(TypeKind::Interface(id), 8),
        };
        let (name, shown) = name.unzip();
        self.program.types[ty].name = shown;
        self.program.types[ty].is_managed = matches!(kind, StructureKind::Interface { is_counted: true, .. });
        self.outlines.push(Outline {
            name,
            outer: self.current_structure(),
            state: State::Forward,
            bindings: Rc::default(),
            type_parameter_count: 0,
            specialization: self.environment.specialization,
            placing: Placing::Aligned(u8::MAX),
            needs_method_table: false,
            is_sealed: false,
            default_property: None,
            enumerator_roles: Vec::new(),
            guid: None,
        });
        self.program.structures.push(Structure {
            kind,
            ty,
            unit: self.unit(),
            parent: None,
            fields: Vec::new(),
            variant_part: None,
            instance_size: 0,
            method_table_offset: None,
            virtual_methods: Vec::new(),
            interfaces: Vec::new(),
            message_handlers: Vec::new(),
            management: Management::default(),
        })
    }

    pub(super) fn anonymous_structure(&mut self, syntax: &syntax::Structure, span: Span) -> TypeId {
        let kind = self.structure_kind(syntax, span);
        if !has_only_fields(syntax) || !matches!(kind, StructureKind::Record | StructureKind::Object) {
            return self.type_error(span, "this type needs a name: declare it in a `type` section");
        }
        let structure = self.new_structure(kind, None);
        self.define_structure(structure, syntax, span);
        self.program.structures[structure].ty
    }

    pub(super) fn define_structure(&mut self, id: StructureId, syntax: &syntax::Structure, span: Span) {
        let ty = self.program.structures[id].ty;
        self.layouts.open_structures += 1;
        self.program.types[ty].is_packed = syntax.packing != Packing::Unpacked;
        let placing = self.placing(syntax.packing, span);
        let outline = &mut self.outlines[id];
        (outline.state, outline.is_sealed, outline.placing) = (State::Open, syntax.is_sealed, placing);
        if syntax.is_sealed && syntax.is_abstract {
            self.error(span, "a class cannot be both `abstract` and `sealed`");
        }
        let is_record = self.program.structures[id].kind == StructureKind::Record;
        if is_record
            && syntax.members.iter().any(|it| {
                matches!(it.visibility, Visibility::Protected | Visibility::StrictProtected | Visibility::Published)
            })
        {
            self.error(span, "the members of a record are `private` or `public`");
        }
        if has_only_fields(syntax) && is_record {
            let depth = self.environment.scopes.len() + 1;
            self.in_region(span, depth, |it| it.declare_members(id, syntax));
        } else {
            self.define_rich_structure(id, syntax, span);
        }
        self.outlines[id].state = State::Declared;
        self.layouts.open_structures -= 1;
        self.lay_out(ty, span);
    }

    /// Anything but a record of fields alone is a scope of its own.
    fn define_rich_structure(&mut self, id: StructureId, syntax: &syntax::Structure, span: Span) {
        let is_class = self.program.structures[id].kind == StructureKind::Class;
        if self.environment.block.frame.is_some() && (is_class || !has_only_fields(syntax)) {
            self.error(span, "a class, or a type with more than fields, cannot be declared inside a routine")
                .hint("move it to a `type` section of the program or unit");
        }
        let interfaces = self.inherit(id, &syntax.ancestors);
        if let Some(guid) = &syntax.guid {
            self.set_guid(id, guid);
        }
        if let Some(extended) = self.extended_type(id) {
            let placement = self.next_placement();
            self.members.helpers.entry(extended).or_default().push((placement, id));
        }
        self.enter_structure(id, Through::Receiver);
        self.declare_members(id, syntax);
        self.implement_interfaces(id, interfaces, &syntax.members);
        self.leave_scope();
    }

    fn placing(&self, packing: Packing, span: Span) -> Placing {
        let switches = self.switches(span);
        match packing {
            Packing::BitPacked => Placing::Bits,
            Packing::Packed if switches.bit_packing => Placing::Bits,
            Packing::Packed if !switches.has(Feature::IsoRules) => Placing::Aligned(1),
            Packing::Packed | Packing::Unpacked => Placing::Aligned(switches.record_alignment.unwrap_or(u8::MAX)),
        }
    }

    /// Sets the parent, and gives the other ancestors, which a class implements.
    fn inherit<'s>(&mut self, id: StructureId, ancestors: &'s [TypeName]) -> Vec<(TypeId, &'s TypeName)> {
        let mut ancestors: Vec<_> = ancestors.iter().map(|name| (self.resolve_type_name(name), name)).collect();
        let kind = self.program.structures[id].kind.clone();
        let is_interface = |ty| matches!(self.program.types.kind(ty), TypeKind::Interface(_));
        let has_parent = ancestors.first().is_some_and(|&(ty, _)| kind != StructureKind::Class || !is_interface(ty));
        let written = has_parent.then(|| ancestors.remove(0)).and_then(|(ty, name)| self.parent(id, ty, name.span));
        let parent = written.or_else(|| self.root_structure(&kind).filter(|&root| root != id));
        if let Some(parent) = parent {
            let inherited = self.program.structures[parent].clone();
            let structure = &mut self.program.structures[id];
            (structure.parent, structure.virtual_methods) = (Some(parent), inherited.virtual_methods);
            if let StructureKind::Interface { is_counted, .. } = inherited.kind {
                structure.kind = StructureKind::Interface { is_counted, guid: None };
                self.program.types[structure.ty].is_managed = is_counted;
            }
        }
        if let Some((_, name)) = ancestors.first().filter(|_| kind != StructureKind::Class) {
            self.error(name.span, "only a class can list interfaces after its parent");
            ancestors.clear();
        }
        ancestors
    }

    fn root_structure(&mut self, kind: &StructureKind) -> Option<StructureId> {
        let root = match kind {
            StructureKind::Class => self.declared_system_type("TObject"),
            StructureKind::Interface { is_counted: true, .. } => self.declared_system_type("IUnknown"),
            _ => None,
        };
        self.program.types.structure(root?)
    }

    /// The structure of `ty`, if `child` may descend from it.
    fn parent(&mut self, child: StructureId, ty: TypeId, span: Span) -> Option<StructureId> {
        let kind = |structure: StructureId| discriminant(&self.program.structures[structure].kind);
        let fault = match self.program.types.structure(ty).filter(|&parent| kind(parent) == kind(child)) {
            None if ty == TypeId::ERROR => return None,
            None => "it is another kind of type",
            Some(parent) if self.outlines[parent].state < State::Declared => "its declaration is not complete here",
            Some(parent) if self.outlines[parent].is_sealed => "it is `sealed`",
            Some(parent) if !self.extends_heir(child, parent) => "it extends another type",
            Some(parent) => return Some(parent),
        };
        let message =
            format!("`{}` cannot descend from `{}`: {fault}", self.structure_name(child), self.program.describe(ty));
        self.error(span, message);
        None
    }

    /// Whether a helper extends what its parent does, or a descendant of that. True of other structures.
    fn extends_heir(&self, child: StructureId, parent: StructureId) -> bool {
        let (Some(heir), Some(ancestor)) = (self.extended_type(child), self.extended_type(parent)) else { return true };
        let structures = self.program.types.structure(heir).zip(self.program.types.structure(ancestor));
        heir == ancestor || structures.is_some_and(|(heir, ancestor)| self.descends_from(heir, ancestor).is_some())
    }

    fn declare_members(&mut self, id: StructureId, syntax: &syntax::Structure) {
        for member in &syntax.members {
            self.set_visibility(id, member.visibility);
            match &member.kind {
                MemberKind::Fields(fields) => {
                    if matches!(
                        self.program.structures[id].kind,
                        StructureKind::Interface { .. } | StructureKind::Helper { .. }
                    ) {
                        self.error(fields.declared_type.span, "an interface or helper cannot have fields");
                    }
                    self.declare_fields(id, fields, member.visibility);
                }
                MemberKind::ClassVariables(variables) => self.declare_variables(variables, None),
                MemberKind::Constants(constants) => constants.iter().for_each(|it| self.declare_constant(it)),
                MemberKind::Types(types) => self.type_section(types),
                MemberKind::Method(method) => self.declare_method(id, method),
                MemberKind::Property(property) => {
                    if property.is_class && member.visibility == Visibility::Published {
                        self.error(
                            property.name.span,
                            "a class property belongs to no instance, so it cannot be `published`",
                        );
                    }
                    self.declare_property(property, Some(id));
                }
                MemberKind::MethodResolution { .. } => {}
            }
        }
        self.program.structures[id].variant_part = syntax.variant_part.as_ref().map(|part| self.variant_part(id, part));
        self.refuse_earlier_uses_of_fields(id);
    }

    fn set_visibility(&mut self, id: StructureId, visibility: Visibility) {
        if self.declaring_structure() == Some(id)
            && let Some(scope) = self.environment.scopes.last_mut()
        {
            scope.holder = Holder::Members(id, visibility);
        }
    }
}

fn has_only_fields(syntax: &syntax::Structure) -> bool {
    syntax.members.iter().all(|member| matches!(member.kind, MemberKind::Fields(_)))
}

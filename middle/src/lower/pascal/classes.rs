//! Methods, the making and freeing of instances, and tests of classes and interfaces.

use kpa_frontend::pascal::typed::{
    Dispatch, Expression, ExpressionKind, RoutineId, RoutineKind, StructureId, StructureKind, TypeId, TypeKind,
};

use super::Lowering;
use super::managed::Chore;
use super::method_tables::INSTANCE_SIZE;
use super::operand::{Operand, Purpose};
use crate::ir::Region;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};

impl Lowering<'_, '_> {
    /// What the method gets as `Self`.
    pub(super) fn receiver(&mut self, method: RoutineId, receiver: &Expression) -> Atom {
        if !self.takes_receiver_by_address(method) {
            let instance = self.atom(receiver);
            if self.current.is_strict {
                self.when(instance, |this| this.check_not_dangling(instance));
            }
            return instance;
        }
        if self.width(receiver.ty).is_some() {
            self.expose(receiver);
        }
        let place = self.place(receiver, Purpose::Read);
        self.keep(place)
    }

    fn owner_of(&self, method: RoutineId) -> StructureId {
        self.program().routines[method].owner.expect("a method has an owner")
    }

    fn method_table_offset(&self, structure: StructureId) -> Option<i64> {
        self.lineage(structure).find_map(|it| self.structure(it).method_table_offset).map(|offset| offset as i64)
    }

    pub(super) fn method_table_of_object(&mut self, object: &Expression) -> Tree {
        let structure = self.types().structure(object.ty).expect("the type is an object");
        match self.method_table_offset(structure) {
            Some(offset) => self.place(object, Purpose::Read).at(offset).word(),
            None => self.method_table(structure).into(),
        }
    }

    /// That of the declared type, as long as there is no object or no constructor has run on it.
    pub(super) fn size_of_object(&mut self, object: &Expression) -> Tree {
        let offset = self.object_table_offset(object.ty).expect("the object has a method table");
        let place = self.place(object, Purpose::Address);
        let address = self.keep(place);
        let table = self.keep(address.choose(Place::behind(address).at(offset).word(), 0));
        table.choose(Place::new(table, Region::Constant).at(INSTANCE_SIZE as i64).word(), self.ty(object.ty).size)
    }

    /// The address of the routine that a virtual method is for this receiver.
    pub(super) fn dispatch(&mut self, method: RoutineId, receiver: Atom) -> Option<Atom> {
        let routine = &self.program().routines[method];
        let (is_class_method, owner) = (routine.kind == RoutineKind::ClassMethod, self.owner_of(method));
        routine.virtual_slot?;
        self.check_not_nil(receiver);
        if is_class_method {
            return self.look_up(method, receiver);
        }
        let table = self.keep(Place::behind(receiver).at(self.method_table_offset(owner).unwrap_or(0)).word());
        if self.structure(owner).kind == StructureKind::Object && self.switches().range_checks {
            self.unless(table, |this| _ = helper!(this, "kpa_unconstructed_object"));
        }
        self.look_up(method, table)
    }

    fn look_up(&mut self, method: RoutineId, table: Atom) -> Option<Atom> {
        let offset = self.call_through_slot(self.owner_of(method), self.program().routines[method].virtual_slot?);
        Some(self.keep(Place::new(table, Region::Constant).at(offset).word()))
    }

    /// Calls the method, or the routine at `code` in its stead.
    fn invoke(&mut self, method: RoutineId, code: Option<Atom>, receiver: Atom, mut words: Vec<Tree>) -> Atom {
        words.insert(0, receiver.into());
        match code {
            Some(code) => self.call_indirect(code, self.routine_signature(method), words),
            None => self.call_routine(method, words),
        }
    }

    /// Calls one of the virtual methods of `TObject` that have no parameters.
    fn notify(&mut self, name: &str, receiver: Atom) -> Atom {
        let root = self.checker.system_type("TObject");
        let methods =
            self.types().structure(root).into_iter().flat_map(|it| &self.structure(it).virtual_methods).copied();
        let is_named = |method: &RoutineId| self.program().routines[*method].name.rsplit('.').next() == Some(name);
        let method = methods.into_iter().find(is_named).unwrap_or_else(|| panic!("TObject has the method {name}"));
        let code = self.dispatch(method, receiver);
        self.invoke(method, code, receiver, Vec::new())
    }

    pub(super) fn call_method(
        &mut self,
        method: RoutineId,
        dispatch: Dispatch,
        (expression, receiver): (&Expression, Atom),
        mut words: Vec<Tree>,
    ) -> Atom {
        let kind = self.program().routines[method].kind;
        let is_outermost = dispatch != Dispatch::Inherited;
        let is_self = matches!(expression.kind, ExpressionKind::Variable(it) if Some(it) == self.current.receiver);
        if kind == RoutineKind::Constructor && is_outermost && !is_self {
            words = words.into_iter().map(|word| self.keep(word).into()).collect();
            self.start_object(Place::behind(receiver), expression.ty);
        }
        let is_instance = is_outermost && matches!(self.kind(expression.ty), TypeKind::Class(_));
        let frees = kind == RoutineKind::Destructor && is_instance;
        let is_constructing =
            self.current.routine.is_some_and(|it| self.program().routines[it].kind == kind) && is_self;
        if frees {
            self.notify("BeforeDestruction", receiver);
        }
        let code = if dispatch == Dispatch::Virtual { self.dispatch(method, receiver) } else { None };
        let result = self.invoke(method, code, receiver, words);
        if frees {
            self.notify("FreeInstance", receiver);
        } else if kind == RoutineKind::Constructor && is_instance && !is_constructing {
            self.notify("AfterConstruction", receiver);
        }
        result
    }

    /// Lets a virtual call notice that no constructor has run on a fresh variable.
    pub(super) fn clear_method_table(&mut self, object: Place, ty: TypeId) {
        if let Some(offset) = self.object_table_offset(ty).filter(|_| self.switches().range_checks) {
            self.store_word(object.at(offset), 0);
        }
    }

    fn object_table_offset(&self, ty: TypeId) -> Option<i64> {
        if let TypeKind::Record(structure) = *self.kind(ty) { self.method_table_offset(structure) } else { None }
    }

    /// Gives an old-style object its method table and, as fpc does, zeros in its fields.
    fn start_object(&mut self, object: Place, ty: TypeId) {
        if let TypeKind::Record(structure) = *self.kind(ty)
            && let Some(offset) = self.method_table_offset(structure)
        {
            self.do_chore(Chore::Release, object, ty);
            self.start(object, ty);
            let table = self.method_table(structure);
            self.store_word(object.at(offset), table);
        }
    }

    pub(super) fn maker(&mut self, constructor: RoutineId, is_virtual: bool, parameters: &[Atom]) -> Atom {
        let class = parameters[0];
        let instance = self.notify("NewInstance", class);
        let made = self.word_slot(0);

        let construction = self.block(|this| {
            let code = if is_virtual { this.look_up(constructor, class) } else { None };
            let succeeds =
                this.invoke(constructor, code, instance, parameters[1..].iter().map(|&word| word.into()).collect());
            this.store_word(made, succeeds.select(instance, 0));
            this.when(succeeds, |this| _ = this.notify("AfterConstruction", instance));
        });
        self.on_raise(construction, |this| {
            this.when(made.word(), |this| _ = this.notify("BeforeDestruction", instance));
            this.notify("Destroy", instance);
            this.notify("FreeInstance", instance);
        });
        let made = self.keep(made.word());
        self.unless(made, |this| _ = this.notify("FreeInstance", instance));
        made
    }

    pub(super) fn adapter(&mut self, method: RoutineId, offset: u64, parameters: &[Atom]) -> Atom {
        let instance = self.keep(parameters[0].minus(offset));
        let code = self.dispatch(method, instance);
        self.invoke(method, code, instance, parameters[1..].iter().map(|&word| word.into()).collect())
    }

    /// An interface that the class is known to have.
    pub(super) fn interface_of(
        &mut self,
        instance: &Expression,
        class: StructureId,
        interface: StructureId,
    ) -> Operand {
        let candidates = self.all_interfaces(class).into_iter().filter_map(|(_, implemented)| {
            Some((self.lineage(implemented.interface).position(|it| it == interface)?, implemented))
        });
        let (_, implemented) = candidates.min_by_key(|&(distance, _)| distance).expect("the class has the interface");
        let instance = self.atom(instance);
        let Some(getter) = implemented.getter else {
            return Operand::Value(instance.select(instance.plus(implemented.offset), 0));
        };
        let value = self.deferred(|this| this.call_routine(getter, trees![instance]).into());
        let value = self.keep(instance.choose(value, 0));
        self.fresh_interface(value, self.structure(interface).ty)
    }

    fn fresh_interface(&self, value: Atom, ty: TypeId) -> Operand {
        if self.ty(ty).is_managed { Operand::Owned(value) } else { Operand::Value(value.into()) }
    }

    pub(super) fn class_query(&mut self, helper: &'static str, [value, class]: &[Expression; 2]) -> Tree {
        let mut instance = self.atom(value);
        if let TypeKind::Interface(_) = self.kind(value.ty) {
            instance = helper!(self, "kpa_interface_to_object", instance);
        }
        helper!(self, helper, instance, self.value(class)).into()
    }

    pub(super) fn supports(&mut self, value: &Expression, interface: StructureId) -> Tree {
        let (source, id) = (self.atom(value), self.interface_id(interface));
        if !matches!(self.kind(value.ty), TypeKind::Interface(_)) {
            return helper!(self, "kpa_object_has_interface", source, id).into();
        }
        let (found, ty) =
            (helper!(self, "kpa_interface_to_interface", source, id, false), self.structure(interface).ty);
        if self.ty(ty).is_managed {
            self.release(found, ty);
        }
        found.differs_from(0)
    }

    pub(super) fn as_interface(&mut self, value: &Expression, ty: TypeId) -> Operand {
        let interface = self.types().structure(ty).expect("the type is an interface");
        let (source, id) = (self.atom(value), self.interface_id(interface));
        let found = match self.kind(value.ty) {
            TypeKind::Interface(_) => helper!(self, "kpa_interface_to_interface", source, id, true),
            _ => helper!(self, "kpa_object_to_interface", source, id),
        };
        self.fresh_interface(found, ty)
    }
}

//! The built-in routines that are more than arithmetic.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{Builtin, Expression, TypeId, TypeKind, Value};

use super::Lowering;
use super::managed::Chore;
use super::operand::{Operand, Purpose};
use super::strings::Text;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place};

impl Lowering<'_, '_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expression], ty: TypeId) -> Operand {
        use Builtin::*;
        match builtin {
            Write | WriteLine => self.write(&arguments[0], &arguments[1..], builtin == WriteLine),
            Read | ReadLine => self.read(&arguments[0], &arguments[1..], builtin == ReadLine),
            WriteString => self.write_string(&arguments[0], &arguments[1..]),
            ReadString => self.read_string(&arguments[0], &arguments[1..]),
            Val => return Operand::Value(self.val(&arguments[0], &arguments[1])),
            Reset | Rewrite | Get | Put | Page => _ = self.file_operation(builtin, arguments),
            Eof | Eoln => return Operand::Value(self.file_operation(builtin, arguments).into()),
            CopyElements => self.copy_elements(&arguments[0], &arguments[1], &arguments[2]),
            New => return Operand::Value(self.new_variable(ty, arguments).into()),
            Dispose => self.dispose(&arguments[0], &arguments[1..]),
            Length => return Operand::Bounded(self.length(&arguments[0])),
            SizeOf if self.types().structure(arguments[0].ty).is_some() => {
                return Operand::Value(self.size_of_object(&arguments[0]));
            }
            SizeOf => {
                let size = self.size_of(self.element_of(arguments[0].ty));
                return Operand::Value(self.length(&arguments[0]).tree.times(size));
            }
            SetLength => self.set_length(arguments),
            Copy => return self.copy_part(arguments, ty),
            Insert => self.insert(arguments),
            Delete => self.delete(arguments),
            Include | Exclude => {
                let (set, ty) = (self.place(&arguments[0], Purpose::Write), arguments[0].ty);
                self.check_read(&arguments[0], &Operand::Place(set));
                self.change_member(set, ty, &arguments[1], self.set_base(ty), builtin == Include);
            }
            Assert => self.assert(&arguments[0], arguments.get(1)),
            Initialize | Finalize => self.reset_references(arguments, builtin == Finalize),
            TypeInfo(described) => return Operand::Value(self.description(described).into()),
            MethodTable => return Operand::Value(self.method_table_of_object(&arguments[0])),
        }
        Operand::Value(Atom::ZERO.into())
    }

    fn pointee(&self, pointer: TypeId) -> TypeId {
        if let TypeKind::Pointer(ty) = *self.kind(pointer) { ty } else { TypeId::UNTYPED }
    }

    fn new_variable(&mut self, pointer: TypeId, variants: &[Expression]) -> Atom {
        let ty = self.pointee(pointer);
        let block = helper!(self, "kpa_new", self.ty(ty).size.max(1));
        if self.needs_care(ty) {
            self.start(Place::behind(block), ty);
        }
        self.clear_method_table(Place::behind(block), ty);
        self.undefine(Place::behind(block), ty);
        self.fix_variants(Place::behind(block), ty, variants);
        block
    }

    fn dispose(&mut self, pointer: &Expression, variants: &[Expression]) {
        let (variable, ty) = (self.operand(pointer, Purpose::Read), self.pointee(pointer.ty));
        let block = self.fetch(variable.clone(), pointer.ty);
        let block = self.keep(block);
        if self.has(Feature::IsoRules) {
            self.check_not_nil(block);
        }
        if self.needs_care(ty) {
            self.when(block, |this| {
                this.check_not_dangling(block);
                this.dismiss(Place::behind(block), ty);
                // A second `Dispose` must come as far as the heap, which reports it.
                this.do_chore(Chore::Clear, Place::behind(block), ty);
            });
        }
        if self.current.is_strict {
            self.retire(block, ty, variants, (variable, pointer.ty));
        } else {
            helper!(self, "kpa_dispose", block);
        }
    }

    fn assert(&mut self, condition: &Expression, message: Option<&Expression>) {
        let holds = self.value(condition);
        self.unless(holds, |this| {
            let nothing = Text { first: Place::behind(Atom::ZERO), count: Atom::ZERO };
            let message = message.map_or(nothing, |message| this.text_as(message, false));
            let position = this.builder.position;
            let (file, length) = this.characters(&Value::Text(this.files[position.file].name.as_bytes().into()));
            helper!(this, "kpa_assert_failed", message.first, message.count, file, length, i64::from(position.line));
        });
    }
}

//! Methods with the directive `message`, which `Dispatch` and `DispatchStr` find by a number or a text.

use super::Checker;
use crate::pascal::syntax;
use crate::pascal::typed::{ExpressionKind, Message, Passing, RoutineId, RoutineKind, StructureId, TypeId, Value};

impl Checker<'_> {
    pub(super) fn declare_message_handler(
        &mut self,
        class: StructureId,
        method: RoutineId,
        syntax: &syntax::Expression,
    ) {
        let value = self.constant(syntax);
        let message = match value.kind {
            ExpressionKind::Constant(Value::Integer(number)) if self.program.types.is_integer(value.ty) => {
                Message::Number(number as u32)
            }
            _ if value.ty == TypeId::ERROR => return,
            _ => match self.text_constant(syntax) {
                Some(text) => Message::Text(String::from_utf8_lossy(&text).into()),
                None => return,
            },
        };
        let routine = &self.program.routines[method];
        let takes_message = matches!(&routine.signature.parameters[..], [it] if it.passing == Passing::Var);
        if !takes_message || routine.kind == RoutineKind::Plain {
            self.error(syntax.span, "a method that handles a message has `Self` and one parameter, which is `var`");
        } else if self.program.structures[class].message_handlers.iter().any(|(it, _)| *it == message) {
            self.error(syntax.span, "another method of this class handles this message already");
        } else if routine.kind == RoutineKind::Method {
            self.program.structures[class].message_handlers.push((message, method));
        }
    }

    /// What `inherited` alone calls in a method that handles a message. None in other methods.
    pub(super) fn inherited_message_handler(&mut self, class: StructureId, method: RoutineId) -> Option<RoutineId> {
        let default = self.compilation.names.intern("DefaultHandler");
        let (message, _) = self.program.structures[class].message_handlers.iter().find(|(_, it)| *it == method)?;
        let mut handlers = self.lineage(class).skip(1).flat_map(|it| &self.program.structures[it].message_handlers);
        let handler = handlers.find(|(it, _)| it == message).map(|&(_, handler)| handler);
        handler.or_else(|| self.methods_named(self.lineage(class), default).next())
    }
}

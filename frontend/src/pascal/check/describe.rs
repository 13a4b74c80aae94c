//! Types as messages show them.

use crate::pascal::typed::{
    Closure, Ordinal, OrdinalKind, Passing, Program, Real, Signature, StructureKind, TypeId, TypeKind,
};

impl Program {
    /// The type's name, or else how it would be written: `array[1..3] of Char`.
    pub fn describe(&self, ty: TypeId) -> String {
        if let Some(name) = &self.types[ty].name {
            return name.to_string();
        }
        let packed = if self.types[ty].is_packed { "packed " } else { "" };
        match *self.types.kind(ty) {
            TypeKind::Error | TypeKind::Void | TypeKind::Untyped | TypeKind::Nil => "no type".to_owned(),
            TypeKind::Ordinal(ordinal) => self.describe_ordinal(ty, ordinal),
            TypeKind::Real(Real::Single | Real::Double | Real::Comp | Real::Currency) => "Real".to_owned(),
            TypeKind::Pointer(target) => format!("^{}", self.describe(target)),
            TypeKind::ShortString { capacity } => format!("string[{capacity}]"),
            TypeKind::AnsiString => "AnsiString".to_owned(),
            TypeKind::UnicodeString => "UnicodeString".to_owned(),
            TypeKind::Array { index, element } => {
                format!("{packed}array[{}] of {}", self.describe(index), self.describe(element))
            }
            TypeKind::DynamicArray { element } | TypeKind::OpenArray { element } => {
                format!("array of {}", self.describe(element))
            }
            TypeKind::ConformantArray { index, element, low, high } => {
                let [low, high] = [low, high].map(|bound| &self.variables[bound].name);
                format!("{packed}array[{low}..{high}: {}] of {}", self.describe(index), self.describe(element))
            }
            TypeKind::Set { element, .. } => format!("{packed}set of {}", self.describe(element)),
            TypeKind::Text => "Text".to_owned(),
            TypeKind::File { element: TypeId::UNTYPED } => "file".to_owned(),
            TypeKind::File { element } => format!("{packed}file of {}", self.describe(element)),
            TypeKind::Record(it) if self.structures[it].kind == StructureKind::Object => "object".to_owned(),
            TypeKind::Record(_) => format!("{packed}record"),
            TypeKind::Class(_) => "class".to_owned(),
            TypeKind::Interface(_) => "interface".to_owned(),
            TypeKind::ClassReference(class) => format!("class of {}", self.describe(self.structures[class].ty)),
            TypeKind::Procedure { ref signature, closure } => {
                let suffix = if closure == Closure::Receiver { " of object" } else { "" };
                self.describe_heading("", signature) + suffix
            }
        }
    }

    /// `function Name(var LongInt; Char): Boolean`
    pub fn describe_heading(&self, name: &str, signature: &Signature) -> String {
        let is_function = signature.result != TypeId::VOID;
        let mut text = format!("{} {name}", if is_function { "function" } else { "procedure" }).trim_end().to_owned();
        let parameters = signature.parameters.iter().map(|parameter| {
            let word = match parameter.passing {
                Passing::Value => "",
                Passing::Const => "const ",
                Passing::ConstReference => "constref ",
                Passing::Var => "var ",
                Passing::Out => "out ",
            };
            word.to_owned() + &self.describe(parameter.ty)
        });
        if !signature.parameters.is_empty() {
            text += &format!("({})", parameters.collect::<Vec<_>>().join("; "));
        }
        if is_function {
            text += &format!(": {}", self.describe(signature.result));
        }
        text
    }

    fn describe_ordinal(&self, ty: TypeId, ordinal: Ordinal) -> String {
        if let OrdinalKind::Enumeration(id) = ordinal.kind
            && self.enumerations[id].ty == ty
        {
            let names: Vec<&str> = self.enumerations[id].members.iter().map(|(name, _)| &**name).collect();
            return match names[..] {
                [first, _, _, _, .., last] => format!("({first}, ..., {last})"),
                _ => format!("({})", names.join(", ")),
            };
        }
        let [low, high] = [ordinal.low, ordinal.high].map(|value| self.describe_value(ordinal.kind, value));
        format!("{low}..{high}")
    }

    /// An ordinal constant as it would be written.
    pub fn describe_value(&self, kind: OrdinalKind, value: i128) -> String {
        match kind {
            OrdinalKind::Integer => value.to_string(),
            OrdinalKind::Boolean | OrdinalKind::CBoolean => if value == 0 { "False" } else { "True" }.to_owned(),
            OrdinalKind::Char | OrdinalKind::WideChar => match u8::try_from(value) {
                Ok(code @ b' '..=b'~') if code != b'\'' => format!("'{}'", code as char),
                _ => format!("#{value}"),
            },
            OrdinalKind::Enumeration(id) => {
                let member = self.enumerations[id].members.iter().find(|(_, it)| i128::from(*it) == value);
                member.map_or_else(|| value.to_string(), |(name, _)| name.to_string())
            }
        }
    }
}

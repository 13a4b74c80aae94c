//! Expressions. Each integer one is cast to a known type, so that it means the same to every compiler.

use super::{Generator, INTEGERS, ROW_LENGTH, Type};

const RELATIONS: [&str; 6] = ["=", "<>", "<", "<=", ">", ">="];

impl Generator {
    pub(super) fn place_where(&mut self, is_wanted: impl Fn(Type) -> bool) -> Option<(String, Type)> {
        let fitting: Vec<_> = self.places.iter().filter(|(_, ty)| is_wanted(*ty)).collect();
        self.random.choice(fitting).cloned()
    }

    /// There is a global of every type but the rows.
    pub(super) fn place(&mut self, ty: Type) -> String {
        self.place_where(|it| it == ty).expect("a global has this type").0
    }

    pub(super) fn literal(&mut self, ty: Type) -> String {
        match ty {
            Type::Integer(name) => format!("{name}({})", self.number()),
            Type::Boolean => self.random.bool().to_string(),
            Type::Real => format!("({:.3})", f64::from(self.random.i32(-400..400)) / 8.0),
            Type::Text(_) => {
                format!("'{}'", (0..self.random.usize(..9)).map(|_| self.random.char('a'..='d')).collect::<String>())
            }
            // fpc refuses a member that is named twice.
            Type::Set(_) => format!("[{}, {}..{}]", self.random.u8(..8), self.random.u8(8..20), self.random.u8(20..32)),
            Type::Pointer => "@Anchor".into(),
            Type::Counter | Type::Row(_) | Type::Dynamic | Type::Record => unreachable!("these have no literals"),
        }
    }

    /// Small, near a power of two, or anything. Where checks are on, it is mostly small.
    fn number(&mut self) -> i64 {
        match self.random.u8(..if self.is_checked { 16 } else { 4 }) {
            0 => (1 << self.pick(&[7, 8, 15, 16, 31, 32, 62])) + self.random.i64(-2..2),
            1 => self.random.i64(-i64::MAX..) >> self.random.u32(..60),
            _ => self.random.i64(if self.is_checked { -2 } else { -20 }..40),
        }
    }

    pub(super) fn expression(&mut self, ty: Type, depth: u32) -> String {
        match ty {
            Type::Integer(_) if self.is_checked && self.one_in(6) => self.integer(depth),
            Type::Integer(name) => format!("{name}({})", self.integer(depth)),
            Type::Boolean => self.condition(depth),
            Type::Real => format!("Tame({})", self.real(depth)),
            Type::Text(_) => format!("Copy({}, 1, 30)", self.text(depth)),
            Type::Set(name) => self.set(name, depth),
            Type::Pointer => {
                let globals = self.places[..self.globals].iter().filter(|(_, ty)| *ty == Type::Integer("LongInt"));
                format!("@{}", self.random.choice(globals.collect::<Vec<_>>()).unwrap().0)
            }
            // fpc loses the elements in `a := Copy(a)` if one `a` is a `var` parameter.
            Type::Dynamic if self.random.bool() => format!("Twin({})", self.place(ty)),
            Type::Counter | Type::Row(_) | Type::Dynamic | Type::Record => self.place(ty),
        }
    }

    /// An index below `length`; where checks are on, sometimes not.
    pub(super) fn index(&mut self, length: &str) -> String {
        let is_risky = self.is_checked && self.one_in(8);
        match self.place_where(|it| it == Type::Counter) {
            Some((counter, _)) if is_risky => format!("{counter} + {}", self.random.i8(-1..3)),
            Some((counter, _)) if length == ROW_LENGTH.to_string() && !self.one_in(4) => counter,
            _ if is_risky => format!("{} and 31", self.integer(0)),
            _ => format!("Int64({} and 1023) mod {length}", self.integer(0)),
        }
    }

    /// A variable or an element, with its type.
    pub(super) fn integer_place(&mut self) -> (String, Type) {
        let (name, ty) = self.place_where(|it| matches!(it, Type::Integer(_) | Type::Row(_) | Type::Dynamic)).unwrap();
        match ty {
            Type::Row(element) => (format!("{name}[{}]", self.index(&ROW_LENGTH.to_string())), Type::Integer(element)),
            Type::Dynamic => (format!("{name}[{}]", self.index(&format!("Length({name})"))), Type::Integer("LongInt")),
            _ => (name, ty),
        }
    }

    /// Never a constant, which a compiler might refuse, and never a `QWord`, whose mixed arithmetic is a matter of taste.
    pub(super) fn integer(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            let (name, ty) = self.place_where(|it| matches!(it, Type::Integer(_) | Type::Counter)).unwrap();
            return if ty == Type::Integer("QWord") { format!("Int64({name})") } else { name };
        };
        let left = self.integer(depth);
        let exact = match self.random.u8(..20) {
            0..6 => format!("Int64({left}) {} {}", self.pick(&["+", "+", "-", "*"]), self.operand(depth)),
            6..9 => format!("{left} {} {}", self.pick(&["and", "or", "xor"]), self.operand(depth)),
            9 | 10 => format!("{left} {} {}", self.pick(&["div", "mod"]), self.divisor(depth)),
            11 => format!("{left} {} ({} and 31)", self.pick(&["shl", "shr"]), self.operand(depth)),
            12 => format!("QWord({left}) {} {}", self.pick(&["div", "mod", "shr"]), self.random.u8(1..64)),
            13 => format!("{}(Int64({left}))", self.pick(&["-", "not ", "Abs"])),
            14 => format!("Ord({})", self.condition(depth)),
            15 => format!("{}(Tame({}))", self.pick(&["Trunc", "Round"]), self.real(depth)),
            16 => format!("Pos({}, AnsiString({})) + Length({})", self.text(0), self.text(depth), self.text(depth)),
            _ => self.integer_place().0,
        };
        format!("{}({exact})", self.pick(&INTEGERS[..7]))
    }

    fn operand(&mut self, depth: u32) -> String {
        if self.one_in(3) { format!("({})", self.number()) } else { self.integer(depth) }
    }

    fn divisor(&mut self, depth: u32) -> String {
        match self.random.u8(..4) {
            0 if self.is_checked => format!("({} and 15)", self.integer(depth)),
            0 | 1 => format!("(Int64({} and 1023) + 1)", self.integer(depth)),
            _ => format!("({})", self.pick(&[2_i64, 3, 7, 8, 10, -4, -5, 256, 1_000_000_007, 1 << 32, 99_999_999_977])),
        }
    }

    pub(super) fn condition(&mut self, depth: u32) -> String {
        let (relation, inner) = (self.pick(&RELATIONS), depth.saturating_sub(1));
        let set = self.pick(&["TSmall", "TLarge"]);
        match self.random.u8(if depth == 0 { 3 } else { 0 }..14) {
            0 | 1 => {
                format!("({} {} {})", self.condition(inner), self.pick(&["and", "or", "xor"]), self.condition(inner))
            }
            2 => format!("(not {})", self.condition(inner)),
            3 => self.place(Type::Boolean),
            4 => format!("({} {relation} {})", self.real(inner), self.real(inner)),
            5 => format!("({} {relation} {})", self.text(inner), self.text(inner)),
            6 => format!("(({} and 31) in {})", self.integer(inner), self.set(set, inner)),
            7 => format!("({} {} {})", self.set(set, inner), self.pick(&["=", "<=", ">="]), self.place(Type::Set(set))),
            8 => format!("(QWord({}) {relation} QWord({}))", self.integer(inner), self.integer(inner)),
            9 => format!("Odd({})", self.integer(inner)),
            // fpc drops an operand, with its checks, if the constant lies beyond its type.
            10 if self.is_checked => format!("({} {relation} {})", self.integer(inner), self.random.u8(1..40)),
            _ if self.is_checked => format!("({} {relation} {})", self.integer(inner), self.integer(inner)),
            _ => format!("({} {relation} {})", self.integer(inner), self.operand(inner)),
        }
    }

    fn real(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.place(Type::Real) };
        let left = self.real(depth);
        match self.random.u8(..6) {
            0 => format!("({left} * {})", self.literal(Type::Real)),
            1 => format!("({left} + SmallInt({}))", self.integer(depth)),
            2 => format!("({left} / (Abs({}) + 1))", self.real(depth)),
            3 => format!("Sqrt(Abs({left}))"),
            _ => format!("({left} {} {})", self.pick(&["+", "-", "*"]), self.real(depth)),
        }
    }

    pub(super) fn text(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return self.place_where(|it| matches!(it, Type::Text(_))).unwrap().0;
        };
        let left = self.text(depth);
        match self.random.u8(..4) {
            0 => format!("({left} + {})", self.literal(Type::Text("AnsiString"))),
            1 => format!("({left} + Chr(97 + {} and 7))", self.integer(depth)),
            2 => format!("Copy({left}, {} and 7, {} and 15)", self.integer(0), self.integer(0)),
            _ => format!("({left} + {})", self.text(depth)),
        }
    }

    fn set(&mut self, name: &'static str, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.place(Type::Set(name)) };
        let highest = if name == "TSmall" { 31 } else { 255 };
        let right = match self.random.u8(..4) {
            0 => self.literal(Type::Set(name)),
            1 => format!("[{} and {highest}]", self.integer(depth)),
            2 => format!("[{} and {highest}..{} and {highest}]", self.integer(0), self.integer(0)),
            _ => self.set(name, depth),
        };
        format!("({} {} {right})", self.set(name, depth), self.pick(&["+", "+", "-", "*", "><"]))
    }
}

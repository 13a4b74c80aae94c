//! Random Pascal programs whose behaviour is defined, in the manner of Csmith.
//!
//! Expressions have no side effects, so the order of evaluation never shows. Every variable is set before it is read,
//! a dynamic array is never empty, and a pointer points to a global. Loops have small bounds and calls use up fuel.
//! Half of the programs wrap; the others have their checks on, and those may fire.

mod expressions;
mod statements;

use fastrand::Rng;

const INTEGERS: [&str; 8] = ["ShortInt", "Byte", "SmallInt", "Word", "LongInt", "Cardinal", "Int64", "QWord"];
const ROW_LENGTH: usize = 19;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Integer(&'static str),
    /// Of a running `for` loop: an index of a row that must not be changed.
    Counter,
    Boolean,
    Real,
    Text(&'static str),
    Set(&'static str),
    /// A fixed array of that integer type.
    Row(&'static str),
    Dynamic,
    Record,
    Pointer,
}

impl Type {
    fn name(self) -> String {
        match self {
            Type::Integer(name) | Type::Text(name) | Type::Set(name) => name.into(),
            Type::Counter => "LongInt".into(),
            Type::Boolean => "Boolean".into(),
            Type::Real => "Double".into(),
            Type::Row(element) => format!("T{element}Row"),
            Type::Dynamic => "TDynamic".into(),
            Type::Record => "TRecord".into(),
            Type::Pointer => "PLongInt".into(),
        }
    }
}

const FIELDS: [(&str, Type); 5] = [
    ("b", Type::Integer("Byte")),
    ("n", Type::Integer("LongInt")),
    ("r", Type::Real),
    ("s", Type::Text("AnsiString")),
    ("w", Type::Integer("SmallInt")),
];

const PRELUDE: &str = "
  TSmall = set of 0..31; TLarge = set of Byte; TShort = string[12]; TDynamic = array of LongInt;
  EThrown = class end;
var Fuel: LongInt = 60; Anchor: LongInt = 7;
function Tame(x: Double): Double;
begin if Abs(x) > 1000000 then Result := 0.75 else Result := x end;
function Twin(x: TDynamic): TDynamic; begin Result := Copy(x) end;
procedure Show(const x: TLarge); var i: LongInt; begin for i := 0 to 255 do if i in x then Write(i, ','); WriteLn end;
procedure Show(x: Double); begin WriteLn(PInt64(@x)^) end;
";

#[derive(Clone)]
struct Routine {
    name: String,
    /// Each with whether it is a `var` parameter.
    parameters: Vec<(Type, bool)>,
    result: Type,
}

struct Generator {
    random: Rng,
    is_checked: bool,
    /// Whether a check that fires is an exception.
    has_sysutils: bool,
    names: usize,
    /// Every variable, field and referent in sight.
    places: Vec<(String, Type)>,
    globals: usize,
    routines: Vec<Routine>,
    block: statements::Block,
}

pub fn program(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let is_checked = random.bool();
    let has_sysutils = is_checked && random.u8(..4) > 0;
    let (places, routines, block) = Default::default();
    Generator { random, is_checked, has_sysutils, names: 0, places, globals: 0, routines, block }.program()
}

impl Generator {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.u32(..count) == 0
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn any_type(&mut self) -> Type {
        let integer = self.pick(&INTEGERS);
        match self.random.u8(..20) {
            0..9 => Type::Integer(integer),
            9..12 => Type::Row(integer),
            _ => self.pick(&OTHER_TYPES),
        }
    }

    fn add_place(&mut self, name: &str, ty: Type) {
        self.places.push((name.into(), ty));
        match ty {
            Type::Record => self.places.extend(FIELDS.map(|(field, ty)| (format!("{name}.{field}"), ty))),
            Type::Pointer => self.places.push((format!("{name}^"), Type::Integer("LongInt"))),
            _ => {}
        }
    }

    /// Declares variables. Gives their declarations and the statements that set them.
    fn variables(&mut self, types: &[Type]) -> (String, String) {
        let (mut declarations, mut settings) = (String::from("var i0, i1, i2: LongInt;"), String::new());
        for &ty in types {
            let name = self.name("v");
            declarations += &format!(" {name}: {};", ty.name());
            settings += &self.first_setting(&name, ty);
            self.add_place(&name, ty);
        }
        (declarations + "\n", settings)
    }

    fn first_setting(&mut self, name: &str, ty: Type) -> String {
        let factor = self.random.i32(..);
        match ty {
            Type::Row(element) => {
                format!("for i0 := 0 to {} do {name}[i0] := {element}(i0 * Int64({factor}) div 999);\n", ROW_LENGTH - 1)
            }
            Type::Dynamic => format!("{name} := nil; SetLength({name}, 5); {name}[2] := {factor};\n"),
            Type::Record => FIELDS.map(|(field, ty)| self.first_setting(&format!("{name}.{field}"), ty)).concat(),
            _ => format!("{name} := {};\n", self.literal(ty)),
        }
    }

    fn program(mut self) -> String {
        let switches = if self.is_checked { "{$R+}{$Q+}" } else { "{$R-}{$Q-}" };
        let mut text = format!("{{$mode objfpc}}{{$H+}}{{$goto on}}{switches}\n");
        text += if self.has_sysutils { "uses SysUtils;\ntype\n" } else { "type\n" };
        text.extend(INTEGERS.map(|it| format!("  T{it}Row = array[0..{}] of {it};\n", ROW_LENGTH - 1)));
        text += &format!(
            "  TRecord = record {}end;{PRELUDE}",
            FIELDS.map(|(name, ty)| format!("{name}: {}; ", ty.name())).concat()
        );
        let mut types: Vec<_> = INTEGERS.map(Type::Integer).into_iter().chain(OTHER_TYPES).collect();
        types.extend((0..3).map(|_| Type::Row(self.pick(&INTEGERS))));
        let (declarations, settings) = self.variables(&types);
        self.globals = self.places.len();
        text += &declarations;
        text.extend((0..self.random.usize(2..5)).map(|_| self.routine(true)));
        let body: String = (0..6).map(|turn| self.survivable(turn)).collect();
        let labels = std::mem::take(&mut self.block).label_declarations();
        let shown: String = self.places.clone().iter().map(|(name, ty)| statements::show(name, *ty)).collect();
        format!("{text}{labels}begin\n{settings}{body}{shown}end.\n")
    }

    /// A part of the main block that an exception does not end the program in.
    fn survivable(&mut self, turn: usize) -> String {
        let statement = if turn.is_multiple_of(2) { self.call() } else { self.statement(3) };
        format!("try\n{statement}except WriteLn('caught') end;\n")
    }

    fn routine(&mut self, may_nest: bool) -> String {
        let (outer_places, outer_block) = (self.places.len(), std::mem::take(&mut self.block));
        let parameters: Vec<_> = (0..self.random.usize(..5)).map(|_| (self.any_type(), self.one_in(3))).collect();
        let (name, result) = (self.name("f"), self.any_type());
        let heading = parameters.iter().map(|&(ty, is_var)| {
            let parameter = self.name("p");
            self.add_place(&parameter, ty);
            format!("{}{parameter}: {}", if is_var { "var " } else { "" }, ty.name())
        });
        let heading = format!("function {name}({}): {};\n", heading.collect::<Vec<_>>().join("; "), result.name());
        let types: Vec<_> = (0..self.random.usize(1..5)).map(|_| self.any_type()).collect();
        let (declarations, mut settings) = self.variables(&types);
        settings += &self.first_setting("Result", result);
        self.routines.push(Routine { name, parameters, result });
        let known_routines = self.routines.len();
        let nested = if may_nest && self.random.bool() { self.routine(false) } else { String::new() };
        self.add_place("Result", result);
        self.block.may_exit = true;
        let body = self.statements(2, 5);
        self.places.truncate(outer_places);
        self.routines.truncate(known_routines);
        let labels = std::mem::replace(&mut self.block, outer_block).label_declarations();
        format!(
            "{heading}{labels}{declarations}{nested}begin\n{settings}if Fuel = 0 then Exit;\nDec(Fuel);\n{body}end;\n"
        )
    }
}

const OTHER_TYPES: [Type; 9] = [
    Type::Boolean,
    Type::Real,
    Type::Text("AnsiString"),
    Type::Text("TShort"),
    Type::Set("TSmall"),
    Type::Set("TLarge"),
    Type::Dynamic,
    Type::Record,
    Type::Pointer,
];

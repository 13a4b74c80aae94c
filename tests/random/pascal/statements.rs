//! Statements. Each ends with a semicolon and a line end.

use super::{Generator, ROW_LENGTH, Type};

/// What is known about the block whose statements are being made.
#[derive(Default)]
pub(super) struct Block {
    pub may_exit: bool,
    labels: Vec<String>,
    /// How many of the counters `i0`, `i1` and `i2` are in use.
    counters: usize,
    may_break: bool,
}

impl Block {
    pub(super) fn label_declarations(&self) -> String {
        if self.labels.is_empty() { String::new() } else { format!("label {};\n", self.labels.join(", ")) }
    }
}

/// A statement that prints a variable. It may use `i0`.
pub(super) fn show(name: &str, ty: Type) -> String {
    match ty {
        Type::Integer(_) | Type::Counter | Type::Boolean | Type::Text(_) => format!("WriteLn({name});\n"),
        Type::Real | Type::Set(_) => format!("Show({name});\n"),
        Type::Row(_) | Type::Dynamic => format!("for i0 := 0 to High({name}) do Write({name}[i0], ' ');\nWriteLn;\n"),
        Type::Record | Type::Pointer => String::new(),
    }
}

impl Generator {
    pub(super) fn statements(&mut self, depth: u32, most: usize) -> String {
        (0..self.random.usize(1..=most)).map(|_| self.statement(depth)).collect()
    }

    fn compound(&mut self, depth: u32) -> String {
        format!("begin\n{}end", self.statements(depth, 3))
    }

    pub(super) fn statement(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.simple_statement() };
        let has_counter = self.block.counters < 3;
        match self.random.u8(..16) {
            0 | 1 => format!("if {} then {};\n", self.condition(2), self.compound(depth)),
            2 | 3 => format!("if {} then {} else {};\n", self.condition(2), self.compound(depth), self.compound(depth)),
            4..7 if has_counter => self.for_loop(|this| this.compound(depth)),
            7 | 8 if has_counter => self.for_loop(Self::row_step),
            9 if has_counter => self.open_loop(depth),
            10 => {
                let (selector, [a, b, c]) = (self.integer(1), [(); 3].map(|()| self.compound(depth)));
                format!("case {selector} and 15 of\n0, 9: {a};\n2..5, 12: {b};\nelse {c};\nend;\n")
            }
            11 => {
                let label = self.name("skip");
                self.block.labels.push(label.clone());
                format!("if {} then goto {label};\n{}{label}:;\n", self.condition(1), self.statements(depth, 2))
            }
            12 => format!("try\n{}except on EThrown do {};\nend;\n", self.statements(depth, 3), self.compound(0)),
            13 => {
                let body = self.statements(depth, 3);
                format!("try\n{body}finally\n{}end;\n", self.assignment())
            }
            _ => self.simple_statement(),
        }
    }

    /// Gives `make` the name of a free counter, and lets what it makes leave the loop.
    fn counted(&mut self, make: impl FnOnce(&mut Self, &str) -> String) -> String {
        let counter = format!("i{}", self.block.counters);
        let could_break = std::mem::replace(&mut self.block.may_break, true);
        self.block.counters += 1;
        let text = make(self, &counter);
        self.block.counters -= 1;
        self.block.may_break = could_break;
        text
    }

    fn for_loop(&mut self, body: impl FnOnce(&mut Self) -> String) -> String {
        let last = if self.block.counters > 0 { 3 } else { ROW_LENGTH - 1 };
        let low = if self.one_in(3) { format!("{} and 3", self.integer(0)) } else { self.random.u8(..2).to_string() };
        let high = if self.one_in(3) { format!("{} and 15", self.integer(0)) } else { last.to_string() };
        let range = if self.one_in(4) { format!("{high} downto {low}") } else { format!("{low} to {high}") };
        self.counted(|this, counter| {
            this.places.push((counter.into(), Type::Counter));
            let body = body(this);
            this.places.pop();
            format!("for {counter} := {range} do {body};\n")
        })
    }

    /// The body of a loop that an optimiser may turn into vector or block operations.
    fn row_step(&mut self) -> String {
        let counter = self.places.last().unwrap().0.clone();
        let (row, ty) = self.place_where(|it| matches!(it, Type::Row(_))).unwrap();
        let Type::Row(element) = ty else { unreachable!() };
        let (target, other, scalar) = (format!("{row}[{counter}]"), self.place(ty), self.place(Type::Integer(element)));
        let near = self.pick(&[format!("{other}[{counter}]"), format!("{other}[{} - {counter}]", ROW_LENGTH - 1)]);
        let operator = self.pick(&["+", "-", "*", "and", "xor"]);
        match self.random.u8(..6) {
            0 => format!("{target} := {scalar}"),
            1 => format!("{target} := {near}"),
            2 => format!("{scalar} := {element}({scalar} {operator} {target})"),
            3 => format!("if {near} > {target} then {target} := {near}"),
            4 => format!("if {counter} > 0 then {target} := {element}({other}[{counter} - 1] {operator} {scalar})"),
            _ => format!("{target} := {element}({target} {operator} {near})"),
        }
    }

    fn open_loop(&mut self, depth: u32) -> String {
        self.counted(|this, counter| {
            let (condition, body) = (this.condition(1), this.statements(depth, 3));
            match this.random.bool() {
                true => format!(
                    "{counter} := 0;\nwhile ({counter} < 4) and {condition} do begin\nInc({counter});\n{body}end;\n"
                ),
                false => {
                    format!("{counter} := 0;\nrepeat\nInc({counter});\n{body}until ({counter} > 3) or {condition};\n")
                }
            }
        })
    }

    fn simple_statement(&mut self) -> String {
        let (text, set) = (self.text(0), self.place_where(|it| matches!(it, Type::Set(_))).unwrap().0);
        match self.random.u8(..32) {
            0..4 => self.call(),
            4 | 5 => format!("WriteLn({});\n", self.integer(3)),
            6 if self.block.may_break => {
                format!("if {} then {};\n", self.condition(1), self.pick(&["Break", "Continue"]))
            }
            7 if self.block.may_exit => format!("if {} then Exit;\n", self.condition(1)),
            8 => format!("if {} and {} then raise EThrown.Create;\n", self.condition(1), self.condition(0)),
            9 => format!("SetLength({}, 1 + {} and 7);\n", self.place(Type::Dynamic), self.integer(1)),
            10 => format!("{}({set}, {} and 31);\n", self.pick(&["Include", "Exclude"]), self.integer(1)),
            11 => format!("Delete({text}, {} and 7, 2);\n", self.integer(0)),
            12 => format!(
                "if Length({text}) < 30 then Insert(AnsiString({}), {text}, 1 + {} and 7);\n",
                self.text(0),
                self.integer(0)
            ),
            13 => format!("if Length({text}) < 30 then {text} := {text} + {};\n", self.text(0)),
            // Element 0 of a short string is its length.
            14 => format!("if {text} <> '' then {text}[1 + Abs({})] := 'z';\n", self.index(&format!("Length({text})"))),
            15 | 16 => {
                format!("{}({}, {});\n", self.pick(&["Inc", "Dec"]), self.integer_place().0, self.random.u8(1..9))
            }
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) -> String {
        let (target, ty) =
            if self.random.bool() { self.integer_place() } else { self.place_where(|it| it != Type::Counter).unwrap() };
        format!("{target} := {};\n", self.expression(ty, 3))
    }

    /// Only a plain result is assigned, and not through a pointer, which the call might change.
    pub(super) fn call(&mut self) -> String {
        let routine = self.pick(&self.routines.clone());
        let mut arguments = Vec::new();
        for &(ty, is_var) in &routine.parameters {
            let Some((place, _)) = self.place_where(|it| it == ty) else { return self.assignment() };
            arguments.push(if is_var { place } else { self.expression(ty, 1) });
        }
        let call = format!("{}({})", routine.name, arguments.join(", "));
        match routine.result {
            Type::Integer(_) | Type::Boolean | Type::Real => match self.place(routine.result) {
                target if target.ends_with('^') => show(&call, routine.result),
                target => format!("{target} := {call};\n"),
            },
            Type::Set(_) | Type::Text(_) => show(&call, routine.result),
            Type::Row(_) | Type::Dynamic => format!("WriteLn({call}[0]);\n"),
            Type::Record => format!("WriteLn({call}.s);\n"),
            Type::Pointer | Type::Counter => format!("{call};\n"),
        }
    }
}

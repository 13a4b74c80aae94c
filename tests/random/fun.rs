//! Random, well-typed Fun programs. They end, since no function is recursive and no cell holds a function.

use fastrand::Rng;

#[derive(Clone, PartialEq)]
enum Type {
    Int,
    Tuple(Vec<Type>),
    Function(Box<Type>, Box<Type>),
    Cell(Box<Type>),
}

impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Type::Int => write!(out, "int"),
            Type::Tuple(fields) => {
                write!(out, "<{}>", fields.iter().map(Type::to_string).collect::<Vec<_>>().join(", "))
            }
            Type::Function(argument, result) => write!(out, "({argument} -> {result})"),
            Type::Cell(contents) => write!(out, "{contents} ref"),
        }
    }
}

/// Allocates enough for a collection, so that a root that is missed shows.
const CHURN: &str = "fun churn(n:int):int =
  let last = ref <0, ref 0, n> in while #0 !last < 14000 do last := <#0 !last + 1, ref n, n>; #2 !last\n";

struct Generator {
    random: Rng,
    functions: String,
    names: usize,
    /// Expressions that can be read here, with their types.
    scope: Vec<(String, Type)>,
}

pub fn program(seed: u64) -> String {
    let mut generator =
        Generator { random: Rng::with_seed(seed), functions: CHURN.into(), names: 0, scope: Vec::new() };
    let prints: Vec<_> = (0..4).map(|_| format!("printint({})", generator.expression(&Type::Int, 5))).collect();
    format!("{}in {}\n", generator.functions, prints.join(";\n"))
}

impl Generator {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    fn ty(&mut self, depth: u32, allows_functions: bool) -> Type {
        match self.random.u8(..if depth == 0 { 1 } else { 7 }) {
            0 | 1 => Type::Int,
            2 => Type::Cell(self.ty(depth - 1, false).into()),
            3 if allows_functions => Type::Function(self.ty(depth - 1, true).into(), self.ty(depth - 1, true).into()),
            _ => Type::Tuple((0..self.random.usize(..8)).map(|_| self.ty(depth - 1, allows_functions)).collect()),
        }
    }

    /// Brings a value into scope, with everything that can be read from it.
    fn bind(&mut self, path: String, ty: &Type) {
        match ty {
            Type::Tuple(fields) => {
                fields.iter().enumerate().for_each(|(at, it)| self.bind(format!("(#{at} {path})"), it))
            }
            Type::Cell(contents) => self.bind(format!("(!{path})"), contents),
            Type::Int | Type::Function(..) => {}
        }
        self.scope.push((path, ty.clone()));
    }

    fn with(&mut self, name: &str, ty: &Type, wanted: &Type, depth: u32) -> String {
        let known = self.scope.len();
        self.bind(name.into(), ty);
        let body = self.expression(wanted, depth);
        self.scope.truncate(known);
        body
    }

    fn function(&mut self, argument: &Type, result: &Type, depth: u32) -> String {
        let (name, outer) = (self.name(), std::mem::take(&mut self.scope));
        let body = self.with("x", argument, result, depth);
        self.scope = outer;
        self.functions += &format!("fun {name}(x:{argument}):{result} =\n  {body}\n");
        name
    }

    fn in_scope(&mut self, is_wanted: impl Fn(&Type) -> bool) -> Option<(String, Type)> {
        let fitting: Vec<_> = self.scope.iter().filter(|(_, ty)| is_wanted(ty)).collect();
        self.random.choice(fitting).cloned()
    }

    /// An expression whose type is `ty` or a subtype of it.
    fn expression(&mut self, ty: &Type, depth: u32) -> String {
        let Some(inner) = depth.checked_sub(1) else {
            return self.in_scope(|it| it == ty).map_or_else(|| self.construction(ty, 0), |(path, _)| path);
        };
        let other = self.ty(2, true);
        match self.random.u8(..9) {
            0 | 1 => {
                let (name, value) = (self.name(), self.expression(&other, inner));
                format!("(let {name} = ({value} : {other}) in\n  {})", self.with(&name, &other, ty, inner))
            }
            2 => {
                let [condition, a, b] = [&Type::Int, ty, ty].map(|ty| self.expression(ty, inner));
                format!("(if {condition} then {a} else {b})")
            }
            3 => format!("{}({})", self.function(&other, ty, inner), self.expression(&other, inner)),
            4 => {
                let function = Type::Function(other.clone().into(), ty.clone().into());
                format!("({} : {function})({})", self.expression(&function, inner), self.expression(&other, inner))
            }
            5 => format!("({}; {})", self.effect(inner), self.expression(ty, inner)),
            _ => self.construction(ty, inner),
        }
    }

    fn effect(&mut self, depth: u32) -> String {
        match self.in_scope(|it| matches!(it, Type::Cell(_))) {
            Some((cell, Type::Cell(contents))) if self.random.bool() => {
                format!("{cell} := {}", self.expression(&contents, depth))
            }
            _ => format!("{}({})", ["printint", "churn"][self.random.usize(..2)], self.expression(&Type::Int, depth)),
        }
    }

    fn construction(&mut self, ty: &Type, depth: u32) -> String {
        match ty {
            Type::Int if depth == 0 => self.random.u64(..1 << self.random.clone().u32(1..63)).to_string(),
            Type::Int => {
                let operator = self.random.choice(["+", "+", "-", "*", "*", "=", "<", ">", "&", "||"]).unwrap();
                format!("({} {operator} {})", self.expression(ty, depth), self.expression(ty, depth - 1))
            }
            Type::Tuple(fields) => {
                let hidden = self.random.bool().then(|| self.ty(1, false));
                let fields = fields.iter().chain(&hidden).map(|field| self.expression(field, depth / 2));
                format!("<{}>", fields.collect::<Vec<_>>().join(", "))
            }
            Type::Function(argument, result) => self.function(argument, result, depth),
            Type::Cell(contents) => format!("(ref ({} : {contents}))", self.expression(contents, depth)),
        }
    }
}

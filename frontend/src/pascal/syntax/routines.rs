//! Procedures, functions, methods and operators.

use std::cell::OnceCell;

use super::{Block, Expression, Hints, Identifier, Linkage, Type, TypeParameter};
use crate::pascal::{Compilation, parser};
use crate::source::Span;

#[derive(Debug)]
pub struct Routine {
    pub kind: RoutineKind,
    /// `class procedure`, `class operator` and so on.
    pub is_class: bool,
    /// The types before the name in a method's body: `TOuter.TInner<T>.Name`.
    pub owners: Vec<Owner>,
    /// An operator's name is its symbol or word as written: `+`, `:=`, `div`, `implicit`, `add`, `enumerator`.
    pub name: Identifier,
    /// Empty unless the routine itself is generic.
    pub type_parameters: Vec<TypeParameter>,
    pub signature: Signature,
    pub directives: Directives,
    pub hints: Hints,
    /// Absent in an interface part, in a type, and after `forward` or `external`.
    pub body: Option<Body>,
    /// The heading.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    Procedure,
    Function,
    Constructor,
    Destructor,
    Operator,
}

#[derive(Debug)]
pub struct Owner {
    pub name: Identifier,
    pub type_parameters: Vec<TypeParameter>,
}

#[derive(Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// False when not even `()` is written, as in the body of a routine declared earlier.
    pub has_parameter_list: bool,
    /// A function's is absent only where its heading is not repeated.
    pub result: Option<Type>,
    /// The `r` of `operator + (a, b: T) r: T`.
    pub result_name: Option<Identifier>,
}

/// One section of a parameter list. A procedural parameter has one name, and a type of the kind `RoutineParameter`.
#[derive(Debug)]
pub struct Parameter {
    pub mode: ParameterMode,
    pub names: Vec<Identifier>,
    /// Absent for an untyped parameter.
    pub declared_type: Option<Type>,
    pub default: Option<Box<Expression>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParameterMode {
    Value,
    Var,
    Const,
    ConstRef,
    Out,
}

/// The directives that are one word. Those that mean nothing to kpa, such as `far`, are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Abstract,
    Cdecl,
    /// In the library only: seldom called.
    Cold,
    Final,
    Forward,
    Inline,
    /// In the library only: under `{$I+}` a call is followed by a check of `IOResult`.
    IoCheck,
    NoInline,
    NoReturn,
    Overload,
    Override,
    Reintroduce,
    Static,
    Stdcall,
    Varargs,
    /// `virtual` or `dynamic`
    Virtual,
}

#[derive(Debug, Default)]
pub struct Directives {
    words: u32,
    pub external: Option<Box<Linkage>>,
    /// `public`, `export` or `alias`
    pub public: Option<Box<Linkage>>,
    pub message: Option<Box<Expression>>,
    /// `enumerator MoveNext`
    pub enumerator: Option<Identifier>,
}

impl Directives {
    pub fn has(&self, directive: Directive) -> bool {
        self.words >> directive as u32 & 1 != 0
    }

    pub fn insert(&mut self, directive: Directive) {
        self.words |= 1 << directive as u32;
    }
}

/// The block of a routine. That of a library routine may be parsed only when it is first asked for.
#[derive(Debug)]
pub struct Body {
    span: Span,
    block: OnceCell<Box<Block>>,
}

impl Body {
    pub fn new(span: Span, block: Block) -> Self {
        Body { span, block: Box::new(block).into() }
    }

    pub fn deferred(span: Span) -> Self {
        Body { span, block: OnceCell::new() }
    }

    /// The block, unless it has been put off.
    pub fn parsed(&self) -> Option<&Block> {
        self.block.get().map(Box::as_ref)
    }

    pub fn block(&self, compilation: &mut Compilation) -> &Block {
        self.block.get_or_init(|| Box::new(parser::parse_block(compilation, self.span)))
    }
}

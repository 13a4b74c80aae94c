//! The kinds of token, and the table of words.

use crate::names::{Identifier, Name};
use crate::pascal::dialect::{Feature, Features};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// A word of the table has its own kind even where it is not reserved.
    pub kind: Kind,
    /// Whether it may be used as a name.
    pub is_identifier: bool,
    /// Meaningful for words only.
    pub name: Name,
    pub span: Span,
}

impl Token {
    pub fn symbol(kind: Kind, span: Span) -> Self {
        Token { kind, is_identifier: false, name: Name::EMPTY, span }
    }

    pub fn identifier(self) -> Identifier {
        Identifier { name: self.name, span: self.span }
    }

    pub fn is_word(self) -> bool {
        self.name != Name::EMPTY
    }
}

/// Where a word is reserved.
#[derive(Clone, Copy)]
enum Reserved {
    Always,
    OutsideIso,
    With(Feature),
    Never,
}

macro_rules! kinds {
    (symbols { $($symbol:ident $shown:literal,)* } $($reserved:expr => { $($word:ident $text:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $($symbol,)*
            $($($word,)*)*
        }

        const WORDS: &[(Kind, Reserved, &str)] = &[$($((Kind::$word, $reserved, $text),)*)*];

        impl Kind {
            /// How a symbol or word is written, and what any other token is called.
            pub fn text(self) -> &'static str {
                match self {
                    $(Kind::$symbol => $shown,)*
                    $($(Kind::$word => $text,)*)*
                }
            }
        }
    };
}

kinds! {
    symbols {
        EndOfFile "end of file", Identifier "identifier", Integer "integer", Real "real", Text "text",
        // The scanner deals with these itself.
        EscapedIdentifier "identifier", UnclosedText "text", BraceComment "{", StarComment "(*", LineComment "//",
        Plus "+", Minus "-", Star "*", Slash "/", Power "**", ShiftLeft "<<", ShiftRight ">>", SymmetricDifference "><",
        Equal "=", NotEqual "<>", Less "<", LessEqual "<=", Greater ">", GreaterEqual ">=",
        Assign ":=", PlusAssign "+=", MinusAssign "-=", StarAssign "*=", SlashAssign "/=",
        LeftParenthesis "(", RightParenthesis ")", LeftBracket "[", RightBracket "]",
        Dot ".", DotDot "..", Comma ",", Colon ":", Semicolon ";", Caret "^", At "@",
    }
    Reserved::Always => {
        And "and", Array "array", Begin "begin", Case "case", Const "const", Div "div", Do "do", Downto "downto",
        Else "else", End "end", File "file", For "for", Function "function", Goto "goto", If "if", In "in",
        Label "label", Mod "mod", Nil "nil", Not "not", Of "of", Or "or", Packed "packed", Procedure "procedure",
        Program "program", Record "record", Repeat "repeat", Set "set", Then "then", To "to", Type "type",
        Until "until", Var "var", While "while", With "with",
    }
    Reserved::OutsideIso => {
        Asm "asm", BitPacked "bitpacked", Constructor "constructor", Destructor "destructor", Exports "exports",
        Implementation "implementation", Inherited "inherited", Interface "interface", Library "library",
        Object "object", Otherwise "otherwise", ResourceString "resourcestring", Shl "shl", Shr "shr", String "string",
        ThreadVar "threadvar", Unit "unit", Uses "uses", Xor "xor",
    }
    Reserved::With(Feature::Classes) => { As "as", Class "class", DispInterface "dispinterface", Is "is", }
    Reserved::With(Feature::Exceptions) => { Except "except", Finally "finally", Raise "raise", Try "try", }
    Reserved::With(Feature::InitializationSections) => { Finalization "finalization", Initialization "initialization", }
    Reserved::With(Feature::GlobalOperators) => { Operator "operator", }
    Reserved::With(Feature::Properties) => { Property "property", }
    Reserved::Never => {
        Absolute "absolute", Abstract "abstract", Alias "alias", Assembler "assembler", AtWord "at", Cdecl "cdecl",
        Cold "cold", ConstRef "constref", CppDecl "cppdecl", Cvar "cvar", Default "default", Deprecated "deprecated",
        DispId "dispid", Dynamic "dynamic", Enumerator "enumerator", Experimental "experimental", Export "export",
        External "external", Far "far", Final "final", Forward "forward", Generic "generic", Helper "helper",
        Implements "implements", Index "index", Inline "inline", Interrupt "interrupt", IoCheck "iocheck",
        Local "local", Message "message", MsAbiCdecl "ms_abi_cdecl", MsAbiDefault "ms_abi_default",
        MwPascal "mwpascal", Name "name", Near "near", Nested "nested", NoDefault "nodefault", NoInline "noinline",
        NoReturn "noreturn", NoStackFrame "nostackframe", OldFpcCall "oldfpccall", On "on", Out "out",
        Overload "overload", Override "override", Pascal "pascal", Platform "platform", Private "private",
        Protected "protected", Public "public", Published "published", Read "read", Reference "reference",
        Register "register", Reintroduce "reintroduce", SafeCall "safecall", Sealed "sealed", SoftFloat "softfloat",
        Specialize "specialize", Static "static", Stdcall "stdcall", Stored "stored", Strict "strict",
        SysvAbiCdecl "sysv_abi_cdecl", SysvAbiDefault "sysv_abi_default", Unimplemented "unimplemented",
        Varargs "varargs", VectorCall "vectorcall", Virtual "virtual", WinApi "winapi", Write "write",
    }
}

/// The words of the table. They are the first names of every compilation, so a name's number says which word it is.
pub fn words() -> impl Iterator<Item = &'static str> {
    WORDS.iter().map(|&(_, _, text)| text)
}

/// The token that the word `name` is in a dialect with `features`.
#[inline]
pub fn word(name: Name, span: Span, features: Features) -> Token {
    let Some(&(kind, reserved, _)) = WORDS.get(name.index() - 1) else {
        return Token { kind: Kind::Identifier, is_identifier: true, name, span };
    };
    let is_identifier = match reserved {
        Reserved::Always => false,
        Reserved::OutsideIso => features.has(Feature::IsoLexis),
        Reserved::With(feature) => !features.has(feature),
        Reserved::Never => true,
    };
    Token { kind, is_identifier, name, span }
}

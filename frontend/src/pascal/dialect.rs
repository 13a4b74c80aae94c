//! The dialects of Pascal, each a row of features. Code asks for a feature, never for a dialect.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Iso,
    Tp,
    Fpc,
    ObjFpc,
    Delphi,
}

impl Mode {
    pub const ALL: [Mode; 5] = [Mode::Iso, Mode::Tp, Mode::Fpc, Mode::ObjFpc, Mode::Delphi];

    /// As `--mode` and `{$mode}` spell it.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Iso => "iso",
            Mode::Tp => "tp",
            Mode::Fpc => "fpc",
            Mode::ObjFpc => "objfpc",
            Mode::Delphi => "delphi",
        }
    }

    pub fn from_name(name: &str) -> Option<Mode> {
        Mode::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name))
    }

    pub fn features(self) -> Features {
        let rows = FEATURES.iter().filter(|row| row.modes.contains(&self));
        rows.fold(Features::default(), |features, row| features.with(row.feature, true))
    }
}

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u64);

impl Features {
    pub fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub fn union(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    pub fn with(self, feature: Feature, on: bool) -> Features {
        Features(self.0 & !(1 << feature as u32) | u64::from(on) << feature as u32)
    }
}

struct Row {
    feature: Feature,
    modes: &'static [Mode],
    mode_switch: Option<&'static str>,
}

impl Feature {
    /// The feature that `{$modeswitch name}` turns on.
    pub fn from_mode_switch(name: &str) -> Option<Feature> {
        let row = FEATURES.iter().find(|row| row.mode_switch.is_some_and(|it| it.eq_ignore_ascii_case(name)));
        row.map(|row| row.feature)
    }

    /// The directive that gives a file this feature, for hints.
    pub fn enabling_directive(self) -> String {
        let row = &FEATURES[self as usize];
        let usual = [Mode::ObjFpc, Mode::Fpc].into_iter().find(|mode| row.modes.contains(mode));
        match (usual, row.mode_switch) {
            (None, Some(switch)) => format!("{{$modeswitch {switch}}}"),
            _ => format!("{{$mode {}}}", usual.or(row.modes.last().copied()).unwrap_or(Mode::Fpc).name()),
        }
    }
}

/// Each row is a feature, the modes that have it, and its name in `{$modeswitch}` if it has one.
macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident [$($mode:ident)*] $($switch:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Feature {
            $($(#[$doc])* $feature,)*
        }

        const FEATURES: &[Row] = &[$(Row {
            feature: Feature::$feature,
            modes: &[$(Mode::$mode),*],
            mode_switch: [$(Some($switch),)? None][0],
        },)*];

        const _: () = assert!(FEATURES.len() <= u64::BITS as usize);
    };
}

features! {
    /// ISO 7185's lexical rules: `@` for `^`, `{ *)` as a comment, and no reserved words but the standard's.
    IsoLexis [Iso],
    /// ISO 7185's rules of scope, type compatibility and statements.
    IsoRules [Iso],
    /// Buffer variables, files in the program heading, and the standard's text formats.
    IsoIo [Iso] "isoio",
    /// `mod` is never negative.
    IsoMod [Iso] "isomod",
    /// A leading sign applies to the whole first term: `-a mod b` is `-(a mod b)`.
    IsoUnaryMinus [Iso] "isounaryminus",
    NonLocalGoto [Iso] "nonlocalgoto",
    /// The body of a `for` loop may change its control variable, which may be any variable or part of one.
    WritableLoopVariables [Tp],
    /// A `var` parameter of an ordinal type takes a variable of any range, if it has the same size.
    LooseVarOrdinals [Tp],
    /// An ordinal variable may be cast to a smaller type and assigned to, which changes its first bytes.
    NarrowingPlaceCasts [Tp],
    NestedProcedureVariables [Iso] "nestedprocvars",
    NestedComments [Fpc ObjFpc] "nestedcomments",
    /// `Integer` has 32 bits, not 16.
    LongInteger [Iso ObjFpc Delphi] "objpas",
    Classes [ObjFpc Delphi] "class",
    Exceptions [ObjFpc Delphi] "exceptions",
    /// `Result` names a function's result.
    ResultVariable [ObjFpc Delphi] "result",
    OutParameters [ObjFpc Delphi] "out",
    DefaultParameters [ObjFpc Delphi] "defaultparameters",
    Properties [Fpc ObjFpc Delphi] "properties",
    /// `initialization` and `finalization` are reserved.
    InitializationSections [Fpc ObjFpc Delphi] "initfinal",
    /// `operator` is reserved and declares a global operator.
    GlobalOperators [Fpc ObjFpc],
    /// Records have methods, properties and visibility.
    AdvancedRecords [Delphi] "advancedrecords",
    TypeHelpers [Delphi] "typehelpers",
    MultipleHelpers [] "multihelpers",
    /// `record helper` also extends simple types, and `virtual` means nothing in a helper.
    LenientHelpers [Delphi],
    /// `inherited` alone does nothing if no inherited method takes the parameters.
    OptionalInherited [Delphi],
    /// The value of a record constant may skip fields.
    SparseRecordConstants [Delphi],
    /// `+` joins dynamic arrays.
    ArrayOperators [Delphi] "arrayoperators",
    /// Generics are written without `generic` and `specialize`.
    DelphiGenerics [Delphi],
    /// A routine's name is its value, without `@`; `@` of a procedural variable is what it holds.
    ClassicProcedureVariables [Tp Delphi] "classicprocvars",
    /// The body of a routine declared earlier must repeat its parameters.
    RepeatForward [Fpc ObjFpc] "repeatforward",
    /// Routines of one name overload each other without the `overload` directive.
    ImplicitOverloads [Fpc ObjFpc],
    /// `p.field` means `p^.field`, and `p[i]` on a pointer to an array means `p^[i]`.
    AutoDereference [Delphi] "autoderef",
    /// Parameters and locals may take the names of their class's members and of their own function.
    DuplicateLocals [Iso Tp Delphi] "duplicatelocals",
    /// A constant outside the range of its type is an error, even without range checks.
    StrictConstantRanges [Delphi],
    /// The number 0 is also `nil`.
    ZeroIsNil [Delphi],
    /// `{$pointermath}` starts on.
    PointerMath [Iso Tp Fpc ObjFpc],
    /// `{$packenum}` starts at 1, not 4.
    SmallEnumerations [Tp Delphi],
    /// `{$packset}` starts at 1.
    SmallSets [Tp Delphi],
    /// `string` starts as `AnsiString`.
    AnsiStrings [Delphi] "ansistrings",
    /// `string` is `UnicodeString` and `Char` is `WideChar`.
    UnicodeStrings [] "unicodestrings",
}

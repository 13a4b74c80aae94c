//! The settings that directives change, and their values at each place in the source.

use super::dialect::{Feature, Features, Mode};
use crate::source::Span;

/// What `--checks` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checks {
    Off,
    On,
    Strict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    pub mode: Mode,
    /// The mode's features, as `$MODESWITCH` has changed them.
    pub features: Features,
    /// Everything that ISO 7185 lacks is refused. Never set in the library.
    pub pedantic: bool,
    /// The level for the checks that have no directive. `Off` in the library.
    pub checks: Checks,
    /// `$R`
    pub range_checks: bool,
    /// `$Q`
    pub overflow_checks: bool,
    /// `$I`
    pub io_checks: bool,
    /// `$B`: `and` and `or` evaluate both operands.
    pub complete_booleans: bool,
    /// `$H`: `string` is `AnsiString`.
    pub long_strings: bool,
    /// `$J`: typed constants can be assigned to.
    pub writable_constants: bool,
    /// `$C`
    pub assertions: bool,
    /// `$T`: `@` gives a typed pointer.
    pub typed_addresses: bool,
    /// `$X`: a function's result may be dropped.
    pub extended_syntax: bool,
    /// `$V`: a `var` parameter of a type such as `string[8]` takes only strings of that capacity.
    pub strict_var_strings: bool,
    /// `$P`: a `var` parameter of type `string` is an open string.
    pub open_strings: bool,
    /// `$M`: classes start in a `published` section.
    pub type_info: bool,
    pub scoped_enums: bool,
    pub zero_based_strings: bool,
    /// `$MINFPCONSTPREC 64`: no real literal is a `Single`.
    pub double_literals: bool,
    /// `$EXCESSPRECISION`: arithmetic on two `Single`s gives a `Double`.
    pub excess_precision: bool,
    pub pointer_math: bool,
    /// `$BITPACKING`: `packed` means `bitpacked`.
    pub bit_packing: bool,
    pub goto: bool,
    pub c_operators: bool,
    pub macros: bool,
    /// `$INTERFACES CORBA`: interfaces have no ancestor and no reference count.
    pub corba_interfaces: bool,
    /// `$PACKRECORDS` or `$A`: the greatest alignment of a field, or `None` for each field's own.
    pub record_alignment: Option<u8>,
    /// `$PACKENUM` or `$Z`: the least size of an enumeration, in bytes.
    pub enum_size: u8,
    /// `$PACKSET`: the unit of a set's size in bytes, or `None` for sets of 4 or 32 bytes.
    pub set_packing: Option<u8>,
    /// `$CODEPAGE UTF8` or a byte-order mark: string literals are known to be UTF-8.
    pub utf8_source: bool,
}

impl Switches {
    pub fn new(mode: Mode, checks: Checks) -> Self {
        let mut switches = Switches {
            mode,
            features: Features::default(),
            pedantic: false,
            checks,
            range_checks: checks != Checks::Off,
            overflow_checks: checks != Checks::Off,
            io_checks: true,
            complete_booleans: false,
            long_strings: false,
            writable_constants: true,
            assertions: false,
            typed_addresses: false,
            extended_syntax: true,
            strict_var_strings: false,
            open_strings: false,
            type_info: false,
            scoped_enums: false,
            zero_based_strings: false,
            double_literals: false,
            excess_precision: false,
            pointer_math: true,
            bit_packing: false,
            goto: true,
            c_operators: true,
            macros: false,
            corba_interfaces: false,
            record_alignment: None,
            enum_size: 4,
            set_packing: None,
            utf8_source: false,
        };
        switches.set_mode(mode);
        switches
    }

    /// Does what `{$mode}` does: sets the features, and the switches whose defaults go with the mode.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.features = mode.features();
        self.long_strings = self.has(Feature::AnsiStrings);

        self.pointer_math = self.has(Feature::PointerMath);
        self.enum_size = if self.has(Feature::SmallEnumerations) { 1 } else { 4 };
        self.set_packing = self.has(Feature::SmallSets).then_some(1);
    }

    /// Does what `{$modeswitch}` does.
    pub fn set_feature(&mut self, feature: Feature, is_on: bool) {
        self.features = self.features.with(feature, is_on);
        if matches!(feature, Feature::AnsiStrings | Feature::UnicodeStrings) {
            self.long_strings = is_on;
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }
}

/// The switches in force at every offset of a compilation.
#[derive(Clone, Debug)]
pub struct SwitchTable {
    /// Sorted by offset. Each entry holds until the next.
    changes: Vec<(u32, Switches)>,
}

impl SwitchTable {
    pub fn new(initial: Switches) -> Self {
        SwitchTable { changes: vec![(0, initial)] }
    }

    /// Makes `switches` hold from `offset` on. The start of each file needs an entry.
    pub fn set(&mut self, offset: u32, switches: Switches) {
        self.changes.insert(self.count_up_to(offset), (offset, switches));
    }

    /// The switches where `span` starts.
    pub fn at(&self, span: Span) -> Switches {
        self.changes[self.count_up_to(span.start) - 1].1
    }

    fn count_up_to(&self, offset: u32) -> usize {
        self.changes.partition_point(|&(start, _)| start <= offset)
    }
}

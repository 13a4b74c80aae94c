//! The directives that set switches: `{$R+,Q-}`, `{$RANGECHECKS ON}`, `{$PACKRECORDS 2}` and their like.

use super::directives::first_word;
use crate::pascal::switches::Switches;

type Flag = fn(&mut Switches) -> &mut bool;

/// The switches that are on or off, by letter and by name.
const FLAGS: &[(&str, &str, Flag)] = &[
    ("b", "booleval", |it| &mut it.complete_booleans),
    ("c", "assertions", |it| &mut it.assertions),
    ("h", "longstrings", |it| &mut it.long_strings),
    ("i", "iochecks", |it| &mut it.io_checks),
    ("j", "writeableconst", |it| &mut it.writable_constants),
    ("m", "typeinfo", |it| &mut it.type_info),
    ("p", "openstrings", |it| &mut it.open_strings),
    ("q", "overflowchecks", |it| &mut it.overflow_checks),
    ("r", "rangechecks", |it| &mut it.range_checks),
    ("t", "typedaddress", |it| &mut it.typed_addresses),
    ("v", "varstringchecks", |it| &mut it.strict_var_strings),
    ("x", "extendedsyntax", |it| &mut it.extended_syntax),
    ("", "bitpacking", |it| &mut it.bit_packing),
    ("", "coperators", |it| &mut it.c_operators),
    ("", "excessprecision", |it| &mut it.excess_precision),
    ("", "goto", |it| &mut it.goto),
    ("", "macro", |it| &mut it.macros),
    ("", "pointermath", |it| &mut it.pointer_math),
    ("", "scopedenums", |it| &mut it.scoped_enums),
    ("", "zerobasedstrings", |it| &mut it.zero_based_strings),
];

/// Reads `+`, `-`, `on` or `off`.
pub fn state(text: &str) -> Option<bool> {
    match first_word(text).to_ascii_lowercase().as_str() {
        "on" => Some(true),
        "off" => Some(false),
        _ => text.chars().next().filter(|sign| "+-".contains(*sign)).map(|sign| sign == '+'),
    }
}

/// The switch with this letter or name, in lower case.
pub fn flag<'a>(switches: &'a mut Switches, name: &str) -> Option<&'a mut bool> {
    let row = FLAGS.iter().find(|&&(letter, word, _)| !name.is_empty() && (name == letter || name == word));
    row.map(|(_, _, flag)| flag(switches))
}

/// Whether `name` is like `a4` or `z1`.
pub fn is_sized_letter(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a' | b'z', b'1'..=b'9', ..])
}

/// Applies a list such as `R+,Q-,A4`.
pub fn apply_letters(switches: &mut Switches, list: &str) {
    for item in list.to_ascii_lowercase().split(',') {
        let Some((letter, value)) = item.trim().split_at_checked(1) else { return };
        // As in Turbo Pascal, the list ends where it stops making sense.
        if apply(switches, letter, value).is_err() {
            return;
        } else if let (Some(flag), Some(state)) = (flag(switches, letter), state(value)) {
            *flag = state;
        }
    }
}

/// Applies `{$name argument}`, or says what the argument should have been.
pub fn apply(switches: &mut Switches, name: &str, argument: &str) -> Result<(), &'static str> {
    let word = first_word(argument).to_ascii_lowercase();
    let size = |greatest: u8| word.parse().ok().filter(|size: &u8| size.is_power_of_two() && *size <= greatest);
    let is_default = matches!(word.as_str(), "default" | "normal" | "fixed");
    match name {
        "a" | "align" | "packrecords" => {
            switches.record_alignment = match state(argument) {
                _ if is_default || word == "c" => None,
                Some(is_on) => Some(if is_on { 4 } else { 1 }),
                None => Some(size(32).ok_or("1, 2, 4, 8, 16, 32, `c` or `default`")?),
            }
        }
        "z" | "packenum" | "minenumsize" => {
            switches.enum_size = match state(argument) {
                _ if is_default => 4,
                Some(is_on) => [1, 4][usize::from(is_on)],
                None => size(4).ok_or("1, 2, 4 or `default`")?,
            }
        }
        "packset" if is_default || word == "0" => switches.set_packing = None,
        "packset" => switches.set_packing = Some(size(8).ok_or("1, 2, 4, 8 or `default`")?),
        "interfaces" if is_default || word == "com" || word == "corba" => switches.corba_interfaces = word == "corba",
        "interfaces" => return Err("`com`, `corba` or `default`"),
        "minfpconstprec" if is_default || word == "32" || word == "64" => switches.double_literals = word == "64",
        "minfpconstprec" => return Err("32, 64 or `default`"),
        "codepage" => switches.utf8_source = word.starts_with("utf") || word.ends_with("65001"),
        // With an argument, a letter is another directive: `{$R file.res}`, `{$M 16384,0,655360}`.
        _ if name.len() == 1 => {}
        _ => {
            if let Some(flag) = flag(switches, name) {
                *flag = state(argument).ok_or("`on` or `off`")?;
            }
        }
    }
    Ok(())
}

//! Conditional symbols, and the directives that choose which text is compiled.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::directives::{first_word, split};
use super::{Scanner, settings};
use crate::names::Name;
use crate::pascal::dialect::Mode;
use crate::source::Span;

/// Each symbol that is defined, with its text if it is a macro.
pub type Symbols = FxHashMap<Name, Option<Vec<u8>>>;

/// kpa compiles what Free Pascal 3.2.2 does, and says so to source that asks.
const PREDEFINED: &[&str] = &[
    "KPA",
    "FPC",
    "VER3",
    "VER3_2",
    "VER3_2_2",
    "CONSOLE",
    "FPC_VERSION=3",
    "FPC_RELEASE=2",
    "FPC_PATCH=2",
    "FPC_FULLVERSION=30202",
    "FPC_HAS_TYPE_SINGLE",
    "FPC_HAS_TYPE_DOUBLE",
    "FPC_HAS_UNICODESTRING",
    "FPC_HAS_CPSTRING",
    "FPC_HAS_CONSTREF",
    "FPC_HAS_FEATURE_CLASSES",
    "FPC_HAS_FEATURE_EXCEPTIONS",
    "FPC_HAS_OPERATOR_ENUMERATOR",
];

/// An `{$if...}` whose `{$endif}` is still to come.
pub(super) struct Conditional {
    opening: Span,
    has_else: bool,
}

impl Scanner<'_, '_> {
    pub(super) fn symbols(&mut self) -> &mut Rc<Symbols> {
        if self.symbols.is_none() {
            let (options, names) = (&self.compilation.options, &mut self.compilation.names);
            let mut symbols = Symbols::default();
            for definition in PREDEFINED.iter().copied().chain(options.defines.iter().map(String::as_str)) {
                let (name, value) = definition.split_once('=').map_or((definition, None), |it| (it.0, Some(it.1)));
                symbols.insert(names.intern(name.trim_end_matches(':')), value.map(Vec::from));
            }
            for name in &options.undefines {
                symbols.remove(&names.intern(name));
            }
            self.symbols = Some(symbols.into());
            self.define_mode_symbols();
        }
        self.symbols.get_or_insert_default()
    }

    pub(super) fn define_mode_symbols(&mut self) {
        let Some(symbols) = self.symbols.as_mut().map(Rc::make_mut) else { return };
        for mode in Mode::ALL {
            let name = self.compilation.names.intern(&format!("fpc_{}", mode.name()));
            if mode == self.switches.mode {
                symbols.insert(name, None);
            } else {
                symbols.remove(&name);
            }
        }
    }

    pub(super) fn is_defined(&mut self, name: &str) -> bool {
        let name = self.compilation.names.intern(name);
        self.symbols().contains_key(&name)
    }

    /// `NAME` or `NAME := text`
    pub(super) fn define(&mut self, argument: Span) {
        let text = self.text(argument).trim_ascii();
        let (name, _) = split(text, argument);
        let value = text[name.len()..].trim_ascii().strip_prefix(b":=").filter(|_| self.switches.macros).map(Vec::from);
        let name = self.compilation.names.intern(&name);
        Rc::make_mut(self.symbols()).insert(name, value);
    }

    pub(super) fn undefine(&mut self, argument: &str) {
        let name = self.compilation.names.intern(first_word(argument));
        Rc::make_mut(self.symbols()).remove(&name);
    }

    pub(super) fn open_conditional(&mut self, name: &str, argument: Span, at: Span) {
        let text = String::from_utf8_lossy(self.text(argument)).trim().to_ascii_lowercase();
        let word = first_word(&text);
        let holds = match name {
            "if" => self.condition(argument),
            "ifopt" if word.is_empty() => {
                return self.malformed(at, "`{$ifopt}` takes a switch, as in `{$ifopt R+}`".to_owned());
            }
            "ifopt" => {
                let current = settings::flag(&mut self.switches, word).is_some_and(|flag| *flag);
                settings::state(text[word.len()..].trim()) == Some(current)
            }
            _ if word.is_empty() => return self.malformed(at, format!("`{{${name}}}` takes the name of a symbol")),
            _ => self.is_defined(word) == (name == "ifdef"),
        };
        self.conditionals.push(Conditional { opening: at, has_else: false });
        if !holds {
            self.skip_branches(true);
        }
    }

    /// Ends a branch that was compiled.
    pub(super) fn continue_conditional(&mut self, name: &str, at: Span) {
        if self.conditionals.is_empty() {
            self.malformed(at, format!("this `{{${name}}}` has no `{{$if}}` or `{{$ifdef}}`"));
        } else if self.next_branch(name, at) {
            self.skip_branches(false);
        }
    }

    /// Takes note of `{$else}`, `{$elseif}` or `{$endif}`, and says whether a branch follows.
    fn next_branch(&mut self, name: &str, at: Span) -> bool {
        let Some(mut conditional) = self.conditionals.pop().filter(|_| name.starts_with("else")) else { return false };
        if std::mem::replace(&mut conditional.has_else, name == "else") {
            self.error(at, "this conditional has had its `{$else}`").label(conditional.opening, "it starts here");
        }
        self.conditionals.push(conditional);
        true
    }

    /// Skips to the end of the innermost conditional or, if `wants_branch`, to a branch that holds.
    fn skip_branches(&mut self, wants_branch: bool) {
        let mut depth = 0;
        while let Some(directive) = self.next_directive() {
            let (name, argument) = split(self.text(directive.inner), directive.inner);
            match name.as_str() {
                "if" | "ifdef" | "ifndef" | "ifopt" => depth += 1,
                "endif" | "ifend" if depth > 0 => depth -= 1,
                "else" | "elseif" | "endif" | "ifend" if depth == 0 => {
                    let has_branch = self.next_branch(&name, directive.whole);
                    if !has_branch || wants_branch && (name == "else" || self.condition(argument)) {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn report_open_conditionals(&mut self) {
        if let Some(conditional) = self.conditionals.pop() {
            self.fatal(conditional.opening, "this conditional is never closed").hint("end it with `{$endif}`");
        }
    }
}

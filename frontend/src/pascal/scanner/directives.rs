//! Obeys directives. Those that mean nothing to kpa, such as `{$APPTYPE}`, are passed over.

use super::comments::Directive;
use super::{Scanner, settings};
use crate::diagnostics::did_you_mean;
use crate::pascal::dialect::{Feature, Mode};
use crate::source::{Source, Span};

/// A directive's name in lower case, and the span of what follows the name.
pub(super) fn split(text: &[u8], inner: Span) -> (String, Span) {
    let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    (String::from_utf8_lossy(&text[..length]).to_ascii_lowercase(), Span::new(inner.start + length as u32, inner.end))
}

/// The name or number that `text` starts with.
pub(super) fn first_word(text: &str) -> &str {
    text.trim_start().split(|it: char| !it.is_ascii_alphanumeric() && it != '_').next().unwrap_or_default()
}

fn unquoted(text: &str) -> &str {
    text.strip_prefix(['\'', '"']).and_then(|rest| rest.split(['\'', '"']).next()).unwrap_or(text)
}

impl Scanner<'_, '_> {
    pub(super) fn directive(&mut self, directive: Directive) {
        if self.switches.pedantic {
            return;
        }
        let at = directive.whole;
        let (name, rest) = split(self.text(directive.inner), directive.inner);
        let untrimmed = String::from_utf8_lossy(self.text(rest)).into_owned();
        let argument = untrimmed.trim();
        let is_switch_list = untrimmed.starts_with(['+', '-']) && name.len() == 1 || settings::is_sized_letter(&name);
        match name.as_str() {
            _ if is_switch_list => settings::apply_letters(&mut self.switches, &format!("{name}{argument}")),
            "if" | "ifdef" | "ifndef" | "ifopt" => return self.open_conditional(&name, rest, at),
            "else" | "elseif" | "endif" | "ifend" => return self.continue_conditional(&name, at),
            "define" => self.define(rest),
            "undef" => self.undefine(argument),
            "i" | "include" => return self.include_directive(argument, at),
            "mode" => self.mode(first_word(argument), at),
            "modeswitch" => self.mode_switch(argument, at),
            "push" => self.saved_switches.push(self.switches),
            "pop" => match self.saved_switches.pop() {
                Some(saved) => self.switches = saved,
                None => self.malformed(at, "this `{$pop}` has no `{$push}`".to_owned()),
            },
            "message" => self.message_directive(argument, at),
            "error" | "fatal" | "stop" | "warning" => self.user_message(&name, argument, at),
            "l" | "link" | "linklib" if !argument.is_empty() => {
                self.malformed(at, "linking object files and libraries is not supported".to_owned());
            }
            _ => {
                if let Err(expected) = settings::apply(&mut self.switches, &name, argument) {
                    self.malformed(at, format!("`{{${name}}}` takes {expected}"));
                }
            }
        }
        self.record_switches();
    }

    /// To the standard a directive is a comment, so there a malformed one is no error.
    pub(super) fn malformed(&mut self, at: Span, message: String) {
        if !self.has(Feature::IsoLexis) {
            self.error(at, message);
        }
    }

    fn mode(&mut self, name: &str, at: Span) {
        let (mode, is_unicode) = match name.to_ascii_lowercase().as_str() {
            "default" => (Some(Mode::Fpc), false),
            "delphiunicode" => (Some(Mode::Delphi), true),
            "extendedpascal" => (Some(Mode::Iso), false),
            _ => (Mode::from_name(name), false),
        };
        match mode {
            _ if self.is_past_heading => self.misplaced("mode", at),
            Some(mode) => {
                self.switches.set_mode(mode);
                self.switches.features = self.switches.features.with(Feature::UnicodeStrings, is_unicode);
                self.define_mode_symbols();
            }
            None => {
                let modes = Mode::ALL.map(Mode::name);
                let near = did_you_mean(name, modes).map(|near| format!("did you mean `{near}`?"));
                let hint = near.unwrap_or_else(|| format!("the modes are {}", modes.join(", ")));
                self.fatal(at, format!("the mode `{name}` is not supported")).hint(hint);
            }
        }
    }

    fn misplaced(&mut self, name: &str, at: Span) {
        let message = format!("`{{${name}}}` comes too late and is ignored");
        self.compilation.diagnostics.warning(at, message).hint("put it before `uses` and all declarations");
    }

    fn mode_switch(&mut self, argument: &str, at: Span) {
        let name = first_word(argument);
        let is_on = settings::state(argument[name.len()..].trim()).unwrap_or(true);
        match Feature::from_mode_switch(name) {
            _ if self.is_past_heading => self.misplaced("modeswitch", at),
            Some(feature) => self.switches.set_feature(feature, is_on),
            None => _ = self.compilation.diagnostics.warning(at, format!("the mode switch `{name}` is ignored")),
        }
    }

    fn include_directive(&mut self, argument: &str, at: Span) {
        match argument.strip_prefix('%').and_then(|rest| rest.split('%').next()) {
            Some(name) => {
                let text = self.build_fact(&name.to_ascii_uppercase(), at);
                self.insert(Source::user(format!("<{argument}>"), text), at, None);
            }
            None if argument.starts_with(['\'', '"']) => self.include(unquoted(argument), at),
            None => match argument.split_whitespace().next() {
                Some(name) => self.include(name, at),
                None => self.malformed(at, "`{$I}` takes the name of a file, `+` or `-`".to_owned()),
            },
        }
    }

    /// The literal that `{$I %NAME%}` stands for. Builds are reproducible, so the clock and the environment stay out.
    fn build_fact(&mut self, name: &str, at: Span) -> String {
        let sources = &self.compilation.sources;
        let text = match name {
            "LINENUM" => return sources.line(at).to_string(),
            "LINE" => sources.line(at).to_string(),
            "FILE" => sources.file_of(at).source.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            "CURRENTROUTINE" => self.routine_name.map_or("$main".into(), |name| sources.spelling(name)).into_owned(),
            "FPCVERSION" => "3.2.2".to_owned(),
            "FPCTARGET" | "FPCTARGETCPU" => {
                self.first_defined("CPU", &["x86_64", "aarch64", "riscv64", "s390x"]).to_owned()
            }
            "FPCTARGETOS" => self.first_defined("", &["Linux", "Win64", "Darwin"]).to_owned(),
            _ => {
                let is_number =
                    ["DATE", "TIME"].iter().any(|it| name.strip_prefix(it).is_some_and(|part| !part.is_empty()));
                let outcome = if is_number { "is 0" } else { "is left empty" };
                let message = format!("`%{name}%` {outcome}, so that every build gives the same program");
                self.compilation.diagnostics.warning(at, message);
                if is_number {
                    return "0".to_owned();
                }
                String::new()
            }
        };
        format!("'{}'", text.replace('\'', "''"))
    }

    fn first_defined(&mut self, prefix: &str, names: &[&'static str]) -> &'static str {
        names.iter().find(|name| self.is_defined(&format!("{prefix}{name}"))).unwrap_or(&"PMachine")
    }

    fn message_directive(&mut self, argument: &str, at: Span) {
        let level = first_word(argument);
        self.user_message(&level.to_ascii_lowercase(), argument[level.len()..].trim(), at);
    }

    fn user_message(&mut self, level: &str, text: &str, at: Span) {
        let message = if text.is_empty() { format!("the source asks for this {level}") } else { unquoted(text).into() };
        match level {
            "fatal" | "stop" => self.fatal(at, message),
            "error" => self.error(at, message),
            "warn" | "warning" => self.compilation.diagnostics.warning(at, message),
            _ => return,
        };
    }
}

//! Turns a diagnostic into text, for people and for tools.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use super::{Diagnostic, Severity};
use crate::source::{SourceMap, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The source lines with marks under them.
    Human { colour: bool },
    /// `path:line:column: error: text`
    Short,
    /// One JSON object on one line.
    Json,
    /// `file(line,column) Error: text`, as Free Pascal writes it.
    Fpc,
}

/// The text of `diagnostic`, without a final line end.
pub fn render(diagnostic: &Diagnostic, sources: &SourceMap, format: Format) -> String {
    let at = sources.location(diagnostic.span);
    let path = &sources.file(at.file).source.path;
    let (level, word, fpc_word) = match diagnostic.severity {
        Severity::Error => (Level::ERROR, "error", "Error"),
        Severity::Warning => (Level::WARNING, "warning", "Warning"),
        Severity::Note => (Level::NOTE, "note", "Note"),
    };
    match format {
        Format::Human { colour } => human(diagnostic, level, sources, colour),
        Format::Short => format!("{}:{}:{}: {word}: {}", path.display(), at.line, at.column, one_line(diagnostic)),
        Format::Json => json(diagnostic, word, sources).to_string(),
        Format::Fpc => {
            let file = path.file_name().unwrap_or_default().display();
            format!("{file}({},{}) {fpc_word}: {}", at.line, at.column, one_line(diagnostic))
        }
    }
}

fn one_line(diagnostic: &Diagnostic) -> String {
    let hint = diagnostic.hint.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default();
    format!("{}{hint}", diagnostic.message).replace(char::is_control, " ")
}

fn json(diagnostic: &Diagnostic, severity: &str, sources: &SourceMap) -> Value {
    let placed = |span: Span, key: &str, text: &str| {
        let end = span.end.min(sources.file_of(span).span().end);
        let (start, end) = (sources.location(span), sources.location(Span::new(end, end)));
        json!({
            key: text,
            "file": sources.file(start.file).source.path.to_string_lossy(),
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
        })
    };
    let mut object = placed(diagnostic.span, "message", &diagnostic.message);
    object["severity"] = severity.into();
    object["labels"] = diagnostic.labels.iter().map(|label| placed(label.span, "message", &label.message)).collect();
    object["hint"] = diagnostic.hint.as_deref().into();
    object["fix"] = diagnostic.fix.as_ref().map(|fix| placed(fix.span, "replacement", &fix.replacement)).into();
    object
}

/// A mark under a span, with or without words.
type Mark<'a> = (AnnotationKind, Span, Option<&'a str>);

fn human(diagnostic: &Diagnostic, level: Level<'static>, sources: &SourceMap, colour: bool) -> String {
    let mut marks: Vec<Mark> = vec![(AnnotationKind::Primary, diagnostic.span, None)];
    for label in &diagnostic.labels {
        if label.span == diagnostic.span {
            marks[0].2 = Some(&label.message);
        } else if label.span != Span::default() {
            marks.push((AnnotationKind::Context, label.span, Some(&label.message)));
        }
    }
    let mut group = Group::with_title(level.primary_title(&diagnostic.message));
    while let Some(&(_, first, _)) = marks.first() {
        let in_file: Vec<Mark> = marks.extract_if(.., |it| sources.file_id(it.1) == sources.file_id(first)).collect();
        let file = sources.file_of(first);
        let is_text = !file.text(file.line_span(file.line_of(first.start))).contains(&0);
        group = match is_text {
            true => group.element(snippet(&in_file, sources)),
            false => group.element(Origin::path(file.source.path.to_string_lossy())),
        };
    }
    let group = group.elements(diagnostic.hint.as_ref().map(|hint| Level::HELP.message(hint)));
    if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}

/// The lines of one file that `marks` start on, as UTF-8 whatever the file's code page and line ends are.
fn snippet<'a>(marks: &[Mark<'a>], sources: &'a SourceMap) -> Snippet<'a, Annotation<'a>> {
    let file = sources.file_of(marks[0].1);
    let lines = || marks.iter().map(|mark| file.line_of(mark.1.start));
    let (first, last) = (lines().min().unwrap_or(1), lines().max().unwrap_or(1));
    let (mut text, mut annotations) = (String::new(), Vec::new());
    for line in first..=last {
        let whole = file.line_span(line);
        let shown = String::from_utf8_lossy(file.text(whole));
        let index = |offset: u32| {
            let before = String::from_utf8_lossy(file.text(Span::new(whole.start, offset.min(whole.end))));
            text.len() + shown.floor_char_boundary(before.len())
        };
        for &(kind, span, words) in marks.iter().filter(|mark| file.line_of(mark.1.start) == line) {
            annotations.push(kind.span(index(span.start)..index(span.end.max(span.start))).label(words));
        }
        text.push_str(&shown);
        text.push('\n');
    }
    Snippet::source(text).line_start(first as usize).path(file.source.path.to_string_lossy()).annotations(annotations)
}

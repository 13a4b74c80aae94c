//! The views of the front ends: tokens, the syntax tree, the symbol table, typing derivations and the attributed tree.

use std::collections::BTreeSet;
use std::rc::Rc;

use kpa_frontend::diagnostics::Diagnostics;
use kpa_frontend::names::Names;
use kpa_frontend::source::{Source, SourceMap, Span};
use kpa_frontend::symbol_table::Step;
use kpa_frontend::{fun, pascal};
use kpa_middle::target::Target;
use serde_json::{Value, json};

use super::table::table;
use super::{Choice, Line, Node, Place, outline};
use crate::failure::Result;
use crate::pipeline::Job;

/// The most characters of source text that a line quotes.
const QUOTE_LIMIT: usize = 60;

pub fn shortened(text: &str, limit: usize) -> String {
    if text.chars().count() <= limit { text.to_owned() } else { text.chars().take(limit - 1).chain(['…']).collect() }
}

/// The start of the text of `span`, on one line.
pub(super) fn quoted(sources: &SourceMap, span: Span) -> String {
    let start = Span::new(span.start, span.end.min(span.start + 8 * QUOTE_LIMIT as u32));
    shortened(&sources.spelling(start).split_whitespace().collect::<Vec<_>>().join(" "), QUOTE_LIMIT)
}

/// Finds the places of spans.
struct Places<'a> {
    sources: &'a SourceMap,
    files: Vec<Rc<str>>,
}

impl<'a> Places<'a> {
    fn new(sources: &'a SourceMap) -> Self {
        let names = sources.files().iter().map(|file| file.source.path.file_name().unwrap_or_default());
        Places { sources, files: names.map(|name| name.to_string_lossy().into()).collect() }
    }

    fn line(&self, text: String, span: Span) -> Line {
        let place =
            || Place { file: self.files[self.sources.file_id(span).index()].clone(), line: self.sources.line(span) };
        Line { text, place: (span != Span::default() && !self.sources.is_library(span)).then(place) }
    }

    fn tree<'n>(&self, roots: impl IntoIterator<Item = &'n Node>) -> Vec<Line> {
        roots.into_iter().flat_map(Node::drawn).map(|(text, span)| self.line(text, span)).collect()
    }
}

/// A program as the parser has left it.
pub struct Parsed {
    sources: SourceMap,
    /// Each with the name of its kind.
    tokens: Vec<(&'static str, Span)>,
    tree: Node,
    diagnostics: Diagnostics,
}

impl Parsed {
    pub fn new(job: &Job, target: Target) -> Result<Parsed> {
        let parsed = Parsed::despite_errors(job, target)?;
        parsed.report(job).map(|()| parsed)
    }

    pub fn despite_errors(job: &Job, target: Target) -> Result<Parsed> {
        job.refuse_pcode()?;
        Ok(if job.is_fun() { Parsed::fun(job) } else { Parsed::pascal(job, target) })
    }

    pub fn report(&self, job: &Job) -> Result {
        job.report(&self.diagnostics, &self.sources)
    }

    fn pascal(job: &Job, target: Target) -> Parsed {
        let mut compilation = job.compilation(target);
        compilation.tokens = Some(Vec::new());
        let module = pascal::parse(&mut compilation, job.source.clone());
        let pascal::Compilation { sources, diagnostics, tokens, .. } = compilation;
        let kind = |token: &pascal::Token| match token.kind {
            _ if token.is_identifier => "identifier",
            _ if token.is_word() => "reserved word",
            pascal::TokenKind::Integer | pascal::TokenKind::Real => token.kind.text(),
            pascal::TokenKind::Text | pascal::TokenKind::UnclosedText => "string",
            _ => "symbol",
        };
        let tokens = tokens.iter().flatten().map(|token| (kind(token), token.span)).collect();
        Parsed { tree: outline::pascal_syntax(&module, &sources), sources, tokens, diagnostics }
    }

    fn fun(job: &Job) -> Parsed {
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let file = sources.add(job.source.clone());
        let program = fun::parse(&sources, file, &mut diagnostics);
        let kind = |token: &fun::scanner::Token| match token.kind {
            fun::scanner::Kind::End => None,
            fun::scanner::Kind::Name => Some("identifier"),
            fun::scanner::Kind::Number => Some("integer"),
            fun::scanner::Kind::Field => Some("field"),
            _ if sources.text(token.span)[0].is_ascii_alphabetic() => Some("reserved word"),
            _ => Some("symbol"),
        };
        let tokens =
            fun::scanner::scan(sources.file(file)).iter().filter_map(|it| Some((kind(it)?, it.span))).collect();
        Parsed { tree: outline::fun_tree(&program, None, &sources), sources, tokens, diagnostics }
    }

    /// Whether a span lies in one of the chosen routines.
    fn covers(&self, choice: Choice) -> impl Fn(Span) -> bool {
        let routines = self.tree.chosen(choice);
        let is_whole = !matches!(choice, Choice::Named(_));
        move |span| {
            is_whole || routines.iter().any(|routine| (routine.span.start..routine.span.end).contains(&span.start))
        }
    }

    pub fn tokens(&self, choice: Choice) -> Vec<Line> {
        let (places, is_covered) = (Places::new(&self.sources), self.covers(choice));
        let tokens: Vec<_> = self.tokens.iter().filter(|(_, span)| is_covered(*span)).collect();
        let row = |&&(kind, span): &&(&str, Span)| {
            let (line, start) = (self.sources.line(span), self.sources.file_of(span));
            let column = span.start - start.line_span(line).start + 1;
            vec![format!("{line}:{column}"), kind.to_owned(), self.sources.spelling(span).into_owned()]
        };
        let rows = table(&tokens.iter().map(row).collect::<Vec<_>>());
        rows.into_iter().zip(tokens).map(|(text, &(_, span))| places.line(text, span)).collect()
    }

    pub fn tree(&self, choice: Choice) -> Vec<Line> {
        Places::new(&self.sources).tree(self.tree.chosen(choice))
    }
}

/// A program as the checker has left it.
pub struct Checked {
    sources: SourceMap,
    names: Names,
    steps: Vec<Step>,
    /// Those of the steps, each once and in order.
    depths: Vec<u32>,
    tree: Node,
    derivations: Node,
}

impl Checked {
    pub fn new(job: &Job, target: Target) -> Result<Checked> {
        if job.is_fun() {
            let (checked, sources) = job.check_fun()?;
            let tree = outline::fun_tree(&checked.program, Some(&checked), &sources);
            let derivations = outline::fun_derivations(&checked, &sources);
            return Ok(Checked::of(sources, checked.program.names, checked.symbol_steps, [tree, derivations]));
        }
        let mut compilation = job.compilation(target);
        compilation.symbol_steps = Some(Vec::new());
        let checker = job.check_pascal(compilation, job.source.clone())?;
        let pascal::Compilation { sources, names, symbol_steps, .. } = checker.compilation;
        let tree = outline::pascal_typed(&checker.program, &sources);
        let derivations = outline::pascal_derivations(&tree, &sources);
        Ok(Checked::of(sources, names, symbol_steps.unwrap_or_default(), [tree, derivations]))
    }

    fn of(sources: SourceMap, names: Names, steps: Vec<Step>, [tree, derivations]: [Node; 2]) -> Checked {
        let depths = steps.iter().map(|step| step.depth).collect::<BTreeSet<_>>().into_iter().collect();
        Checked { sources, names, steps, depths, tree, derivations }
    }

    /// The main file comes first.
    pub fn users_files(&self) -> impl Iterator<Item = &Source> {
        self.sources.files().iter().map(|file| &file.source).filter(|source| !source.is_library)
    }

    pub fn types(&self, choice: Choice) -> Vec<Line> {
        let chosen = if let Choice::Named(_) = choice {
            self.derivations.chosen(choice)
        } else {
            self.derivations.children.iter().collect()
        };
        Places::new(&self.sources).tree(chosen)
    }

    /// Each binding as it is made and undone, with its bucket's chain afterwards.
    pub fn symbols(&self, parsed: &Parsed, choice: Choice) -> Vec<Line> {
        let (places, is_covered) = (Places::new(&self.sources), parsed.covers(choice));
        let (mut rows, mut previous) = (Vec::new(), None::<&Step>);
        for step in self.steps.iter().filter(|step| is_covered(step.name.span)) {
            let indent = "  ".repeat(self.level(step.depth).min(20));
            let change = |it: &Step| (it.bound_to.is_some(), it.depth);
            let heading = match (previous.map(change), change(step)) {
                (Some(before), now) if before == now => None,
                (Some((_, before)), (true, depth)) if depth < before || depth == 0 => None,
                (_, (true, depth)) => Some(format!("open scope {}", self.level(depth))),
                (_, (false, depth)) => Some(format!("close scope {}", self.level(depth))),
            };
            rows.extend(heading.map(|heading| (vec![format!("{indent}{heading}")], Span::default())));
            rows.push((self.step_row(step, &indent), step.name.span));
            previous = Some(step);
        }
        let (rows, spans): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        table(&rows).into_iter().zip(spans).map(|(text, span)| places.line(text, span)).collect()
    }

    /// Scopes that hold none of the user's names are not counted.
    fn level(&self, depth: u32) -> usize {
        self.depths.partition_point(|&other| other < depth)
    }

    fn step_row(&self, step: &Step, indent: &str) -> Vec<String> {
        let links =
            step.chain.iter().map(|&(name, depth)| format!("{}({}) → ", self.names.text(name), self.level(depth)));
        let end = if step.chain.len() == Step::CHAIN_LIMIT { "…" } else { "nil" };
        vec![
            format!(
                "{indent}  {} {}",
                if step.bound_to.is_some() { '+' } else { '-' },
                self.names.text(step.name.name)
            ),
            step.bound_to.unwrap_or_default().to_owned(),
            format!("bucket {} of {}:", step.bucket, step.bucket_count),
            links.collect::<String>() + end,
        ]
    }

    /// The attributed tree as JSON. As in DIANA's external form, the nodes are numbered and refer to each other by number.
    pub fn diana(&self, choice: Choice) -> Vec<Line> {
        let (places, mut nodes) = (Places::new(&self.sources), self.tree.chosen(choice));
        if nodes.is_empty() {
            return Vec::new();
        }
        let mut lines =
            vec![Line::plain(format!("{{\"roots\": {}, \"nodes\": [", json!((0..nodes.len()).collect::<Vec<_>>())))];
        let mut number = 0;
        while let Some(&node) = nodes.get(number) {
            let object = self.diana_node(node, number, nodes.len());
            nodes.extend(&node.children);
            number += 1;
            lines.push(places.line(format!("  {object}{}", if number < nodes.len() { "," } else { "" }), node.span));
        }
        lines.push(Line::plain("]}"));
        lines
    }

    /// Written as text, because a large program has too many nodes to build a map for each.
    fn diana_node(&self, node: &Node, number: usize, first_child: usize) -> String {
        let mut roles: Vec<(&str, Value)> = Vec::new();
        for (child, number) in node.children.iter().zip(first_child..) {
            let role = if child.role.is_empty() { "parts" } else { child.role };
            match roles.iter_mut().find(|(name, _)| *name == role) {
                Some((_, Value::Array(members))) => members.push(number.into()),
                _ => roles.push((role, json!([number]))),
            }
        }
        let file = self.sources.file_of(node.span);
        let line = file.line_of(node.span.start);
        let lexical = [
            ("file", file.source.path.file_name().unwrap_or_default().to_string_lossy().into()),
            ("line", line.into()),
            ("column", (node.span.start.saturating_sub(file.line_span(line).start) + 1).into()),
            ("text", quoted(&self.sources, node.span).into()),
        ];
        let [structural, lexical, semantic, code] = [&roles[..], &lexical, &node.semantic, &node.code].map(object);
        let kind = json!(node.kind);
        format!(
            r#"{{"id":{number},"node":{kind},"structural":{structural},"lexical":{lexical},"semantic":{semantic},"code":{code}}}"#
        )
    }
}

/// The names are our own, and need no escapes.
fn object(members: &[(&str, Value)]) -> String {
    let members: Vec<_> = members.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", members.join(","))
}

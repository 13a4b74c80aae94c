//! The contents of the page's panes, each as JSON in a script element of its own.
//!
//! The page reads one when its pane is first shown, and puts its text in with `textContent`, so that text stays text.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use kpa_frontend::source::{Source, SourceMap};

use crate::views::Line;
use crate::views::graph::Graph;

/// Longer contents are compressed. Shorter ones are there at once, as the page opens.
const PLAIN_LIMIT: usize = 300_000;
const COMPRESSION_LEVEL: u8 = 2;

/// A line of text, and the row of the source pane that it comes from.
type Row<'a> = (&'a str, Option<usize>);

#[derive(Default)]
pub struct Panes {
    /// Where each file starts in the source pane.
    first_rows: HashMap<String, usize>,
    pub elements: String,
}

impl Panes {
    /// Starts with the source pane: the user's files, one after the other.
    pub fn new<'a>(files: impl Iterator<Item = &'a Source>) -> Panes {
        let (mut panes, mut sources, mut rows) = (Panes::default(), SourceMap::default(), Vec::new());
        for source in files {
            let name = source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if panes.first_rows.contains_key(&name) {
                continue;
            } else if !rows.is_empty() {
                rows.extend([(String::new(), None), (format!("── {name} ──"), None)]);
            }
            panes.first_rows.insert(name, rows.len());
            let id = sources.add(source.clone());
            let file = sources.file(id);
            for line in 1..=file.line_of(file.span().end.saturating_sub(1)) {
                rows.push((format!("{line:>4}  {}", sources.spelling(file.line_span(line))), Some(rows.len())));
            }
        }
        panes.add("source", serde_json::to_string(&rows));
        panes
    }

    pub fn add_text(&mut self, name: &str, lines: &[Line]) {
        self.add(name, serde_json::to_string(&self.rows(lines)));
    }

    pub fn add_passes(&mut self, passes: &[(String, Vec<Line>)]) {
        let passes: Vec<_> = passes.iter().map(|(name, lines)| (name, self.rows(lines))).collect();
        self.add("passes", serde_json::to_string(&passes));
    }

    pub fn add_graphs(&mut self, graphs: &[Graph]) {
        let tag = |line: &Line| self.row_of(line).map(|row| format!(" data-row=\"{row}\"")).unwrap_or_default();
        let entries = graphs.iter().map(|graph| {
            let lines = graph.vertices.iter().flat_map(|vertex| &vertex.lines);
            (&graph.name, lines.filter_map(|line| self.row_of(line)).collect::<Vec<_>>(), graph.svg("", &tag))
        });
        self.add("cfg", serde_json::to_string(&entries.collect::<Vec<_>>()));
    }

    fn row_of(&self, line: &Line) -> Option<usize> {
        let place = line.place.as_ref()?;
        Some(self.first_rows.get(&*place.file)? + place.line.checked_sub(1)? as usize)
    }

    fn rows<'a>(&self, lines: &'a [Line]) -> Vec<Row<'a>> {
        lines.iter().map(|line| (&*line.text, self.row_of(line))).collect()
    }

    fn add(&mut self, name: &str, json: serde_json::Result<String>) {
        let json = json.expect("lists of text and numbers are JSON");
        let (kind, contents) = if json.len() <= PLAIN_LIMIT || name == "source" {
            // Inside a script element only `<` can start anything, and JSON has another way to write it.
            ("json", json.replace('<', "\\u003c"))
        } else {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL);
            ("zlib", BASE64_STANDARD.encode(packed))
        };
        self.elements += &format!("<script type=\"application/{kind}\" data-pane=\"{name}\">{contents}</script>\n");
    }
}

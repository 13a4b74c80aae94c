//! Directed graphs, as DOT and as SVG.

use std::fmt::Write;

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::Line;

/// Laying out takes time that grows steeply with the number of vertices and edges.
pub const DRAWING_LIMIT: usize = 200;

const CHARACTER_WIDTH: f64 = 7.3;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: f64 = 8.0;
const WIDEST_LINE: usize = 48;

/// For a file of its own. A page that holds drawings styles them itself.
pub const STYLE: &str = "svg{background:#fff}rect,ellipse{fill:#fff;stroke:#333}path{fill:none;stroke:#333}marker path{fill:#333}\
    .label{stroke:#fff;stroke-width:5;paint-order:stroke}g rect{display:none}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Box,
    Circle,
    DoubleCircle,
    /// What the arrow to an automaton's start comes from.
    Invisible,
}

pub struct Vertex {
    pub shape: Shape,
    pub lines: Vec<Line>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub is_dashed: bool,
}

pub struct Graph {
    pub name: String,
    pub runs_sideways: bool,
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
}

fn dot_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}

/// Text for HTML and XML, which has no way to write some characters.
pub fn markup_text(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
}

impl Graph {
    pub fn beside(mut self, other: Graph) -> Graph {
        let first = self.vertices.len();
        self.vertices.extend(other.vertices);
        self.edges.extend(other.edges.into_iter().map(|edge| Edge {
            from: first + edge.from,
            to: first + edge.to,
            ..edge
        }));
        Graph { name: "program".to_owned(), ..self }
    }

    pub fn dot(&self) -> String {
        let direction = if self.runs_sideways { "LR" } else { "TB" };
        let mut text =
            format!("digraph \"{}\" {{\n  rankdir={direction};\n  node [fontname=monospace];\n", dot_text(&self.name));
        for (index, vertex) in self.vertices.iter().enumerate() {
            let (shape, ending) = match vertex.shape {
                Shape::Box => ("box", "\\l"),
                Shape::Circle => ("circle", ""),
                Shape::DoubleCircle => ("doublecircle", ""),
                Shape::Invisible => ("none", ""),
            };
            let label: String = vertex.lines.iter().map(|line| dot_text(&line.text) + ending).collect();
            text += &format!("  n{index} [shape={shape}, label=\"{label}\"];\n");
        }
        for Edge { from, to, label, is_dashed } in &self.edges {
            let style = if *is_dashed { ", style=dashed" } else { "" };
            text += &format!("  n{from} -> n{to} [label=\"{}\"{style}];\n", dot_text(label));
        }
        text + "}\n"
    }

    /// `attributes` go into the element of each line of text. Gives nothing for a graph beyond [`DRAWING_LIMIT`].
    pub fn svg(&self, style: &str, attributes: &dyn Fn(&Line) -> String) -> Option<String> {
        if self.vertices.len() + self.edges.len() > DRAWING_LIMIT {
            return None;
        }
        let mut canvas = Canvas {
            graph: self,
            attributes,
            body: String::new(),
            labels: String::new(),
            corners: [Point::splat(f64::MAX), Point::zero()],
        };
        self.visual().do_it(false, false, false, &mut canvas);
        let (origin, size) = (canvas.corners[0].sub(Point::splat(PADDING)), canvas.corners[1].sub(canvas.corners[0]));
        let (width, height) = (size.x + 2.0 * PADDING, size.y + 2.0 * PADDING);
        Some(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{}\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"{:.0} {:.0} {width:.0} {height:.0}\" font-family=\"monospace\" font-size=\"12\"><style>{style}</style>\n\
             <marker id=\"tip\" viewBox=\"0 0 10 8\" refX=\"10\" refY=\"4\" markerWidth=\"9\" markerHeight=\"7\" \
             orient=\"auto-start-reverse\"><path d=\"M0 0L10 4L0 8z\"/></marker>\n{}</svg>\n",
            markup_text(&self.name),
            origin.x,
            origin.y,
            canvas.body + &canvas.labels
        ))
    }

    /// The shapes for the layout, each with its vertex's number as its properties.
    fn visual(&self) -> VisualGraph {
        let orientation = if self.runs_sideways { Orientation::LeftToRight } else { Orientation::TopToBottom };
        let mut visual = VisualGraph::new(orientation);
        let add = |(index, vertex): (usize, &Vertex)| {
            let widest = vertex.lines.iter().map(|line| line.text.chars().count().min(WIDEST_LINE)).max().unwrap_or(0);
            let text = Point::new(widest as f64 * CHARACTER_WIDTH, vertex.lines.len() as f64 * LINE_HEIGHT);
            let (shape, size) = match vertex.shape {
                Shape::Box | Shape::Invisible => (ShapeKind::new_box(""), text.add(Point::splat(2.0 * PADDING))),
                Shape::Circle | Shape::DoubleCircle => {
                    (ShapeKind::new_circle(""), Point::splat(text.x.max(text.y) + 3.0 * PADDING))
                }
            };
            visual.add_node(Element::create_with_properties(
                shape,
                StyleAttr::simple(),
                orientation,
                size,
                index.to_string(),
            ))
        };
        let handles: Vec<_> = self.vertices.iter().enumerate().map(add).collect();
        for edge in &self.edges {
            let mut arrow = Arrow::simple(&edge.label);
            arrow.line_style = if edge.is_dashed { LineStyleKind::Dashed } else { LineStyleKind::Normal };
            visual.add_edge(arrow, handles[edge.from], handles[edge.to]);
        }
        visual
    }
}

/// Writes what the layout has placed. The crate's own writer centres every line, and cannot tag one with its source.
struct Canvas<'a> {
    graph: &'a Graph,
    attributes: &'a dyn Fn(&Line) -> String,
    body: String,
    /// Drawn last, over the edges.
    labels: String,
    corners: [Point; 2],
}

impl Canvas<'_> {
    fn cover(&mut self, point: Point) {
        let [low, high] = self.corners;
        self.corners =
            [Point::new(low.x.min(point.x), low.y.min(point.y)), Point::new(high.x.max(point.x), high.y.max(point.y))];
    }

    fn vertex(&mut self, properties: Option<String>, corner: Point, size: Point) {
        let Some(vertex) = properties.and_then(|index| self.graph.vertices.get(index.parse::<usize>().ok()?)) else {
            return;
        };
        self.cover(corner);
        self.cover(corner.add(size));
        let (Point { x, y }, centre) = (corner, corner.add(size.scale(0.5)));
        let ring = |radius: f64| {
            format!("<ellipse cx=\"{:.0}\" cy=\"{:.0}\" rx=\"{radius:.0}\" ry=\"{radius:.0}\"/>", centre.x, centre.y)
        };
        self.body += &match vertex.shape {
            Shape::Box => {
                format!("<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{:.0}\" height=\"{:.0}\" rx=\"4\"/>", size.x, size.y)
            }
            Shape::Circle => ring(size.x / 2.0),
            Shape::DoubleCircle => ring(size.x / 2.0) + &ring(size.x / 2.0 - 4.0),
            Shape::Invisible => String::new(),
        };
        if vertex.shape != Shape::Box {
            return vertex.lines.iter().for_each(|line| self.draw_text(centre, &line.text, &StyleAttr::simple()));
        }
        for (row, line) in (1..).zip(&vertex.lines) {
            let (left, base) = (x + PADDING, y + PADDING / 2.0 + f64::from(row) * LINE_HEIGHT);
            let (text, attributes) =
                (markup_text(&super::source::shortened(&line.text, WIDEST_LINE)), (self.attributes)(line));
            let (top, width) = (base - LINE_HEIGHT * 0.75, size.x - 2.0);
            self.body += &format!(
                "<g{attributes}><rect x=\"{:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{LINE_HEIGHT}\"/>",
                x + 1.0
            );
            self.body += &format!("<text x=\"{left:.0}\" y=\"{base:.0}\" xml:space=\"preserve\">{text}</text></g>\n");
        }
    }
}

impl RenderBackend for Canvas<'_> {
    fn draw_rect(
        &mut self,
        corner: Point,
        size: Point,
        _: &StyleAttr,
        properties: Option<String>,
        _: Option<ClipHandle>,
    ) {
        self.vertex(properties, corner, size);
    }

    fn draw_circle(&mut self, centre: Point, size: Point, _: &StyleAttr, properties: Option<String>) {
        self.vertex(properties, centre.sub(size.scale(0.5)), size);
    }

    fn draw_text(&mut self, centre: Point, text: &str, _: &StyleAttr) {
        if !text.is_empty() {
            let half = Point::new(text.chars().count() as f64 * CHARACTER_WIDTH / 2.0, LINE_HEIGHT / 2.0);
            self.cover(centre.sub(half));
            self.cover(centre.add(half));
            let (x, y, text) = (centre.x, centre.y + LINE_HEIGHT / 4.0, markup_text(text));
            self.labels +=
                &format!("<text class=\"label\" x=\"{x:.0}\" y=\"{y:.0}\" text-anchor=\"middle\">{text}</text>\n");
        }
    }

    /// `path` holds the start with its control point, and then each control point with the point that it leads to.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        is_dashed: bool,
        heads: (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        self.body += "<path d=\"";
        for (index, &(first, second)) in path.iter().enumerate() {
            let (before, between) = [("M", "C"), (" ", " "), ("S", " ")][index.min(2)];
            _ = write!(self.body, "{before}{:.0} {:.0}{between}{:.0} {:.0}", first.x, first.y, second.x, second.y);
            self.cover(first);
            self.cover(second);
        }
        self.body += "\"";
        let extras = [
            (is_dashed, " stroke-dasharray=\"5 4\""),
            (heads.0, " marker-start=\"url(#tip)\""),
            (heads.1, " marker-end=\"url(#tip)\""),
        ];
        self.body.extend(extras.into_iter().filter(|extra| extra.0).map(|extra| extra.1).chain(["/>\n"]));
    }

    /// Lines and clips belong to records, which these graphs do not have.
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}

//! Draws speed ratios as bars on a logarithmic scale, fastest first.

const WIDTH: f64 = 720.0;
const TOP: f64 = 56.0;
const ROW_HEIGHT: f64 = 20.0;
/// Where a ratio of 1 lies, and how far a doubling reaches.
const PAR: f64 = 190.0;
const DOUBLING: f64 = 110.0;
const COLOURS: [&str; 2] = ["#1f6fb2", "#e8a33d"];

pub struct Row<'a> {
    pub name: &'a str,
    pub unchecked: f64,
    pub checked: f64,
}

fn place(ratio: f64) -> f64 {
    (PAR + DOUBLING * ratio.log2()).clamp(PAR - DOUBLING, WIDTH)
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\" {style}>{words}</text>\n")
}

fn bar(from: f64, to: f64, y: f64, colour: &str) -> String {
    let (x, width) = (from.min(to), (to - from).abs().max(1.0));
    format!("<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{width:.0}\" height=\"7\" fill=\"{colour}\"/>\n")
}

pub fn draw(mut rows: Vec<Row>) -> String {
    rows.sort_by(|a, b| b.unchecked.total_cmp(&a.unchecked));
    let height = TOP + ROW_HEIGHT * rows.len() as f64 + 10.0;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" font-family=\"sans-serif\" \
         font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
    );
    svg += &text(10.0, 20.0, "font-weight=\"bold\"", "Speed of kpa's code, as a multiple of fpc -O3's");
    for ((x, label), colour) in [(420.0, "--checks off"), (540.0, "checks on (default)")].into_iter().zip(COLOURS) {
        svg += &(bar(x, x + 14.0, 12.0, colour) + &text(x + 18.0, 20.0, "", label));
    }
    for ratio in [1, 2, 4, 8, 16] {
        let x = place(ratio.into());
        svg += &format!("<path d=\"M{x} {} V{height}\" stroke=\"#ccc\"/>\n", TOP - 6.0);
        svg += &text(x, TOP - 10.0, "text-anchor=\"middle\"", &format!("{ratio}x"));
    }
    for (index, row) in rows.iter().enumerate() {
        let y = TOP + ROW_HEIGHT * index as f64;
        svg += &text(10.0, y + 11.0, "", row.name);
        svg += &(bar(PAR, place(row.unchecked), y, COLOURS[0]) + &bar(PAR, place(row.checked), y + 8.0, COLOURS[1]));
    }
    svg + "</svg>\n"
}

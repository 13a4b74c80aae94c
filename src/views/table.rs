//! Text in columns.

/// Each column is as wide as its widest cell, or as a reader can bear. Rows may differ in length.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    const WIDEST: usize = 50;
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().clamp(*width, WIDEST);
        }
    }
    let line =
        |row: &Vec<String>| row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// A title, and indented lines under it.
pub fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().fold(format!("{title}\n"), |text, line| text + "  " + &line + "\n")
}

/// `{a, b}`
pub fn set(members: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{{{}}}", members.into_iter().map(|member| member.to_string()).collect::<Vec<_>>().join(", "))
}

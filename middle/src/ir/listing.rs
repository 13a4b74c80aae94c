//! A routine as lines of text, each with the place in the source that it comes from.

use super::{Position, Program, Routine, RoutineId, names::Names};

#[derive(Clone, Debug)]
pub struct Listing {
    pub routine: RoutineId,
    pub lines: Vec<(String, Option<Position>)>,
}

/// Text that is being written, and the positions that its lines are given on the way.
#[derive(Default)]
pub(crate) struct Page {
    pub text: String,
    /// Offsets in the text, in order.
    marks: Vec<(usize, Position)>,
}

impl Page {
    /// The first mark on a line counts.
    pub fn mark(&mut self, position: Position) {
        self.marks.push((self.text.len(), position));
    }

    fn into_lines(self) -> Vec<(String, Option<Position>)> {
        let mut start = 0;
        let line = |text: &str| {
            let first = self.marks.get(self.marks.partition_point(|&(offset, _)| offset < start));
            start += text.len() + 1;
            (text.to_owned(), first.filter(|&&(offset, _)| offset < start).map(|&(_, position)| position))
        };
        self.text.split_terminator('\n').map(line).collect()
    }
}

/// Lists each chosen routine: its heading, and then what `body` writes.
pub(crate) fn list<Code>(
    program: &Program<Code>,
    writes_position: bool,
    is_chosen: impl Fn(&Routine<Code>) -> bool,
    body: impl Fn(&mut Page, &Names, &Routine<Code>) -> std::fmt::Result,
) -> Vec<Listing> {
    let mut names = Names::new(program);
    let listing = |(id, routine): (RoutineId, &Routine<Code>)| {
        let mut page = Page::default();
        page.mark(routine.position);
        let heading = names.open_routine(&mut page.text, id, routine, writes_position);
        heading.and_then(|()| body(&mut page, &names, routine)).expect("a string takes any text");
        Listing { routine: id, lines: page.into_lines() }
    };
    program.routines.iter().filter(|(_, routine)| is_chosen(routine)).map(listing).collect()
}

/// With an empty line between routines.
pub(crate) fn joined(listings: &[Listing]) -> String {
    let text = |listing: &Listing| listing.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect::<String>();
    listings.iter().map(text).collect::<Vec<_>>().join("\n")
}

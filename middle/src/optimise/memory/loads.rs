//! Removes a load when every path to it has loaded or stored that location, and nothing since may have changed it.
//! The location then gets a variable, so its value can pass through merges and round loops.

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::variable::Variable;
use crate::ir::Operation;
use crate::optimise::analysis::aliases::{Aliases, Location};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::places::Places;
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Predecessors, Quad, Routine, Terminator};

/// Keeps the pass linear: the location that was used longest ago is forgotten.
const MOST_AVAILABLE: usize = 48;
const MOST_ROUNDS: usize = 8;

/// Numbers of locations, the most recently used last.
type Available = SmallVec<[u32; 8]>;

/// What a quadruple means to the available locations.
enum Event {
    Load(u32),
    Store(u32),
    Clobber(Places),
}

#[derive(Default)]
struct Accesses {
    locations: Vec<Location>,
    /// Whether the location is loaded and is accessed more than once, so that it is worth following.
    counts: Vec<(u32, bool)>,
    /// For each block, with the index of the quadruple.
    events: Vec<Vec<(usize, Event)>>,
}

impl Accesses {
    fn new(routine: &Routine, context: &Context) -> Accesses {
        let code = &routine.code;
        let (aliases, definitions) = (Aliases::new(routine, context.summary), Definitions::new(code));
        let mut accesses = Accesses::default();
        accesses.events.resize_with(code.blocks.len(), Vec::new);
        let mut numbers = FxHashMap::default();
        for (id, block) in code.ordered_blocks() {
            for (index, quad) in block.quads.iter().enumerate() {
                let event = match aliases.location(quad, &definitions) {
                    Some(location) => {
                        let key = (location.address, location.access.bytes(), location.access.region);
                        let number = *numbers.entry(key).or_insert(accesses.locations.len());
                        Some(accesses.add(number, location, quad))
                    }
                    None => Some(aliases.effects(quad).writes).filter(|&it| it != Places::NONE).map(Event::Clobber),
                };
                accesses.events[id.index()].extend(event.map(|event| (index, event)));
            }
        }
        accesses
    }

    fn add(&mut self, number: usize, location: Location, quad: &Quad) -> Event {
        if number == self.locations.len() {
            self.locations.push(location);
            self.counts.push((0, false));
        }
        let is_load = matches!(quad.operation, Operation::Load(_));
        let (count, is_loaded) = &mut self.counts[number];
        (*count, *is_loaded) = (*count + 1, *is_loaded || is_load);
        if is_load { Event::Load(number as u32) } else { Event::Store(number as u32) }
    }

    /// Says whether the event is a load that can go.
    fn apply(&self, event: &Event, available: &mut Available) -> bool {
        let location = |number: u32| &self.locations[number as usize];
        let number = match *event {
            Event::Clobber(writes) => {
                available.retain(|other| !location(*other).rivals.meets(writes));
                return false;
            }
            Event::Store(number) => {
                available.retain(|other| !location(*other).may_overlap(location(number)));
                number
            }
            Event::Load(number) => number,
        };
        if !matches!(self.counts[number as usize], (2.., true)) {
            return false;
        }
        let place = available.iter().position(|&other| other == number);
        if place.is_some() || available.len() == MOST_AVAILABLE {
            available.remove(place.unwrap_or(0));
        }
        available.push(number);
        place.is_some()
    }

    /// What is available at the start of each block: the greatest solution, unless that takes too many rounds.
    fn solve(&self, code: &Code) -> Option<Vec<Option<Available>>> {
        let predecessors = Predecessors::new(code);
        let mut starts = vec![None; code.blocks.len()];
        let mut ends: Vec<Option<Available>> = starts.clone();
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for &id in &code.order {
                let start = meet(code, id, predecessors.of(id), &ends, starts[id.index()].as_ref());
                if starts[id.index()].as_ref().is_none_or(|old: &Available| old.len() != start.len()) {
                    let mut end = start.clone();
                    self.events[id.index()].iter().for_each(|(_, event)| _ = self.apply(event, &mut end));
                    (starts[id.index()], ends[id.index()], has_changed) = (Some(start), Some(end), true);
                }
            }
            if !has_changed {
                return Some(starts);
            }
        }
        None
    }
}

/// Never more than the block had before.
fn meet(
    code: &Code,
    id: BlockId,
    sources: &[BlockId],
    ends: &[Option<Available>],
    before: Option<&Available>,
) -> Available {
    let catches =
        |&source: &BlockId| matches!(code.blocks[source].terminator, Terminator::Try { handler, .. } if handler == id);
    let mut sets = before.into_iter().chain(sources.iter().filter_map(|source| ends[source.index()].as_ref()));
    let mut common = sets.next().filter(|_| !sources.iter().any(catches)).cloned().unwrap_or_default();
    sets.for_each(|set| common.retain(|number| set.contains(number)));
    common
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let accesses = Accesses::new(routine, context);
    let code = &mut routine.code;
    let is_worth_solving = accesses.counts.iter().any(|count| matches!(count, (2.., true)));
    let Some(mut starts) = is_worth_solving.then(|| accesses.solve(code)).flatten() else { return code.is_untidy };
    let mut variables = vec![None; accesses.locations.len()];
    let mut redundant = FxHashSet::default();
    for id in code.order.clone() {
        let mut available = starts[id.index()].take().unwrap_or_default();
        for (index, event) in &accesses.events[id.index()] {
            if let (true, &Event::Load(number)) = (accesses.apply(event, &mut available), event) {
                let (quad, address) = (&code.blocks[id].quads[*index], accesses.locations[number as usize].address);
                let access = quad.operation.access().expect("the event is a load");
                variables[number as usize].get_or_insert_with(|| Variable::new(code, address, access));
                redundant.insert((id, *index));
            }
        }
    }
    if redundant.is_empty() {
        return code.is_untidy;
    }
    for id in code.order.clone() {
        let (mut events, mut index) = (accesses.events[id.index()].iter().peekable(), 0);
        code.rewrite_block(id, |code, quad, out| {
            match events.next_if(|(at, _)| *at == index) {
                Some((_, Event::Load(number) | Event::Store(number)))
                    if let Some(variable) = variables[*number as usize] =>
                {
                    follow(code, out, variable, quad, redundant.contains(&(id, index)));
                }
                _ => out.push(quad),
            }
            index += 1;
        });
    }
    ssa::restore(code);
    true
}

/// Keeps the variable in step with an access to its location.
fn follow(code: &mut Code, out: &mut Vec<Quad>, variable: Variable, quad: Quad, is_redundant: bool) {
    let is_store = quad.result.is_none();
    if !is_store && !is_redundant {
        out.push(variable.load(quad.origin));
    }
    variable.stand_in(code, out, &quad);
    out.extend(is_store.then_some(quad));
}

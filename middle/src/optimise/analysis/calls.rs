//! Who calls whom, and how often each routine may run.

use cranelift_entity::{EntityRef, PrimaryMap};
use petgraph::graph::DiGraph;
use rayon::prelude::*;

use super::loops::places_on_cycles;
use super::scan_routines;
use crate::ir::{Callee, RoutineId, Symbol};
use crate::quads::{Program, Routine};

#[derive(Clone, Copy)]
pub struct Site {
    pub callee: RoutineId,
    /// One run of the caller may pass it many times.
    pub is_on_cycle: bool,
    pub is_cold: bool,
}

#[derive(Clone, Default)]
pub struct Node {
    /// Its direct calls.
    pub sites: Vec<Site>,
    pub has_cycle: bool,
    /// It, or something that it calls, calls through an address or into foreign code.
    pub calls_unknown: bool,
    pub call_count: usize,
    /// It is a hook or an export, or its address is taken.
    pub has_unknown_callers: bool,
    /// Its index in `CallGraph::components`.
    pub component: usize,
    /// By direct calls.
    pub is_recursive: bool,
    /// It may be running because of a call through an address, or of a fault.
    pub is_below_unknown: bool,
    /// How often it may be entered, counting up to 2.
    runs: u8,
    /// It is likely to run many times. Only speed depends on this.
    pub is_repeated: bool,
    /// It is the program's own, or something reaches it without passing through cold code.
    pub is_warm: bool,
}

impl Node {
    pub fn runs_at_most_once(&self) -> bool {
        self.runs < 2
    }

    /// Whether two of its activations may exist at once.
    pub fn may_reenter(&self) -> bool {
        self.is_recursive || (self.calls_unknown && self.is_below_unknown)
    }
}

pub struct CallGraph {
    pub nodes: PrimaryMap<RoutineId, Node>,
    /// The strongly connected components of the direct calls, each after those that it calls.
    pub components: Vec<Vec<RoutineId>>,
}

/// Whether the callee may be, or may call back, a routine whose address is taken.
pub fn is_unknown(program: &Program, callee: &Callee) -> bool {
    match callee {
        Callee::Routine(_) => false,
        Callee::Import(import) => program.imports[*import].library.as_deref() != Some("kpa"),
        Callee::Indirect(_) => true,
    }
}

/// With the symbols whose addresses it takes.
fn scan(program: &Program, routine: &Routine) -> (Node, Vec<Symbol>) {
    let cycles = places_on_cycles(&routine.code);
    let mut node = Node { has_cycle: cycles.contains(&true), is_warm: !program.is_library(routine), ..Node::default() };
    let mut taken = Vec::new();
    for ((_, block), is_on_cycle) in routine.code.ordered_blocks().zip(cycles) {
        // A handler may lead back to its try.
        let is_on_cycle = is_on_cycle || (node.has_cycle && block.handler.is_some());
        for (callee, _) in block.calls() {
            node.calls_unknown |= is_unknown(program, callee);
            if let Callee::Routine(callee) = *callee {
                node.sites.push(Site { callee, is_on_cycle, is_cold: block.is_cold || routine.is_cold });
            }
        }
        block.each_operand(|operand| taken.extend(operand.symbol().filter(|it| matches!(it, Symbol::Routine(_)))));
    }
    (node, taken)
}

impl CallGraph {
    pub fn new(program: &Program) -> CallGraph {
        let (nodes, mut taken): (Vec<_>, Vec<_>) = scan_routines(program).map(|routine| scan(program, routine)).unzip();
        let mut graph = CallGraph { nodes: nodes.into(), components: Vec::new() };
        graph.hand_over(program, &mut taken[program.hooks.start.index()]);
        let relocations = program.globals.values().flat_map(|global| &global.relocations);
        let exports = program.routines.iter().filter(|(_, routine)| routine.export.is_some());
        for symbol in taken.into_iter().flatten().chain(relocations.map(|relocation| relocation.symbol)) {
            if let Symbol::Routine(routine) = symbol {
                graph.add_unknown_caller(routine, 2, true);
            }
        }
        exports.for_each(|(routine, _)| graph.add_unknown_caller(routine, 2, true));
        program.hooks.unwind.into_iter().for_each(|unwind| graph.add_unknown_caller(unwind, 2, false));
        graph.add_unknown_caller(program.hooks.fault, 2, false);
        graph.add_unknown_caller(program.hooks.start, 1, true);
        graph.find_components();
        graph.spread_to_callers();
        graph.spread_to_callees();
        graph
    }

    /// The start hook ends by calling a routine that never returns, or by having the engine call it on a new stack.
    /// However many ways it has to do so, that routine runs once.
    fn hand_over(&mut self, program: &Program, taken: &mut Vec<Symbol>) {
        let start = program.hooks.start;
        let calls = program.routines[start].code.ordered_blocks().flat_map(|(_, block)| block.calls());
        let named = calls.flat_map(|(callee, operands)| match *callee {
            Callee::Routine(routine) => Some(Symbol::Routine(routine)),
            Callee::Import(_) | Callee::Indirect(_) => operands.first().and_then(|operand| operand.symbol()),
        });
        for symbol in named {
            if let Symbol::Routine(next) = symbol
                && program.routines[next].never_returns
                && !program.routines[next].is_cold
                && !self.nodes[next].has_unknown_callers
            {
                self.add_unknown_caller(next, 1, true);
                self.nodes[start].sites.retain(|site| site.callee != next);
                taken.retain(|&other| other != symbol);
            }
        }
    }

    fn add_unknown_caller(&mut self, routine: RoutineId, runs: u8, is_warm: bool) {
        let node = &mut self.nodes[routine];
        node.has_unknown_callers = true;
        node.runs = node.runs.saturating_add(runs);
        node.is_below_unknown |= runs > 1;
        node.is_repeated |= runs > 1 && is_warm;
        node.is_warm |= is_warm;
    }

    fn find_components(&mut self) {
        let mut graph = DiGraph::<(), ()>::new();
        let indices: Vec<_> = self.nodes.keys().map(|_| graph.add_node(())).collect();
        for (caller, node) in &self.nodes {
            graph.extend_with_edges(
                node.sites.iter().map(|site| (indices[caller.index()], indices[site.callee.index()])),
            );
        }
        for (number, members) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
            let members: Vec<_> = members.iter().map(|member| RoutineId::new(member.index())).collect();
            for &member in &members {
                let node = &mut self.nodes[member];
                node.component = number;
                node.is_recursive = members.len() > 1 || node.sites.iter().any(|site| site.callee == member);
            }
            self.components.push(members);
        }
    }

    fn spread_to_callers(&mut self) {
        for members in &self.components {
            let callees = members.iter().flat_map(|&member| &self.nodes[member].sites).map(|site| site.callee);
            let calls_unknown = members.iter().copied().chain(callees).any(|id| self.nodes[id].calls_unknown);
            members.iter().for_each(|&member| self.nodes[member].calls_unknown = calls_unknown);
        }
    }

    fn spread_to_callees(&mut self) {
        for members in self.components.iter().rev() {
            let any = |property: fn(&Node) -> bool| members.iter().any(|&member| property(&self.nodes[member]));
            let (is_warm, is_below_unknown) = (any(|node| node.is_warm), any(|node| node.is_below_unknown));
            for &member in members {
                let node = &mut self.nodes[member];
                (node.is_warm, node.is_below_unknown) = (is_warm, is_below_unknown);
                if node.is_recursive {
                    (node.runs, node.is_repeated) = (2, true);
                }
                let (runs, is_repeated) = (node.runs, node.is_repeated);
                for site in node.sites.clone() {
                    let callee = &mut self.nodes[site.callee];
                    callee.call_count += 1;
                    callee.runs = callee.runs.saturating_add(if site.is_on_cycle { 2 } else { runs });
                    callee.is_below_unknown |= is_below_unknown;
                    callee.is_repeated |= !site.is_cold && (is_repeated || site.is_on_cycle);
                    callee.is_warm |= !site.is_cold && is_warm;
                }
            }
        }
    }
}

//! The optimiser. No pass knows a language: each sees only primitives, loads, stores and guards.

mod dead_code;
mod escape;
mod hoist;
mod memory;
mod redundancy;
#[cfg(test)]
mod tests;
mod types;

use super::graph::Graph;

/// Removing one allocation can leave those that it held unused, so a closure goes in one round and its cells in the next.
const ESCAPE_ROUNDS: usize = 4;

pub(super) fn optimize(graph: &mut Graph, may_hoist: bool, may_remove_allocations: bool) {
    graph.tidy();
    simplify(graph);
    if may_remove_allocations {
        let rounds = (0..ESCAPE_ROUNDS).take_while(|_| escape::remove_allocations(graph)).count();
        if rounds > 0 {
            simplify(graph);
        }
    }
    if may_hoist && hoist::hoist_from_loops(graph) {
        simplify(graph);
    }
    types::drop_needless_refinements(graph);
    dead_code::remove(graph);
}

fn simplify(graph: &mut Graph) {
    types::infer(graph);
    redundancy::eliminate(graph);
    types::infer(graph);
}

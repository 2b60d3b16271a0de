//! Removing the nodes that nothing needs.

use fixedbitset::FixedBitSet;

use crate::jit::graph::{ExitId, Graph, Id, Op};

pub(super) fn remove(graph: &mut Graph) {
    // Only a call can go deeper, and the caller's loops poll often enough for anything else.
    let makes_calls = graph.live_nodes().any(|node| graph[node].op.runs_anything());
    let is_required = |node: &Id| graph[*node].op.is_required() && (makes_calls || graph[*node].op != Op::Poll(true));
    let ends = graph.order.iter().map(|&block| graph[block].end);
    let mut work: Vec<Id> =
        graph.live_nodes().filter(is_required).chain(ends.clone().filter_map(|end| end.operand())).collect();
    let mut exits: Vec<ExitId> = ends.filter_map(|end| end.exit()).collect();
    let (mut live, mut live_exits) =
        (FixedBitSet::with_capacity(graph.nodes.len()), FixedBitSet::with_capacity(graph.exits.len()));
    while !work.is_empty() || !exits.is_empty() {
        for exit in exits.drain(..).filter(|exit| !live_exits.put(exit.index())) {
            work.extend(graph.exit_inputs(exit));
        }
        while let Some(node) = work.pop() {
            if !live.put(node.index()) {
                work.extend(&graph[node].args);
                exits.extend(graph[node].exit);
            }
        }
    }
    for block in graph.order.clone() {
        graph[block].phis.retain(|node| live.contains(node.index()));
        graph[block].body.retain(|node| live.contains(node.index()));
    }
}

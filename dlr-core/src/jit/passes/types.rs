//! The types of phis, which decide whether they are unboxed.

use crate::jit::graph::{Graph, Id, Op, Type};

/// Gives each phi the least type that covers its inputs.
pub(super) fn infer(graph: &mut Graph) {
    let phis: Vec<Id> = graph.live_nodes().filter(|&node| graph[node].op == Op::Phi).collect();
    phis.iter().for_each(|&phi| graph[phi].ty = Type::NONE);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &phi in &phis {
            let ty = graph.union_type(&graph[phi].args);
            has_changed |= std::mem::replace(&mut graph[phi].ty, ty) != ty;
        }
    }
}

/// Points each use that does not want an unboxed double at the value itself, so that nothing is unboxed to be boxed.
pub(super) fn drop_needless_refinements(graph: &mut Graph) {
    for node in graph.live_nodes().collect::<Vec<_>>() {
        let wants_floats =
            graph[node].op.takes_floats() || (graph[node].op == Op::Phi && graph[node].ty == Type::FLOAT);
        if !wants_floats {
            graph[node].args = graph[node].args.iter().map(|&arg| graph.unrefined(arg)).collect();
        }
    }
}

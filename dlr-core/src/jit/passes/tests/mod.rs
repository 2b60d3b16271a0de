//! Each pass has a file of cases: a graph, a line `=>`, and the graph that the pass makes of it. `====` parts the cases.

use super::{dead_code, escape, hoist, redundancy, types};
use crate::jit::graph::Graph;
use crate::jit::graph::parse::parse;

fn check(cases: &str, pass: impl Fn(&mut Graph)) {
    for case in cases.split("====\n") {
        let (input, expected) = case.split_once("=>\n").unwrap();
        let mut graph = parse(input);
        pass(&mut graph);
        assert!(graph.to_string() == expected, "{case}but the pass made\n{graph}");
    }
}

#[test]
fn dead_code() {
    check(include_str!("dead_code.txt"), dead_code::remove);
}

#[test]
fn escape() {
    check(include_str!("escape.txt"), |graph| while escape::remove_allocations(graph) {});
}

#[test]
fn hoist() {
    check(include_str!("hoist.txt"), |graph| _ = hoist::hoist_from_loops(graph));
}

#[test]
fn hoist_lasting() {
    check(include_str!("hoist_lasting.txt"), |graph| {
        let shape = graph.constant(crate::Value::int(9));
        graph.lasting_shapes.insert(shape);
        hoist::hoist_from_loops(graph);
    });
}

#[test]
fn redundancy() {
    check(include_str!("redundancy.txt"), redundancy::eliminate);
}

#[test]
fn types() {
    check(include_str!("types.txt"), |graph| {
        types::infer(graph);
        types::drop_needless_refinements(graph);
    });
}

//! Moving work out of loops: what does not change from turn to turn, and the checks on a variable's first value.
//!
//! A guard that moves may fail for a loop that would never have reached it. Its exit says so, and the function is then
//! compiled again without this pass.

use super::memory::clobbers;
use crate::jit::graph::{BlockId, Dominators, ExitId, Graph, Id, Loop, Op, Place, Type};
use crate::{FastSet, Prim, Shape};

/// Returns whether it moved anything.
pub(super) fn hoist_from_loops(graph: &mut Graph) -> bool {
    let dominators = Dominators::new(graph);
    let mut has_moved = false;
    for found in graph.loops(&dominators).iter().rev() {
        let is_checkpoint = |&&node: &&Id| graph[node].op == Op::Checkpoint;
        let exit = graph[found.preheader].body.iter().rfind(is_checkpoint).and_then(|&node| graph[node].exit);
        let mut pass = Pass::new(graph, &dominators, found, exit.expect("building gave each loop a checkpoint"));
        let size = pass.graph[found.preheader].body.len();
        pass.check_first_values();
        found
            .blocks
            .iter()
            .filter(|&&block| dominators.dominates(block, found.latch))
            .for_each(|&block| pass.hoist_from(block));
        has_moved |= graph[found.preheader].body.len() != size;
    }
    has_moved
}

struct Pass<'a> {
    graph: &'a mut Graph,
    found: &'a Loop,
    exit: ExitId,
    effects: FastSet<Op>,
    varying: FastSet<Id>,
    /// The values whose kind is established before the loop.
    checked: FastSet<(Id, Type)>,
}

impl<'a> Pass<'a> {
    fn new(graph: &'a mut Graph, dominators: &Dominators, found: &'a Loop, exit: ExitId) -> Self {
        let effects = found.ops(graph).filter(|op| op.is_required()).collect();
        let varying = found
            .blocks
            .iter()
            .flat_map(|&block| graph[block].phis.iter().chain(&graph[block].body))
            .copied()
            .collect();
        let before = graph.order.iter().filter(|&&block| dominators.dominates(block, found.preheader));
        let checked =
            before.flat_map(|&block| &graph[block].body).filter_map(|&node| established_by(graph, node)).collect();
        Self { graph, found, exit, effects, varying, checked }
    }

    /// Where a variable is a number on every turn but perhaps the first, checks its first value, so that it can be
    /// unboxed and need no check in the loop.
    fn check_first_values(&mut self) {
        let guards = self.found.blocks.iter().flat_map(|&block| &self.graph[block].body);
        let expected: FastSet<(Id, Type)> = guards.filter_map(|&node| established_by(self.graph, node)).collect();
        for phi in self.graph[self.found.header].phis.clone() {
            let (first, preheader) = (self.graph[phi].args[0], self.found.preheader);
            let later = self.type_apart_from(phi, self.graph[phi].args[1], &mut FastSet::default());
            let Some(shape) = [Shape::INT, Shape::FLOAT].into_iter().find(|&shape| Type::of_shape(shape) == later)
            else {
                continue;
            };
            if expected.contains(&(phi, later)) && self.graph[first].ty.decides(later).is_none() {
                let test = self.graph.append(preheader, Op::Prim(Prim::HasShape(shape)), &[first]);
                let guard = self.graph.append(preheader, Op::Guard(true), &[test]);
                self.graph[guard].exit = Some(self.exit);
                self.graph[phi].args[0] = self.graph.append(preheader, Op::Refine(later), &[first]);
            }
        }
    }

    /// The type of `value`, leaving out what it gets from `phi`.
    fn type_apart_from(&self, phi: Id, value: Id, seen: &mut FastSet<Id>) -> Type {
        match self.graph[value].op {
            Op::Phi if value == phi || !seen.insert(value) => Type::NONE,
            Op::Phi => {
                self.graph[value].args.iter().fold(Type::NONE, |ty, &input| ty | self.type_apart_from(phi, input, seen))
            }
            _ => self.graph[value].ty,
        }
    }

    fn hoist_from(&mut self, block: BlockId) {
        let mut body = std::mem::take(&mut self.graph[block].body);
        body.retain(|&node| {
            if !self.can_hoist(node) && !self.hoist_lasting_test(node) {
                return true;
            }
            self.varying.remove(&node);
            self.checked.extend(established_by(self.graph, node));
            self.graph[node].exit = self.graph[node].exit.map(|_| self.exit);
            self.graph[self.found.preheader].body.push(node);
            false
        });
        self.graph[block].body = body;
    }

    /// Gives `node` a test of its own before the loop, if it is a guard on a shape that no call can change.
    fn hoist_lasting_test(&mut self, node: Id) -> bool {
        let Some((object, Type::OBJECT)) = established_by(self.graph, node) else { return false };
        let shape = self.graph[self.graph[node].args[0]].args[1];
        let is_lasting = !self.varying.contains(&object) && self.graph.lasting_shapes.contains(&shape);
        if is_lasting {
            let actual = self.graph.append(self.found.preheader, Op::Load(Place::Shape), &[object]);
            self.graph[node].args[0] = self.graph.append(self.found.preheader, Op::Prim(Prim::Same), &[actual, shape]);
        }
        is_lasting
    }

    /// What moves must be safe to run even when the tests before it in the loop would have failed.
    fn can_hoist(&self, node: Id) -> bool {
        let (op, args) = (self.graph[node].op, &self.graph[node].args);
        let is_unchanged = |place| op.is_pure() || !self.effects.iter().any(|&effect| clobbers(effect, place));
        !args.iter().any(|arg| self.varying.contains(arg))
            && match op {
                Op::Guard(_) => true,
                Op::Prim(prim) => !matches!(prim, Prim::IntFloorDiv | Prim::IntFloorMod),
                Op::Refine(ty) => self.checked.contains(&(args[0], ty)),
                Op::Load(Place::Shape) => is_unchanged(Place::Shape),
                Op::Load(place @ Place::Field(_)) => self.is_known_object(args[0]) && is_unchanged(place),
                _ => false,
            }
    }

    fn is_known_object(&self, value: Id) -> bool {
        self.graph[value].ty == Type::OBJECT || self.checked.contains(&(value, Type::OBJECT))
    }
}

/// The value whose kind `node` establishes, if it is such a guard.
fn established_by(graph: &Graph, node: Id) -> Option<(Id, Type)> {
    let test = &graph[*graph[node].args.first().filter(|_| graph[node].op == Op::Guard(true))?];
    match test.op {
        Op::Prim(Prim::HasShape(shape)) => Some((test.args[0], Type::of_shape(shape))),
        Op::Prim(Prim::Same) if graph[test.args[0]].op == Op::Load(Place::Shape) => {
            Some((graph[test.args[0]].args[0], Type::OBJECT))
        }
        _ => None,
    }
}

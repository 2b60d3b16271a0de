//! Removing what has been done already: repeated computations, loads, guards and barriers, and decided branches.

use smallvec::SmallVec;

use super::memory::{Address, Memory};
use crate::jit::graph::{Args, BlockId, Dominators, End, Graph, Id, Op, Type};
use crate::{FastMap, Prim, Value};

/// Entries that hold in the block where they were made, and in those that it dominates.
struct Scoped<K, V>(FastMap<K, SmallVec<[(BlockId, V); 1]>>);

impl<K: Eq + std::hash::Hash, V: Copy> Scoped<K, V> {
    fn new() -> Self {
        Self(FastMap::default())
    }

    fn get(&self, key: &K, dominators: &Dominators, block: BlockId) -> Option<V> {
        self.0.get(key)?.iter().rev().find(|&&(home, _)| dominators.dominates(home, block)).map(|&(_, value)| value)
    }

    fn insert(&mut self, key: K, block: BlockId, value: V) {
        self.0.entry(key).or_default().push((block, value));
    }
}

struct Pass<'a> {
    graph: &'a mut Graph,
    dominators: Dominators,
    block: BlockId,
    memory: Memory,
    computed: Scoped<(Op, Args), Id>,
    outcomes: Scoped<Id, bool>,
    /// Integers that are known to be less than another, so that adding one cannot overflow.
    bounded: Scoped<Id, ()>,
}

/// What becomes of a node.
enum Verdict {
    Keep,
    Remove,
    Replace(Id),
    /// It is a guard that always fails.
    Exit,
}

pub(super) fn eliminate(graph: &mut Graph) {
    let dominators = Dominators::new(graph);
    let loop_effects: FastMap<BlockId, Vec<Op>> = graph
        .loops(&dominators)
        .iter()
        .map(|found| (found.header, found.ops(graph).filter(|op| op.is_required()).collect()))
        .collect();
    // `None` for a block that turned out to be unreachable, or has not been reached yet.
    let mut memories: Vec<Option<Memory>> = vec![None; graph.blocks.len()];
    let (computed, outcomes, bounded) = (Scoped::new(), Scoped::new(), Scoped::new());
    let mut pass =
        Pass { graph, dominators, block: Graph::ENTRY, memory: Memory::default(), computed, outcomes, bounded };
    for block in pass.graph.order.clone() {
        let leads_here = |from: &&BlockId| pass.graph[**from].end.successors().any(|to| to == block);
        let mut incoming =
            pass.graph[block].predecessors.iter().filter(leads_here).filter_map(|from| memories[from.index()].as_ref());
        let Some(mut memory) = incoming.next().cloned().or_else(|| (block == Graph::ENTRY).then(Memory::default))
        else {
            continue;
        };
        incoming.for_each(|other| memory.intersect(other));
        loop_effects.get(&block).into_iter().flatten().for_each(|&op| memory.pass(op));
        (pass.block, pass.memory) = (block, memory);
        pass.visit_block();
        memories[block.index()] = Some(std::mem::take(&mut pass.memory));
    }
    graph.tidy();
}

impl Pass<'_> {
    fn visit_block(&mut self) {
        let block = self.block;
        for node in std::mem::take(&mut self.graph[block].body) {
            match self.visit(node) {
                Verdict::Keep => self.graph[block].body.push(node),
                Verdict::Remove => {}
                Verdict::Replace(other) => self.graph.replace(node, other),
                Verdict::Exit => {
                    return self.graph[block].end = End::Exit(self.graph[node].exit.expect("a guard has an exit"));
                }
            }
        }
        if let End::Branch(condition, mut then, mut otherwise) = self.graph[block].end {
            let (condition, is_upright) = self.graph.strip_negations(self.graph.resolve(condition), true);
            if !is_upright {
                (then, otherwise) = (otherwise, then);
            }
            self.graph[block].end = match self.outcome(condition) {
                Some(outcome) => End::Jump(if outcome { then } else { otherwise }),
                None => {
                    self.learn(then, condition, true);
                    self.learn(otherwise, condition, false);
                    End::Branch(condition, then, otherwise)
                }
            };
        }
    }

    fn visit(&mut self, node: Id) -> Verdict {
        let (op, args) = (self.graph[node].op, self.graph.resolve_args(node));
        if let Some(simpler) = self.graph.simplify(op, &args) {
            return Verdict::Replace(simpler);
        }
        match op {
            Op::Prim(Prim::IntAddFits) if self.is_safe_increment(&args) => {
                return Verdict::Replace(self.graph.constant(Value::TRUE));
            }
            _ if op.is_pure() => {
                let key = (op, args.iter().map(|&arg| self.graph.unrefined(arg)).collect());
                if let Some(earlier) = self.computed.get(&key, &self.dominators, self.block) {
                    return Verdict::Replace(earlier);
                }
                self.computed.insert(key, self.block, node);
            }
            Op::Guard(expected) => {
                let (condition, expected) = self.graph.strip_negations(args[0], expected);
                if let Some(outcome) = self.outcome(condition) {
                    return if outcome == expected { Verdict::Remove } else { Verdict::Exit };
                }
                (self.graph[node].op, self.graph[node].args[0]) = (Op::Guard(expected), condition);
                self.learn(self.block, condition, expected);
            }
            Op::Load(place) => match self.memory.get(Address::new(place, &args)) {
                Some(value) => return Verdict::Replace(value),
                None => self.memory.remember(Address::new(place, &args), node),
            },
            Op::Store(place) => self.memory.store(self.graph, Address::new(place, &args), args[args.len() - 1]),
            Op::Barrier => {
                // A double may need a box.
                let may_be_pointer = self.graph[args[1]].ty.may_be(Type::OBJECT | Type::FLOAT);
                if !may_be_pointer || !self.memory.run_barrier(args[0]) {
                    return Verdict::Remove;
                }
            }
            _ if op.is_allocation() => self.memory.allocate(self.graph, node),
            _ => self.memory.pass(op),
        }
        Verdict::Keep
    }

    fn is_safe_increment(&self, args: &[Id]) -> bool {
        self.graph.as_constant(args[1]) == Some(Value::int(1))
            && self.bounded.get(&self.graph.unrefined(args[0]), &self.dominators, self.block).is_some()
    }

    fn outcome(&self, condition: Id) -> Option<bool> {
        let constant = self.graph.as_constant(condition).map(|value| value != Value::FALSE);
        constant.or_else(|| self.outcomes.get(&condition, &self.dominators, self.block))
    }

    fn learn(&mut self, block: BlockId, condition: Id, outcome: bool) {
        self.outcomes.insert(condition, block, outcome);
        if let Some(lesser) = self.graph.lesser_operand(condition, outcome) {
            self.bounded.insert(self.graph.unrefined(lesser), block, ());
        }
    }
}

//! Escape analysis. An object that is only read, written and named in exits is never allocated: its fields become
//! ordinary values, and an exit that needs the object makes it then.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::jit::graph::{Args, BlockId, Dominators, ExitId, Graph, Id, Op, Place, VirtualObject};
use crate::{FastIndexMap, FastSet, List, Prim, Value};

/// The shape, then the fields or elements, of each removed allocation.
type Objects = Rc<FastIndexMap<Id, Args>>;

/// Returns whether it removed any.
pub(super) fn remove_allocations(graph: &mut Graph) -> bool {
    let (removable, written) = survey(graph);
    if removable.is_clear() {
        return false;
    }
    let loops = graph.loops(&Dominators::new(graph));
    let mut pass = Pass { seen_exits: FixedBitSet::with_capacity(graph.exits.len()), graph, removable };
    let mut at_ends: Vec<Option<Objects>> = vec![None; pass.graph.blocks.len()];
    let mut loop_phis = Vec::new();
    for block in pass.graph.order.clone() {
        let incoming: Vec<&Objects> =
            pass.graph[block].predecessors.iter().filter_map(|from| at_ends[from.index()].as_ref()).collect();
        let mut objects = pass.merge(block, &incoming);
        if let Some(found) = loops.iter().find(|found| found.header == block) {
            for (&object, contents) in Rc::make_mut(&mut objects) {
                for (slot, value) in
                    contents.iter_mut().enumerate().filter(|&(slot, _)| written.contains(&(object, slot)))
                {
                    *value = pass.graph.add_phi(block, &[*value]);
                    loop_phis.push((*value, found.latch, object, slot));
                }
            }
        }
        pass.visit_block(block, &mut objects);
        at_ends[block.index()] = Some(objects);
    }
    for (phi, latch, object, slot) in loop_phis {
        graph[phi].args.push(at_ends[latch.index()].as_ref().expect("the latch is reachable")[&object][slot]);
    }
    graph.tidy();
    true
}

/// Finds the allocations that do not escape, and which of their slots are stored to.
fn survey(graph: &Graph) -> (FixedBitSet, FastSet<(Id, usize)>) {
    let mut removable = FixedBitSet::with_capacity(graph.nodes.len());
    removable.extend(graph.live_nodes().filter(|&node| graph[node].op.is_allocation()).map(Id::index));
    let mut written = FastSet::default();
    for node in graph.live_nodes() {
        let (op, args) = (graph[node].op, &graph[node].args);
        let harmless = match op {
            Op::Prim(Prim::Same) => 2,
            Op::Barrier => 1,
            Op::Load(Place::Field(List::LENGTH | List::ITEMS)) => usize::from(graph[args[0]].op == Op::NewList),
            Op::Load(place) | Op::Store(place) => slot(graph, place, args).map_or(0, |slot| {
                written.extend(matches!(op, Op::Store(_)).then_some((args[0], slot)));
                1
            }),
            _ => 0,
        };
        args[harmless..].iter().for_each(|arg| removable.remove(arg.index()));
    }
    graph
        .order
        .iter()
        .filter_map(|&block| graph[block].end.operand())
        .for_each(|value| removable.remove(value.index()));
    (removable, written)
}

/// Which part of its contents an access to an allocation touches, if that is known.
fn slot(graph: &Graph, place: Place, args: &[Id]) -> Option<usize> {
    let (index, count) = match (place, graph[args[0]].op) {
        (Place::Shape, _) => return Some(0),
        (Place::Field(field), Op::Allocate(words)) => (field.index.into(), words),
        (Place::Element, Op::NewList) => {
            (graph.as_constant(args[2])?.as_int()? as usize, graph[args[0]].args.len() - 1)
        }
        _ => return None,
    };
    (index < count).then(|| 1 + index)
}

struct Pass<'a> {
    graph: &'a mut Graph,
    removable: FixedBitSet,
    seen_exits: FixedBitSet,
}

impl Pass<'_> {
    /// An object that some predecessor lacks does not dominate the block, so nothing there can name it.
    fn merge(&mut self, block: BlockId, incoming: &[&Objects]) -> Objects {
        let Some(&first) = incoming.first() else { return Objects::default() };
        if incoming.iter().all(|other| Rc::ptr_eq(first, other)) {
            return first.clone();
        }
        let merge_object = |(object, contents): (&Id, &Args)| {
            let versions: Vec<&Args> = incoming.iter().map(|objects| objects.get(object)).collect::<Option<_>>()?;
            let merge_slot =
                |slot| self.graph.merge_values(block, &versions.iter().map(|version| version[slot]).collect::<Args>());
            Some((*object, (0..contents.len()).map(merge_slot).collect()))
        };
        Rc::new(first.iter().filter_map(merge_object).collect())
    }

    fn visit_block(&mut self, block: BlockId, objects: &mut Objects) {
        let mut body = std::mem::take(&mut self.graph[block].body);
        body.retain(|&node| {
            self.graph[node].exit.into_iter().for_each(|exit| self.describe_objects(exit, objects));
            !self.absorb(node, objects)
        });
        self.graph[block].body = body;
        self.graph[block].end.exit().iter().for_each(|&exit| self.describe_objects(exit, objects));
    }

    /// Applies `node` to the removed objects, if it concerns one.
    fn absorb(&mut self, node: Id, objects: &mut Objects) -> bool {
        let (op, mut args) = (self.graph[node].op, self.graph.resolve_args(node));
        let is_removed = |value: &Id| self.removable.contains(value.index());
        let result = match op {
            _ if is_removed(&node) => {
                if let Op::Allocate(words) = op {
                    args.resize(1 + words, self.graph.constant(Value::MISSING));
                }
                Rc::make_mut(objects).insert(node, args);
                return true;
            }
            Op::Prim(Prim::Same) if args.iter().any(is_removed) => self.graph.constant(Value::bool(args[0] == args[1])),
            _ if !args.first().is_some_and(is_removed) => return false,
            Op::Load(Place::Field(List::LENGTH)) => self.graph.constant(Value::int(objects[&args[0]].len() as i64 - 1)),
            Op::Load(Place::Field(List::ITEMS)) | Op::Barrier => self.graph.constant(Value::NIL),
            Op::Load(place) => objects[&args[0]][slot(self.graph, place, &args).expect("the survey found it")],
            Op::Store(place) => {
                Rc::make_mut(objects)[&args[0]][slot(self.graph, place, &args).expect("the survey found it")] =
                    args[args.len() - 1];
                return true;
            }
            _ => unreachable!("any other use is an escape"),
        };
        self.graph.replace(node, result);
        true
    }

    fn describe_objects(&mut self, exit: ExitId, objects: &Objects) {
        if self.seen_exits.put(exit.index()) {
            return;
        }
        let mut named: Vec<Id> = self.graph.exit_values(exit).filter(|value| objects.contains_key(value)).collect();
        named.sort_unstable();
        named.dedup();
        let described =
            named.into_iter().map(|allocation| VirtualObject { allocation, contents: objects[&allocation].clone() });
        self.graph[exit].objects.extend(described);
    }
}

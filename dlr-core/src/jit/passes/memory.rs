//! What is known about memory at one point.

use crate::List;
use crate::jit::graph::{Graph, Id, Op, Place};

#[derive(Clone, Default)]
pub(super) struct Memory {
    contents: Vec<(Address, Id)>,
    /// Objects that need no write barrier until the next collection: they are new, or have been through it.
    barrier_free: Vec<Id>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Address {
    place: Place,
    object: Id,
    index: Option<Id>,
}

impl Address {
    /// From the arguments of a load or a store.
    pub fn new(place: Place, args: &[Id]) -> Self {
        Self { place, object: args[0], index: matches!(place, Place::Element | Place::Byte).then(|| args[2]) }
    }

    fn may_overlap(self, other: Self, graph: &Graph) -> bool {
        let is_distinct = |id: Id| graph[id].op.is_allocation() || matches!(graph[id].op, Op::Constant(_));
        let differ = |a: Id, b: Id| a != b && is_distinct(a) && is_distinct(b);
        self.place == other.place
            && !differ(self.object, other.object)
            && !self.index.zip(other.index).is_some_and(|(a, b)| differ(a, b))
    }
}

/// Whether `op` may change what is in `place`.
pub(super) fn clobbers(op: Op, place: Place) -> bool {
    op.runs_anything() || op == Op::Store(place) || (op == Op::Reserve && place == Place::Field(List::ITEMS))
}

impl Memory {
    pub fn get(&self, address: Address) -> Option<Id> {
        self.contents.iter().find(|(known, _)| *known == address).map(|&(_, value)| value)
    }

    pub fn remember(&mut self, address: Address, value: Id) {
        self.contents.push((address, value));
    }

    pub fn store(&mut self, graph: &Graph, address: Address, value: Id) {
        self.contents.retain(|(known, _)| !known.may_overlap(address, graph));
        self.remember(address, value);
    }

    /// Notes the shape and fields of a new object.
    pub fn allocate(&mut self, graph: &mut Graph, object: Id) {
        let args = graph[object].args.clone();
        self.barrier_free.push(object);
        self.remember(Address::new(Place::Shape, &[object]), args[0]);
        if graph[object].op == Op::NewList {
            let length = graph.constant(crate::Value::int(args.len() as i64 - 1));
            self.remember(Address::new(Place::Field(List::LENGTH), &[object]), length);
        } else {
            let fields = (0..).map(|index| Address::new(Place::Field(crate::Field::mutable(index)), &[object]));
            self.contents.extend(fields.zip(args[1..].iter().copied()));
        }
    }

    /// Returns whether `object` needed it.
    pub fn run_barrier(&mut self, object: Id) -> bool {
        let is_needed = !self.barrier_free.contains(&object);
        self.barrier_free.extend(is_needed.then_some(object));
        is_needed
    }

    /// Forgets whatever `op` may change, whatever its arguments.
    pub fn pass(&mut self, op: Op) {
        if op.runs_anything() || matches!(op, Op::Store(_) | Op::Reserve) {
            self.contents.retain(|(address, _)| !clobbers(op, address.place));
        }
        if op.runs_anything() || matches!(op, Op::Poll(_)) {
            self.barrier_free.clear();
        }
    }

    /// Keeps what is also known in `other`.
    pub fn intersect(&mut self, other: &Self) {
        self.contents.retain(|entry| other.contents.contains(entry));
        self.barrier_free.retain(|object| other.barrier_free.contains(object));
    }
}

//! A point in the graph being built, with what is known there.

use smallvec::SmallVec;

use super::Builder;
use crate::jit::exit::ExitKind;
use crate::jit::graph::{BlockId, End, ExitId, Id, Op, Place, Type};
use crate::{Closure, Shape, Value};

#[derive(Clone)]
pub(super) struct Cursor {
    pub block: BlockId,
    facts: Vec<Fact>,
    /// An exit with no side effect since. A guard can use it, and the interpreter repeats the ops in between.
    pub checkpoint: Option<ExitId>,
}

#[derive(Clone, Copy, PartialEq)]
struct Fact {
    value: Id,
    shape: Shape,
    /// Whether anything could have run since, so that this holds only if no object ever leaves the shape.
    needs_stability: bool,
}

/// The ways in which an expression can end, each with its value.
pub(super) type Outcomes = SmallVec<[(Cursor, Id); 1]>;

impl Cursor {
    pub fn new(block: BlockId) -> Self {
        Self { block, facts: Vec::new(), checkpoint: None }
    }

    pub fn learn_shape(&mut self, value: Id, shape: Shape) {
        self.facts.retain(|fact| fact.value != value);
        self.facts.push(Fact { value, shape, needs_stability: false });
    }

    /// An object has left `shape`, and it may be any of those known to have it.
    pub fn forget_shape(&mut self, shape: Option<Shape>) {
        self.facts.retain(|fact| !fact.shape.is_of_objects() || shape.is_some_and(|shape| shape != fact.shape));
    }

    /// Any code may have run.
    pub fn weaken_facts(&mut self) {
        self.facts.iter_mut().for_each(|fact| fact.needs_stability = fact.shape.is_of_objects());
        self.checkpoint = None;
    }

    fn fact(&self, value: Id) -> Option<Fact> {
        self.facts.iter().rev().copied().find(|fact| fact.value == value)
    }
}

impl Builder<'_> {
    /// The shape that `value` certainly has.
    pub(super) fn known_shape(&mut self, cursor: &Cursor, value: Id) -> Option<Shape> {
        let fact = match (self.graph[value].op, self.graph[value].ty) {
            (_, Type::INT) => return Some(Shape::INT),
            (_, Type::FLOAT) => return Some(Shape::FLOAT),
            _ if let Some(fact) = cursor.fact(value) => fact,
            (Op::Constant(constant), _) => {
                Fact { value, shape: constant.shape(), needs_stability: constant.is_object() }
            }
            _ => return None,
        };
        if fact.needs_stability {
            self.assume(&self.cx.heap.change_shapes(|shapes| shapes.stability(fact.shape))?);
        }
        Some(fact.shape)
    }

    /// Lets a check that `value` has `shape` move out of a loop that makes calls, if that is a closure or what one has
    /// captured. Other values are usually checked before their loops anyway.
    pub(super) fn assume_lasting(&mut self, value: Id, shape: Shape) {
        let is_wanted = match self.graph[value].op {
            Op::Parameter(_) => shape.holds::<Closure>(self.cx),
            Op::Load(Place::Field(field)) => field.is_immutable() && shape.is_of_objects(),
            _ => false,
        };
        if is_wanted && let Some(stability) = self.cx.heap.change_shapes(|shapes| shapes.stability(shape)) {
            self.assume(&stability);
            let constant = self.shape_constant(shape);
            self.graph.lasting_shapes.insert(constant);
        }
    }

    /// The shape that `value` had when it was last seen.
    pub(super) fn likely_shape(&mut self, cursor: &Cursor, value: Id) -> Option<Shape> {
        let constant = self.graph.as_constant(value);
        cursor
            .fact(value)
            .map(|fact| fact.shape)
            .or_else(|| constant.map(Value::shape))
            .or_else(|| self.known_shape(cursor, value))
    }

    /// `value` with the type that is known for it here, for a use that may outlive this knowledge.
    pub(super) fn refined(&mut self, cursor: &Cursor, value: Id) -> Id {
        match cursor.fact(value) {
            Some(Fact { shape: shape @ (Shape::INT | Shape::FLOAT), .. }) => {
                self.emit(cursor, Op::Refine(Type::of_shape(shape)), &[value])
            }
            _ => value,
        }
    }

    pub(super) fn emit(&mut self, cursor: &Cursor, op: Op, args: &[Id]) -> Id {
        self.graph.simplify(op, args).unwrap_or_else(|| self.graph.append(cursor.block, op, args))
    }

    pub(super) fn emit_with_exit(&mut self, cursor: &Cursor, op: Op, args: &[Id], exit: ExitId) -> Id {
        let node = self.graph.append(cursor.block, op, args);
        self.graph[node].exit = Some(exit);
        node
    }

    /// The exit for a failed guard of the current op.
    pub(super) fn checkpoint(&mut self, cursor: &mut Cursor) -> ExitId {
        let exit = cursor.checkpoint.unwrap_or_else(|| self.exit_before(ExitKind::Guard));
        *cursor.checkpoint.insert(exit)
    }

    /// Ends this path by running the current op in the interpreter.
    pub(super) fn leave_to_interpreter(&mut self, cursor: &Cursor, kind: ExitKind) {
        self.graph[cursor.block].end = End::Exit(self.exit_before(kind));
    }

    /// Where `condition` is true, and where it is false, if it can be.
    pub(super) fn fork(&mut self, cursor: Cursor, condition: Id) -> [Option<Cursor>; 2] {
        let (condition, outcome) = self.graph.strip_negations(condition, true);
        let mut sides = match self.graph.as_constant(condition) {
            Some(Value::FALSE) => [None, Some(cursor)],
            Some(_) => [Some(cursor), None],
            None => {
                let [then, otherwise] = self.graph.branch(cursor.block, condition);
                [Some(Cursor { block: then, ..cursor.clone() }), Some(Cursor { block: otherwise, ..cursor })]
            }
        };
        if !outcome {
            sides.reverse();
        }
        sides
    }

    /// Joins `cursors`, and each row of `values`, which has one value for each cursor.
    pub(super) fn join(
        &mut self,
        mut cursors: Vec<Cursor>,
        values: impl Iterator<Item = SmallVec<[Id; 4]>>,
    ) -> (Cursor, Vec<Id>) {
        if cursors.len() == 1 {
            return (cursors.remove(0), values.map(|row| row[0]).collect());
        }
        let mut joined = Cursor { block: self.graph.add_block(), ..cursors[0].clone() };
        joined.checkpoint =
            joined.checkpoint.filter(|&exit| cursors.iter().all(|cursor| cursor.checkpoint == Some(exit)));
        joined.facts = joined.facts.iter().filter_map(|fact| common_fact(&cursors, |_| fact.value)).collect();
        let merge = |row: SmallVec<[Id; 4]>| {
            if row.iter().all(|&value| value == row[0]) {
                return row[0];
            }
            let inputs: SmallVec<[Id; 4]> =
                row.iter().zip(&cursors).map(|(&value, cursor)| self.refined(cursor, value)).collect();
            let value = self.graph.merge_values(joined.block, &inputs);
            joined.facts.extend(common_fact(&cursors, |index| row[index]).map(|fact| Fact { value, ..fact }));
            value
        };
        let merged = values.map(merge).collect();
        cursors.iter().for_each(|cursor| self.graph.jump(cursor.block, joined.block));
        (joined, merged)
    }

    pub(super) fn join_cursors(&mut self, cursors: Vec<Cursor>) -> Option<Cursor> {
        (!cursors.is_empty()).then(|| self.join(cursors, std::iter::empty()).0)
    }

    /// `outcomes` is not empty.
    pub(super) fn join_outcomes(&mut self, outcomes: Outcomes) -> (Cursor, Id) {
        let (cursors, row) = outcomes.into_iter().unzip();
        let (cursor, values) = self.join(cursors, std::iter::once(row));
        (cursor, values[0])
    }
}

/// What every cursor knows about its own one of some values.
fn common_fact(cursors: &[Cursor], value: impl Fn(usize) -> Id) -> Option<Fact> {
    let first = cursors[0].fact(value(0))?;
    cursors.iter().enumerate().skip(1).try_fold(first, |common, (index, cursor)| {
        let fact = cursor.fact(value(index)).filter(|fact| fact.shape == common.shape)?;
        Some(Fact { needs_stability: common.needs_stability || fact.needs_stability, ..common })
    })
}

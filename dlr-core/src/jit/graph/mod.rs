//! The optimiser's SSA graph. It holds addresses of heap objects, but never follows them, so any thread may have it.

mod flow;
mod op;
#[cfg(test)]
pub(super) mod parse;
mod print;
mod simplify;

use std::ops::{Index, IndexMut};

pub(super) use flow::{Dominators, Loop};
pub(super) use op::{Callee, NativeEntry, Op, Place, Type};
pub(crate) use simplify::NO_SHAPE;
use smallvec::SmallVec;

use super::exit::ExitKind;
use crate::bytecode::Reg;
use crate::objects::Code;
use crate::{FastMap, Gc, Shape, Value};

macro_rules! arenas {
    ($($id:ident => $field:ident: $type:ty;)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(super) struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Graph {
            type Output = $type;

            fn index(&self, id: $id) -> &$type {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Graph {
            fn index_mut(&mut self, id: $id) -> &mut $type {
                &mut self.$field[id.index()]
            }
        }
    )*};
}
arenas! {
    Id => nodes: Node;
    BlockId => blocks: Block;
    ExitId => exits: Exit;
    StateId => states: FrameState;
}

pub(super) type Args = SmallVec<[Id; 4]>;

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub blocks: Vec<Block>,
    pub exits: Vec<Exit>,
    pub states: Vec<FrameState>,
    /// The reachable blocks in reverse postorder, as of the last [`Graph::tidy`].
    pub order: Vec<BlockId>,
    /// The constants of shapes that the code may assume no object ever leaves.
    pub lasting_shapes: crate::FastSet<Id>,
    /// What each node has been replaced by; itself if it has not.
    replacements: Vec<Id>,
    constants: FastMap<Op, Id>,
}

/// An operation and its result. Constants belong to no block.
pub(super) struct Node {
    pub op: Op,
    pub args: Args,
    pub ty: Type,
    pub exit: Option<ExitId>,
}

/// A block that ends in a branch is the only predecessor of both its successors.
#[derive(Default)]
pub(super) struct Block {
    pub predecessors: SmallVec<[BlockId; 2]>,
    /// Each has one argument for each predecessor.
    pub phis: Vec<Id>,
    pub body: Vec<Id>,
    pub end: End,
}

#[derive(Clone, Copy, Default)]
pub(super) enum End {
    #[default]
    Open,
    Jump(BlockId),
    /// The condition, then where to go if it is true and if it is false.
    Branch(Id, BlockId, BlockId),
    Return(Id),
    Exit(ExitId),
}

/// A way back to the interpreter. Guards with no side effect between them share one.
#[derive(Clone)]
pub(super) struct Exit {
    pub kind: ExitKind,
    /// The innermost frame.
    pub state: StateId,
    /// The allocations that were removed, and must be made after all.
    pub objects: Vec<VirtualObject>,
}

#[derive(Clone)]
pub(super) struct VirtualObject {
    pub allocation: Id,
    /// Its shape, then its fields or elements.
    pub contents: Args,
}

/// What the interpreter needs of one frame.
pub(super) struct FrameState {
    pub caller: Option<StateId>,
    pub code: Gc<Code>,
    pub pc: usize,
    pub registers: Vec<(Reg, Id)>,
}

impl Graph {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn add_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId(self.blocks.len() as u32 - 1)
    }

    /// A node that is in no block yet.
    pub fn add_node(&mut self, op: Op, args: &[Id]) -> Id {
        let id = Id(self.nodes.len() as u32);
        self.nodes.push(Node { op, args: args.into(), ty: op.result_type(), exit: None });
        self.replacements.push(id);
        id
    }

    pub fn append(&mut self, block: BlockId, op: Op, args: &[Id]) -> Id {
        let id = self.add_node(op, args);
        self[block].body.push(id);
        id
    }

    pub fn add_phi(&mut self, block: BlockId, args: &[Id]) -> Id {
        let phi = self.add_node(Op::Phi, args);
        self[block].phis.push(phi);
        phi
    }

    /// The value that is `inputs[n]` when `block` is entered from its predecessor `n`.
    pub fn merge_values(&mut self, block: BlockId, inputs: &[Id]) -> Id {
        if inputs.iter().all(|&input| input == inputs[0]) {
            return inputs[0];
        }
        let phi = self.add_phi(block, inputs);
        self[phi].ty = self.union_type(inputs);
        phi
    }

    pub fn union_type(&self, values: &[Id]) -> Type {
        values.iter().fold(Type::NONE, |ty, &value| ty | self[value].ty)
    }

    pub fn add_exit(&mut self, exit: Exit) -> ExitId {
        self.exits.push(exit);
        ExitId(self.exits.len() as u32 - 1)
    }

    pub fn add_state(&mut self, state: FrameState) -> StateId {
        self.states.push(state);
        StateId(self.states.len() as u32 - 1)
    }

    pub fn jump(&mut self, from: BlockId, to: BlockId) {
        self[from].end = End::Jump(to);
        self[to].predecessors.push(from);
    }

    /// Ends `from` with a branch, and returns the blocks for true and for false.
    pub fn branch(&mut self, from: BlockId, condition: Id) -> [BlockId; 2] {
        let targets = [self.add_block(), self.add_block()];
        targets.iter().for_each(|&target| self[target].predecessors.push(from));
        self[from].end = End::Branch(condition, targets[0], targets[1]);
        targets
    }

    /// `value` is not a double: those are [`Graph::float`].
    pub fn constant(&mut self, value: Value) -> Id {
        self.intern(Op::Constant(value))
    }

    pub fn float(&mut self, value: f64) -> Id {
        self.intern(Op::Float(value.to_bits()))
    }

    pub fn shape_constant(&mut self, shape: Shape) -> Id {
        self.constant(shape.as_value())
    }

    fn intern(&mut self, op: Op) -> Id {
        self.constants.get(&op).copied().unwrap_or_else(|| {
            let id = self.add_node(op, &[]);
            self.constants.insert(op, id);
            id
        })
    }

    pub fn as_constant(&self, id: Id) -> Option<Value> {
        if let Op::Constant(value) = self[id].op { Some(value) } else { None }
    }

    /// The value that `id` is a typed view of, or itself.
    pub fn unrefined(&self, id: Id) -> Id {
        if let Op::Refine(_) = self[id].op { self.resolve(self[id].args[0]) } else { id }
    }

    /// Makes every use of `old` a use of `new`, once it has been resolved.
    pub fn replace(&mut self, old: Id, new: Id) {
        self.replacements[old.index()] = new;
    }

    pub fn resolve(&self, mut id: Id) -> Id {
        while self.replacements[id.index()] != id {
            id = self.replacements[id.index()];
        }
        id
    }

    /// Brings the node's arguments up to date, and returns them.
    pub fn resolve_args(&mut self, id: Id) -> Args {
        let args: Args = self[id].args.iter().map(|&arg| self.resolve(arg)).collect();
        self[id].args.clone_from(&args);
        args
    }

    /// The frames of an exit, innermost first.
    pub fn frames(&self, exit: ExitId) -> impl Iterator<Item = &FrameState> {
        std::iter::successors(Some(&self[self[exit].state]), |state| state.caller.map(|caller| &self[caller]))
    }

    /// Every value that an exit needs, including removed allocations and their contents.
    pub fn exit_values(&self, exit: ExitId) -> impl Iterator<Item = Id> {
        let registers = self.frames(exit).flat_map(|state| state.registers.iter().map(|&(_, value)| value));
        let contents = self[exit].objects.iter().flat_map(|object| object.contents.iter().copied());
        registers.chain(contents).map(|value| self.resolve(value))
    }

    /// The values that an exit needs at run time: its registers, and the contents of the removed allocations among them.
    pub fn exit_inputs(&self, exit: ExitId) -> Vec<Id> {
        let mut values: Vec<Id> =
            self.frames(exit).flat_map(|state| state.registers.iter().map(|&(_, value)| value)).collect();
        let (mut inputs, mut objects) = (Vec::new(), Vec::new());
        while let Some(value) = values.pop().map(|value| self.unrefined(self.resolve(value))) {
            match self[exit].objects.iter().find(|object| object.allocation == value) {
                Some(_) if objects.contains(&value) => {}
                Some(object) => {
                    objects.push(value);
                    values.extend(&object.contents);
                }
                None => inputs.push(value),
            }
        }
        inputs
    }

    /// The phis and body of every reachable block, in order.
    pub fn live_nodes(&self) -> impl Iterator<Item = Id> {
        self.order.iter().flat_map(|&block| self[block].phis.iter().chain(&self[block].body)).copied()
    }
}

impl End {
    pub fn successors(self) -> impl DoubleEndedIterator<Item = BlockId> {
        match self {
            Self::Jump(target) => [Some(target), None],
            Self::Branch(_, then, otherwise) => [Some(then), Some(otherwise)],
            _ => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub fn operand(self) -> Option<Id> {
        if let Self::Branch(value, ..) | Self::Return(value) = self { Some(value) } else { None }
    }

    pub fn exit(self) -> Option<ExitId> {
        if let Self::Exit(exit) = self { Some(exit) } else { None }
    }
}

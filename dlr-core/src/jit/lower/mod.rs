//! From the optimised graph to Cranelift's IR.
//!
//! Integers stay tagged, which makes converting them free. Doubles and booleans are unboxed wherever their type is known.

mod backend;
mod calls;
mod exits;
mod memory;
mod numbers;
mod values;

use std::mem::offset_of;

use backend::signature;
pub(super) use backend::{Backend, MachineCode};
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    self, BlockArg, Function, InstBuilder, MemFlagsData, StackSlot, StackSlotData, StackSlotKind,
};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};

use super::abi::{NativeFrame, REGISTER_ARGUMENTS};
use super::compiled::Compiled;
use super::exit::ExitPoint;
use super::graph::{BlockId, End, ExitId, Graph, Id, Op};
use crate::{Context, FastIndexMap, FastMap, Gc};

const MEMORY: MemFlagsData = MemFlagsData::trusted();

/// The addresses that one function's machine code needs.
pub(super) struct Linkage {
    /// For profilers.
    pub name: String,
    pub compiled: Gc<Compiled>,
    /// With the callee. `None` for a loop's entry.
    pub parameter_count: Option<usize>,
    pub keeps_frames_inspectable: bool,
    pub forces_exits: bool,
    pub is_invalid: usize,
    pub countdown: usize,
    pub poll_word: usize,
}

/// Memory in the native frame, which grows to fit what is stored in it.
#[derive(Clone, Copy)]
struct Slot {
    id: StackSlot,
    address: ir::Value,
}

struct Lowering<'a> {
    b: FunctionBuilder<'a>,
    backend: &'a Backend,
    graph: &'a Graph,
    linkage: &'a Linkage,
    cx: ir::Value,
    parameters: Vec<ir::Value>,
    values: Vec<Option<ir::Value>>,
    blocks: Vec<Option<ir::Block>>,
    /// The block being lowered.
    block: BlockId,
    /// The doubles that guards in this block unboxed as they checked them.
    unboxed: FastMap<Id, ir::Value>,
    /// Holds a `NativeFrame` and the values that exits store.
    frame: Slot,
    /// Whether the frame is linked from the start. A function that calls nothing links it only to exit.
    is_linked: bool,
    /// Holds the arguments of calls to Rust.
    arguments: Slot,
    exits: FastIndexMap<ExitId, (ir::Block, Option<ExitPoint>)>,
    signatures: FastMap<ir::Signature, ir::SigRef>,
    words: FastMap<usize, ir::Value>,
}

fn lower(backend: &Backend, graph: &Graph, linkage: &Linkage) -> (Function, Vec<ExitPoint>) {
    let (mut function, mut context) = (Function::new(), FunctionBuilderContext::new());
    let parameter_count = linkage.parameter_count.map_or(1, |count| count.min(REGISTER_ARGUMENTS));
    function.signature = signature(backend.isa.default_call_conv(), 1 + parameter_count, true);
    let mut b = FunctionBuilder::new(&mut function, &mut context);
    let entry = b.create_block();
    b.append_block_params_for_function_params(entry);
    b.switch_to_block(entry);
    let mut slot = |bytes: usize| {
        let id = b.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, bytes as u32, 3));
        Slot { id, address: b.ins().stack_addr(I64, id, 0) }
    };
    let mut lowering = Lowering {
        frame: slot(size_of::<NativeFrame>()),
        arguments: slot(8),
        cx: b.block_params(entry)[0],
        parameters: b.block_params(entry)[1..].to_vec(),
        b,
        backend,
        graph,
        linkage,
        values: vec![None; graph.nodes.len()],
        blocks: vec![None; graph.blocks.len()],
        block: Graph::ENTRY,
        unboxed: FastMap::default(),
        is_linked: graph.live_nodes().any(|node| matches!(graph[node].op, Op::Call(_) | Op::Poll(_))),
        exits: FastIndexMap::default(),
        signatures: FastMap::default(),
        words: FastMap::default(),
    };
    if lowering.is_linked {
        lowering.link_frame();
    }
    graph.order.iter().for_each(|&block| lowering.lower_block(block));
    let exits = lowering.lower_exits();
    lowering.b.seal_all_blocks();
    lowering.b.finalize(backend.isa.frontend_config());
    (function, exits)
}

impl Lowering<'_> {
    fn lower_block(&mut self, block: BlockId) {
        let graph = self.graph;
        // The only successor of its only predecessor just continues it, if that was lowered last.
        if block != Graph::ENTRY && !self.continues(self.block, block) {
            let target = self.block_for(block);
            self.b.switch_to_block(target);
        }
        self.block = block;
        self.unboxed.clear();
        graph[block].body.iter().for_each(|&node| self.values[node.index()] = self.lower_node(node));
        match graph[block].end {
            End::Open => unreachable!("building ends every block"),
            End::Jump(to) if self.continues(block, to) => {}
            End::Jump(to) => {
                let position =
                    graph[to].predecessors.iter().position(|&from| from == block).expect("it is a predecessor");
                let args: Vec<BlockArg> =
                    graph[to].phis.iter().map(|&phi| self.converted(graph[phi].args[position], phi).into()).collect();
                let target = self.block_for(to);
                self.b.ins().jump(target, &args);
            }
            End::Branch(condition, then, otherwise) => {
                let (then, otherwise) = (self.block_for(then), self.block_for(otherwise));
                self.branch(condition, then, otherwise);
            }
            End::Return(value) => {
                let value = self.tagged(value);
                if self.is_linked {
                    self.unlink_frame();
                }
                self.b.ins().return_(&[value]);
            }
            End::Exit(exit) => {
                let target = self.exit_block(exit);
                self.b.ins().jump(target, &[]);
            }
        }
    }

    /// In reverse postorder, such a block comes straight after its predecessor.
    fn continues(&self, from: BlockId, to: BlockId) -> bool {
        matches!(self.graph[from].end, End::Jump(target) if target == to) && self.graph[to].predecessors.len() == 1
    }

    fn block_for(&mut self, block: BlockId) -> ir::Block {
        self.blocks[block.index()].unwrap_or_else(|| {
            let created =
                if self.graph[block].end.exit().is_some() { self.cold_block() } else { self.b.create_block() };
            for &phi in &self.graph[block].phis {
                self.values[phi.index()] = Some(self.b.append_block_param(created, self.representation(phi)));
            }
            *self.blocks[block.index()].insert(created)
        })
    }

    fn lower_node(&mut self, id: Id) -> Option<ir::Value> {
        let node = &self.graph[id];
        let (args, exit) = (&node.args[..], || node.exit.expect("the op can exit"));
        match node.op {
            Op::Parameter(index) => return Some(self.parameter(index)),
            Op::Prim(prim) => return self.number(prim, args),
            Op::Refine(_) => return Some(self.converted(args[0], id)),
            Op::Load(place) => return Some(self.load(place, args)),
            Op::Allocate(words) => return Some(self.allocate_record(words, args)),
            Op::NewList => return Some(self.allocate_list(args)),
            Op::Call(callee) => return Some(self.call(id, callee, args, node.exit)),
            Op::HasFailed => {
                let result = self.tagged(args[0]);
                return Some(self.b.ins().icmp_imm_s(ir::condcodes::IntCC::Equal, result, 0));
            }
            Op::CheckAssumptions => {
                let is_invalid = self.is_invalid();
                self.exit_if(is_invalid, true, exit());
            }
            Op::Store(place) => self.store(place, args),
            Op::Barrier => self.barrier(args[0]),
            Op::Reserve => self.reserve(args[0]),
            Op::Guard(expected) => self.guard(args[0], expected, exit()),
            Op::Poll(checks_stack) => self.poll(checks_stack, exit()),
            Op::CountDown => {
                let counter = self.word(self.linkage.countdown);
                self.count_down(counter, exit());
            }
            Op::Constant(_) | Op::Float(_) | Op::Phi | Op::Checkpoint => {
                unreachable!("it is in no block's body by now")
            }
        }
        None
    }

    fn parameter(&mut self, index: usize) -> ir::Value {
        match (self.linkage.parameter_count, index.checked_sub(REGISTER_ARGUMENTS)) {
            (None, _) => self.load_word(self.parameters[0], index * 8),
            (Some(_), None) => self.parameters[index],
            (Some(_), Some(extra)) => self.load_word(self.cx, offset_of!(Context, jit.extra_arguments) + extra * 8),
        }
    }

    fn word(&mut self, word: usize) -> ir::Value {
        // Cranelift makes a constant afresh wherever it is used, so one definition costs nothing, and many take it time.
        *self.words.entry(word).or_insert_with(|| {
            let entry = self.b.func.layout.entry_block().expect("it has been inserted");
            FuncCursor::new(self.b.func).at_first_insertion_point(entry).ins().iconst(I64, word as i64)
        })
    }

    fn load_word(&mut self, base: ir::Value, offset: usize) -> ir::Value {
        self.b.ins().load(I64, MEMORY, base, offset as i32)
    }

    fn store_word(&mut self, base: ir::Value, offset: usize, value: ir::Value) {
        self.b.ins().store(MEMORY, value, base, offset as i32);
    }

    fn store_in_slot(&mut self, slot: Slot, offset: usize, value: ir::Value) {
        let size = &mut self.b.func.sized_stack_slots[slot.id].size;
        *size = (*size).max(offset as u32 + 8);
        self.store_word(slot.address, offset, value);
    }

    fn cold_block(&mut self) -> ir::Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }

    /// A block as hot or cold as the current one.
    fn next_block(&mut self) -> ir::Block {
        let is_cold = self.b.current_block().is_some_and(|block| self.b.func.layout.is_cold(block));
        if is_cold { self.cold_block() } else { self.b.create_block() }
    }

    /// Runs `rare` out of line if `condition` holds.
    fn rarely(&mut self, condition: ir::Value, rare: impl FnOnce(&mut Self)) {
        let (cold, done) = (self.cold_block(), self.next_block());
        self.b.ins().brif(condition, cold, &[], done, &[]);
        self.b.switch_to_block(cold);
        rare(self);
        self.b.ins().jump(done, &[]);
        self.b.switch_to_block(done);
    }

    /// `usual` if `condition` holds, and otherwise what `rare` computes out of line.
    fn usually(
        &mut self,
        condition: ir::Value,
        usual: ir::Value,
        rare: impl FnOnce(&mut Self) -> ir::Value,
    ) -> ir::Value {
        let (cold, done) = (self.cold_block(), self.next_block());
        let result = self.b.append_block_param(done, self.b.func.dfg.value_type(usual));
        self.b.ins().brif(condition, done, &[usual.into()], cold, &[]);
        self.b.switch_to_block(cold);
        let value = rare(self);
        self.b.ins().jump(done, &[value.into()]);
        self.b.switch_to_block(done);
        result
    }
}

//! Guards, and the cold blocks that store what the interpreter needs.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, InstBuilder};

use super::Lowering;
use crate::jit::abi::NativeFrame;
use crate::jit::exit::{ExitFrame, ExitKind, ExitPoint, RemovedObject, Source, take_exit};
use crate::jit::graph::{ExitId, FrameState, Id, Op, Type, VirtualObject};
use crate::{Context, FastMap, Prim, Shape};

const LINK: usize = offset_of!(Context, thread.compiled);

/// What a block that several exits share must save to be worth its jump.
const MIN_STORES_SAVED: usize = 4;

/// What has been stored on the way out.
#[derive(Clone, Default)]
struct Spill {
    /// Whether a callee may read and write the slots, so that each register needs its own, holding a tagged value.
    is_inspectable: bool,
    sources: FastMap<Id, Source>,
    slots: u32,
    /// The removed allocations that have been named.
    objects: Vec<Id>,
}

impl Lowering<'_> {
    pub(super) fn link_frame(&mut self) {
        let (previous, compiled) = (self.load_word(self.cx, LINK), self.constant(self.linkage.compiled.into()));
        self.store_in_slot(self.frame, offset_of!(NativeFrame, previous), previous);
        self.store_in_slot(self.frame, offset_of!(NativeFrame, compiled), compiled);
        self.store_word(self.cx, LINK, self.frame.address);
    }

    pub(super) fn unlink_frame(&mut self) {
        let previous = self.load_word(self.frame.address, offset_of!(NativeFrame, previous));
        self.store_word(self.cx, LINK, previous);
    }

    pub(super) fn guard(&mut self, condition: Id, expected: bool, exit: ExitId) {
        if self.linkage.forces_exits {
            let counter = self.b.ins().iadd_imm_s(self.cx, offset_of!(Context, jit.guards_to_forced_exit) as i64);
            self.count_down(counter, exit);
        }
        let (graph, test) = (self.graph, &self.graph[condition]);
        if matches!(test.op, Op::Prim(Prim::IsForeignText(_))) && !expected {
            let (out, next) = (self.exit_block(exit), self.next_block());
            self.branch(condition, out, next);
            return self.b.switch_to_block(next);
        }
        if test.op != Op::Prim(Prim::HasShape(Shape::FLOAT)) || !expected {
            let flag = self.flag(condition);
            return self.exit_if(flag, !expected, exit);
        }
        let (operand, value) = (test.args[0], self.tagged(test.args[0]));
        let check_boxed = |this: &mut Self| {
            let is_boxed = this.is_boxed_float(operand);
            this.exit_if(is_boxed, false, exit);
        };
        let unboxes = |&node: &Id| graph[node].op == Op::Refine(Type::FLOAT) && graph[node].args[0] == operand;
        if graph[self.block].body.iter().any(unboxes) {
            let float = self.unbox_float(value, check_boxed);
            self.unboxed.insert(operand, float);
        } else {
            let is_inline = self.has_tag(value, 3, 2);
            self.usually(is_inline, value, |this| {
                check_boxed(this);
                value
            });
        }
    }

    pub(super) fn exit_if(&mut self, flag: ir::Value, when: bool, exit: ExitId) {
        let (out, next) = (self.exit_block(exit), self.next_block());
        let (if_true, if_false) = if when { (out, next) } else { (next, out) };
        self.b.ins().brif(flag, if_true, &[], if_false, &[]);
        self.b.switch_to_block(next);
    }

    /// The block of an exit after a call takes the call's result.
    pub(super) fn exit_block(&mut self, exit: ExitId) -> ir::Block {
        if let Some(&(block, _)) = self.exits.get(&exit) {
            return block;
        }
        let block = self.cold_block();
        if self.graph[exit].kind == ExitKind::AfterCall {
            self.b.append_block_param(block, I64);
        }
        self.exits.insert(exit, (block, None));
        block
    }

    /// Records in the frame where it is, for backtraces.
    pub(super) fn note_exit(&mut self, exit: ExitId) -> ir::Block {
        let block = self.exit_block(exit);
        let index = self.word(self.exits.get_index_of(&exit).expect("it has a block"));
        self.store_in_slot(self.frame, offset_of!(NativeFrame, exit), index);
        block
    }

    /// Returns the block to go to if the call fails.
    pub(super) fn prepare_for_call(&mut self, exit: ExitId) -> ir::Block {
        let block = self.note_exit(exit);
        if self.linkage.keeps_frames_inspectable {
            self.exits[&exit].1 = Some(self.spill(exit, Spill { is_inspectable: true, ..Spill::default() }));
        }
        block
    }

    pub(super) fn lower_exits(&mut self) -> Vec<ExitPoint> {
        if self.exits.is_empty() {
            return Vec::new();
        }
        self.unboxed.clear();
        let (graph, tail) = (self.graph, self.cold_block());
        let unstored = |(&exit, (_, spilled)): (&ExitId, &(ir::Block, Option<ExitPoint>))| {
            let mut inputs = if spilled.is_some() { Vec::new() } else { graph.exit_inputs(exit) };
            inputs.retain(|&input| graph.as_constant(input).is_none());
            inputs.sort_unstable();
            inputs.dedup();
            (exit, inputs)
        };
        let exits: Vec<_> = self.exits.iter().map(unstored).collect();
        self.lower_exit_group(&exits, Spill::default(), tail);
        self.b.switch_to_block(tail);
        if !self.is_linked {
            self.link_frame();
        }
        let helper = self.word((take_exit as *const ()).addr());
        let result = self.call_with_context(helper, &[self.frame.address]);
        self.b.ins().return_(&[result]);
        self.exits.drain(..).map(|(_, (_, point))| point.expect("every exit was lowered")).collect()
    }

    /// Neighbouring exits need mostly the same values, and storing them for each would be most of the function. So
    /// exits form a tree, in which each block stores what all the exits that lead to it need, and jumps on to `next`.
    fn lower_exit_group(&mut self, exits: &[(ExitId, Vec<Id>)], mut spill: Spill, mut next: ir::Block) {
        if let [(exit, _)] = *exits {
            return self.lower_exit(exit, spill, next);
        }
        let is_common = |value: &&Id| exits.iter().all(|(_, inputs)| inputs.binary_search(value).is_ok());
        let common: Vec<Id> =
            exits[0].1.iter().filter(|value| !spill.sources.contains_key(value)).filter(is_common).copied().collect();
        if common.len() * (exits.len() - 1) >= MIN_STORES_SAVED {
            let block = self.cold_block();
            self.b.switch_to_block(block);
            common.into_iter().for_each(|value| _ = self.source(&mut spill, &[], value));
            self.b.ins().jump(std::mem::replace(&mut next, block), &[]);
        }
        let overlap = |index: usize| {
            exits[index].1.iter().filter(|value| exits[index - 1].1.binary_search(value).is_ok()).count()
        };
        let split = (1..exits.len()).min_by_key(|&index| (overlap(index), index.abs_diff(exits.len() / 2)));
        let (before, after) = exits.split_at(split.expect("there are two or more"));
        self.lower_exit_group(before, spill.clone(), next);
        self.lower_exit_group(after, spill, next);
    }

    fn lower_exit(&mut self, exit: ExitId, spill: Spill, next: ir::Block) {
        let block = self.exits[&exit].0;
        self.b.switch_to_block(block);
        match self.b.block_params(block).first() {
            Some(&result) => self.store_in_slot(self.frame, offset_of!(NativeFrame, result), result),
            None => _ = self.note_exit(exit),
        }
        if self.exits[&exit].1.is_none() {
            self.exits[&exit].1 = Some(self.spill(exit, spill));
        }
        self.b.ins().jump(next, &[]);
    }

    /// Stores the exit's values in the frame, and says where each is.
    fn spill(&mut self, exit: ExitId, mut spill: Spill) -> ExitPoint {
        let graph = self.graph;
        let describe = |state: &FrameState| {
            let registers = state
                .registers
                .iter()
                .map(|&(register, value)| (register, self.source(&mut spill, &graph[exit].objects, value)))
                .collect();
            ExitFrame { code: state.code, pc: state.pc, registers }
        };
        let frames = graph.frames(exit).map(describe).collect();
        let mut objects = Vec::new();
        while let Some(&allocation) = spill.objects.get(objects.len()) {
            let removed =
                graph[exit].objects.iter().find(|object| object.allocation == allocation).expect("it was found before");
            let mut contents =
                removed.contents.iter().map(|&value| self.source(&mut spill, &graph[exit].objects, value));
            let shape = contents.next().expect("the shape comes first");
            objects.push(RemovedObject {
                is_list: graph[allocation].op == Op::NewList,
                shape,
                contents: contents.collect(),
            });
        }
        ExitPoint { kind: graph[exit].kind, frames, objects: objects.into() }
    }

    fn source(&mut self, spill: &mut Spill, removed: &[VirtualObject], value: Id) -> Source {
        let value = self.graph.unrefined(self.graph.resolve(value));
        let source = match self.graph.as_constant(value) {
            _ if spill.is_inspectable => {
                let tagged = self.tagged(value);
                return Source::Slot(self.next_slot(spill, tagged));
            }
            Some(constant) => return Source::Constant(constant),
            None if let Some(&source) = spill.sources.get(&value) => return source,
            None if removed.iter().any(|object| object.allocation == value) => {
                spill.objects.push(value);
                Source::Object(spill.objects.len() as u32 - 1)
            }
            None if self.representation(value) == F64 => {
                let float = self.float(value);
                Source::FloatSlot(self.next_slot(spill, float))
            }
            None => {
                let tagged = self.tagged(value);
                Source::Slot(self.next_slot(spill, tagged))
            }
        };
        spill.sources.insert(value, source);
        source
    }

    fn next_slot(&mut self, spill: &mut Spill, word: ir::Value) -> u32 {
        self.store_in_slot(self.frame, size_of::<NativeFrame>() + spill.slots as usize * 8, word);
        spill.slots += 1;
        spill.slots - 1
    }
}

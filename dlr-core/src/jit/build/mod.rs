//! From bytecode and rules to a graph, by running the bytecode on nodes in place of values.
//!
//! This is the only stage that reads the heap. Rules and callees are inlined as they are met, and what is already
//! known at that point, such as the shape of a block that was just made, picks the rules and drops their guards.

mod calls;
mod cursor;
mod errors;
mod flow;
mod ops;
mod prims;
mod sites;

use std::collections::BTreeMap;

use cursor::{Cursor, Outcomes};
use fixedbitset::FixedBitSet;
use flow::{OpenLoop, Path, Paths};

use super::compiled::Retained;
use super::exit::ExitKind;
use super::graph::{Exit, ExitId, FrameState, Graph, Id, Op, Place, StateId};
use crate::bytecode::{Bytecode, Reg};
use crate::objects::Code;
use crate::{Assumption, Closure, Context, FastMap, Field, Gc, Shape, Value};

/// What to compile, and how boldly.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub code: Gc<Code>,
    /// To enter a running loop: where its header is, and the registers of the frame that has reached it.
    pub running_loop: Option<(usize, &'a [Value])>,
    pub fallback: Fallback,
    /// Whether guards may be added before loops, where they can fail for a loop that would not have.
    pub may_hoist: bool,
    pub keeps_frames_inspectable: bool,
}

/// What a site does with arguments that its rules do not accept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fallback {
    /// Leaves to the interpreter, which makes a rule for the next compilation.
    Exit,
    /// Calls the site. For code that has been compiled too often.
    Call,
    /// Calls the site, and counts down to being compiled again. For code that has never run.
    CallWhileWarming,
}

/// A graph, with what must stay true and alive for its code to run.
#[derive(Default)]
pub(super) struct Snapshot {
    pub graph: Graph,
    pub assumptions: FastMap<usize, Assumption>,
    pub retained: Retained,
    pub calls_inlined: u64,
}

struct Builder<'a> {
    cx: &'a Context,
    plan: Plan<'a>,
    graph: Graph,
    snapshot: Snapshot,
    /// The function being compiled, then the calls being inlined into it.
    activations: Vec<Activation<'a>>,
    /// Of how many rules, at the sites around it, the code being built is one. It runs that much less often.
    alternatives: usize,
    /// The fields that never change and were read on entry, before everything else.
    entry_loads: FastMap<(Id, Field), Id>,
}

struct Activation<'a> {
    code: Gc<Code>,
    bytecode: &'a Bytecode,
    caller: Option<StateId>,
    /// The op being built, and the registers before it.
    pc: usize,
    registers: Vec<Id>,
    /// The paths that have reached each op and not yet run it.
    waiting: BTreeMap<usize, Paths>,
    /// Paths to a loop's header that wait for others, which entered the loop in the middle, to get round to it.
    postponed: BTreeMap<usize, Paths>,
    open_loops: Vec<OpenLoop>,
    /// For each loop's header, its last op.
    loop_ends: FastMap<usize, usize>,
    returns: Outcomes,
}

pub(super) fn build(cx: &Context, plan: Plan) -> Snapshot {
    let mut builder = Builder {
        cx,
        plan,
        graph: Graph::default(),
        snapshot: Snapshot::default(),
        activations: Vec::new(),
        alternatives: 1,
        entry_loads: FastMap::default(),
    };
    let cursor = Cursor::new(builder.graph.add_block());
    builder.activate(plan.code, None);
    match plan.running_loop {
        None => builder.enter_function(cursor),
        Some((pc, registers)) => builder.enter_loop(cursor, pc, registers),
    }
    for (cursor, value) in builder.run() {
        builder.graph[cursor.block].end = super::graph::End::Return(value);
    }
    Snapshot { graph: builder.graph, ..builder.snapshot }
}

impl<'a> Builder<'a> {
    fn activate(&mut self, code: Gc<Code>, caller: Option<StateId>) {
        let bytecode = code.get(self.cx).prototype.bytecode().expect("the code has been prepared");
        let back_edges =
            bytecode.ops.iter().enumerate().filter(|(_, op)| matches!(op, crate::bytecode::Op::Loop { .. }));
        self.snapshot.retained.values.push(code.into());
        self.activations.push(Activation {
            code,
            bytecode,
            caller,
            pc: 0,
            registers: Vec::new(),
            waiting: BTreeMap::new(),
            postponed: BTreeMap::new(),
            open_loops: Vec::new(),
            loop_ends: back_edges.filter_map(|(pc, op)| Some((op.target()?, pc))).collect(),
            returns: Outcomes::new(),
        });
    }

    fn current(&self) -> &Activation<'a> {
        self.activations.last().expect("a function is being built")
    }

    fn current_mut(&mut self) -> &mut Activation<'a> {
        self.activations.last_mut().expect("a function is being built")
    }

    /// The registers of the current function when it is called with `arguments`, which start with the callee.
    fn first_registers(&mut self, arguments: &[Id]) -> Vec<Id> {
        let bytecode = self.current().bytecode;
        let mut registers = arguments.to_vec();
        registers.extend(bytecode.template.iter().map(|&value| self.constant(value)));
        registers.resize(bytecode.register_count, self.graph.constant(Value::MISSING));
        registers
    }

    fn enter_function(&mut self, mut cursor: Cursor) {
        let count = 1 + self.current().bytecode.parameter_count;
        let arguments: Vec<Id> =
            (0..count).map(|index| self.graph.append(cursor.block, Op::Parameter(index), &[])).collect();
        self.current_mut().registers = self.first_registers(&arguments);
        self.poll(&mut cursor, true);
        let registers = std::mem::take(&mut self.current_mut().registers);
        self.go_to(0, Path { cursor, registers });
    }

    /// Starts at a loop's header, and expects numbers and closures to be what they are in the frame that is there now.
    fn enter_loop(&mut self, mut cursor: Cursor, pc: usize, values: &[Value]) {
        let (bytecode, missing) = (self.current().bytecode, self.graph.constant(Value::MISSING));
        let mut registers = self.first_registers(&vec![missing; 1 + bytecode.parameter_count]);
        let live: Vec<usize> = self.needed_at(pc).ones().collect();
        live.iter()
            .for_each(|&register| registers[register] = self.graph.append(cursor.block, Op::Parameter(register), &[]));
        (self.current_mut().pc, self.current_mut().registers) = (pc, registers.clone());
        let exit = self.exit_before(ExitKind::Hoisted);
        let may_speculate = self.plan.may_hoist;
        for &register in live.iter().filter(|_| may_speculate) {
            let (value, shape) = (values[register], values[register].shape());
            if [Shape::INT, Shape::FLOAT].contains(&shape) || value.is::<Closure>(self.cx) {
                self.expect_shape(&mut cursor, registers[register], shape, exit);
            }
            if let Some(closure) = value.downcast(self.cx) {
                self.expect_captures(&mut cursor, registers[register], closure, exit);
            }
        }
        self.go_to(pc, Path { cursor, registers });
    }

    fn expect_shape(&mut self, cursor: &mut Cursor, value: Id, shape: Shape, exit: ExitId) {
        let test = self.has_shape(cursor, value, shape);
        self.emit_with_exit(cursor, Op::Guard(true), &[test], exit);
        cursor.learn_shape(value, shape);
    }

    /// Checks the objects that a block has captured, such as its receiver, so that the loop need not after each call.
    fn expect_captures(&mut self, cursor: &mut Cursor, node: Id, closure: Gc<Closure>, exit: ExitId) {
        let prototype = &closure.code().get(self.cx).prototype;
        for field in (prototype.field_count()..prototype.closed_value_count()).map(Closure::field) {
            let shape = closure.value().load(field).shape();
            if self.cx.heap.shapes().layout(shape) != crate::shape::Layout::Fixed {
                let capture = self.emit(cursor, Op::Load(Place::Field(field)), &[node]);
                self.expect_shape(cursor, capture, shape, exit);
                self.entry_loads.insert((node, field), capture);
            }
        }
    }

    /// The registers of the current function that matter before the op at `pc`.
    fn needed_at(&self, pc: usize) -> FixedBitSet {
        self.needed(self.current(), self.current().bytecode.liveness().before(pc).clone())
    }

    /// `live`, with the variables that a callee may look at.
    fn needed(&self, activation: &Activation, mut live: FixedBitSet) -> FixedBitSet {
        if self.plan.keeps_frames_inspectable {
            live.extend(activation.bytecode.named_registers().chain([0]));
        }
        live
    }

    fn frame_state(&self, activation: &Activation, pc: usize, registers: &[Id], live: FixedBitSet) -> FrameState {
        let registers =
            self.needed(activation, live).ones().map(|register| (register as Reg, registers[register])).collect();
        FrameState { caller: activation.caller, code: activation.code, pc, registers }
    }

    /// The state of the current frame while its op is in a call.
    fn state_during_call(&mut self) -> StateId {
        let this = self.current();
        let state =
            self.frame_state(this, this.pc, &this.registers, this.bytecode.liveness().across(this.bytecode, this.pc));
        self.graph.add_state(state)
    }

    /// An exit that runs the current op in the interpreter.
    fn exit_before(&mut self, kind: ExitKind) -> ExitId {
        self.exit_at(self.activations.len() - 1, self.current().pc, &self.current().registers.clone(), kind)
    }

    /// An exit whose innermost frame is the activation at `depth`, about to run the op at `pc`.
    fn exit_at(&mut self, depth: usize, pc: usize, registers: &[Id], kind: ExitKind) -> ExitId {
        let activation = &self.activations[depth];
        let state = self.frame_state(activation, pc, registers, activation.bytecode.liveness().before(pc).clone());
        let state = self.graph.add_state(state);
        self.graph.add_exit(Exit { kind, state, objects: Vec::new() })
    }

    fn constant(&mut self, value: Value) -> Id {
        if let Some(float) = value.as_float() {
            return self.graph.float(float);
        }
        if value.is_object() {
            self.snapshot.retained.values.push(value);
        }
        self.graph.constant(value)
    }

    fn shape_constant(&mut self, shape: Shape) -> Id {
        self.snapshot.retained.shapes.push(shape);
        self.graph.shape_constant(shape)
    }

    fn assume(&mut self, assumption: &Assumption) {
        self.snapshot.assumptions.entry(assumption.identity()).or_insert_with(|| assumption.clone());
    }
}

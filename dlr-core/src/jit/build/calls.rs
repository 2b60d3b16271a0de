//! Calls, and the choice of which to inline.

use smallvec::smallvec;

use super::{Builder, Cursor, Fallback, Outcomes, Path};
use crate::jit::abi::MAX_ARGUMENTS;
use crate::jit::exit::ExitKind;
use crate::jit::graph::{Callee, Exit, Id, NativeEntry, Op};
use crate::objects::Code;
use crate::{Gc, Native};

/// A function this short costs no more inlined than called.
const TRIVIAL_OPS: usize = 16;
const MAX_INLINED_OPS: usize = 100;
/// A function that came out larger than this by itself gains little, and would be compiled again for each caller.
const MAX_INLINED_NODES: usize = 250;
/// For a call that passes or calls a closure made in this graph: inlining it may remove the closure and its cells.
const MAX_INLINED_OPS_WITH_CLOSURE: usize = 400;
/// The size of the graph, in nodes, at which inlining stops for ordinary calls, and for all.
const NODE_BUDGET: usize = 1200;
const NODE_LIMIT: usize = 4000;
const MAX_DEPTH: usize = 24;

impl Builder<'_> {
    pub(super) fn call_native(&mut self, cursor: Cursor, native: &Native, args: &[Id]) -> Outcomes {
        let entry = self.retain_native(native);
        self.call(cursor, Callee::Native { entry, is_leaf: native.is_leaf() }, args)
    }

    pub(super) fn retain_native(&mut self, native: &Native) -> NativeEntry {
        self.snapshot.retained.natives.push_mut(native.clone()).0.function.addresses()
    }

    /// `args` start with the closure.
    pub(super) fn call_closure(&mut self, cursor: Cursor, args: &[Id]) -> Outcomes {
        // Every shape that a closure can move to has the same code.
        let code = self
            .likely_shape(&cursor, args[0])
            .and_then(|shape| self.cx.heap.shapes().get(shape).code.downcast::<Code>(self.cx));
        let fits = code.is_none_or(|code| code.get(self.cx).prototype.lambda().parameters().len() + 1 == args.len());
        if !fits || args.len() > MAX_ARGUMENTS {
            self.leave_to_interpreter(&cursor, ExitKind::Expected);
            return Outcomes::new();
        }
        match code {
            Some(code) if self.should_inline(code, args) => self.inline(cursor, code, args),
            _ => {
                self.snapshot.retained.values.extend(code.map(Gc::value));
                self.call(cursor, Callee::Closure(code), args)
            }
        }
    }

    pub(super) fn call(&mut self, mut cursor: Cursor, callee: Callee, args: &[Id]) -> Outcomes {
        let result = self.emit_call(&mut cursor, callee, args);
        let Some(handler) = self.find_handler() else { return smallvec![(cursor, result)] };
        let has_failed = self.emit(&cursor, Op::HasFailed, &[result]);
        let [failed, succeeded] = self.fork(cursor, has_failed);
        self.catch(failed.expect("any call may fail"), handler, None);
        succeeded.into_iter().map(|cursor| (cursor, result)).collect()
    }

    pub(super) fn emit_call(&mut self, cursor: &mut Cursor, callee: Callee, args: &[Id]) -> Id {
        let state = self.state_during_call();
        let exit = self.graph.add_exit(Exit { kind: ExitKind::AfterCall, state, objects: Vec::new() });
        if Op::Call(callee).runs_anything() {
            cursor.weaken_facts();
        }
        // Even a leaf may have drawn a random number or written output, which must not be repeated.
        cursor.checkpoint = None;
        self.emit_with_exit(cursor, Op::Call(callee), args, exit)
    }

    fn should_inline(&self, code: Gc<Code>, args: &[Id]) -> bool {
        let callee = code.get(self.cx);
        let has_run = !callee.bytecode.is_null();
        let Some(bytecode) = has_run.then(|| callee.prototype.bytecode().ok()).flatten() else { return false };
        let (size, nodes) = (bytecode.ops.len(), self.graph.nodes.len());
        if self.plan.fallback == Fallback::CallWhileWarming || self.activations.len() >= MAX_DEPTH || nodes > NODE_LIMIT
        {
            return false;
        }
        let lambda = callee.prototype.lambda();
        if lambda.starts_interpreted() || lambda.is_inspectable() && !self.plan.keeps_frames_inspectable {
            return false;
        }
        let recursions = self.activations.iter().filter(|activation| activation.code == code).count();
        if args.iter().any(|&arg| self.is_new_closure(arg)) {
            return size <= MAX_INLINED_OPS_WITH_CLOSURE && recursions < 3 && !self.is_recursing();
        }
        // What is one of several alternatives gets a share of the allowance.
        let share = self.alternatives.div_ceil(2);
        let is_small = size <= MAX_INLINED_OPS / share && nodes <= NODE_BUDGET;
        let is_rule = callee.retained.is_some();
        callee.tiering.graph_size <= MAX_INLINED_NODES / share
            && ((is_rule && recursions < 3) || (recursions == 0 && (size <= TRIVIAL_OPS || is_small)))
    }

    /// Whether the function being compiled has been inlined into itself.
    fn is_recursing(&self) -> bool {
        self.activations[1..].iter().any(|activation| activation.code == self.plan.code)
    }

    fn is_new_closure(&self, value: Id) -> bool {
        let node = &self.graph[value];
        let first_field = node.args.get(1).and_then(|&field| self.graph.as_constant(field));
        matches!(node.op, Op::Allocate(_)) && first_field.is_some_and(|field| field.is::<Code>(self.cx))
    }

    fn inline(&mut self, cursor: Cursor, code: Gc<Code>, args: &[Id]) -> Outcomes {
        self.snapshot.calls_inlined += u64::from(code.get(self.cx).retained.is_none());
        let caller = self.state_during_call();
        self.activate(code, Some(caller));
        let registers = self.first_registers(args);
        self.go_to(0, Path { cursor, registers });
        self.run()
    }
}

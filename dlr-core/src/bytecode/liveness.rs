//! Which registers may still be read.

use fixedbitset::FixedBitSet;

use super::{Bytecode, HandlerKind, Op};

/// For each op, the registers that are live just before it. Constants never count.
pub(crate) struct Liveness(Vec<FixedBitSet>);

impl Liveness {
    pub(super) fn of(bytecode: &Bytecode) -> Self {
        let mut liveness = Self(vec![FixedBitSet::with_capacity(bytecode.register_count); bytecode.ops.len()]);
        let constants = bytecode.constant_registers();
        let mut live = FixedBitSet::with_capacity(bytecode.register_count);
        // Every other jump, and every handler, leads forward, so one pass settles code without loops.
        let has_loops = bytecode.ops.iter().any(|op| matches!(op, Op::Loop { .. }));
        let mut is_unsettled = true;
        while std::mem::take(&mut is_unsettled) {
            for (pc, op) in bytecode.ops.iter().enumerate().rev() {
                live.clear();
                liveness.find_across(bytecode, pc, &mut live);
                live.extend(op.sources(bytecode).map(usize::from).filter(|register| !constants.contains(register)));
                is_unsettled |= has_loops && live != liveness.0[pc];
                std::mem::swap(&mut live, &mut liveness.0[pc]);
            }
        }
        liveness
    }

    pub fn before(&self, pc: usize) -> &FixedBitSet {
        &self.0[pc]
    }

    /// The registers whose values must outlast the op at `pc`, whether it completes or fails.
    pub fn across(&self, bytecode: &Bytecode, pc: usize) -> FixedBitSet {
        let mut live = FixedBitSet::with_capacity(bytecode.register_count);
        self.find_across(bytecode, pc, &mut live);
        live
    }

    /// `live` starts empty.
    fn find_across(&self, bytecode: &Bytecode, pc: usize, live: &mut FixedBitSet) {
        let op = bytecode.ops[pc];
        for successor in op.target().into_iter().chain(op.falls_through().then_some(pc + 1)) {
            live.union_with(&self.0[successor]);
        }
        if let Some(dst) = op.destination() {
            live.remove(dst.into());
        }
        for handler in bytecode.handlers_at(pc).filter(|_| op.can_fail()) {
            let register = usize::from(handler.register);
            let needs_register = handler.kind == HandlerKind::Landing || live.contains(register);
            live.union_with(&self.0[handler.target as usize]);
            live.set(register, needs_register);
        }
    }
}

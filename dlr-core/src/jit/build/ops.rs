//! The graph for each op.

use smallvec::smallvec;

use super::{Builder, Cursor, Fallback, Outcomes, Path};
use crate::bytecode::{Op as Bytecode, Reg};
use crate::jit::exit::ExitKind;
use crate::jit::graph::{Args, Id, Op};
use crate::{Closure, Native, Prim, ResumeState};

impl Builder<'_> {
    /// Builds the current op, and sends its paths on.
    pub(super) fn build_op(&mut self, mut cursor: Cursor) {
        let (code, bytecode, pc) = (self.current().code, self.current().bytecode, self.current().pc);
        let op = bytecode.ops[pc];
        let args: Args = op.sources(bytecode).map(|register| self.register(register)).collect();
        let only = |cursor, value| -> Outcomes { smallvec![(cursor, value)] };
        let outcomes = match op {
            Bytecode::Move { .. } => only(cursor, args[0]),
            Bytecode::Constant { value, .. } => only(cursor, self.constant(value)),
            Bytecode::Environment { .. } => only(cursor, self.constant(code.get(self.cx).environment)),
            Bytecode::Literal { index, .. } => self.literal(cursor, index as usize),
            Bytecode::Load { field, .. } => self.prim_outcome(cursor, Prim::Load(field), &args),
            Bytecode::Store { field, .. } => self.prim_outcome(cursor, Prim::Store(field), &args),
            Bytecode::Prim { index, .. } => self.prim_outcome(cursor, bytecode.prims[index as usize], &args),
            Bytecode::Native { index, .. } => self.call_native(cursor, &bytecode.natives[index as usize], &args),
            Bytecode::Dynamic { site, .. } => self.call_site(cursor, site as usize, &args),
            Bytecode::Call { .. } => self.call_closure(cursor, &args),
            Bytecode::Closure { child, .. } => self.closure(cursor, child as usize, &args),
            Bytecode::JumpIfSame { when, target, .. } => {
                return self.jump_if(cursor, Prim::Same, &args, when, target as usize);
            }
            Bytecode::JumpIfTruthy { when, target, .. } => {
                return self.jump_if(cursor, Prim::IsTruthy, &args, when, target as usize);
            }
            Bytecode::Jump { target } => {
                let path = self.path(cursor);
                return self.go_to(target as usize, path);
            }
            Bytecode::Loop { target } => {
                self.poll(&mut cursor, false);
                let path = self.path(cursor);
                return self.close_loop(target as usize, path);
            }
            Bytecode::Return { .. } => return self.current_mut().returns.push((cursor, args[0])),
            Bytecode::Throw { is_again, .. } => return self.throw(cursor, args[0], is_again),
        };
        let mut registers = std::mem::take(&mut self.current_mut().registers);
        let mut outcomes = outcomes.into_iter().peekable();
        while let Some((cursor, value)) = outcomes.next() {
            op.destination().iter().for_each(|&dst| registers[usize::from(dst)] = value);
            let registers = if outcomes.peek().is_some() { registers.clone() } else { std::mem::take(&mut registers) };
            self.go_to(pc + 1, Path { cursor, registers });
        }
    }

    fn register(&self, register: Reg) -> Id {
        self.current().registers[usize::from(register)]
    }

    fn path(&self, cursor: Cursor) -> Path {
        Path { cursor, registers: self.current().registers.clone() }
    }

    fn prim_outcome(&mut self, mut cursor: Cursor, prim: Prim, args: &[Id]) -> Outcomes {
        let value = self.prim(&mut cursor, prim, args);
        smallvec![(cursor, value)]
    }

    fn jump_if(&mut self, mut cursor: Cursor, test: Prim, args: &[Id], when: bool, target: usize) {
        let (condition, next) = (self.prim(&mut cursor, test, args), self.current().pc + 1);
        for (side, outcome) in self.fork(cursor, condition).into_iter().zip([true, false]) {
            if let Some(path) = side.map(|cursor| self.path(cursor)) {
                self.go_to(if outcome == when { target } else { next }, path);
            }
        }
    }

    pub(super) fn poll(&mut self, cursor: &mut Cursor, checks_stack: bool) {
        let exit = self.exit_before(ExitKind::Expected);
        self.emit_with_exit(cursor, Op::Poll(checks_stack), &[], exit);
        if self.plan.fallback == Fallback::CallWhileWarming {
            let exit = self.exit_before(ExitKind::Warm);
            self.emit_with_exit(cursor, Op::CountDown, &[], exit);
        }
    }

    fn literal(&mut self, cursor: Cursor, index: usize) -> Outcomes {
        let code = self.current().code;
        match code.get(self.cx).literals[index] {
            Some(value) => smallvec![(cursor, self.constant(value))],
            None => self.not_yet_run(cursor, Native::new("literal", move |cx, _| code.literal(cx, index)), &[]),
        }
    }

    fn closure(&mut self, mut cursor: Cursor, index: usize, values: &[Id]) -> Outcomes {
        let code = self.current().code;
        let Some(child) = code.get(self.cx).children[index] else {
            let make = Native::new("closure", move |cx, values| {
                let child = code.child(cx, index)?;
                Ok(Closure::new(cx, child, values.iter().copied()).into())
            });
            return self.not_yet_run(cursor, make, values);
        };
        let (shape, words) = (child.get(self.cx).shape, child.get(self.cx).closure_words);
        let mut fields: Args = smallvec![self.constant(child.into())];
        fields.extend_from_slice(values);
        if child.get(self.cx).prototype.lambda().is_resumable() {
            fields.push(self.constant(ResumeState::Created.as_value()));
        }
        let closure = self.allocate(&mut cursor, Op::Allocate(words), shape, &fields);
        smallvec![(cursor, closure)]
    }

    /// For an op whose first run makes what compiling it needs.
    fn not_yet_run(&mut self, cursor: Cursor, slow_path: Native, args: &[Id]) -> Outcomes {
        if self.plan.fallback != Fallback::Exit {
            return self.call_native(cursor, &slow_path, args);
        }
        self.leave_to_interpreter(&cursor, ExitKind::Guard);
        Outcomes::new()
    }
}

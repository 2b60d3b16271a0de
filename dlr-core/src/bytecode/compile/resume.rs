//! The rewrite of a resumable lambda into a state machine.
//!
//! A suspension stores the live registers and its own number in the closure, and returns. The function starts by
//! jumping to the code that loads them back. All of that is ordinary ops, so neither tier knows about generators.
//! What is live is found by compiling twice: first with suspensions that do nothing.

use super::{CALLEE, Compiler};
use crate::bytecode::{Bytecode, Op, Reg, Test};
use crate::{Expr, Field, ResumeState, SyntaxError, Value};

#[derive(Default)]
pub(super) struct Suspensions {
    /// From the first pass: the registers that each suspension saves.
    saved: Option<Vec<Vec<Reg>>>,
    /// For each suspension: in the first pass, where it is; in the second, the jump that resumes it.
    positions: Vec<usize>,
    count: usize,
}

pub(super) fn compile(
    body: &Expr,
    state: Field,
    pass: impl Fn(&Expr, Suspensions) -> Result<(Bytecode, Suspensions), SyntaxError>,
) -> Result<Bytecode, SyntaxError> {
    let body = body.clone().finally(Expr::callee().store(state, Expr::constant(ResumeState::Finished.as_value())));
    let (draft, suspensions) = pass(&body, Suspensions::default())?;
    let saved_at = |&pc: &usize| {
        let mut live = draft.liveness().before(pc).clone();
        live.extend(draft.named_registers());
        live.ones().filter(|&register| register > draft.parameter_count).map(|register| register as Reg).collect()
    };
    let saved: Vec<Vec<Reg>> = suspensions.positions.iter().map(saved_at).collect();
    let saved_register_count = saved.iter().map(Vec::len).max().unwrap_or(0);
    let (bytecode, _) = pass(&body, Suspensions { saved: Some(saved), ..Suspensions::default() })?;
    Ok(Bytecode { saved_register_count, ..bytecode })
}

fn state_of_suspension(index: usize) -> Value {
    Value::int(ResumeState::Suspended as i64 + index as i64)
}

impl Compiler<'_> {
    pub(super) fn dispatch_resumption(&mut self) {
        let (Some(field), Some(saved)) = (self.prototype.resume_state_field(), &self.suspensions.saved) else { return };
        let (count, temporaries) = (saved.len(), self.next_temporary);
        let (state, wanted) = (self.temporary(), self.temporary());
        self.emit(Op::Load { dst: state, object: CALLEE, field });
        self.store_constant(CALLEE, field, ResumeState::Running.as_value());
        for index in 0..count {
            self.emit(Op::Constant { dst: wanted, value: state_of_suspension(index) });
            let jump = self.emit(Op::jump_if(Test::Same(state, wanted), true));
            self.suspensions.positions.push(jump);
        }
        self.next_temporary = temporaries;
    }

    pub(super) fn suspend(&mut self, value: &Expr) {
        let Some(state) = self.prototype.resume_state_field() else {
            return self.fail("suspends, but is not resumable");
        };
        let src = self.operand(value);
        let index = self.suspensions.count;
        self.suspensions.count += 1;
        let Some(saved) = &self.suspensions.saved else {
            return self.suspensions.positions.push(self.out.ops.len());
        };
        let slots: Vec<(Reg, Field)> =
            saved[index].iter().copied().zip((state.index + 1..).map(Field::mutable)).collect();
        for &(src, field) in &slots {
            self.emit(Op::Store { object: CALLEE, field, src });
        }
        self.store_constant(CALLEE, state, state_of_suspension(index));
        self.emit(Op::Return { src });
        self.land([self.suspensions.positions[index]]);
        for (dst, field) in slots {
            self.emit(Op::Load { dst, object: CALLEE, field });
        }
    }
}

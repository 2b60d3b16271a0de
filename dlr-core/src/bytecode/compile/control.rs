//! Conditionals, loops, jumps and handlers.
//!
//! A cleanup is compiled once for each way out of its body, so only an error goes through the table of handlers.

use super::{Compiler, Dest};
use crate::bytecode::{Handler, HandlerKind, Op, Reg, Test};
use crate::{Escape, Expr, Label, Node, Prim, Shape, Value, Variable};

pub(super) enum Enclosing {
    Loop,
    Label {
        label: Label,
        dest: Dest,
        jumps: Vec<usize>,
    },
    /// `handler` is the one around the cleanup itself.
    Cleanup {
        cleanup: Expr,
        exception: Variable,
        handler: Option<u32>,
    },
}

impl Compiler<'_> {
    pub(super) fn is_in_loop(&self) -> bool {
        self.enclosing.iter().any(|enclosing| matches!(enclosing, Enclosing::Loop))
    }

    fn has_cleanups_from(&self, depth: usize) -> bool {
        self.enclosing[depth..].iter().any(|enclosing| matches!(enclosing, Enclosing::Cleanup { .. }))
    }

    pub(super) fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr, dest: Dest) {
        for (when, exit, rest) in [(true, then, otherwise), (false, otherwise, then)] {
            if let Some(depth) = self.plain_goto(exit) {
                let jumps = self.jumps_when(test, when);
                self.add_jumps(depth, jumps);
                return self.compile(rest, dest);
            }
        }
        let does_nothing = |expr: &Expr| dest == Dest::Nowhere && expr.as_constant().is_some();
        let (when, first, second) = if does_nothing(then) { (true, otherwise, then) } else { (false, then, otherwise) };
        let to_second = self.jumps_when(test, when);
        self.compile(first, dest);
        let to_end = (dest != Dest::Return && !does_nothing(second)).then(|| self.emit(Op::Jump { target: 0 }));
        self.land(to_second);
        self.compile(second, dest);
        self.land(to_end);
    }

    /// The depth of the label, if `expr` is a goto that takes no more than a jump.
    fn plain_goto(&self, expr: &Expr) -> Option<usize> {
        let Node::Goto(label) = expr.node() else { return None };
        let (depth, dest) = self.find_label(label)?;
        (dest == Dest::Nowhere && expr.children()[0].as_constant().is_some() && !self.has_cleanups_from(depth))
            .then_some(depth)
    }

    /// Compiles `test`, and returns the jumps that are taken if it comes out as `when`.
    fn jumps_when(&mut self, test: &Expr, when: bool) -> Vec<usize> {
        let (temporaries, line, span) = (self.next_temporary, self.origin.line, self.origin.span);
        self.origin.span = test.span().or(span);
        let jumps = match (test.node(), test.children()) {
            (Node::Constant(value), _) if value.is_truthy() == when => vec![self.emit(Op::Jump { target: 0 })],
            (Node::Constant(_), _) => Vec::new(),
            (Node::Prim(Prim::Not), [operand]) => self.jumps_when(operand, !when),
            (Node::Line(line), [body]) => {
                self.origin.line = *line;
                self.jumps_when(body, when)
            }
            (Node::If, [test, then, otherwise]) => self.conditional_jumps(test, then, otherwise, when),
            (Node::Prim(Prim::Same), operands) => {
                let operands = self.operands(operands);
                vec![self.emit(Op::jump_if(Test::Same(operands[0], operands[1]), when))]
            }
            (node, children) => {
                let src = self.operand(if matches!(node, Node::Prim(Prim::IsTruthy)) { &children[0] } else { test });
                vec![self.emit(Op::jump_if(Test::Truthy(src), when))]
            }
        };
        (self.next_temporary, self.origin.line, self.origin.span) = (temporaries, line, span);
        jumps
    }

    fn conditional_jumps(&mut self, test: &Expr, then: &Expr, otherwise: &Expr, when: bool) -> Vec<usize> {
        let (outcome, first, second) =
            if then.as_constant().is_some() { (true, otherwise, then) } else { (false, then, otherwise) };
        let to_second = self.jumps_when(test, outcome);
        let mut jumps = self.jumps_when(first, when);
        match second.as_constant() {
            Some(value) if value.is_truthy() == when => jumps.extend(to_second),
            Some(_) => self.land(to_second),
            None => {
                let to_end = self.emit(Op::Jump { target: 0 });
                self.land(to_second);
                jumps.extend(self.jumps_when(second, when));
                self.land([to_end]);
            }
        }
        jumps
    }

    pub(super) fn repeat(&mut self, body: &Expr) {
        // Each loop needs a header of its own, even when it starts another's body.
        if self.last_loop_start == Some(self.here()) {
            self.emit(Op::Jump { target: self.here() + 1 });
        }
        let target = *self.last_loop_start.insert(self.here());
        self.enclosing.push(Enclosing::Loop);
        self.compile(body, Dest::Nowhere);
        self.enclosing.pop();
        self.emit(Op::Loop { target });
    }

    pub(super) fn labeled(&mut self, label: &Label, body: &Expr, dest: Dest) {
        self.enclosing.push(Enclosing::Label { label: label.clone(), dest, jumps: Vec::new() });
        self.compile(body, dest);
        if let Some(Enclosing::Label { jumps, .. }) = self.enclosing.pop() {
            self.land(jumps);
        }
    }

    fn find_label(&self, wanted: &Label) -> Option<(usize, Dest)> {
        self.enclosing.iter().enumerate().rev().find_map(|(depth, enclosing)| match enclosing {
            Enclosing::Label { label, dest, .. } if label == wanted => Some((depth, *dest)),
            _ => None,
        })
    }

    fn add_jumps(&mut self, depth: usize, more: impl IntoIterator<Item = usize>) {
        if let Enclosing::Label { jumps, .. } = &mut self.enclosing[depth] {
            jumps.extend(more);
        }
    }

    pub(super) fn goto(&mut self, label: &Label, value: &Expr) {
        let Some((depth, dest)) = self.find_label(label) else {
            return self.fail(&format!("jumps to {} from outside it", label.name()));
        };
        if dest == Dest::Return {
            return self.compile(value, dest);
        }
        if self.has_cleanups_from(depth) {
            let src = self.copy_of(value);
            self.run_cleanups_from(depth);
            self.deliver(src, dest);
        } else {
            self.compile(value, dest);
        }
        let jump = self.emit(Op::Jump { target: 0 });
        self.add_jumps(depth, [jump]);
    }

    pub(super) fn return_from(&mut self, mut src: Reg) {
        if self.has_cleanups_from(0) {
            let dst = self.temporary();
            self.emit(Op::Move { dst, src });
            self.run_cleanups_from(0);
            src = dst;
        }
        self.emit(Op::Return { src });
    }

    fn run_cleanups_from(&mut self, depth: usize) {
        let (current_handler, mut left) = (self.origin.handler, Vec::new());
        while self.enclosing.len() > depth {
            left.extend(self.enclosing.pop());
            if let Some(Enclosing::Cleanup { cleanup, exception, handler }) = left.last() {
                self.origin.handler = *handler;
                self.clean_up(cleanup, exception, Expr::nil());
            }
        }
        self.enclosing.extend(left.into_iter().rev());
        self.origin.handler = current_handler;
    }

    fn clean_up(&mut self, cleanup: &Expr, variable: &Variable, exception: Expr) {
        // The cleanup may be running for a jump out of another copy of itself, whose variables must stay declared.
        let places = self.places.clone();
        self.compile(&Expr::let_in(variable.clone(), exception, cleanup.clone()), Dest::Nowhere);
        self.places = places;
    }

    /// Runs `body` under a new handler, and returns its index for [`Self::begin_handler`].
    fn protect(&mut self, kind: HandlerKind, register: Reg, body: impl FnOnce(&mut Self)) -> usize {
        let (index, outer) = (self.out.handlers.len(), self.origin.handler);
        self.out.handlers.push(Handler { kind, register, target: 0, outer });
        self.origin.handler = Some(index as u32);
        body(self);
        self.origin.handler = outer;
        index
    }

    /// Starts a handler's code, and returns the jump over it.
    fn begin_handler(&mut self, index: usize) -> usize {
        let jump = self.emit(Op::Jump { target: 0 });
        self.out.handlers[index].target = self.here();
        jump
    }

    pub(super) fn catch(&mut self, body: &Expr, exception: &Variable, handler: &Expr, dest: Dest) {
        let register = self.register_for(exception);
        let index = self.protect(HandlerKind::Catch, register, |this| this.compile(body, dest));
        let to_end = self.begin_handler(index);
        self.declare(exception, register);
        self.compile(handler, dest);
        self.land([to_end]);
    }

    /// Compiles `body`, with `cleanup` on each way out but an error and its own end. Returns where its value is.
    fn guarded_body(
        &mut self,
        handler: (HandlerKind, Reg),
        body: &Expr,
        exception: &Variable,
        cleanup: &Expr,
    ) -> (usize, Reg) {
        let result = self.temporary();
        let (cleanup, exception) = (cleanup.clone(), exception.clone());
        self.enclosing.push(Enclosing::Cleanup { cleanup, exception, handler: self.origin.handler });
        let index = self.protect(handler.0, handler.1, |this| this.compile(body, Dest::To(result)));
        self.enclosing.pop();
        (index, result)
    }

    pub(super) fn finally(&mut self, body: &Expr, exception: &Variable, cleanup: &Expr, dest: Dest) {
        let passing = Variable::readonly();
        let register = self.register_for(&passing);
        let (index, result) = self.guarded_body((HandlerKind::Finally, register), body, exception, cleanup);
        self.clean_up(cleanup, exception, Expr::nil());
        self.deliver(result, dest);
        let to_end = self.begin_handler(index);
        self.declare(&passing, register);
        self.clean_up(
            cleanup,
            exception,
            Expr::if_else(passing.get().has_shape(Shape::ESCAPE), Expr::nil(), passing.get()),
        );
        self.emit(Op::Throw { is_again: true, src: register });
        self.undeclare(&[passing]);
        self.land([to_end]);
    }

    pub(super) fn landing(&mut self, variable: &Variable, body: &Expr, dest: Dest) {
        let escape = Variable::readonly();
        let register = self.copy_of(&Expr::prim(Prim::Allocate(Shape::ESCAPE), [Expr::constant(true), Expr::nil()]));
        self.declare(&escape, register);
        let body = Expr::let_in(variable.clone(), escape.get(), body.clone());
        let deactivate = escape.get().store(Escape::IS_ACTIVE, Expr::constant(false));
        let (index, result) =
            self.guarded_body((HandlerKind::Landing, register), &body, &Variable::readonly(), &deactivate);
        let to_end = self.begin_handler(index);
        self.emit(Op::Load { dst: result, object: register, field: Escape::VALUE });
        self.land([to_end]);
        self.store_constant(register, Escape::IS_ACTIVE, Value::FALSE);
        self.undeclare(&[escape]);
        self.deliver(result, dest);
    }
}

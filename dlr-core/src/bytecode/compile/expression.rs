//! The choice of ops for each node.

use smallvec::SmallVec;

use super::{Compiler, Dest, MAX_OPS};
use crate::bytecode::{Op, Reg};
use crate::{Escape, Expr, Node, Prim, Value};

impl Compiler<'_> {
    pub(super) fn compile(&mut self, expr: &Expr, dest: Dest) {
        if self.out.ops.len() > MAX_OPS {
            return self.fail("is too large");
        }
        let (temporaries, line, span) = (self.next_temporary, self.origin.line, self.origin.span);
        self.origin.span = expr.span().or(span);
        match (expr.node(), expr.children()) {
            (Node::Constant(_) | Node::Variable(_) | Node::Callee | Node::Environment, _) if dest == Dest::Nowhere => {}
            _ if let Some(register) = self.existing_register(expr) => self.deliver(register, dest),
            (Node::Line(line), [body]) => {
                self.origin.line = *line;
                self.compile(body, dest);
            }
            (Node::Sequence, []) => self.compile(&Expr::nil(), dest),
            (Node::Sequence, [steps @ .., last]) => {
                steps.iter().for_each(|step| self.compile(step, Dest::Nowhere));
                self.compile(last, dest);
            }
            (Node::Let(variable), [value, body]) => {
                let register = self.register_for(variable);
                self.compile(value, Dest::To(register));
                self.declare(variable, register);
                self.compile(body, dest);
            }
            (Node::Scope(variables), [body]) => {
                variables.iter().for_each(|variable| self.declare_fresh(variable));
                self.compile(body, dest);
            }
            (Node::Assign(variable), [value]) => self.assign(variable, value, dest),
            (Node::Prim(Prim::Store(field)), operands) => {
                let operands = self.operands(operands);
                self.emit(Op::Store { object: operands[0], field: *field, src: operands[1] });
                self.deliver(operands[1], dest);
            }
            (Node::If, [test, then, otherwise]) => self.conditional(test, then, otherwise, dest),
            (Node::Loop, [body]) => self.repeat(body),
            (Node::Labeled(label), [body]) => self.labeled(label, body, dest),
            (Node::Goto(label), [value]) => self.goto(label, value),
            (Node::Return, [value]) => self.compile(value, Dest::Return),
            (Node::Catch(exception), [body, handler]) => self.catch(body, exception, handler, dest),
            (Node::Finally(exception), [body, cleanup]) => self.finally(body, exception, cleanup, dest),
            (Node::Landing(escape), [body]) => self.landing(escape, body, dest),
            (Node::Throw | Node::Rethrow, [exception]) => {
                let src = self.operand(exception);
                self.emit(Op::Throw { is_again: matches!(expr.node(), Node::Rethrow), src });
            }
            (Node::Leave, operands) => {
                let operands = self.operands(operands);
                self.emit(Op::Store { object: operands[0], field: Escape::VALUE, src: operands[1] });
                self.emit(Op::Throw { is_again: true, src: operands[0] });
            }
            (Node::Suspend, [value]) => {
                self.suspend(value);
                self.compile(&Expr::nil(), dest);
            }
            _ => {
                let dst = if let Dest::To(register) = dest { register } else { self.temporary() };
                self.compute(expr, dst);
                self.deliver(dst, dest);
            }
        }
        self.undeclare(expr.node().declarations());
        (self.next_temporary, self.origin.line, self.origin.span) = (temporaries, line, span);
    }

    /// Compiles a node that is one op over its operands.
    fn compute(&mut self, expr: &Expr, dst: Reg) {
        let op = match expr.node() {
            Node::Variable(variable) => return self.read(variable, dst),
            Node::Lambda(lambda) => return self.closure(lambda, expr.children(), dst),
            &Node::Constant(value) => Op::Constant { dst, value },
            Node::Environment => Op::Environment { dst },
            Node::Literal(literal) => Op::Literal { dst, index: append(&mut self.out.literals, literal.clone()) },
            &Node::Prim(Prim::Load(field)) => Op::Load { dst, object: self.operand(&expr.children()[0]), field },
            node => {
                let operands = self.operands(expr.children());
                let args = self.span(&operands);
                match node {
                    Node::Prim(prim) => Op::Prim { dst, index: append(&mut self.out.prims, *prim), args },
                    Node::Native(native) => {
                        Op::Native { dst, index: append(&mut self.out.natives, native.clone()), args }
                    }
                    Node::Call => Op::Call { dst, args },
                    Node::Dynamic(binder) => {
                        Op::Dynamic { dst, site: append(&mut self.out.sites, (binder.clone(), args)) }
                    }
                    _ => unreachable!("the tree is reduced, and `compile` handles the other nodes"),
                }
            }
        };
        self.emit(op);
    }

    pub(super) fn emit_prim(&mut self, dst: Reg, prim: Prim, operands: &[Reg]) {
        let (index, args) = (append(&mut self.out.prims, prim), self.span(operands));
        self.emit(Op::Prim { dst, index, args });
    }

    /// A register with the value of `expr`. It may be a variable's own, so use it before anything is assigned.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        self.existing_register(expr).unwrap_or_else(|| self.copy_of(expr))
    }

    pub(super) fn copy_of(&mut self, expr: &Expr) -> Reg {
        let register = self.temporary();
        self.compile(expr, Dest::To(register));
        register
    }

    pub(super) fn operands(&mut self, exprs: &[Expr]) -> SmallVec<[Reg; 8]> {
        let last_assignment = exprs.iter().rposition(Expr::has_assignments).unwrap_or(0);
        let operand = |(index, expr): (usize, &Expr)| {
            let may_change = index < last_assignment && expr.as_constant().is_none();
            if may_change { self.copy_of(expr) } else { self.operand(expr) }
        };
        exprs.iter().enumerate().map(operand).collect()
    }

    pub(super) fn deliver(&mut self, src: Reg, dest: Dest) {
        match dest {
            Dest::To(dst) if dst != src => _ = self.emit(Op::Move { dst, src }),
            Dest::Return => self.return_from(src),
            _ => {}
        }
    }

    pub(super) fn store_constant(&mut self, object: Reg, field: crate::Field, value: Value) {
        let src = self.constant_operand(value);
        self.emit(Op::Store { object, field, src });
    }
}

fn append<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}

//! Where variables and constants live.

use super::{CALLEE, Compiler, Dest};
use crate::bytecode::{Home, Op, Place, Prototype, Reg};
use crate::{Cell, Closure, Expr, Lambda, Node, Prim, Shape, Value, Variable};

/// Each constant register costs a copy on every call, so the rest are loaded where they are used.
const MAX_CONSTANT_REGISTERS: usize = 16;

impl Compiler<'_> {
    pub(super) fn lay_out_frame(&mut self, body: &Expr) {
        let (prototype, parameters) = (self.prototype, self.prototype.lambda().parameters());
        self.out.parameter_count = parameters.len();
        self.next_temporary = parameters.len();
        self.temporary();
        let mut named = Vec::new();
        self.survey(body, &mut named);
        self.out.constant_count = self.out.template.len();
        let mut places: Vec<_> =
            parameters.iter().zip(1..).map(|(p, register)| (p, self.place_in(p, register))).collect();
        for variable in &named {
            if !self.named.contains_key(variable) {
                let register = self.temporary();
                self.out.template.push(variable.initial());
                self.named.insert(variable.clone(), register);
                places.push((variable, self.place_in(variable, register)));
            }
        }
        places.extend(prototype.0.captures.iter().zip(prototype.field_count()..).map(
            |((variable, is_boxed), index)| {
                (variable, Place { home: Home::Closure(Closure::field(index)), is_boxed: *is_boxed })
            },
        ));
        for (variable, place) in places {
            self.out.variables.extend(variable.name().map(|name| (name.clone(), place)));
            if !self.named.contains_key(variable) {
                self.places.insert(variable.clone(), place);
            }
        }
    }

    /// Gives registers to the constants that are operands, and lists the named variables.
    fn survey(&mut self, expr: &Expr, named: &mut Vec<Variable>) {
        named.extend(expr.node().declarations().iter().filter(|variable| variable.name().is_some()).cloned());
        let has_operands = matches!(expr.node(), Node::Prim(_) | Node::Native(_) | Node::Dynamic(_) | Node::Call);
        for child in expr.children() {
            if let Some(value) = child.as_constant().filter(|_| has_operands)
                && self.constants.len() < MAX_CONSTANT_REGISTERS
                && !self.constants.contains_key(&value)
            {
                let register = self.temporary();
                self.constants.insert(value, register);
                self.out.template.push(value);
            }
            self.survey(child, named);
        }
    }

    fn place_in(&self, variable: &Variable, register: Reg) -> Place {
        let is_boxed = self.usage.captured.contains(variable) && self.usage.assigned.contains(variable);
        Place { home: Home::Register(register), is_boxed }
    }

    pub(super) fn box_parameters(&mut self) {
        for (parameter, register) in self.prototype.lambda().parameters().iter().zip(1..) {
            self.box_if_needed(self.places[parameter], register);
        }
    }

    fn box_if_needed(&mut self, place: Place, register: Reg) {
        if place.is_boxed {
            self.emit_prim(register, Prim::Allocate(Shape::CELL), &[register]);
        }
    }

    /// The register that `variable` will have. Put its first value there, then call [`Self::declare`].
    pub(super) fn register_for(&mut self, variable: &Variable) -> Reg {
        self.named.get(variable).copied().unwrap_or_else(|| self.temporary())
    }

    pub(super) fn declare(&mut self, variable: &Variable, register: Reg) {
        let place = self.place_in(variable, register);
        self.box_if_needed(place, register);
        self.places.insert(variable.clone(), place);
    }

    pub(super) fn declare_fresh(&mut self, variable: &Variable) {
        let register = self.register_for(variable);
        let has_template_value = variable.name().is_some() && !self.is_in_loop();
        if !has_template_value {
            self.emit(Op::Constant { dst: register, value: variable.initial() });
        }
        self.declare(variable, register);
    }

    pub(super) fn undeclare(&mut self, variables: &[Variable]) {
        variables.iter().for_each(|variable| _ = self.places.remove(variable));
    }

    fn place(&mut self, variable: &Variable) -> Place {
        self.places.get(variable).copied().unwrap_or_else(|| {
            self.fail(&format!("uses the variable {} outside its scope", variable.get()));
            Place { home: Home::Register(CALLEE), is_boxed: false }
        })
    }

    /// The register that holds the value of `expr`, if it is there already.
    pub(super) fn existing_register(&mut self, expr: &Expr) -> Option<Reg> {
        match expr.node() {
            Node::Callee => Some(CALLEE),
            Node::Constant(value) => self.constants.get(value).copied(),
            Node::Variable(variable) => match self.place(variable) {
                Place { home: Home::Register(register), is_boxed: false } => Some(register),
                _ => None,
            },
            _ => None,
        }
    }

    /// A register with what `home` holds.
    fn fetch(&mut self, home: Home) -> Reg {
        match home {
            Home::Register(register) => register,
            Home::Closure(field) => {
                let dst = self.temporary();
                self.emit(Op::Load { dst, object: CALLEE, field });
                dst
            }
        }
    }

    pub(super) fn read(&mut self, variable: &Variable, dst: Reg) {
        let op = match self.place(variable) {
            Place { home, is_boxed: true } => Op::Load { dst, object: self.fetch(home), field: Cell::VALUE },
            Place { home: Home::Closure(field), .. } => Op::Load { dst, object: CALLEE, field },
            Place { home: Home::Register(src), .. } => Op::Move { dst, src },
        };
        self.emit(op);
    }

    pub(super) fn assign(&mut self, variable: &Variable, value: &Expr, dest: Dest) {
        let src = match self.place(variable) {
            Place { home: Home::Register(register), is_boxed: false } => {
                self.compile(value, Dest::To(register));
                register
            }
            Place { home, is_boxed } => {
                if !is_boxed {
                    self.fail("assigns a variable that it captured by value");
                }
                let (src, object) = (self.operand(value), self.fetch(home));
                self.emit(Op::Store { object, field: Cell::VALUE, src });
                src
            }
        };
        self.deliver(src, dest);
    }

    pub(super) fn closure(&mut self, lambda: &Lambda, fields: &[Expr], dst: Reg) {
        let mut values = self.operands(fields);
        let mut captures = Vec::new();
        for (variable, _) in lambda.free_variables().expect("finding this lambda's usage found the inner one's") {
            let place = self.place(&variable);
            values.push(self.fetch(place.home));
            captures.push((variable, place.is_boxed));
        }
        self.out.children.push(Prototype::nested(lambda.clone(), fields.len() as u16, captures));
        let (child, values) = (self.out.children.len() as u32 - 1, self.span(&values));
        self.emit(Op::Closure { dst, child, values });
    }

    pub(super) fn constant_operand(&mut self, value: Value) -> Reg {
        self.operand(&Expr::constant(value))
    }
}

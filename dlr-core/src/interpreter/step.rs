//! A scope's own copy of a function's ops, laid out for the interpreter.
//!
//! A site's step also holds its current rule, and takes the opcode of that rule's precompiled form. So adding two
//! integers or reading a property is one dispatch, as it would be in an interpreter written for one language.

use std::cell::Cell;
use std::rc::Rc;

use crate::bytecode::{Bytecode, Op, Reg, Span};
use crate::sites::Rule;
use crate::{Trace, Tracer, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Opcode {
    Move,
    Constant,
    Literal,
    Environment,
    Load,
    Store,
    Prim,
    Native,
    Call,
    Closure,
    Jump,
    Loop,
    JumpIfSame,
    JumpIfTruthy,
    Return,
    Throw,

    /// A site that has no rule yet.
    Unbound,
    /// A site whose rule has none of the forms below, in which `a`, `b` and `c` are its arguments.
    AnyRule,
    IntAdd,
    IntSub,
    IntMul,
    IntAnd,
    IntCompare,
    FloatAdd,
    FloatSub,
    FloatMul,
    FloatCompare,
    /// A constant, whatever the arguments.
    KnownValue,
    /// A field of a constant object, whatever the arguments.
    KnownCell,
    /// `a`, if it is a boolean.
    Bool,
    /// `a`, if it is not another language's text.
    NotForeign,
    /// A constant, if `a` has the shape.
    ValueForShape,
    /// Whether `a`, which has the shape, is or is not `b`.
    Identity,
    /// A field of `a`.
    GetField,
    /// Stores `b` in a field of `a`.
    SetField,
    /// `a[b]`, if `b` is in range.
    GetElement,
    /// `a[b] = c`, if `b` is in range.
    SetElement,
    /// Calls a closure with arguments and constants, if `a` has the shape.
    CallForShape,
}

#[repr(C)]
pub(crate) struct Step {
    pub opcode: Cell<Opcode>,
    /// For a conditional jump, the outcome that takes it. For a throw, that it is not the first. For a site, that the
    /// next step jumps on its result.
    pub flag: bool,
    pub dst: Reg,
    pub a: Reg,
    pub b: Reg,
    /// A constant's bits, the distance to jump, the address of a primitive or a native in the bytecode, or an index: of
    /// a field, or into another of the bytecode's tables.
    pub number: Cell<i64>,
    pub operands: *const [Reg],
    pub rule: Cell<Option<Rc<Rule>>>,
}

impl Step {
    pub fn translate(bytecode: &Bytecode) -> Box<[Self]> {
        (0..bytecode.ops.len()).map(|pc| Self::at(bytecode, pc)).collect()
    }

    fn at(bytecode: &Bytecode, pc: usize) -> Self {
        let op = bytecode.ops[pc];
        let distance = op.target().map_or(0, |target| target as i64 - pc as i64);
        let none = Span { start: 0, length: 0 };
        let (opcode, flag, number, span) = match op {
            Op::Move { .. } => (Opcode::Move, false, 0, none),
            Op::Constant { value, .. } => (Opcode::Constant, false, value.bits() as i64, none),
            Op::Literal { index, .. } => (Opcode::Literal, false, index.into(), none),
            Op::Environment { .. } => (Opcode::Environment, false, 0, none),
            Op::Load { field, .. } => (Opcode::Load, false, field.index.into(), none),
            Op::Store { field, .. } => (Opcode::Store, false, field.index.into(), none),
            Op::Prim { index, args, .. } => (Opcode::Prim, false, address(&bytecode.prims[index as usize]), args),
            Op::Native { index, args, .. } => (Opcode::Native, false, address(&bytecode.natives[index as usize]), args),
            Op::Call { args, .. } => (Opcode::Call, false, 0, args),
            Op::Closure { child, values, .. } => (Opcode::Closure, false, child.into(), values),
            Op::Jump { .. } => (Opcode::Jump, false, distance, none),
            Op::Loop { .. } => (Opcode::Loop, false, distance, none),
            Op::JumpIfSame { when, .. } => (Opcode::JumpIfSame, when, distance, none),
            Op::JumpIfTruthy { when, .. } => (Opcode::JumpIfTruthy, when, distance, none),
            Op::Return { .. } => (Opcode::Return, false, 0, none),
            Op::Throw { is_again, .. } => (Opcode::Throw, is_again, 0, none),
            Op::Dynamic { dst, site } => {
                let is_tested = matches!(bytecode.ops[pc + 1], Op::JumpIfTruthy { src, .. } if src == dst);
                (Opcode::Unbound, is_tested, site.into(), bytecode.sites[site as usize].1)
            }
        };
        // A step that has fewer registers than these reads the callee's.
        let mut sources = op.sources(bytecode);
        let [dst, a, b] = [op.destination(), sources.next(), sources.next()].map(Option::unwrap_or_default);
        Self {
            opcode: Cell::new(opcode),
            flag,
            dst,
            a,
            b,
            number: Cell::new(number),
            operands: bytecode.registers(span),
            rule: Cell::new(None),
        }
    }

    /// Makes this literal's step a constant's. The code keeps the value alive.
    pub fn settle(&self, value: Value) {
        self.opcode.set(Opcode::Constant);
        self.number.set(value.bits() as i64);
    }

    /// # Safety
    /// The number is the address of a `T`, and the step's code is alive.
    #[inline(always)]
    pub unsafe fn target<T>(&self) -> &T {
        // SAFETY: as the caller says.
        unsafe { &*std::ptr::with_exposed_provenance(self.number.get() as usize) }
    }

    /// Makes `rule` this site's L0 cache.
    pub fn adopt(&self, rule: Rc<Rule>) {
        self.opcode.set(rule.form.opcode);
        self.rule.set(Some(rule));
    }
}

fn address<T>(target: &T) -> i64 {
    std::ptr::from_ref(target).expose_provenance() as i64
}

impl Trace for Step {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of::<Self>());
        let rule = self.rule.take();
        rule.trace(tracer);
        self.rule.set(rule);
    }
}

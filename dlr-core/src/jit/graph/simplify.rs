//! Folding one operation, from its arguments' constants and types. Building and the passes both use it.

use super::{Graph, Id, Op, Place, Type};
use crate::interpreter::apply_to_words;
use crate::{Comparison, Prim, Value};

/// What [`Place::Shape`] is for a value that is not an object.
pub(crate) const NO_SHAPE: Value = Value::int(i32::MAX as i64);

impl Graph {
    /// An existing node or a constant that `op` on `args` amounts to.
    pub fn simplify(&mut self, op: Op, args: &[Id]) -> Option<Id> {
        match op {
            Op::Refine(ty) => self[args[0]].ty.is(ty).then_some(args[0]),
            Op::Load(Place::Shape) if !self[args[0]].ty.may_be(Type::OBJECT) => Some(self.constant(NO_SHAPE)),
            Op::Load(Place::Field(field)) if field.is_immutable() && matches!(self[args[0]].op, Op::Allocate(_)) => {
                self[args[0]].args.get(1 + usize::from(field.index)).map(|&value| self.resolve(value))
            }
            Op::Prim(prim) => match self.decide(prim, args) {
                Some(outcome) => Some(self.constant(Value::bool(outcome))),
                None => self.fold_constants(prim, args).or_else(|| self.identity(prim, args)),
            },
            _ => None,
        }
    }

    fn decide(&self, prim: Prim, args: &[Id]) -> Option<bool> {
        let ty = self[args[0]].ty;
        let int = |index: usize| self.as_constant(args[index])?.as_int();
        match prim {
            Prim::HasShape(shape) => ty.decides(Type::of_shape(shape)),
            Prim::IsTruthy => ty.decides(Type::FALSY).map(|is_falsy| !is_falsy),
            Prim::IsBool => ty.decides(Type::BOOL),
            Prim::IsForeignText(_) => (!ty.may_be(Type::OBJECT) || self[args[0]].op.is_allocation()).then_some(false),
            Prim::Same => self
                .decide_same(self.unrefined(args[0]), self.unrefined(args[1]))
                .or_else(|| (!ty.may_be(self[args[1]].ty)).then_some(false)),
            Prim::IntAddFits | Prim::IntSubFits if int(1) == Some(0) => Some(true),
            Prim::IntMulFits if int(1) == Some(1) => Some(true),
            // A length is far from the limits.
            Prim::IntAddFits | Prim::IntSubFits
                if matches!(self[args[0]].op, Op::Load(Place::Field(field)) if field.is_length())
                    && int(1).is_some_and(|int| i32::try_from(int).is_ok()) =>
            {
                Some(true)
            }
            _ => None,
        }
    }

    fn decide_same(&self, a: Id, b: Id) -> Option<bool> {
        // Each of these is an object that none of the others can be.
        let is_distinct = |id: Id| self[id].op.is_allocation() || matches!(self[id].op, Op::Constant(_));
        (a == b || (is_distinct(a) && is_distinct(b))).then_some(a == b)
    }

    fn fold_constants(&mut self, prim: Prim, args: &[Id]) -> Option<Id> {
        let last = args[args.len() - 1];
        if let (Op::Float(a), Op::Float(b)) = (self[args[0]].op, self[last].op) {
            let (a, b) = (f64::from_bits(a), f64::from_bits(b));
            return match prim {
                Prim::FloatCompare(comparison) => Some(self.constant(Value::bool(comparison.holds(a, b)))),
                Prim::FloatNeg => Some(self.float(-a)),
                _ => None,
            };
        }
        let (a, b) = (self.as_constant(args[0])?, self.as_constant(last)?);
        if prim == Prim::IntToFloat {
            return Some(self.float(a.as_int()? as f64));
        }
        // This may be in code that a guard makes unreachable, so what the primitive requires is checked here.
        let holds = |test| apply_to_words(test, a, b) == Some(Value::TRUE);
        let is_defined = match prim {
            Prim::Not => true,
            _ if !a.is_int() || !b.is_int() => false,
            Prim::IntAdd => holds(Prim::IntAddFits),
            Prim::IntSub => holds(Prim::IntSubFits),
            Prim::IntMul => holds(Prim::IntMulFits),
            Prim::IntShl => holds(Prim::IntShlFits),
            Prim::IntFloorDiv | Prim::IntFloorMod | Prim::IntShr => b.assume_int() > 0,
            _ => true,
        };
        is_defined.then(|| apply_to_words(prim, a, b))?.map(|value| self.constant(value))
    }

    fn identity(&self, prim: Prim, args: &[Id]) -> Option<Id> {
        let is_bool = self[args[0]].ty.is(Type::BOOL);
        let second = args.get(1).and_then(|&arg| self.as_constant(arg));
        let is_first = match prim {
            Prim::IsTruthy => is_bool,
            Prim::Same => is_bool && second == Some(Value::TRUE),
            Prim::IntAdd | Prim::IntSub => second == Some(Value::int(0)) && self[args[0]].ty.is(Type::INT),
            Prim::Not if self[args[0]].op == Op::Prim(Prim::Not) => return Some(self.resolve(self[args[0]].args[0])),
            _ => false,
        };
        is_first.then_some(args[0])
    }

    /// The condition under any negations, and what it is when `condition` is `outcome`.
    pub fn strip_negations(&self, mut condition: Id, mut outcome: bool) -> (Id, bool) {
        while self[condition].op == Op::Prim(Prim::Not) {
            (condition, outcome) = (self.resolve(self[condition].args[0]), !outcome);
        }
        (condition, outcome)
    }

    /// The integer that is less than another, if `condition` coming out as `outcome` shows that of one.
    pub fn lesser_operand(&self, condition: Id, outcome: bool) -> Option<Id> {
        use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let position = match (self[condition].op, outcome) {
            (Op::Prim(Prim::IntCompare(Less) | Prim::IntInRange), true)
            | (Op::Prim(Prim::IntCompare(GreaterOrEqual)), false) => 0,
            (Op::Prim(Prim::IntCompare(Greater)), true) | (Op::Prim(Prim::IntCompare(LessOrEqual)), false) => 1,
            _ => return None,
        };
        Some(self.resolve(self[condition].args[position]))
    }
}

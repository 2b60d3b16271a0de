//! Arithmetic, on tagged integers and unboxed doubles.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{self, AbiParam, InstBuilder, Signature};

use super::Lowering;
use crate::jit::graph::{Id, Op, Type};
use crate::{Comparison, Prim, Value};

impl Lowering<'_> {
    /// `None` for a test, which is computed where it is used.
    pub(super) fn number(&mut self, prim: Prim, args: &[Id]) -> Option<ir::Value> {
        let op = Op::Prim(prim);
        (op.result_type() != Type::BOOL)
            .then(|| if op.takes_floats() { self.on_floats(prim, args) } else { self.on_integers(prim, args) })
    }

    fn on_floats(&mut self, prim: Prim, args: &[Id]) -> ir::Value {
        let (a, b) = (self.float(args[0]), self.float(args[args.len() - 1]));
        match prim {
            Prim::FloatAdd => self.b.ins().fadd(a, b),
            Prim::FloatSub => self.b.ins().fsub(a, b),
            Prim::FloatMul => self.b.ins().fmul(a, b),
            Prim::FloatDiv => self.b.ins().fdiv(a, b),
            Prim::FloatNeg => self.b.ins().fneg(a),
            Prim::FloatAbs => self.b.ins().fabs(a),
            Prim::FloatSqrt => self.b.ins().sqrt(a),
            Prim::FloatFloor => self.b.ins().floor(a),
            Prim::FloatCeil => self.b.ins().ceil(a),
            Prim::FloatToInt => {
                let int = self.b.ins().fcvt_to_sint_sat(I64, a);
                self.tag(int)
            }
            Prim::FloatCall(function) => {
                let (double, call_conv) = (vec![AbiParam::new(F64)], self.backend.isa.default_call_conv());
                let address = self.word(function.1 as usize);
                self.call_with(Signature { params: double.clone(), returns: double, call_conv }, address, &[a])[0]
            }
            _ => unreachable!("{prim:?} does not take doubles"),
        }
    }

    fn on_integers(&mut self, prim: Prim, args: &[Id]) -> ir::Value {
        let (a, b) = (self.tagged(args[0]), self.tagged(args[args.len() - 1]));
        match prim {
            Prim::IntAnd => self.b.ins().band(a, b),
            Prim::IntOr => self.b.ins().bor(a, b),
            Prim::IntAdd | Prim::IntSub | Prim::IntXor => {
                let b = self.doubled(b);
                match prim {
                    Prim::IntAdd => self.b.ins().iadd(a, b),
                    Prim::IntSub => self.b.ins().isub(a, b),
                    _ => self.b.ins().bxor(a, b),
                }
            }
            Prim::IntMul | Prim::IntShl => {
                let (a, b) = (self.doubled(a), self.untag(b));
                let doubled = if prim == Prim::IntMul { self.b.ins().imul(a, b) } else { self.b.ins().ishl(a, b) };
                self.b.ins().iadd_imm_s(doubled, 1)
            }
            Prim::IntShr => {
                let (count, most) = (self.untag(b), self.word(63));
                let count = self.b.ins().umin(count, most);
                let shifted = self.b.ins().sshr(a, count);
                self.b.ins().bor_imm_s(shifted, 1)
            }
            Prim::IntFloorDiv | Prim::IntFloorMod => self.divide(prim, a, args[1]),
            Prim::IntToFloat => {
                let int = self.untag(a);
                self.b.ins().fcvt_from_sint(F64, int)
            }
            _ => unreachable!("building turns {prim:?} into other ops"),
        }
    }

    fn divide(&mut self, prim: Prim, dividend: ir::Value, divisor: Id) -> ir::Value {
        let constant = self.graph.as_constant(divisor).and_then(Value::as_int);
        if let Some(power) = constant.filter(|&int| int > 0 && (int as u64).is_power_of_two()) {
            if prim == Prim::IntFloorMod {
                return self.b.ins().band_imm_s(dividend, Value::int(power - 1).bits() as i64);
            }
            let shifted = self.b.ins().sshr_imm_u(dividend, i64::from(power.trailing_zeros()));
            return self.b.ins().bor_imm_s(shifted, 1);
        }
        let divisor = self.tagged(divisor);
        let (a, b) = (self.untag(dividend), self.untag(divisor));
        // Complementing a negative dividend, and then the quotient, rounds down.
        let sign = self.b.ins().sshr_imm_u(a, 63);
        let magnitude = self.b.ins().bxor(a, sign);
        let quotient = self.b.ins().udiv(magnitude, b);
        let mut result = self.b.ins().bxor(quotient, sign);
        if prim == Prim::IntFloorMod {
            let multiple = self.b.ins().imul(result, b);
            result = self.b.ins().isub(a, multiple);
        }
        self.tag(result)
    }

    /// `None` if `prim` is not a test of numbers.
    pub(super) fn numeric_test(&mut self, prim: Prim, args: &[Id]) -> Option<ir::Value> {
        Some(match prim {
            Prim::FloatCompare(comparison) => {
                let (a, b) = (self.float(args[0]), self.float(args[1]));
                self.b.ins().fcmp(condition_codes(comparison).1, a, b)
            }
            Prim::FloatFitsInt => {
                let (float, limit) = (self.float(args[0]), self.b.ins().f64const(Value::MAX_INT as f64));
                let magnitude = self.b.ins().fabs(float);
                self.b.ins().fcmp(FloatCC::LessThan, magnitude, limit)
            }
            Prim::IntCompare(comparison) => self.compare(condition_codes(comparison).0, args),
            Prim::IntInRange => self.compare(IntCC::UnsignedLessThan, args),
            Prim::IntAddFits | Prim::IntSubFits | Prim::IntMulFits | Prim::IntShlFits => self.fits(prim, args),
            _ => return None,
        })
    }

    fn compare(&mut self, comparison: IntCC, args: &[Id]) -> ir::Value {
        let (a, b) = (self.tagged(args[0]), self.tagged(args[1]));
        self.b.ins().icmp(comparison, a, b)
    }

    /// A result fits in 63 bits exactly when its tagged form fits in 64.
    fn fits(&mut self, prim: Prim, args: &[Id]) -> ir::Value {
        let (a, b) = (self.tagged(args[0]), self.tagged(args[1]));
        let constant = self.graph.as_constant(args[1]).and_then(Value::as_int);
        let overflows = match (prim, constant) {
            // Cranelift cannot branch on the overflow flag, but it can on whether the result moved the right way.
            (Prim::IntAddFits | Prim::IntSubFits, Some(int)) if int != Value::MIN_INT => {
                let is_sum = prim == Prim::IntAddFits;
                let result = self.on_integers(if is_sum { Prim::IntAdd } else { Prim::IntSub }, args);
                let comparison =
                    if is_sum == (int > 0) { IntCC::SignedGreaterThanOrEqual } else { IntCC::SignedLessThanOrEqual };
                return self.b.ins().icmp(comparison, result, a);
            }
            (Prim::IntAddFits | Prim::IntSubFits, _) => {
                let b = self.doubled(b);
                if prim == Prim::IntAddFits {
                    self.b.ins().sadd_overflow(a, b).1
                } else {
                    self.b.ins().ssub_overflow(a, b).1
                }
            }
            (Prim::IntMulFits, _) => {
                let (a, b) = (self.doubled(a), self.untag(b));
                self.b.ins().smul_overflow(a, b).1
            }
            _ => {
                let (a, count) = (self.doubled(a), self.untag(b));
                let shifted = self.b.ins().ishl(a, count);
                let restored = self.b.ins().sshr(shifted, count);
                let loses_bits = self.b.ins().icmp(IntCC::NotEqual, restored, a);
                let is_too_far = self.b.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, count, 63);
                self.b.ins().bor(loses_bits, is_too_far)
            }
        };
        self.b.ins().icmp_imm_s(IntCC::Equal, overflows, 0)
    }

    /// Twice the integer: the tagged word without its tag.
    fn doubled(&mut self, tagged: ir::Value) -> ir::Value {
        self.b.ins().iadd_imm_s(tagged, -1)
    }

    pub(super) fn untag(&mut self, tagged: ir::Value) -> ir::Value {
        self.b.ins().sshr_imm_u(tagged, 1)
    }

    pub(super) fn tag(&mut self, int: ir::Value) -> ir::Value {
        let doubled = self.b.ins().ishl_imm_u(int, 1);
        self.b.ins().iadd_imm_s(doubled, 1)
    }
}

fn condition_codes(comparison: Comparison) -> (IntCC, FloatCC) {
    match comparison {
        Comparison::Equal => (IntCC::Equal, FloatCC::Equal),
        Comparison::NotEqual => (IntCC::NotEqual, FloatCC::NotEqual),
        Comparison::Less => (IntCC::SignedLessThan, FloatCC::LessThan),
        Comparison::LessOrEqual => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
        Comparison::Greater => (IntCC::SignedGreaterThan, FloatCC::GreaterThan),
        Comparison::GreaterOrEqual => (IntCC::SignedGreaterThanOrEqual, FloatCC::GreaterThanOrEqual),
    }
}

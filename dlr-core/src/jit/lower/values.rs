//! The three representations of a value, conversions between them, and tests of its kind.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{self, InstBuilder, MemFlagsData};

use super::{Lowering, MEMORY};
use crate::heap::Header;
use crate::jit::graph::{Id, Op, Type};
use crate::jit::helpers;
use crate::value::{FLOAT_BIAS, FLOAT_ROTATION};
use crate::{Context, Prim, Shape, Text, Value};

impl Lowering<'_> {
    /// A tagged word, an unboxed double, or a flag.
    pub(super) fn representation(&self, id: Id) -> ir::Type {
        let node = &self.graph[id];
        match node.op {
            Op::Prim(_) | Op::Phi | Op::Refine(_) | Op::Float(_) if node.ty == Type::FLOAT => F64,
            Op::Prim(_) | Op::Phi | Op::HasFailed if node.ty.is(Type::BOOL) => I8,
            _ => I64,
        }
    }

    /// `id` in the representation of `model`.
    pub(super) fn converted(&mut self, id: Id, model: Id) -> ir::Value {
        match self.representation(model) {
            F64 => self.float(id),
            I8 => self.flag(id),
            _ => self.tagged(id),
        }
    }

    fn computed(&self, id: Id) -> ir::Value {
        self.values[id.index()].expect("a definition comes before its uses")
    }

    pub(super) fn constant(&mut self, value: Value) -> ir::Value {
        self.word(value.bits() as usize)
    }

    pub(super) fn tagged(&mut self, id: Id) -> ir::Value {
        match (self.graph[id].op, self.representation(id)) {
            (Op::Constant(value), _) => self.constant(value),
            (Op::Float(bits), _) if let Some(value) = Value::inline_float(f64::from_bits(bits)) => self.constant(value),
            (Op::Refine(_), _) => self.tagged(self.graph[id].args[0]),
            (_, F64) => {
                let float = self.float(id);
                self.box_float(float)
            }
            (_, I8) => {
                let (flag, yes, no) = (self.flag(id), self.constant(Value::TRUE), self.constant(Value::FALSE));
                self.b.ins().select(flag, yes, no)
            }
            _ => self.computed(id),
        }
    }

    /// `id` is known to be a double.
    pub(super) fn float(&mut self, id: Id) -> ir::Value {
        match (self.graph[id].op, self.representation(id)) {
            (Op::Float(bits), _) => self.b.ins().f64const(f64::from_bits(bits)),
            (_, F64) => self.computed(id),
            _ if let Some(&unboxed) = self.unboxed.get(&id) => unboxed,
            _ => {
                let value = self.tagged(id);
                self.unbox_float(value, |_| {})
            }
        }
    }

    /// `id` is known to be a boolean. A test is computed where it is used, so that it can be fused with a branch.
    pub(super) fn flag(&mut self, id: Id) -> ir::Value {
        match (self.graph[id].op, self.representation(id)) {
            (Op::Prim(prim), I8) => self.test(prim, &self.graph[id].args),
            (_, I8) => self.computed(id),
            _ => {
                let value = self.tagged(id);
                self.is(IntCC::NotEqual, value, Value::FALSE)
            }
        }
    }

    fn is(&mut self, comparison: IntCC, word: ir::Value, value: Value) -> ir::Value {
        let value = self.constant(value);
        self.b.ins().icmp(comparison, word, value)
    }

    pub(super) fn has_tag(&mut self, value: ir::Value, mask: i64, tag: i64) -> ir::Value {
        let difference = if tag == 0 { value } else { self.b.ins().iadd_imm_s(value, -tag) };
        let (mask, zero) = (self.word(mask as usize), self.word(0));
        let bits = self.b.ins().band(difference, mask);
        self.b.ins().icmp(IntCC::Equal, bits, zero)
    }

    fn box_float(&mut self, float: ir::Value) -> ir::Value {
        let bits = self.b.ins().bitcast(I64, MemFlagsData::new(), float);
        let biased = self.b.ins().iadd_imm_s(bits, FLOAT_BIAS as i64);
        let inline = self.b.ins().rotl_imm_u(biased, i64::from(FLOAT_ROTATION));
        let fits = self.has_tag(inline, 3, 2);
        self.usually(fits, inline, |this| this.slow_path_result(helpers::box_float, bits))
    }

    /// `check_boxed` runs if the value is not an inline double, before it is taken to be a boxed one.
    pub(super) fn unbox_float(&mut self, value: ir::Value, check_boxed: impl FnOnce(&mut Self)) -> ir::Value {
        let is_inline = self.has_tag(value, 3, 2);
        let biased = self.b.ins().rotl_imm_u(value, i64::from(64 - FLOAT_ROTATION));
        let inline = self.b.ins().iadd_imm_s(biased, (FLOAT_BIAS as i64).wrapping_neg());
        let bits = self.usually(is_inline, inline, |this| {
            check_boxed(this);
            this.load_word(value, size_of::<Header>())
        });
        self.b.ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    /// The address of the value's header, or of a stand-in with no shape if it is not an object. That takes no branch.
    pub(super) fn header_of(&mut self, id: Id) -> ir::Value {
        const { assert!(offset_of!(Context, no_object) == 0) };
        let value = self.tagged(id);
        if self.graph[id].ty == Type::OBJECT {
            return value;
        }
        let is_object = self.has_tag(value, 7, 0);
        self.b.ins().select(is_object, value, self.cx)
    }

    pub(super) fn is_boxed_float(&mut self, id: Id) -> ir::Value {
        let header = self.header_of(id);
        let shape = self.b.ins().uload32(MEMORY, header, offset_of!(Header, shape) as i32);
        self.is(IntCC::Equal, shape, Shape::FLOAT.as_value())
    }

    fn test(&mut self, prim: Prim, args: &[Id]) -> ir::Value {
        if prim == Prim::Not {
            let flag = self.flag(args[0]);
            return self.b.ins().icmp_imm_s(IntCC::Equal, flag, 0);
        }
        if let Some(flag) = self.numeric_test(prim, args) {
            return flag;
        }
        let value = self.tagged(args[0]);
        match prim {
            Prim::Same => {
                let other = self.tagged(args[1]);
                self.b.ins().icmp(IntCC::Equal, value, other)
            }
            Prim::IsTruthy => {
                let merged = self.b.ins().bor_imm_s(value, (Value::NIL.bits() ^ Value::FALSE.bits()) as i64);
                self.is(IntCC::NotEqual, merged, Value::FALSE)
            }
            Prim::IsBool => {
                self.has_tag(value, !((Value::TRUE.bits() - Value::FALSE.bits()) as i64), Value::FALSE.bits() as i64)
            }
            Prim::HasShape(Shape::INT) => {
                let tag = self.b.ins().band_imm_s(value, 1);
                self.b.ins().icmp_imm_s(IntCC::NotEqual, tag, 0)
            }
            Prim::HasShape(Shape::FLOAT) => {
                let is_inline = self.has_tag(value, 3, 2);
                let is_boxed = self.is_boxed_float(args[0]);
                self.b.ins().bor(is_inline, is_boxed)
            }
            Prim::IsForeignText(language) => {
                let header = self.header_of(args[0]);
                let flags = self.b.ins().uload8(I64, MEMORY, header, offset_of!(Header, flags) as i32);
                let owner = self.b.ins().band_imm_s(flags, -1 << Header::TEXT_OWNER_SHIFT);
                let is_text = self.b.ins().icmp_imm_s(IntCC::NotEqual, owner, 0);
                let is_foreign =
                    self.b.ins().icmp_imm_s(IntCC::NotEqual, owner, i64::from(Text::owner_flags(language)));
                self.b.ins().band(is_text, is_foreign)
            }
            _ => unreachable!("building turns {prim:?} into other ops"),
        }
    }

    pub(super) fn branch(&mut self, condition: Id, then: ir::Block, otherwise: ir::Block) {
        // Every value that crosses between languages is tested for this, and a number fails by its tag alone.
        let test = &self.graph[condition];
        if matches!(test.op, Op::Prim(Prim::IsForeignText(_))) && self.graph[test.args[0]].ty != Type::OBJECT {
            let (value, is_object_block) = (self.tagged(test.args[0]), self.next_block());
            let is_object = self.has_tag(value, 7, 0);
            self.b.ins().brif(is_object, is_object_block, &[], otherwise, &[]);
            self.b.switch_to_block(is_object_block);
        }
        let flag = self.flag(condition);
        self.b.ins().brif(flag, then, &[], otherwise, &[]);
    }
}

//! `_operator`. Each function is inlined as the operation itself.

use dlr_core::protocol::UnaryOp;
use lang_python::Operator;
use lang_python::binders::{Binary, Compare, Contains, GetItem, InPlace, Truth, Unary};
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::Bytes;
use lang_python::prelude::*;

use super::getters::{ATTRIBUTE_GETTER, ITEM_GETTER, METHOD_CALLER};

pub static MODULE: ModuleDef = ModuleDef::native("_operator", &[operations::NATIVES, functions::NATIVES]).classes(&[
    &ITEM_GETTER,
    &ATTRIBUTE_GETTER,
    &METHOD_CALLER,
]);

const fn comparing(comparison: Comparison) -> Compare {
    Compare { comparison, is_condition: false }
}

macro_rules! operations {
    ($($name:ident($($operand:ident)*) = $binder:expr;)*) => {
        #[natives]
        mod operations {
            $(#[native(inline = |_, _, args| Ok(Some(Expr::dynamic($binder, Operand::exprs(args)))))]
            fn $name(cx: &mut Context, $($operand: Value),*) -> Result<Value> {
                cx.dispatch(&$binder, &[$($operand),*])
            })*
        }
    };
}

operations! {
    add(a b) = Binary(Operator::Add);
    sub(a b) = Binary(Operator::Subtract);
    mul(a b) = Binary(Operator::Multiply);
    matmul(a b) = Binary(Operator::MatrixMultiply);
    truediv(a b) = Binary(Operator::Divide);
    floordiv(a b) = Binary(Operator::FloorDivide);
    r#mod(a b) = Binary(Operator::Modulo);
    pow(a b) = Binary(Operator::Power);
    lshift(a b) = Binary(Operator::ShiftLeft);
    rshift(a b) = Binary(Operator::ShiftRight);
    and_(a b) = Binary(Operator::And);
    or_(a b) = Binary(Operator::Or);
    xor(a b) = Binary(Operator::Xor);
    iadd(a b) = InPlace(Operator::Add);
    isub(a b) = InPlace(Operator::Subtract);
    imul(a b) = InPlace(Operator::Multiply);
    imatmul(a b) = InPlace(Operator::MatrixMultiply);
    itruediv(a b) = InPlace(Operator::Divide);
    ifloordiv(a b) = InPlace(Operator::FloorDivide);
    imod(a b) = InPlace(Operator::Modulo);
    ipow(a b) = InPlace(Operator::Power);
    ilshift(a b) = InPlace(Operator::ShiftLeft);
    irshift(a b) = InPlace(Operator::ShiftRight);
    iand(a b) = InPlace(Operator::And);
    ior(a b) = InPlace(Operator::Or);
    ixor(a b) = InPlace(Operator::Xor);
    eq(a b) = comparing(Comparison::Equal);
    ne(a b) = comparing(Comparison::NotEqual);
    lt(a b) = comparing(Comparison::Less);
    le(a b) = comparing(Comparison::LessOrEqual);
    gt(a b) = comparing(Comparison::Greater);
    ge(a b) = comparing(Comparison::GreaterOrEqual);
    neg(a) = Unary(UnaryOp::Negate);
    pos(a) = Unary(UnaryOp::Plus);
    abs(a) = Unary(UnaryOp::Absolute);
    inv(a) = Unary(UnaryOp::Invert);
    invert(a) = Unary(UnaryOp::Invert);
    truth(a) = Truth;
    contains(a b) = Contains;
    getitem(a b) = GetItem;
}

#[natives]
mod functions {
    #[native]
    fn index(a: Int) -> Int {
        a
    }

    #[native]
    fn not_(a: bool) -> bool {
        !a
    }

    #[native]
    fn is_(a: Value, b: Value) -> bool {
        a == b
    }

    #[native]
    fn is_not(a: Value, b: Value) -> bool {
        a != b
    }

    #[native]
    fn setitem(cx: &mut Context, a: Value, b: Value, c: Value) -> Result<()> {
        ops::set_item(cx, a, b, c)
    }

    #[native]
    fn delitem(cx: &mut Context, a: Value, b: Value) -> Result<()> {
        ops::delete_item(cx, a, b)
    }

    /// `a == b`, in a time that does not depend on where they differ.
    #[native]
    fn _compare_digest(cx: &mut Context, a: Value, b: Value) -> Result<bool> {
        let [a, b] = match [a, b].map(|operand| Str::of(cx, operand)) {
            [Some(a), Some(b)] if a.0.is_ascii(cx) && b.0.is_ascii(cx) => [a.0, b.0],
            [Some(_), Some(_)] => {
                return Err(type_error("comparing strings with non-ASCII characters is not supported"));
            }
            _ => [Bytes::coerce(cx, a)?.0, Bytes::coerce(cx, b)?.0],
        }
        .map(|text| text.bytes(cx));
        Ok(a.iter()
            .zip(b)
            .fold(u8::from(a.len() != b.len()), |difference, (a, b)| std::hint::black_box(difference | a ^ b))
            == 0)
    }
}

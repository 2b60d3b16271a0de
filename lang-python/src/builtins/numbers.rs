//! The built-ins for numbers and character codes.

use dlr_core::Binder;

use dlr_core::protocol::UnaryOp;

use crate::Operator;
use crate::binders::Unary;
use crate::objects::str;
use crate::prelude::*;

fn with_prefix(cx: &mut Context, int: Int, prefix: &[u8], radix: u32) -> Result<Str> {
    let signed = int.digits(cx, radix)?;
    let (sign, digits) = signed.as_bytes().split_at(signed.starts_with('-').into());
    Ok(Str(Text::concat(cx, str::STR.shape(cx), dlr_core::Encoding::UTF8, &[sign, prefix, digits])))
}

#[natives]
pub(super) mod functions {
    fn inline_abs(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Unary(UnaryOp::Absolute).bind(cx, rule, args).map(Some)
    }

    #[native(inline = inline_abs)]
    fn abs(cx: &mut Context, number: Value) -> Result<Value> {
        ops::unary(cx, UnaryOp::Absolute, number)
    }

    #[native]
    fn divmod(cx: &mut Context, dividend: Value, divisor: Value) -> Result<Value> {
        ops::binary(cx, Operator::DivMod, dividend, divisor)
    }

    #[native]
    fn pow(cx: &mut Context, #[named] base: Value, #[named] exp: Value, #[named] r#mod: OrNil<Value>) -> Result<Value> {
        let Some(modulus) = r#mod.0 else { return ops::binary(cx, Operator::Power, base, exp) };
        let (left, right) = (class_of(cx, base), class_of(cx, exp));
        let mut attempts = [("__pow__", [base, exp, modulus]), ("__rpow__", [exp, base, modulus])];
        if left != right && right.is_subclass(cx, left) && right.find(cx, "__rpow__") != left.find(cx, "__rpow__") {
            attempts.reverse();
        }
        for (method, args) in &attempts[..if left == right { 1 } else { 2 }] {
            if let Some(result) = ops::call_special(cx, method, args)?.filter(|&result| result != not_implemented(cx)) {
                return Ok(result);
            }
        }
        let [base, exp, modulus] = [base, exp, modulus].map(|operand| type_name(cx, operand));
        Err(type_error(format!("unsupported operand type(s) for ** or pow(): '{base}', '{exp}', '{modulus}'")))
    }

    #[native]
    fn round(cx: &mut Context, #[named] number: Value, #[named] ndigits: OrNil<Value>) -> Result<Value> {
        if let Some(float) = number.as_float().filter(|_| ndigits.0.is_none()) {
            return crate::objects::float::to_int(cx, float.round_ties_even());
        }
        let rounded = ops::call_special(
            cx,
            "__round__",
            &[number, ndigits.0.unwrap_or_default()][..1 + usize::from(ndigits.0.is_some())],
        )?;
        rounded.ok_or_else(|| type_error(format!("type {} doesn't define __round__ method", type_name(cx, number))))
    }

    #[native]
    fn bin(cx: &mut Context, number: Int) -> Result<Str> {
        with_prefix(cx, number, b"0b", 2)
    }

    #[native]
    fn oct(cx: &mut Context, number: Int) -> Result<Str> {
        with_prefix(cx, number, b"0o", 8)
    }

    #[native]
    fn hex(cx: &mut Context, number: Int) -> Result<Str> {
        with_prefix(cx, number, b"0x", 16)
    }

    #[native]
    fn chr(cx: &Context, code: Int) -> Result<Value> {
        Ok(str::from_utf8(cx, &str::points::encode([str::code_point(code.0.as_int().unwrap_or(-1))?])))
    }

    fn inline_ord(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        rule.require_shape(&args[0]);
        let is_one_byte = |text: &Gc<Text>| {
            rule.branch_on(args[0].expr.clone().load(Text::LENGTH).same(Expr::int(1)), text.bytes(cx).len() == 1)
        };
        Ok(args[0]
            .value
            .downcast(cx)
            .filter(is_one_byte)
            .map(|_| Expr::prim(Prim::TextByte, [args[0].expr.clone(), Expr::int(0)])))
    }

    #[native(inline = inline_ord)]
    fn ord(cx: &Context, character: Value) -> Result<u32> {
        let wrong = || type_error(format!("ord() expected string of length 1, but {} found", type_name(cx, character)));
        let text = character.downcast::<Text>(cx).ok_or_else(wrong)?;
        let codes: Vec<u32> = match Str::of(cx, character) {
            Some(text) => text.points(cx).collect(),
            None => text.bytes(cx).iter().map(|&byte| byte.into()).collect(),
        };
        let &[code] = &codes[..] else {
            return Err(type_error(format!("ord() expected a character, but string of length {} found", codes.len())));
        };
        Ok(code)
    }
}

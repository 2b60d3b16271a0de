//! Comparing, measuring and joining Strings.

use dlr_core::library::index;
use dlr_core::{Encoding, rules};

use super::characters::{Characters, push_code};
use super::encoding::{US_ASCII, common_encoding};
use crate::prelude::*;
use crate::support::calls::responds;

/// Appends `other`, whether or not `text` is frozen.
pub fn append_text(cx: &mut Context, text: Str, other: Gc<Text>) -> Result<()> {
    cx.reserve(text.bytes(cx).len() + other.bytes(cx).len())?;
    if text.encoding(cx) != other.encoding(cx) {
        text.set_encoding(cx, common_encoding(cx, [text.0, other].into_iter())?);
    }
    let bytes = smallvec::SmallVec::<[u8; 64]>::from_slice(other.bytes(cx));
    text.append(cx, &bytes);
    Ok(())
}

pub fn are_equal(cx: &Context, a: Str, b: Str) -> bool {
    a.bytes(cx) == b.bytes(cx) && (a.is_ascii(cx) || a.encoding(cx) == b.encoding(cx))
}

fn inline_equal(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    rule.require_shape(&args[1]);
    let Some(other) = Str::of(cx, args[1].value) else {
        return Ok((!args[1].value.is_object()).then(|| Expr::constant(false)));
    };
    // Equal bytes that are not ASCII still differ if their encodings do.
    let is_ascii = rule.branch_on(args[1].expr.clone().load(Text::IS_ASCII), other.is_ascii(cx));
    Ok(if is_ascii { rules::texts_equal(cx, rule, &args[0], &args[1]) } else { None })
}

pub fn byte_length(args: &[Operand]) -> Expr {
    args[0].expr.clone().load(Text::LENGTH)
}

fn inline_length(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let is_ascii = Str::of(cx, args[0].value).is_some_and(|text| text.is_ascii(cx));
    Ok(rule.branch_on(args[0].expr.clone().load(Text::IS_ASCII), is_ascii).then(|| byte_length(args)))
}

fn inline_byte(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let value = Value::int(Str::of(cx, args[0].value).map_or(0, |text| text.bytes(cx).len() as i64));
    let position = rules::index(rule, &args[1], &Operand { expr: byte_length(args), value });
    Ok(position.map(|position| Expr::prim(Prim::TextByte, [args[0].expr.clone(), position])))
}

#[natives]
pub mod methods {
    #[native(name = "==", alias = "===", inline = inline_equal)]
    fn equals(cx: &mut Context, this: Str, other: Value) -> Result<bool> {
        match Str::of(cx, other) {
            Some(other) => Ok(are_equal(cx, this, other)),
            None => Ok(responds(cx, other, "to_str", false)? && send(cx, other, "==", &[this.into()])?.is_truthy()),
        }
    }

    #[native(name = "eql?")]
    fn is_eql(cx: &Context, this: Str, other: Value) -> bool {
        Str::of(cx, other).is_some_and(|other| are_equal(cx, this, other))
    }

    #[native(name = "<=>")]
    fn compare(cx: &Context, this: Str, other: Value) -> Option<i32> {
        Str::of(cx, other).map(|other| this.bytes(cx).cmp(other.bytes(cx)) as i32)
    }

    #[native(alias = "length", inline = inline_length)]
    fn size(cx: &Context, this: Str) -> usize {
        Characters::of(cx, this.0).count()
    }

    #[native(inline = |_, _, args| Ok(Some(byte_length(args))))]
    fn bytesize(cx: &Context, this: Str) -> usize {
        this.bytes(cx).len()
    }

    #[native(name = "empty?", inline = |_, _, args| Ok(Some(byte_length(args).same(Expr::int(0)))))]
    fn is_empty(cx: &Context, this: Str) -> bool {
        this.bytes(cx).is_empty()
    }

    #[native(inline = inline_byte)]
    fn getbyte(cx: &Context, this: Str, index: i64) -> Option<u8> {
        index::element(index, this.bytes(cx).len()).map(|position| this.bytes(cx)[position])
    }

    #[native]
    fn setbyte(cx: &mut Context, this: Str, index: i64, byte: i64) -> Result<i64> {
        check_frozen(cx, this.into())?;
        let position = index::element(index, this.bytes(cx).len());
        let position = position.ok_or_else(|| Builtin::IndexError.error(cx, format!("index {index} out of string")))?;
        this.splice(cx, position..position + 1, &[byte as u8]);
        Ok(byte)
    }

    #[native]
    fn __bytes(cx: &mut Context, this: Str) -> Result<Array> {
        cx.reserve(this.bytes(cx).len() * 8)?;
        Ok(Array::collect(cx, this.bytes(cx).iter().map(|&byte| i32::from(byte))))
    }

    #[native]
    fn __chars(cx: &mut Context, this: Str) -> Result<Array> {
        cx.reserve(this.bytes(cx).len() * 64)?;
        Ok(Array::collect(cx, Characters::of(cx, this.0).iter().map(|character| this.derived(cx, character))))
    }

    /// The character that starts at the byte `offset`.
    #[native]
    fn __character_at(cx: &Context, this: Str, offset: usize) -> Option<Str> {
        let characters = Characters::of(cx, this.0);
        Some(this.derived(cx, characters.bytes.get(offset..offset + characters.width_at(offset))?))
    }

    #[native(name = "+")]
    fn plus(cx: &mut Context, this: Str, other: Str) -> Result<Gc<Text>> {
        cx.reserve(this.bytes(cx).len() + other.bytes(cx).len())?;
        let encoding = common_encoding(cx, [this.0, other.0].into_iter())?;
        Ok(Text::concat(cx, Builtin::String.shape(cx), encoding, &[this.bytes(cx), other.bytes(cx)]))
    }

    #[native(name = "*")]
    fn repeat(cx: &mut Context, this: Str, count: i64) -> Result<Str> {
        let count = usize::try_from(count).map_err(|_| argument_error(cx, "negative argument"))?;
        let length = count.checked_mul(this.bytes(cx).len()).filter(|&length| length < 1 << 62);
        cx.reserve(length.ok_or_else(|| argument_error(cx, "argument too big"))?)?;
        Ok(this.derived(cx, &this.bytes(cx).repeat(count)))
    }

    #[native(name = "<<")]
    fn append(cx: &mut Context, this: Str, other: Str) -> Result<Str> {
        check_frozen(cx, this.into())?;
        append_text(cx, this, other.0).map(|()| this)
    }

    #[native(name = "<<")]
    fn append_code(cx: &mut Context, this: Str, code: i64) -> Result<Str> {
        check_frozen(cx, this.into())?;
        let mut bytes = Vec::new();
        if !u32::try_from(code).is_ok_and(|code| push_code(&mut bytes, this.encoding(cx), code)) {
            return Err(Builtin::RangeError.error(cx, format!("{code} out of char range")));
        }
        if code >= 128 && this.encoding(cx) == US_ASCII {
            this.set_encoding(cx, Encoding::BINARY);
        }
        this.append(cx, &bytes);
        Ok(this)
    }

    #[native(alias = "initialize_copy")]
    fn replace(cx: &mut Context, this: Str, other: Str) -> Result<Str> {
        check_frozen(cx, this.into())?;
        let bytes = other.bytes(cx).to_vec();
        this.splice(cx, 0..this.bytes(cx).len(), &bytes);
        this.set_encoding(cx, other.encoding(cx));
        Ok(this)
    }

    /// A plain String of the same text.
    #[native]
    fn __plain_copy(cx: &Context, this: Str) -> Str {
        this.derived(cx, this.bytes(cx))
    }

    #[native]
    fn reverse(cx: &Context, this: Str) -> Str {
        let mut characters: Vec<_> = Characters::of(cx, this.0).iter().collect();
        characters.reverse();
        this.derived(cx, &characters.concat())
    }

    #[native(alias = "intern")]
    fn to_sym(cx: &Context, this: Str) -> Result<Value> {
        let name =
            this.as_str(cx).ok_or_else(|| Builtin::EncodingError.error(cx, "invalid symbol in encoding UTF-8"))?;
        Ok(symbol(cx, name))
    }
}

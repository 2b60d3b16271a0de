//! Comparing, measuring and joining Strings.

use dlr_core::library::index;
use dlr_core::{Encoding, rules};

use super::builder::Bytes;
use super::characters::{Characters, character_bytes, check_valid};
use super::inspect::quoted;
use crate::builtins::encoding::{Described, US_ASCII, common_encoding};
use crate::prelude::*;
use crate::support::calls::responds;
use crate::support::convert::{low_bits, to_str};

/// Appends `other`, whether or not `text` is frozen.
#[inline]
pub fn append_text(cx: &mut Context, text: Str, other: Str) -> Result<()> {
    text.reserve(cx, other.bytes(cx).len())?;
    if text.encoding(cx) != other.encoding(cx) && !(other.is_ascii(cx) && text.encoding(cx) == Encoding::UTF8) {
        text.set_encoding(cx, common_encoding(cx, text, other)?);
    }
    text.append_text(cx, other.0);
    Ok(())
}

/// The frozen String that stands for all that are equal to `text`. It and their Symbol keep each other alive.
pub fn interned(cx: &mut Context, text: Str) -> Value {
    let holder = state(cx).encoded_symbol(cx, text.encoding(cx), text.bytes(cx));
    let key = ["interned ", itoa::Buffer::new().format(text.encoding(cx).0)].concat();
    holder.property(cx, &key).unwrap_or_else(|| {
        let interned = text.snapshot(cx).value();
        interned.set_property(cx, "symbol", holder);
        holder.set_property(cx, &key, interned);
        interned
    })
}

#[inline]
pub fn are_equal(cx: &Context, a: Str, b: Str) -> bool {
    a.has_same_bytes(cx, b.0)
        && (a.encoding(cx) == b.encoding(cx) || a.is_ascii(cx) && b.is_ascii(cx) || a.bytes(cx).is_empty())
}

#[inline]
pub fn order(cx: &Context, a: Str, b: Str) -> std::cmp::Ordering {
    let rank = |text: Str| (text.encoding(cx) != Encoding::BINARY, text.encoding(cx).0);
    match a.bytes(cx).cmp(b.bytes(cx)) {
        std::cmp::Ordering::Equal if !are_equal(cx, a, b) => rank(a).cmp(&rank(b)),
        order => order,
    }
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

fn inline_plain(cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(Str::plain(cx, args[0].value).map(|_| args[0].expr.clone()))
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
    fn compare(cx: &Context, this: Str, other: Str) -> i32 {
        order(cx, this, other) as i32
    }

    #[native(name = "<=>")]
    fn compare_with_other(cx: &mut Context, this: Str, other: Value) -> Result<Value> {
        send(cx, this.into(), "__compare_with_other", &[other])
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
    fn setbyte(cx: &mut Context, this: Str, index: i64, value: Value) -> Result<Value> {
        let byte = low_bits(cx, value)?;
        check_frozen(cx, this.into())?;
        let position = index::element(index, this.bytes(cx).len());
        let position = position.ok_or_else(|| Builtin::IndexError.error(cx, format!("index {index} out of string")))?;
        this.write(cx, position, &[byte as u8]);
        Ok(value)
    }

    #[native]
    fn __bytes(cx: &mut Context, this: Str) -> Result<Array> {
        cx.reserve(this.bytes(cx).len() * 8)?;
        let bytes = this.bytes(cx);
        Ok(Array(List::from_fn(cx, Builtin::Array.shape(cx), bytes.len(), |index| i32::from(bytes[index]).into())))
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
        let encoding = common_encoding(cx, this, other)?;
        let joined = this.followed_by(cx, Builtin::String.shape(cx), other.0);
        joined.set_encoding(cx, encoding);
        Ok(joined)
    }

    #[native(name = "*")]
    fn repeat(cx: &mut Context, this: Str, count: i64) -> Result<Str> {
        let count = usize::try_from(count).map_err(|_| argument_error(cx, "negative argument"))?;
        let length = count.checked_mul(this.bytes(cx).len()).filter(|&length| length < 1 << 62);
        cx.reserve(length.ok_or_else(|| argument_error(cx, "argument too big"))?)?;
        Ok(match *this.bytes(cx) {
            [byte] if count <= Bytes::new().inline_size() => this.derived(cx, &Bytes::from_elem(byte, count)),
            ref bytes => Str(Text::repeated(cx, Builtin::String.shape(cx), this.encoding(cx), bytes, count)),
        })
    }

    #[native(name = "<<")]
    fn append(cx: &mut Context, this: Str, other: Str) -> Result<Str> {
        check_frozen(cx, this.into())?;
        append_text(cx, this, other).map(|()| this)
    }

    #[native(name = "<<")]
    fn append_other(cx: &mut Context, this: Str, other: Value) -> Result<Str> {
        if !other.is_integer(cx) {
            return to_str(cx, other).and_then(|other| append(cx, this, other));
        }
        check_frozen(cx, this.into())?;
        match other.as_int() {
            Some(code @ 0..0x80) if this.encoding(cx).extends_ascii() => this.append(cx, &[code as u8]),
            Some(code @ 0x80..0x100) if matches!(this.encoding(cx), US_ASCII | Encoding::BINARY) => {
                this.set_encoding(cx, Encoding::BINARY);
                this.append(cx, &[code as u8]);
            }
            _ => this.append(cx, &character_bytes(cx, this.encoding(cx), other)?),
        }
        Ok(this)
    }

    #[native]
    fn append_as_bytes(cx: &mut Context, this: Str, parts: Rest) -> Result<Str> {
        check_frozen(cx, this.into())?;
        let mut bytes = Bytes::new();
        for index in 0..parts.0.len(cx) {
            match parts.0.items(cx)[index] {
                part if let Some(text) = Str::of(cx, part) => bytes.extend_from_slice(text.bytes(cx)),
                part if part.is_integer(cx) => bytes.push(low_bits(cx, part)? as u8),
                part => return Err(wrong_argument(cx, part, "String or Integer")),
            }
            cx.reserve(this.bytes(cx).len() + bytes.len())?;
        }
        this.append(cx, &bytes);
        Ok(this)
    }

    #[native(alias = "initialize_copy", alias = "__replace")]
    pub fn replace(cx: &mut Context, this: Str, other: Str) -> Result<Str> {
        check_frozen(cx, this.into())?;
        if this != other {
            clear(cx, this)?.set_encoding(cx, other.encoding(cx));
            this.append_text(cx, other.0);
        }
        Ok(this)
    }

    #[native]
    fn clear(cx: &mut Context, this: Str) -> Result<Str> {
        check_frozen(cx, this.into())?;
        this.splice(cx, 0..this.bytes(cx).len(), b"");
        Ok(this)
    }

    #[native(name = "+@")]
    fn thawed(cx: &mut Context, this: Str) -> Result<Value> {
        match Str::plain(cx, this.into()) {
            _ if !this.shape().is_frozen(cx) => Ok(this.into()),
            Some(plain) => Ok(plain.copy(cx).into()),
            None => send(cx, this.into(), "dup", &[]),
        }
    }

    #[native(name = "to_s", alias = "to_str", inline = inline_plain)]
    fn as_plain(cx: &Context, this: Str) -> Str {
        if real_class(cx, this.into()) == Builtin::String.module(cx) { this } else { this.copy(cx) }
    }

    #[native]
    fn __byte_sum(cx: &Context, this: Str) -> i64 {
        this.bytes(cx).iter().map(|&byte| i64::from(byte)).sum()
    }

    /// A plain String of the same text.
    #[native]
    fn __plain_copy(cx: &Context, this: Str) -> Str {
        this.copy(cx)
    }

    #[native]
    fn reverse(cx: &Context, this: Str) -> Str {
        let (mut reversed, characters) = (Bytes::from_slice(this.bytes(cx)), Characters::of(cx, this.0));
        if characters.are_bytes() {
            reversed.reverse();
        } else {
            characters.iter().fold(reversed.len(), |end, character| {
                reversed[end - character.len()..end].iter_mut().zip(character).for_each(|(to, from)| *to = *from);
                end - character.len()
            });
        }
        this.derived(cx, &reversed)
    }

    #[native(alias = "intern")]
    fn to_sym(cx: &Context, this: Str) -> Result<Value> {
        if check_valid(cx, this).is_err() {
            let (encoding, shown) = (this.encoding(cx).name(), quoted(cx, this.0)?.to_string_lossy(cx));
            return Err(Builtin::EncodingError.error(cx, format!("invalid symbol in encoding {encoding} :{shown}")));
        }
        Ok(state(cx).encoded_symbol(cx, this.encoding(cx), this.bytes(cx)))
    }

    #[native]
    fn __interned(cx: &mut Context, this: Str) -> Value {
        interned(cx, this)
    }
}

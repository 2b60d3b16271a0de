//! The methods of `bytes`, most of which `bytearray` has too.

use dlr_core::Encoding;
use dlr_core::library::utf8;

use super::{BYTEARRAY, BYTES, Bytes, converted, initial, listed, position};
use crate::objects::iterator::{self, BYTEARRAY_ITERATOR, BYTES_ITERATOR};
use crate::objects::slice::Subscript;
use crate::objects::{str, text};
use crate::prelude::*;

#[natives]
pub(super) mod immutable {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] source: Option<Value>,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Gc<Text>> {
        let only = source.filter(|_| encoding.or(errors).is_none());
        if let Some(bytes) = only.and_then(|source| listed(cx, source)) {
            return Ok(Text::new(cx, class.get(cx).shape, Encoding::BINARY, &bytes));
        }
        let own = only.map(|source| converted(cx, source)).transpose()?.flatten();
        let bytes = match own {
            Some(own) if class.is_exactly(cx, &BYTES) => return Ok(own.0),
            Some(own) => own.get(cx).into(),
            None => initial(cx, "bytes", source, encoding, errors)?,
        };
        Ok(Text::new(cx, class.get(cx).shape, Encoding::BINARY, &bytes))
    }

    #[native]
    fn __bytes__(cx: &Context, this: Bytes) -> Bytes {
        if this.0.shape() == BYTES.shape(cx) { this } else { Bytes::new(cx, this.get(cx)) }
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: Bytes) -> Value {
        new_tuple(cx, &[new_bytes(cx, this.get(cx))])
    }
}

#[natives]
pub(super) mod common {
    fn inline_len(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(args[0].expr.clone().load(Text::LENGTH)))
    }

    #[native(inline = inline_len)]
    fn __len__(cx: &Context, this: Gc<Text>) -> usize {
        this.bytes(cx).len()
    }

    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let length = Value::int(__len__(cx, FromValue::from_value(cx, args[0].value)?) as i64);
        let position = dlr_core::rules::index(rule, &args[1], &crate::binders::field(&args[0], Text::LENGTH, length));
        Ok(position.map(|position| Expr::prim(Prim::TextByte, [args[0].expr.clone(), position])))
    }

    fn is_array(cx: &Context, this: Gc<Text>) -> bool {
        BYTEARRAY.has_instance(cx, this.into())
    }

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Gc<Text>, subscript: Value) -> Result<Value> {
        match Subscript::of(cx, subscript, if is_array(cx, this) { "bytearray" } else { "byte" })? {
            Subscript::Index(at) => Ok(Value::int(this.bytes(cx)[position(cx, this, at)?].into())),
            Subscript::Slice(bounds) => {
                let (bytes, slice) = (this.bytes(cx), bounds.within(this.bytes(cx).len()));
                Ok(match slice.range() {
                    Some(range) if range.len() == bytes.len() && this.shape() == super::BYTES.shape(cx) => this.into(),
                    Some(range) => text::like(cx, this, &bytes[range]),
                    None => text::like(cx, this, &slice.positions().map(|at| bytes[at]).collect::<Vec<_>>()),
                })
            }
        }
    }

    #[native]
    fn __iter__(cx: &Context, this: Gc<Text>) -> Value {
        iterator::new(cx, if is_array(cx, this) { &BYTEARRAY_ITERATOR } else { &BYTES_ITERATOR }, this.into())
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Text>, part: Value) -> Result<bool> {
        let part = text::search::needle(cx, this, part)?;
        Ok(utf8::find(this.bytes(cx), part.bytes(cx), 0).is_some())
    }

    #[native(alias = "__str__")]
    fn __repr__(cx: &Context, this: Gc<Text>) -> Result<Value> {
        let literal = str::quote(cx, this.bytes(cx).iter().map(|&byte| byte.into()), true)?;
        if !is_array(cx, this) {
            return Ok(new_str(cx, &format!("b{literal}")));
        }
        let literal = if literal.starts_with('"') { literal.replace('\'', "\\'") } else { literal };
        Ok(new_str(cx, &format!("{}(b{literal})", type_name(cx, this.into()))))
    }

    #[native]
    fn __mod__(cx: &mut Context, this: Gc<Text>, values: Value) -> Result<Value> {
        crate::format::percent(cx, this, values)
    }

    #[native]
    fn __rmod__(cx: &Context, _this: Value, _template: Value) -> Value {
        not_implemented(cx)
    }

    #[native]
    fn decode(
        cx: &mut Context,
        this: Bytes,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Str> {
        crate::codecs::decode(cx, this, encoding, errors)
    }

    #[native]
    fn hex(
        cx: &mut Context,
        this: Bytes,
        #[named] sep: Option<Value>,
        #[named]
        #[default(1)]
        bytes_per_sep: i32,
    ) -> Result<Value> {
        let separator = crate::objects::buffer::locked(cx, this.into(), |cx| super::super::hex::separator(cx, sep))?;
        Ok(new_str(cx, &super::super::hex::show(cx, this.get(cx), separator, bytes_per_sep)?))
    }

    #[native(class)]
    fn fromhex(cx: &mut Context, class: Value, text: Value) -> Result<Value> {
        let bytes = super::super::hex::parse(cx, text)?;
        ops::call(cx, class, &[new_bytes(cx, &bytes)])
    }

    #[native]
    fn translate(cx: &Context, this: Gc<Text>, table: Value, #[named] delete: Option<Bytes>) -> Result<Value> {
        let table = (!table.is_nil()).then(|| text::argument(cx, this, table)).transpose()?;
        if table.is_some_and(|table| table.len() != 256) {
            return Err(value_error("translation table must be 256 characters long"));
        }
        let mut bytes = text::Scratch::from_slice(this.bytes(cx));
        if let Some(deleted) = delete {
            let mut is_deleted = [false; 256];
            deleted.get(cx).iter().for_each(|&byte| is_deleted[usize::from(byte)] = true);
            bytes.retain(|byte| !is_deleted[usize::from(*byte)]);
        }
        if let Some(table) = table.and_then(<[u8]>::first_chunk::<256>) {
            bytes.iter_mut().for_each(|byte| *byte = table[usize::from(*byte)]);
        }
        Ok(text::like(cx, this, &bytes))
    }

    #[native(function)]
    fn maketrans(cx: &Context, from: Bytes, to: Bytes) -> Result<Value> {
        let (mut table, from, to): (Vec<u8>, _, _) = ((0..=255).collect(), from.get(cx), to.get(cx));
        if from.len() != to.len() {
            return Err(value_error("maketrans arguments must have same length"));
        }
        from.iter().zip(to).for_each(|(&from, &to)| table[usize::from(from)] = to);
        Ok(new_bytes(cx, &table))
    }
}

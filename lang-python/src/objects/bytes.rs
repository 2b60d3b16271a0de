//! `bytes` and `bytearray`. The methods that `str` also has are in [`super::text`].

use dlr_core::Encoding;
use dlr_core::library::{index, utf8};

use super::iterator::{self, BYTES_ITERATOR};
use super::slice::Subscript;
use super::{str, text};
use crate::prelude::*;

macro_rules! tables {
    ($($own:path)?) => {
        &[$($own,)? methods::NATIVES, text::operators::NATIVES, text::comparisons::NATIVES, text::search::methods::NATIVES,
            text::split::methods::NATIVES, text::case::methods::NATIVES, text::justify::methods::NATIVES]
    };
}
pub static BYTES: TypeDef = TypeDef::new("bytes", storage::<Text>, tables!());
pub static BYTEARRAY: TypeDef = TypeDef::new("bytearray", storage::<Text>, tables!(mutable::NATIVES)).unhashable();

/// The library names this class, but it cannot have instances yet.
pub static MEMORYVIEW: TypeDef = TypeDef::new("memoryview", storage::<()>, &[view::NATIVES]).sealed();

#[natives]
mod view {
    #[native]
    fn __new__(_class: Value, _object: Value) -> Result<()> {
        Err(unsupported("memoryview"))
    }
}

/// A `bytes` or a `bytearray`.
#[derive(Clone, Copy)]
pub struct Bytes(pub Gc<Text>);
super::value_wrapper!(Bytes, "bytes");

impl Bytes {
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast::<Text>(cx).filter(|text| text.encoding(cx) == Encoding::BINARY).map(Self)
    }
}

pub fn new_bytes(cx: &Context, bytes: &[u8]) -> Value {
    Text::new(cx, BYTES.shape(cx), Encoding::BINARY, bytes).into()
}

fn byte(cx: &mut Context, value: Value, problem: &str) -> Result<u8> {
    ops::index(cx, value)?
        .as_int()
        .and_then(|int| u8::try_from(int).ok())
        .ok_or_else(|| value_error(format!("{problem} must be in range(0, 256)")))
}

/// The bytes of a bytes-like object or an iterable of integers.
pub fn contents(cx: &mut Context, source: Value) -> Result<Vec<u8>> {
    let source = ops::call_special(cx, "__bytes__", &[source])?.unwrap_or(source);
    if let Some(bytes) = Bytes::of(cx, source) {
        return Ok(bytes.0.bytes(cx).into());
    }
    if Str::of(cx, source).is_some() || !ops::is_iterable(cx, source) {
        return Err(type_error(format!("cannot convert '{}' object to bytes", type_name(cx, source))));
    }
    let mut bytes = Vec::new();
    ops::for_each(cx, source, |cx, element| {
        byte(cx, element, "bytes").map(|byte| bytes.push(byte)).and_then(|()| cx.reserve(bytes.len()))
    })?;
    Ok(bytes)
}

fn position(cx: &Context, this: Gc<Text>, at: i64) -> Result<usize> {
    let kind = if BYTEARRAY.has_instance(cx, this.into()) { "bytearray " } else { "" };
    index::element(at, this.bytes(cx).len()).ok_or_else(|| index_error(format!("{kind}index out of range")))
}

#[natives]
mod methods {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] source: Option<Value>,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Gc<Text>> {
        let source = source.unwrap_or(Value::int(0));
        let bytes = match (Str::of(cx, source), source.as_int().map(usize::try_from)) {
            (Some(_), _) if encoding.is_none() => return Err(type_error("string argument without an encoding")),
            (Some(text), _) => str::encode(cx, text, encoding, errors)?,
            (_, Some(Ok(count))) => cx.reserve(count).map(|()| vec![0; count])?,
            (_, Some(Err(_))) => return Err(value_error("negative count")),
            _ => contents(cx, source)?,
        };
        Ok(Text::new(cx, class.get(cx).shape, Encoding::BINARY, &bytes))
    }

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

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Gc<Text>, subscript: Value) -> Result<Value> {
        match Subscript::of(cx, subscript, "byte")? {
            Subscript::Index(at) => Ok(Value::int(this.bytes(cx)[position(cx, this, at)?].into())),
            Subscript::Slice(bounds) => {
                let bytes = this.bytes(cx);
                Ok(text::like(
                    cx,
                    this,
                    &bounds.within(bytes.len()).positions().map(|at| bytes[at]).collect::<Vec<_>>(),
                ))
            }
        }
    }

    #[native]
    fn __iter__(cx: &Context, this: Value) -> Value {
        iterator::new(cx, &BYTES_ITERATOR, this)
    }

    #[native]
    fn __contains__(cx: &mut Context, this: Gc<Text>, part: Value) -> Result<bool> {
        let part = if part.is_int() { vec![byte(cx, part, "byte")?] } else { text::argument(cx, this, part)?.into() };
        Ok(utf8::find(this.bytes(cx), &part, 0).is_some())
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Text>) -> Value {
        let literal = str::quote(this.bytes(cx).iter().map(|&byte| byte.into()), true);
        let is_array = BYTEARRAY.has_instance(cx, this.into());
        new_str(
            cx,
            &if is_array { format!("{}(b{literal})", type_name(cx, this.into())) } else { format!("b{literal}") },
        )
    }

    #[native]
    fn __mod__(cx: &mut Context, this: Gc<Text>, values: Value) -> Result<Value> {
        let filled = crate::format::percent(
            cx,
            &this.bytes(cx).iter().map(|&byte| char::from(byte)).collect::<String>(),
            values,
            true,
        )?;
        Ok(text::like(cx, this, &filled.chars().map(|character| character as u8).collect::<Vec<_>>()))
    }

    #[native]
    fn decode(cx: &Context, this: Bytes, #[named] encoding: Option<Str>, #[named] errors: Option<Str>) -> Result<Str> {
        str::decode(cx, this, encoding, errors)
    }

    #[native]
    fn hex(cx: &Context, this: Gc<Text>, #[named] sep: Option<Str>) -> Value {
        let pairs: Vec<String> = this.bytes(cx).iter().map(|byte| format!("{byte:02x}")).collect();
        new_str(cx, &pairs.join(sep.map_or("", |sep| sep.get(cx))))
    }

    #[native(class)]
    fn fromhex(cx: &mut Context, class: Value, text: Str) -> Result<Value> {
        let (mut digits, mut bytes) = (text.get(cx).chars().enumerate(), Vec::new());
        let wrong =
            |position| value_error(format!("non-hexadecimal number found in fromhex() arg at position {position}"));
        while let Some((position, high)) = digits.find(|(_, digit)| !digit.is_ascii_whitespace()) {
            let high = high.to_digit(16).ok_or_else(|| wrong(position))?;
            let (_, low) = digits
                .next()
                .ok_or_else(|| value_error("fromhex() arg must contain an even number of hexadecimal digits"))?;
            bytes.push((high * 16 + low.to_digit(16).ok_or_else(|| wrong(position + 1))?) as u8);
        }
        ops::call(cx, class, &[new_bytes(cx, &bytes)])
    }

    #[native]
    fn translate(cx: &Context, this: Gc<Text>, table: OrNil<Bytes>, #[named] delete: Option<Bytes>) -> Result<Value> {
        let (table, deleted) =
            (table.0.map(|table| table.0.bytes(cx)), delete.map_or(&[][..], |delete| delete.0.bytes(cx)));
        if table.is_some_and(|table| table.len() != 256) {
            return Err(value_error("translation table must be 256 characters long"));
        }
        let kept = this.bytes(cx).iter().filter(|byte| !deleted.contains(byte));
        Ok(text::like(
            cx,
            this,
            &kept.map(|&byte| table.map_or(byte, |table| table[usize::from(byte)])).collect::<Vec<_>>(),
        ))
    }

    #[native(function)]
    fn maketrans(cx: &Context, from: Bytes, to: Bytes) -> Result<Value> {
        let (mut table, from, to): (Vec<u8>, _, _) = ((0..=255).collect(), from.0.bytes(cx), to.0.bytes(cx));
        from.iter().zip(to).for_each(|(&from, &to)| table[usize::from(from)] = to);
        if from.len() == to.len() {
            Ok(new_bytes(cx, &table))
        } else {
            Err(value_error("maketrans arguments must have same length"))
        }
    }
}

#[natives]
mod mutable {
    #[native]
    fn __setitem__(cx: &mut Context, this: Gc<Text>, subscript: Value, value: Value) -> Result<()> {
        let bounds = match Subscript::of(cx, subscript, "bytearray")? {
            Subscript::Slice(bounds) => bounds,
            Subscript::Index(at) => {
                let byte = byte(cx, value, "byte")?;
                return position(cx, this, at).map(|at| this.splice(cx, at..at + 1, &[byte]));
            }
        };
        let values = contents(cx, value)?;
        let slice = bounds.within(this.bytes(cx).len());
        match slice.range() {
            Some(range) => this.splice(cx, range, &values),
            None if values.len() == slice.count => {
                slice.positions().zip(values).for_each(|(at, byte)| this.splice(cx, at..at + 1, &[byte]))
            }
            None => {
                return Err(value_error(format!(
                    "attempt to assign bytes of size {} to extended slice of size {}",
                    values.len(),
                    slice.count
                )));
            }
        }
        Ok(())
    }

    #[native]
    fn __delitem__(cx: &mut Context, this: Gc<Text>, subscript: Value) -> Result<()> {
        let doomed: dlr_core::FastSet<usize> = match Subscript::of(cx, subscript, "bytearray")? {
            Subscript::Index(at) => std::iter::once(position(cx, this, at)?).collect(),
            Subscript::Slice(bounds) => bounds.within(this.bytes(cx).len()).positions().collect(),
        };
        let kept: Vec<u8> =
            this.bytes(cx).iter().enumerate().filter(|(at, _)| !doomed.contains(at)).map(|(_, &byte)| byte).collect();
        this.splice(cx, 0..kept.len() + doomed.len(), &kept);
        Ok(())
    }

    #[native]
    fn __iadd__(cx: &mut Context, this: Gc<Text>, other: Bytes) -> Result<Gc<Text>> {
        extend(cx, this, other.into()).map(|()| this)
    }

    #[native]
    fn append(cx: &mut Context, this: Gc<Text>, item: Value) -> Result<()> {
        byte(cx, item, "byte").map(|byte| this.append(cx, &[byte]))
    }

    #[native]
    fn extend(cx: &mut Context, this: Gc<Text>, items: Value) -> Result<()> {
        let bytes = contents(cx, items)?;
        cx.reserve(this.bytes(cx).len() + bytes.len()).map(|()| this.append(cx, &bytes))
    }

    #[native]
    fn insert(cx: &mut Context, this: Gc<Text>, at: i64, item: Value) -> Result<()> {
        let (byte, at) = (byte(cx, item, "byte")?, index::clamp(at, this.bytes(cx).len()));
        this.splice(cx, at..at, &[byte]);
        Ok(())
    }

    #[native]
    fn pop(cx: &mut Context, this: Gc<Text>, #[default(-1)] at: i64) -> Result<u8> {
        let at = position(cx, this, at)?;
        let byte = this.bytes(cx)[at];
        this.splice(cx, at..at + 1, &[]);
        Ok(byte)
    }

    #[native]
    fn clear(cx: &mut Context, this: Gc<Text>) {
        this.splice(cx, 0..this.bytes(cx).len(), &[]);
    }

    #[native]
    fn copy(cx: &Context, this: Gc<Text>) -> Value {
        text::like(cx, this, this.bytes(cx))
    }

    #[native]
    fn reverse(cx: &mut Context, this: Gc<Text>) {
        let reversed: Vec<u8> = this.bytes(cx).iter().rev().copied().collect();
        this.splice(cx, 0..reversed.len(), &reversed);
    }
}

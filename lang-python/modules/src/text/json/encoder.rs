//! Writing JSON.

use lang_python::objects::builtin::Builtin;
use lang_python::objects::str::from_utf8;
use lang_python::objects::{Tuple, float, list};
use lang_python::prelude::*;

pub static ENCODER: TypeDef = TypeDef::new("Encoder", storage::<Encoder>, &[methods::NATIVES]).module("_json").sealed();

#[derive(Clone, Copy, Trace)]
struct Encoder {
    checks_cycles: bool,
    default: Value,
    encode_string: Value,
    /// Whether the result is ASCII, if `encode_string` is one of this module's functions.
    is_ascii: Option<bool>,
    indent: Option<Str>,
    key_separator: Str,
    item_separator: Str,
    sorts_keys: bool,
    skips_keys: bool,
    allows_nan: bool,
}

struct Writer {
    options: Encoder,
    out: Vec<u8>,
    level: usize,
    /** The containers that are being written, which the stack keeps alive. */
    open: dlr_core::FastSet<Value>,
}

impl Writer {
    fn scalar(&self, cx: &mut Context, value: Value) -> Result<Option<String>> {
        Ok(Some(match value {
            Value::NIL => "null".into(),
            Value::TRUE => "true".into(),
            Value::FALSE => "false".into(),
            _ if let Some(int) = Int::of(cx, value) => int.digits(cx, 10)?,
            _ => match float::of(cx, value) {
                None => return Ok(None),
                Some(number) if number.is_finite() => float::show(number, ".0"),
                Some(_) if !self.options.allows_nan => {
                    return Err(value_error(format!(
                        "Out of range float values are not JSON compliant: {}",
                        ops::repr(cx, value)?.get(cx)
                    )));
                }
                Some(number) => float::show(number, "").replace("inf", "Infinity").replace("nan", "NaN"),
            },
        }))
    }

    fn string(&mut self, cx: &mut Context, text: Str) -> Result<()> {
        if let Some(is_ascii) = self.options.is_ascii {
            return super::quote(cx, &mut self.out, text, is_ascii);
        }
        let encoded = ops::call(cx, self.options.encode_string, &[text.into()])?;
        let encoded = Str::of(cx, encoded)
            .ok_or_else(|| type_error(format!("encoder() must return a string, not {}", type_name(cx, encoded))))?;
        self.out.extend_from_slice(encoded.bytes(cx));
        Ok(())
    }

    fn value(&mut self, cx: &mut Context, value: Value) -> Result<()> {
        if let Some(text) = Str::of(cx, value) {
            return self.string(cx, text);
        }
        if let Some(text) = self.scalar(cx, value)? {
            self.out.extend_from_slice(text.as_bytes());
            return Ok(());
        }
        cx.poll()?;
        if self.options.checks_cycles && !self.open.insert(value) {
            return Err(value_error("Circular reference detected"));
        }
        let class = ops::apparent_class(cx, value)?;
        if class.extends(cx, &list::LIST) || Tuple::of(cx, value).is_some() {
            self.array(cx, value)?
        } else if class.extends(cx, &lang_python::objects::dict::DICT) {
            self.object(cx, value)?
        } else {
            let plain = ops::call(cx, self.options.default, &[value])?;
            self.value(cx, plain).map_err(|error| noted(cx, error, value, "object"))?;
        }
        self.open.remove(&value);
        Ok(())
    }

    /// Starts an element or a member on a line of its own, if there is indentation.
    fn separate(&mut self, cx: &mut Context, is_first: bool) -> Result<()> {
        if !is_first {
            self.out.extend_from_slice(self.options.item_separator.bytes(cx));
        }
        let Some(indent) = self.options.indent else { return cx.reserve(self.out.len()) };
        cx.reserve(self.out.len().saturating_add(indent.bytes(cx).len().saturating_mul(self.level)))?;
        self.out.push(b'\n');
        self.out.extend(indent.bytes(cx).repeat(self.level));
        Ok(())
    }

    /// `fill` says whether it wrote anything.
    fn enclose(
        &mut self,
        cx: &mut Context,
        [open, close]: [u8; 2],
        fill: impl FnOnce(&mut Self, &mut Context) -> Result<bool>,
    ) -> Result<()> {
        self.out.push(open);
        self.level += 1;
        let has_contents = fill(self, cx)?;
        self.level -= 1;
        if has_contents {
            self.separate(cx, true)?;
        }
        self.out.push(close);
        Ok(())
    }

    fn array(&mut self, cx: &mut Context, array: Value) -> Result<()> {
        self.enclose(cx, *b"[]", |this, cx| {
            let mut index = 0;
            ops::for_each(cx, array, |cx, element| {
                this.separate(cx, index == 0)?;
                this.value(cx, element).map_err(|error| noted(cx, error, array, &format!("item {index}")))?;
                index += 1;
                Ok(())
            })
            .map(|()| index > 0)
        })
    }

    fn object(&mut self, cx: &mut Context, object: Value) -> Result<()> {
        let mut is_first = true;
        self.enclose(cx, *b"{}", |this, cx| {
            if let Some(dict) = Dict::exact(cx, object).filter(|_| !this.options.sorts_keys) {
                return dict
                    .for_each(cx, |cx, key, value| this.member(cx, object, [key, value], &mut is_first))
                    .map(|()| !is_first);
            }
            let items = ops::call_method(cx, object, "items", &[]).and_then(|items| ops::collect(cx, items))?;
            let items = if this.options.sorts_keys { list::sorted(cx, items, None, false)? } else { items };
            ops::for_each(cx, items.into(), |cx, item| {
                let pair = Tuple::of(cx, item).and_then(|pair| pair.0.items(cx).try_into().ok());
                this.member(cx, object, pair.ok_or_else(|| value_error("items must return 2-tuples"))?, &mut is_first)
            })
            .map(|()| !is_first)
        })
    }

    fn member(&mut self, cx: &mut Context, object: Value, [key, value]: [Value; 2], is_first: &mut bool) -> Result<()> {
        let name = match Str::of(cx, key) {
            Some(name) => name,
            None => match self.scalar(cx, key)? {
                Some(name) => Str::new(cx, &name),
                None if self.options.skips_keys => return Ok(()),
                None => {
                    return Err(type_error(format!(
                        "keys must be str, int, float, bool or None, not {}",
                        type_name(cx, key)
                    )));
                }
            },
        };
        self.separate(cx, std::mem::take(is_first))?;
        self.string(cx, name)?;
        self.out.extend_from_slice(self.options.key_separator.bytes(cx));
        self.value(cx, value).map_err(|error| {
            match ops::caught(cx, error).and_then(|exception| Ok((exception, ops::repr(cx, key)?))) {
                Ok((exception, key)) => noted(cx, Error::Raise(exception), object, &format!("item {}", key.get(cx))),
                Err(error) => error,
            }
        })
    }
}

/// Says where in the data an error arose, unless it is that the stack is full.
fn noted(cx: &mut Context, error: Error, container: Value, part: &str) -> Error {
    if cx.check_stack().is_err() {
        return error;
    }
    ops::with_note(
        cx,
        error,
        &format!("when serializing {} {part}", class_of(cx, container).full_name(cx).trim_start_matches("__main__.")),
    )
}

#[natives]
mod methods {
    #[native]
    #[expect(clippy::too_many_arguments, reason = "they are Python's")]
    fn __new__(
        cx: &Context,
        _class: Value,
        markers: OrNil<Dict>,
        default: Value,
        encoder: Value,
        indent: OrNil<Str>,
        key_separator: Str,
        item_separator: Str,
        sorts_keys: bool,
        skips_keys: bool,
        allows_nan: bool,
    ) -> Value {
        let name =
            encoder.downcast::<Builtin>(cx).and_then(|builtin| builtin.get(cx).name.strip_prefix("encode_basestring"));
        let is_ascii = name.map(|suffix| !suffix.is_empty());
        ENCODER.alloc(
            cx,
            Encoder {
                checks_cycles: markers.0.is_some(),
                default,
                encode_string: encoder,
                is_ascii,
                indent: indent.0,
                key_separator,
                item_separator,
                sorts_keys,
                skips_keys,
                allows_nan,
            },
        )
    }

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Encoder>, value: Value, level: i32) -> Result<Value> {
        let mut writer =
            Writer { options: *this.get(cx), out: Vec::new(), level: level.max(0) as usize, open: Default::default() };
        writer.value(cx, value).map(|()| new_tuple(cx, &[from_utf8(cx, &writer.out)]))
    }
}

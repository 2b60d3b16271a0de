//! The methods that only `str` has.

use dlr_core::library::{index, utf8};
use dlr_core::{Encoding, rules};

use super::{STR, characters, from_utf8, points, quote, unicode};
use crate::binders::field;
use crate::codecs;
use crate::objects::bytes::Bytes;
use crate::objects::iterator::{self, STR_ITERATOR};
use crate::objects::slice::{Bounds, Subscript, inline_part};
use crate::objects::text::Scratch;
use crate::objects::text::case::all;
use crate::prelude::*;

/// The length in bytes, if the string is ASCII. The rule will get the same answer.
fn ascii_length(cx: &Context, rule: &mut RuleBuilder, string: &Operand) -> Option<Operand> {
    let text = string.value.downcast::<Text>(cx)?;
    let length = field(string, Text::LENGTH, Value::int(text.bytes(cx).len() as i64));
    rule.branch_on(string.expr.clone().load(Text::IS_ASCII), text.is_ascii(cx)).then_some(length)
}

#[inline]
fn sliced(cx: &Context, this: Str, slice: index::Slice) -> Value {
    let (bytes, is_ascii) = (this.bytes(cx), this.0.is_ascii(cx));
    match slice.range().map(|range| if is_ascii { &bytes[range] } else { this.slice(cx, range) }) {
        Some(part) if part.len() == bytes.len() && Str::exact(cx, this.into()).is_some() => this.into(),
        Some(part) => from_utf8(cx, part),
        None if is_ascii => from_utf8(cx, &slice.positions().map(|at| bytes[at]).collect::<Scratch>()),
        None if slice.step == -1 => {
            let forwards = this.slice(cx, (slice.stop + 1) as usize..(slice.start + 1) as usize);
            from_utf8(cx, &points::encode(cx.until_stop(points::of(forwards).rev())))
        }
        None => from_utf8(
            cx,
            &cx.until_stop(slice.positions()).flat_map(|at| this.slice(cx, at..at + 1)).copied().collect::<Scratch>(),
        ),
    }
}

fn decoded(cx: &mut Context, object: Value, encoding: Option<Str>, errors: Option<Str>) -> Result<Str> {
    if Str::of(cx, object).is_some() {
        return Err(type_error("decoding str is not supported"));
    }
    let Some(bytes) = Bytes::from_buffer(cx, object)? else {
        return Err(type_error(format!("decoding to str: need a bytes-like object, {} found", type_name(cx, object))));
    };
    codecs::decode(cx, bytes, encoding, errors)
}

fn table_of_dict(cx: &mut Context, source: Value) -> Result<Dict> {
    let source = Dict::of(cx, source)
        .ok_or_else(|| type_error("if you give only one argument to maketrans it must be a dict"))?;
    let table = Dict::new(cx);
    source.for_each(cx, |cx, key, value| {
        let key = match Str::of(cx, key) {
            Some(key) => Value::int(
                key.only_point(cx)
                    .ok_or_else(|| value_error("string keys in translatetable must be of length 1"))?
                    .into(),
            ),
            None if Int::of(cx, key).is_some() => key,
            None => return Err(type_error("keys in translate table mustbe strings or integers")),
        };
        table.set(cx, key, value)
    })?;
    Ok(table)
}

#[natives]
pub(super) mod members {
    fn inline_new(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let [class, object] = args else { return Ok(None) };
        let convert = |cx: &mut Context, args: &[Value]| ops::to_str(cx, args[0]).map(Value::from);
        let is_exact = rule.require_same(class) == STR.class(cx).into();
        Ok(is_exact.then(|| crate::binders::native("str", convert, [object.expr.clone()])))
    }

    #[native(inline = inline_new)]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] object: Option<Value>,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Value> {
        let text = match object {
            None => Str::new(cx, ""),
            Some(object) if encoding.or(errors).is_some() => decoded(cx, object, encoding, errors)?,
            Some(object) => ops::to_str(cx, object)?,
        };
        Ok(if class.is_exactly(cx, &STR) {
            text.into()
        } else {
            Text::new(cx, class.get(cx).shape, Encoding::UTF8, text.bytes(cx)).into()
        })
    }

    fn inline_len(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(ascii_length(cx, rule, &args[0]).map(|length| length.expr))
    }

    #[native(inline = inline_len)]
    fn __len__(cx: &Context, this: Str) -> usize {
        this.count(cx)
    }

    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let select = |cx: &Context, this, bounds: Bounds| {
            Gc::from_value(cx, this).map(Str).map(|this| sliced(cx, this, bounds.within(this.count(cx))))
        };
        if let Some(target) = inline_part(cx, rule, args, select) {
            return Ok(Some(target));
        }
        let position = ascii_length(cx, rule, &args[0]).and_then(|length| rules::index(rule, &args[1], &length));
        let byte = position.map(|position| Expr::prim(Prim::TextByte, [args[0].expr.clone(), position]));
        Ok(byte.map(|byte| Expr::prim(Prim::ListGet, [Expr::constant(characters(cx)), byte])))
    }

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Str, subscript: Value) -> Result<Value> {
        match Subscript::of(cx, subscript, "string")? {
            Subscript::Index(at) => {
                let at = usize::try_from(at).ok().or_else(|| index::element(at, this.count(cx)));
                let start = at.map(|at| this.offset(cx, at)).filter(|&start| start < this.bytes(cx).len());
                let start = start.ok_or_else(|| index_error("string index out of range"))?;
                Ok(from_utf8(cx, &this.bytes(cx)[start..utf8::next_boundary(this.bytes(cx), start)]))
            }
            Subscript::Slice(bounds) => {
                let part = sliced(cx, this, bounds.within(this.count(cx)));
                cx.check_stop().map(|()| part)
            }
        }
    }

    fn inline_iter(cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(Some(iterator::start(cx, &STR_ITERATOR, args[0].expr.clone())))
    }

    #[native(inline = inline_iter)]
    fn __iter__(cx: &Context, this: Value) -> Value {
        iterator::new(cx, &STR_ITERATOR, this)
    }

    #[native]
    fn __contains__(cx: &Context, this: Str, part: Value) -> Result<bool> {
        let wrong =
            || type_error(format!("'in <string>' requires string as left operand, not {}", type_name(cx, part)));
        Ok(utf8::find(this.bytes(cx), Str::of(cx, part).ok_or_else(wrong)?.bytes(cx), 0).is_some())
    }

    #[native]
    fn __str__(cx: &Context, this: Str) -> Str {
        Str::exact(cx, this.into()).unwrap_or_else(|| Str::from_bytes(cx, this.bytes(cx)))
    }

    #[native]
    fn __repr__(cx: &Context, this: Str) -> Result<Value> {
        let needs_no_escape = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'\'' | b'\\');
        if this.bytes(cx).iter().all(needs_no_escape) {
            return Ok(Text::concat(cx, STR.shape(cx), dlr_core::Encoding::UTF8, &[b"'", this.bytes(cx), b"'"]).into());
        }
        Ok(new_str(cx, &quote(cx, this.points(cx), false)?))
    }

    #[native]
    fn __getnewargs__(cx: &Context, this: Str) -> Value {
        new_tuple(cx, &[Str::from_bytes(cx, this.bytes(cx)).into()])
    }

    #[native]
    fn __mod__(cx: &mut Context, this: Str, values: Value) -> Result<Value> {
        crate::format::percent(cx, this.0, values)
    }

    #[native]
    fn __rmod__(cx: &mut Context, this: Value, template: Value) -> Result<Value> {
        Str::of(cx, template).map_or(Ok(not_implemented(cx)), |template| __mod__(cx, template, this))
    }

    #[native]
    fn __format__(cx: &mut Context, this: Str, spec: Str) -> Result<Str> {
        crate::format::format_str(cx, this, spec)
    }

    #[native]
    fn format(cx: &mut Context, this: Str, args: Rest, keywords: Keywords) -> Result<Value> {
        let named = Dict::new(cx);
        named.add_keywords(cx, keywords)?;
        crate::format::fill_template(cx, this, Some(args.0), named.into())
    }

    #[native]
    fn format_map(cx: &mut Context, this: Str, mapping: Value) -> Result<Value> {
        crate::format::fill_template(cx, this, None, mapping)
    }

    #[native]
    fn encode(
        cx: &mut Context,
        this: Str,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Bytes> {
        codecs::encode(cx, this, encoding, errors)
    }

    #[native]
    fn casefold(cx: &Context, this: Str) -> Result<Value> {
        crate::objects::text::case::converted(cx, this, unicode::fold)
    }

    #[native]
    fn isdecimal(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, unicode::is_decimal)
    }

    #[native]
    fn isnumeric(cx: &Context, this: Gc<Text>) -> bool {
        all(cx, this, unicode::is_numeric)
    }

    #[native]
    fn isidentifier(cx: &Context, this: Str) -> bool {
        super::super::is_identifier(this.get(cx))
    }

    #[native]
    fn isprintable(cx: &Context, this: Str) -> bool {
        this.points(cx).all(unicode::is_printable)
    }

    #[native(function)]
    fn maketrans(cx: &mut Context, from: Value, to: Option<Str>, removed: Option<Str>) -> Result<Dict> {
        let Some(to) = to else { return table_of_dict(cx, from) };
        let from = Str::of(cx, from)
            .ok_or_else(|| type_error("first maketrans argument must be a string if there is a second argument"))?;
        if from.count(cx) != to.count(cx) {
            return Err(value_error("the first two maketrans arguments must have equal length"));
        }
        let codes = |text: Str| text.points(cx).map(|point| Value::int(point.into()));
        let removed = removed.into_iter().flat_map(codes).map(|code| (code, Value::NIL));
        let (pairs, table): (Vec<_>, _) = (codes(from).zip(codes(to)).chain(removed).collect(), Dict::new(cx));
        pairs.into_iter().try_for_each(|(key, value)| table.set(cx, key, value)).map(|()| table)
    }

    #[native]
    fn translate(cx: &mut Context, this: Str, table: Value) -> Result<Value> {
        let (plain, mut translated, mut at) = (Dict::exact(cx, table), Vec::new(), 0);
        while at < this.bytes(cx).len() {
            cx.poll()?;
            let (point, next) = points::decode_at(this.bytes(cx), at);
            let found = match plain {
                Some(table) => table.get(cx, Value::int(point.into()))?,
                None => {
                    let found = ops::get_item(cx, table, Value::int(point.into()));
                    ops::unless(cx, found, &errors::LOOKUP_ERROR)?
                }
            };
            match found {
                None => points::push(&mut translated, point),
                Some(Value::NIL) => {}
                Some(code) if let Some(code) = Int::of(cx, code) => {
                    let code = super::super::code_point(code.0.as_int().unwrap_or(-1));
                    points::push(
                        &mut translated,
                        code.map_err(|_| value_error("character mapping must be in range(0x110000)"))?,
                    );
                }
                Some(text) => {
                    let text = Str::of(cx, text)
                        .ok_or_else(|| type_error("character mapping must return integer, None or str"))?;
                    translated.extend_from_slice(text.bytes(cx));
                    cx.reserve(translated.len())?;
                }
            }
            at = next;
        }
        Ok(from_utf8(cx, &translated))
    }
}

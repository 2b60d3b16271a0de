//! `str`: valid UTF-8 in a [`Text`]. The methods that `bytes` also has are in [`super::text`].

mod codecs;
mod escape;

pub use codecs::{decode, encode};
use dlr_core::Encoding;
use dlr_core::library::index;
use dlr_core::rules;
pub use escape::{escape_non_ascii, quote};

use super::iterator::{self, STR_ITERATOR};
use super::slice::Subscript;
use super::text;
use crate::binders::field;
use crate::prelude::*;
use crate::state::{Common, state};

pub static STR: TypeDef = TypeDef::new(
    "str",
    storage::<Text>,
    &[
        methods::NATIVES,
        text::operators::NATIVES,
        text::comparisons::NATIVES,
        text::search::methods::NATIVES,
        text::split::methods::NATIVES,
        text::case::methods::NATIVES,
        text::justify::methods::NATIVES,
    ],
)
.common(Common::Str);

/// Another language's symbol: a string that goes back as one.
pub static SYMBOL: TypeDef = TypeDef::derived("symbol", &STR, &[]).module("dlr").sealed();

/// A string, or an instance of a subclass.
#[derive(Clone, Copy, Trace)]
pub struct Str(pub Gc<Text>);
super::value_wrapper!(Str, "str");

impl Str {
    pub fn new(cx: &Context, text: &str) -> Self {
        Self(Text::new(cx, STR.shape(cx), Encoding::UTF8, text.as_bytes()))
    }

    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast::<Text>(cx).filter(|text| text.encoding(cx) == Encoding::UTF8).map(Self)
    }

    /// Only if it is not of a subclass.
    #[inline]
    pub fn exact(cx: &Context, value: Value) -> Option<Self> {
        Self::of(cx, value).filter(|_| value.shape() == STR.shape(cx))
    }

    #[inline]
    pub fn get(self, cx: &Context) -> &str {
        self.0.as_str(cx).unwrap_or("\u{fffd}")
    }

    pub fn name(self, cx: &Context) -> Name {
        self.get(cx).into()
    }
}

pub fn new_str(cx: &Context, text: &str) -> Value {
    Str::new(cx, text).into()
}

/// The string of a literal. Equal ones that look like names are one object, as programs expect of CPython.
pub fn intern(cx: &Context, text: &str) -> Value {
    const MAX_LENGTH: usize = 23;
    const MAX_COUNT: usize = 4096;
    let mut names = state(cx).interned.borrow_mut();
    let is_name = text.len() <= MAX_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match names.get(text) {
        Some(&known) => known,
        None if is_name && names.len() < MAX_COUNT => *names.entry(text.into()).or_insert(new_str(cx, text)),
        None => new_str(cx, text),
    }
}

/// The string of each ASCII character.
pub(super) fn characters(cx: &Context) -> Gc<List> {
    let character = |byte| Text::new(cx, STR.shape(cx), Encoding::UTF8, &[byte as u8]).into();
    *state(cx).characters.get_or_init(|| List::from_fn(cx, Shape::LIST, 128, character))
}

/// A string of `bytes`, which are valid UTF-8.
pub fn from_utf8(cx: &Context, bytes: &[u8]) -> Value {
    match *bytes {
        [byte] => characters(cx).items(cx)[usize::from(byte)],
        _ => Text::new(cx, STR.shape(cx), Encoding::UTF8, bytes).into(),
    }
}

/// The length in bytes, if the string is ASCII. The rule will get the same answer.
fn ascii_length(cx: &Context, rule: &mut RuleBuilder, string: &Operand) -> Option<Operand> {
    let text = string.value.downcast::<Text>(cx)?;
    let length = field(string, Text::LENGTH, Value::int(text.bytes(cx).len() as i64));
    rule.branch_on(string.expr.clone().load(Text::IS_ASCII), text.is_ascii(cx)).then_some(length)
}

fn sliced(cx: &Context, this: Gc<Text>, slice: index::Slice) -> Value {
    if let Some(range) = slice.range() {
        return from_utf8(cx, this.char_slice(cx, range));
    }
    let characters: Vec<char> = Str(this).get(cx).chars().collect();
    new_str(cx, &slice.positions().map(|at| characters[at]).collect::<String>())
}

#[natives]
mod methods {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        #[named] object: Option<Value>,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Value> {
        let text = match object {
            None => Str::new(cx, ""),
            Some(object) if encoding.or(errors).is_some() => {
                decode(cx, FromValue::from_value(cx, object)?, encoding, errors)?
            }
            Some(object) => ops::to_str(cx, object)?,
        };
        Ok(if class.is_exactly(cx, &STR) {
            text.into()
        } else {
            Text::new(cx, class.get(cx).shape, Encoding::UTF8, text.0.bytes(cx)).into()
        })
    }

    fn inline_len(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(ascii_length(cx, rule, &args[0]).map(|length| length.expr))
    }

    #[native(inline = inline_len)]
    fn __len__(cx: &Context, this: Gc<Text>) -> usize {
        this.char_count(cx)
    }

    fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let position = ascii_length(cx, rule, &args[0]).and_then(|length| rules::index(rule, &args[1], &length));
        let byte = position.map(|position| Expr::prim(Prim::TextByte, [args[0].expr.clone(), position]));
        Ok(byte.map(|byte| Expr::prim(Prim::ListGet, [Expr::constant(characters(cx)), byte])))
    }

    #[native(inline = inline_get)]
    fn __getitem__(cx: &mut Context, this: Gc<Text>, subscript: Value) -> Result<Value> {
        match Subscript::of(cx, subscript, "string")? {
            Subscript::Index(at) => {
                let at =
                    index::element(at, this.char_count(cx)).ok_or_else(|| index_error("string index out of range"))?;
                Ok(from_utf8(cx, this.char_slice(cx, at..at + 1)))
            }
            Subscript::Slice(bounds) => Ok(sliced(cx, this, bounds.within(this.char_count(cx)))),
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
        Ok(dlr_core::library::utf8::find(this.0.bytes(cx), Str::of(cx, part).ok_or_else(wrong)?.0.bytes(cx), 0)
            .is_some())
    }

    #[native]
    fn __str__(cx: &Context, this: Str) -> Str {
        Str::exact(cx, this.into()).unwrap_or_else(|| Str::new(cx, this.get(cx)))
    }

    #[native]
    fn __repr__(cx: &Context, this: Str) -> Value {
        new_str(cx, &quote(this.get(cx).chars(), false))
    }

    #[native]
    fn __mod__(cx: &mut Context, this: Str, values: Value) -> Result<Value> {
        crate::format::percent(cx, &this.name(cx), values, false).map(|text| new_str(cx, &text))
    }

    #[native]
    fn __format__(cx: &mut Context, this: Str, spec: Str) -> Result<Str> {
        crate::format::format_str(cx, this, spec)
    }

    #[native]
    fn format(cx: &mut Context, this: Str, args: Rest, keywords: Keywords) -> Result<Value> {
        let named = Dict::new(cx);
        named.add_keywords(cx, keywords)?;
        crate::format::fill_template(cx, this, args.0, named.into())
    }

    #[native]
    fn format_map(cx: &mut Context, this: Str, mapping: Value) -> Result<Value> {
        crate::format::fill_template(cx, this, List::new(cx, Shape::LIST, &[]), mapping)
    }

    #[native(name = "encode")]
    fn encode_method(
        cx: &Context,
        this: Str,
        #[named] encoding: Option<Str>,
        #[named] errors: Option<Str>,
    ) -> Result<Value> {
        encode(cx, this, encoding, errors).map(|bytes| new_bytes(cx, &bytes))
    }

    #[native]
    fn isidentifier(cx: &Context, this: Str) -> bool {
        let mut characters = this.get(cx).chars();
        characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
            && characters.all(unicode_ident::is_xid_continue)
    }

    #[native]
    fn isprintable(cx: &Context, this: Str) -> bool {
        this.get(cx).chars().all(escape::is_printable)
    }

    #[native(function)]
    fn maketrans(cx: &mut Context, from: Value, to: Option<Str>, removed: Option<Str>) -> Result<Dict> {
        let (table, code) = (Dict::new(cx), |character: char| Value::int(u32::from(character).into()));
        let Some(to) = to else {
            Dict::from_value(cx, from)?.for_each(cx, |cx, key, value| {
                let key = if Str::of(cx, key).is_some() { code(char::from_value(cx, key)?) } else { key };
                table.set(cx, key, value)
            })?;
            return Ok(table);
        };
        let [from, to] =
            [Str::from_value(cx, from)?, to].map(|text| text.get(cx).chars().map(code).collect::<Vec<_>>());
        if from.len() != to.len() {
            return Err(value_error("the first two maketrans arguments must have equal length"));
        }
        let removed: Vec<_> =
            removed.map_or("", |removed| removed.get(cx)).chars().map(|it| (code(it), Value::NIL)).collect();
        from.into_iter().zip(to).chain(removed).try_for_each(|(key, value)| table.set(cx, key, value)).map(|()| table)
    }

    #[native]
    fn translate(cx: &mut Context, this: Str, table: Value) -> Result<Value> {
        let mut translated = String::new();
        for character in this.get(cx).to_owned().chars() {
            let found = ops::get_item(cx, table, Value::int(u32::from(character).into()));
            match ops::unless(cx, found, &errors::LOOKUP_ERROR)? {
                None => translated.push(character),
                Some(Value::NIL) => {}
                Some(code) if let Some(code) = code.as_int() => translated.push(super::character(code)?),
                Some(text) => translated += Str::from_value(cx, text)?.get(cx),
            }
            cx.reserve(translated.len())?;
        }
        Ok(new_str(cx, &translated))
    }
}

/// `chr(code)`.
pub fn character(code: i64) -> Result<char> {
    let code = u32::try_from(code)
        .ok()
        .filter(|&code| code <= 0x10ffff)
        .ok_or_else(|| value_error("chr() arg not in range(0x110000)"))?;
    char::from_u32(code).ok_or_else(|| unsupported("a lone surrogate in a string"))
}

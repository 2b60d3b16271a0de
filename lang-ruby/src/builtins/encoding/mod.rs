//! Encoding.

pub mod compatibility;
pub mod scheme;
pub mod table;
pub mod transcode;

use dlr_core::natives::{FromValue, IntoValue, wrong_type};
use dlr_core::{Encoding, Trace};

use self::compatibility::Traits;
pub use self::compatibility::common_encoding;
pub use self::table::{Described, US_ASCII};
use super::catalog::ConstantFamily;
use super::regexp::Regexp;
use crate::prelude::*;
use crate::support::convert::to_str;

/// An instance of Encoding. Each scope has at most one for each.
#[derive(Clone, Copy, Trace)]
pub struct EncodingObject(#[trace(skip)] pub Encoding);

impl FromValue for EncodingObject {
    const EXPECTED: &'static str = "encoding";

    fn accepts(cx: &Context, value: Value) -> bool {
        value.is::<Self>(cx)
    }

    fn from_value(cx: &Context, value: Value) -> Result<Self> {
        value.downcast::<Self>(cx).map(|object| *object.get(cx)).ok_or_else(wrong_type::<Self>)
    }
}

impl IntoValue for EncodingObject {
    fn into_value(self, cx: &Context) -> Value {
        let mut objects = state(cx).encodings.borrow_mut();
        *objects.entry(self.0).or_insert_with(|| cx.alloc(Builtin::Encoding.shape(cx).frozen(cx), self).into())
    }
}

/// `Encoding::UTF_8` and the like: each name as a constant, both capitalised and in upper case.
pub const CONSTANTS: ConstantFamily = ConstantFamily {
    names: || table::all().flat_map(constant_names).collect(),
    make: |cx, name| {
        let found = table::all().find(|&encoding| constant_names(encoding).any(|known| known == name));
        Ok(found.map(EncodingObject).into_value(cx))
    },
};

fn constant_names(encoding: Encoding) -> impl Iterator<Item = String> {
    let names = encoding.names().filter(|name| name.starts_with(char::is_alphabetic));
    let words = names.map(|name| name.replace(['-', '.', ':'], "_"));
    words.flat_map(|word| [word[..1].to_uppercase() + &word[1..], word.to_uppercase()])
}

/// The encoding that results, such as that of `inspect`, are made in.
pub fn result_encoding(cx: &Context) -> Encoding {
    let preferred = state(cx).default_internal.get().unwrap_or(state(cx).default_external.get());
    if preferred.extends_ascii() { preferred } else { US_ASCII }
}

/// The encoding that `value` is or names. `None` for `"internal"` when there is none.
fn find(cx: &mut Context, value: Value) -> Result<Option<Encoding>> {
    if let Some(object) = value.downcast::<EncodingObject>(cx) {
        return Ok(Some(object.get(cx).0));
    }
    let name = to_str(cx, value)?;
    if !name.encoding(cx).extends_ascii() {
        return Err(argument_error(cx, "invalid encoding name (non ASCII)"));
    }
    let name = name.to_string_lossy(cx);
    match &*name.to_ascii_lowercase() {
        "external" | "filesystem" => Ok(Some(state(cx).default_external.get())),
        "internal" => Ok(state(cx).default_internal.get()),
        "locale" => Ok(Some(Encoding::UTF8)),
        other => {
            table::named(other).map(Some).ok_or_else(|| argument_error(cx, format!("unknown encoding name - {name}")))
        }
    }
}

/// The implicit conversion of an argument.
pub fn to_encoding(cx: &mut Context, value: Value) -> Result<EncodingObject> {
    Ok(EncodingObject(find(cx, value)?.unwrap_or(Encoding::BINARY)))
}

/// The encoding of a Symbol's text, which is US-ASCII where it can be.
pub fn symbol_encoding(cx: &Context, symbol: Gc<Text>) -> Encoding {
    if symbol.is_ascii(cx) { US_ASCII } else { symbol.encoding(cx) }
}

/// The encoding of something that is not a String.
fn encoding_of(cx: &Context, value: Value) -> Option<Encoding> {
    let of_regexp = || value.downcast::<Regexp>(cx).map(|regexp| regexp.get(cx).encoding);
    let of_symbol = || value.downcast::<Text>(cx).map(|symbol| symbol_encoding(cx, symbol));
    value.downcast::<EncodingObject>(cx).map(|object| object.get(cx).0).or_else(of_regexp).or_else(of_symbol)
}

fn compatible(cx: &Context, first: Value, second: Value) -> Option<Encoding> {
    let traits = |value| Str::of(cx, value).map(|text| Traits::of(cx, text.0));
    let (texts, [a, b]) = ([first, second].map(traits), [first, second].map(|value| encoding_of(cx, value)));
    let (a, b) = (a.or(texts[0].map(|text| text.encoding))?, b.or(texts[1].map(|text| text.encoding))?);
    match texts {
        [Some(first), Some(second)] => first.compatible(second),
        _ if a == b => Some(a),
        [None, Some(second)] if second.is_empty => Some(a),
        _ if !a.extends_ascii() || !b.extends_ascii() => None,
        [_, None] if b == US_ASCII => Some(a),
        [None, _] if a == US_ASCII => Some(b),
        [Some(first), _] => first.is_ascii.then_some(b),
        [_, Some(second)] => second.is_ascii.then_some(a),
        _ => None,
    }
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn list(cx: &Context, _this: Value) -> Array {
        Array::collect(cx, table::all().map(|encoding| EncodingObject(encoding).into_value(cx)))
    }

    #[native(singleton, name = "find")]
    fn find_by_name(cx: &mut Context, _this: Value, name: Value) -> Result<Option<EncodingObject>> {
        Ok(find(cx, name)?.map(EncodingObject))
    }

    #[native(singleton, name = "compatible?")]
    fn are_compatible(cx: &Context, _this: Value, first: Value, second: Value) -> Option<EncodingObject> {
        compatible(cx, first, second).map(EncodingObject)
    }

    #[native(singleton)]
    fn default_external(cx: &Context, _this: Value) -> EncodingObject {
        EncodingObject(state(cx).default_external.get())
    }

    #[native(singleton, name = "default_external=")]
    fn set_default_external(cx: &mut Context, _this: Value, encoding: OrNil<EncodingObject>) -> Result<()> {
        let encoding = encoding.0.ok_or_else(|| argument_error(cx, "default external can not be nil"))?;
        state(cx).default_external.set(encoding.0);
        Ok(())
    }

    #[native(singleton)]
    fn default_internal(cx: &Context, _this: Value) -> Option<EncodingObject> {
        state(cx).default_internal.get().map(EncodingObject)
    }

    #[native(singleton, name = "default_internal=")]
    fn set_default_internal(cx: &mut Context, _this: Value, encoding: OrNil<EncodingObject>) {
        state(cx).default_internal.set(encoding.0.map(|object| object.0));
    }

    #[native(alias = "to_s")]
    fn name(cx: &Context, this: EncodingObject) -> Str {
        Str::frozen(cx, US_ASCII, this.0.name().as_bytes())
    }

    /// Its names, without those that follow the defaults.
    #[native]
    fn __names(cx: &Context, this: EncodingObject) -> Array {
        Array::collect(cx, this.0.names().map(|name| Str::frozen(cx, US_ASCII, name.as_bytes())))
    }

    #[native(name = "inspect")]
    fn show(cx: &Context, this: EncodingObject) -> Str {
        ascii(cx, format!("#<Encoding:{}{}>", this.0.label(), if this.0.is_dummy() { " (dummy)" } else { "" }))
    }

    #[native(name = "dummy?")]
    fn is_dummy(this: EncodingObject) -> bool {
        this.0.is_dummy()
    }

    #[native(name = "ascii_compatible?")]
    fn extends_ascii(this: EncodingObject) -> bool {
        this.0.extends_ascii()
    }

    #[native(name = "__unicode?")]
    fn is_unicode(this: EncodingObject) -> bool {
        this.0.scheme().is_unicode()
    }
}

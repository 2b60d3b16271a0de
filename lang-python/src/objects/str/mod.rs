//! `str`: [code points](points) in a [`Text`]. The methods that `bytes` also has are in [`super::text`].

mod escape;
mod index;
mod methods;
pub mod points;
pub mod unicode;

use dlr_core::Encoding;
pub use escape::{escape_non_ascii, escaped, quote};

use super::text;
use crate::prelude::*;
use crate::state::{Common, state};

pub static STR: TypeDef = TypeDef::new(
    "str",
    storage::<Text>,
    &[
        methods::members::NATIVES,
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
        Self::from_bytes(cx, text.as_bytes())
    }

    /// A string of `bytes`, which are encoded [code points](points).
    #[inline]
    pub fn from_bytes(cx: &Context, bytes: &[u8]) -> Self {
        Self(Text::new(cx, STR.shape(cx), Encoding::UTF8, bytes))
    }

    #[inline]
    pub fn of(cx: &Context, value: Value) -> Option<Self> {
        value.downcast::<Text>(cx).filter(|text| text.encoding(cx) == Encoding::UTF8).map(Self)
    }

    /// Only if it is not of a subclass.
    #[inline]
    pub fn exact(cx: &Context, value: Value) -> Option<Self> {
        (value.shape() == STR.shape(cx)).then(|| value.downcast(cx).map(Self))?
    }

    /// For names and messages. Rust's strings cannot hold surrogates, so a string that has one is U+FFFD here; code that
    /// passes a script's data on uses [`Str::bytes`].
    #[inline]
    pub fn get(self, cx: &Context) -> &str {
        self.0.as_str(cx).unwrap_or("\u{fffd}")
    }

    #[inline]
    pub fn bytes(self, cx: &Context) -> &[u8] {
        self.0.bytes(cx)
    }

    pub fn points(self, cx: &Context) -> impl DoubleEndedIterator<Item = u32> + Clone {
        points::of(self.bytes(cx))
    }

    /// Its code point, if it has exactly one.
    pub fn only_point(self, cx: &Context) -> Option<u32> {
        let mut points = self.points(cx);
        points.next().filter(|_| points.next().is_none())
    }

    pub fn name(self, cx: &Context) -> Name {
        Name::new(self.0.to_string_lossy(cx))
    }
}

pub fn new_str(cx: &Context, text: &str) -> Value {
    Str::new(cx, text).into()
}

/// The string of a literal. Equal ones that look like names are one object, as programs expect of CPython.
pub fn intern(cx: &Context, text: &str) -> Value {
    const MAX_LENGTH: usize = 23;
    const MAX_COUNT: usize = 1 << 14;
    let mut names = state(cx).interned.borrow_mut();
    let is_name = text.len() <= MAX_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match names.get(text) {
        Some(&known) => known,
        None if is_name && names.len() < MAX_COUNT => {
            *names.entry(text.into()).or_insert(from_utf8(cx, text.as_bytes()))
        }
        None => from_utf8(cx, text.as_bytes()),
    }
}

/// The string of a literal with this text, if there has been one, and otherwise a new one.
pub(crate) fn interned_or_new(cx: &Context, text: &str) -> Value {
    state(cx).interned.borrow().get(text).copied().unwrap_or_else(|| new_str(cx, text))
}

/// The string of each ASCII character.
pub(super) fn characters(cx: &Context) -> Gc<List> {
    let character = |byte| Str::from_bytes(cx, &[byte as u8]).into();
    *state(cx).characters.get_or_init(|| List::from_fn(cx, Shape::LIST, 128, character))
}

/// [`Str::from_bytes`], except that a single ASCII character takes no allocation once any has been indexed.
#[inline]
pub fn from_utf8(cx: &Context, bytes: &[u8]) -> Value {
    match (bytes, state(cx).characters.get()) {
        (&[byte], Some(characters)) => characters.items(cx)[usize::from(byte)],
        _ => Str::from_bytes(cx, bytes).into(),
    }
}

/// The code point of `chr(code)`.
pub fn code_point(code: i64) -> Result<u32> {
    u32::try_from(code)
        .ok()
        .filter(|&code| code <= points::MAX)
        .ok_or_else(|| value_error("chr() arg not in range(0x110000)"))
}

pub fn is_identifier(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(unicode_ident::is_xid_continue)
}

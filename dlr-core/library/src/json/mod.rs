//! JSON: a parser that makes a language's own values directly, and the quoting of strings.
//!
//! Texts are UTF-8, in which a lone surrogate takes three bytes like its neighbours. The parser passes other bytes
//! through unchecked. Positions count bytes.

mod parser;
mod quote;
mod strings;

use dlr_core::library::integer;
use dlr_core::{Context, Error, Gc, List, Result, Value};

pub use parser::Parser;
pub use quote::{Escapes, quote};

/// Makes a language's values, and its errors. Any method may run script code.
pub trait Builder {
    /// A string with these contents, whose escapes have been undone.
    fn string(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value>;

    /// The key of an object's member. The result is used again for later keys of the same spelling.
    fn key(&mut self, cx: &mut Context, text: &[u8]) -> Result<Value> {
        self.string(cx, text)
    }

    /// A number without a fraction or an exponent.
    fn integer(&mut self, cx: &mut Context, text: &str) -> Result<Value> {
        Ok(integer::parse(cx, text, 10)?.expect("the parser has checked the digits"))
    }

    /// Any other number, or `NaN`, `Infinity` or `-Infinity`.
    fn float(&mut self, cx: &mut Context, text: &str) -> Result<Value> {
        Ok(cx.float(text.parse().expect("the parser has checked the digits")))
    }

    /// An empty list, which the parser fills.
    fn begin_array(&mut self, cx: &mut Context) -> Gc<List>;

    /// The value of a whole array.
    fn end_array(&mut self, _cx: &mut Context, elements: Gc<List>) -> Result<Value> {
        Ok(elements.into())
    }

    /// An empty mapping.
    fn begin_object(&mut self, cx: &mut Context) -> Result<Value>;

    /// Adds a member to what [`Builder::begin_object`] made.
    fn insert(&mut self, cx: &mut Context, object: Value, key: Value, value: Value) -> Result<()>;

    /// The value of a whole object.
    fn end_object(&mut self, _cx: &mut Context, object: Value) -> Result<Value> {
        Ok(object)
    }

    /// The error to raise for `flaw` in `text`.
    fn error(&mut self, cx: &mut Context, text: &[u8], flaw: Flaw) -> Error;
}

/// Departures from RFC 8259. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// `/* */` and `//` comments count as white space.
    pub comments: bool,
    /// A comma may end an array or an object.
    pub trailing_commas: bool,
    /// `NaN`, `Infinity` and `-Infinity` are numbers.
    pub non_finite_numbers: bool,
    /// Strings may hold control characters as they are.
    pub control_characters: bool,
    /// The escape of a high surrogate need not be followed by that of a low one.
    pub lone_surrogates: bool,
    /// A number ends where it stops being valid, so the flaw in `01` or `1.` is what follows the first digit.
    pub partial_numbers: bool,
    /// How deep arrays and objects may nest. Without it, only the stack limits them.
    pub max_depth: Option<usize>,
}

/// What is wrong with a text, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// Where the parser could go no further. For an escape, that is its backslash.
    pub at: usize,
    /// Where the string began, for a flaw in one, or where the trailing comma is. Otherwise it is `at`.
    pub start: usize,
}

/// The ways in which a text can fail to be JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    /// No value starts here.
    ExpectedValue,
    /// An object's first key should start here.
    ExpectedFirstKey,
    /// A key should follow the comma.
    ExpectedKey,
    /// A colon should follow the key.
    ExpectedColon,
    /// A comma or `]` should follow the element.
    ExpectedArrayComma,
    /// A comma or `}` should follow the member.
    ExpectedObjectComma,
    /// A comma ends an array.
    TrailingArrayComma,
    /// A comma ends an object.
    TrailingObjectComma,
    /// Something follows the value.
    ExtraData,
    /// A number is malformed.
    InvalidNumber,
    /// A string has no end.
    UnterminatedString,
    /// A comment has no end.
    UnterminatedComment,
    /// A string holds a control character.
    ControlCharacter,
    /// A backslash starts no escape.
    InvalidEscape,
    /// `\u` lacks its four digits.
    InvalidUnicodeEscape,
    /// A high surrogate has no low one.
    LoneSurrogate,
    /// The nesting is one deeper than [`Dialect::max_depth`].
    TooDeep,
}

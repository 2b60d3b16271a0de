//! Symbol.

use super::basics::order;
use super::inspect::quoted;
use super::searching;
use crate::builtins::encoding::{result_encoding, symbol_encoding};
use crate::builtins::object::basic::same;
use crate::builtins::object::reflection::is_identifier;
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::literals::symbol_proc;

const OPERATORS: &[&str] = &[
    "+", "-", "*", "/", "%", "**", "==", "===", "!=", "=~", "!~", "<=>", "<", "<=", ">", ">=", "<<", ">>", "&", "|",
    "^", "!", "~", "+@", "-@", "[]", "[]=", "`",
];

/// Whether `name` can stand before a colon as a key.
fn is_label(name: &str) -> bool {
    is_identifier(name.strip_suffix(['?', '!']).unwrap_or(name))
}

fn needs_no_quotes(name: &str) -> bool {
    match name.strip_prefix('$') {
        Some(global) => match global.as_bytes() {
            [special] if b"~*$?!@/\\;,.=:<>\"&`'+0".contains(special) => true,
            [b'-', option] => option.is_ascii_alphanumeric() || *option == b'_',
            [b'1'..=b'9', rest @ ..] => rest.iter().all(u8::is_ascii_digit),
            _ => is_identifier(global),
        },
        None => {
            let bare = name.strip_prefix("@@").or(name.strip_prefix('@')).or(name.strip_suffix('='));
            bare.is_some_and(is_identifier) || is_label(name) || OPERATORS.contains(&name)
        }
    }
}

#[natives]
pub mod methods {
    #[native(name = "to_s", alias = "id2name")]
    fn text(cx: &Context, this: Gc<Text>) -> Str {
        Str::new(cx, symbol_encoding(cx, this), this.bytes(cx))
    }

    #[native]
    fn name(cx: &mut Context, this: Gc<Text>) -> Value {
        this.value().property(cx, "name").unwrap_or_else(|| {
            let name = Str::frozen(cx, symbol_encoding(cx, this), this.bytes(cx)).into();
            this.value().set_property(cx, "name", name);
            name
        })
    }

    /// Its text, in quotes unless that `is_plain`.
    fn spelling(cx: &Context, this: Gc<Text>, is_plain: fn(&str) -> bool) -> Result<Str> {
        let is_showable = this.is_ascii(cx) || this.encoding(cx) == result_encoding(cx);
        if is_showable && is_plain(&this.to_string_lossy(cx)) {
            Ok(text(cx, this))
        } else {
            quoted(cx, text(cx, this).0)
        }
    }

    #[native(name = "inspect")]
    fn show(cx: &Context, this: Gc<Text>) -> Result<Str> {
        spelling(cx, this, needs_no_quotes).map(|spelling| spelling.derived(cx, &[b":", spelling.bytes(cx)].concat()))
    }

    /// How `Hash#inspect` writes it before a colon.
    #[native]
    pub fn __as_label(cx: &Context, this: Gc<Text>) -> Result<Str> {
        spelling(cx, this, is_label)
    }

    /// How `Struct#inspect` writes it.
    #[native]
    fn __as_member(cx: &Context, this: Gc<Text>) -> Result<Str> {
        if is_identifier(&this.to_string_lossy(cx)) { Ok(text(cx, this)) } else { show(cx, this) }
    }

    #[native(name = "==", alias = "===", inline = same)]
    fn equals(this: Value, other: Value) -> bool {
        this == other
    }

    #[native(name = "<=>")]
    fn compare(cx: &Context, this: Gc<Text>, other: Value) -> Option<i32> {
        other.downcast(cx).filter(|_| is_symbol(cx, other)).map(|other| order(cx, Str(this), Str(other)) as i32)
    }

    #[native(name = "start_with?")]
    fn starts_with(cx: &mut Context, this: Gc<Text>, prefixes: Rest) -> Result<bool> {
        searching::methods::starts_with(cx, text(cx, this), prefixes)
    }

    #[native(name = "end_with?")]
    fn ends_with(cx: &mut Context, this: Gc<Text>, suffixes: Rest) -> Result<bool> {
        searching::methods::ends_with(cx, text(cx, this), suffixes)
    }

    #[native]
    fn to_proc(cx: &mut Context, this: Value) -> Result<Value> {
        this.property(cx, "proc").map_or_else(|| symbol_proc(cx, &name_of(cx, this)), Ok)
    }

    #[native(singleton)]
    fn all_symbols(cx: &Context, _this: Value) -> Array {
        Array::new(cx, &state(cx).all_symbols())
    }
}

//! Symbol.

use super::inspect::quoted;
use crate::builtins::object::reflection::is_identifier;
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
        Some(global) => is_identifier(global) || global.len() == 1 && global != " " || global.parse::<u64>().is_ok(),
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
        string(cx, this.bytes(cx))
    }

    #[native(name = "inspect")]
    fn show(cx: &Context, this: Gc<Text>) -> Str {
        let name = this.to_string_lossy(cx);
        string(cx, format!(":{}", if needs_no_quotes(&name) { name } else { quoted(cx, this, true).into() }))
    }

    /// How `Hash#inspect` writes it before a colon.
    #[native]
    fn __as_label(cx: &Context, this: Gc<Text>) -> Str {
        if is_label(&this.to_string_lossy(cx)) { text(cx, this) } else { string(cx, quoted(cx, this, true)) }
    }

    #[native(name = "==", alias = "===", inline = crate::builtins::object::basic::same)]
    fn equals(this: Value, other: Value) -> bool {
        this == other
    }

    #[native]
    fn to_proc(cx: &mut Context, this: Name) -> Result<Value> {
        symbol_proc(cx, &this)
    }
}

//! Other languages' texts, as Strings and Symbols.

use dlr_core::{Encoding, Native};

use crate::prelude::*;

/// A String of another language's `text`, or the Symbol that it stands for.
pub fn adopt_text(cx: &Context, text: Gc<Text>, is_frozen: bool) -> Value {
    if let Some(name) = text.as_str(cx).filter(|_| cx.runtime().language(text.value().owner(cx)).is_symbol(cx, text)) {
        return symbol(cx, name);
    }
    let encoding = if text.encoding(cx) == Encoding::BINARY { Encoding::BINARY } else { Encoding::UTF8 };
    let copy = if is_frozen { Str::frozen } else { Str::new };
    copy(cx, encoding, text.bytes(cx)).into()
}

/// `value`, as a frozen String if it is another language's text.
pub fn frozen_if_text(cx: &Context, value: Value) -> Value {
    let foreign = value.downcast::<Text>(cx).filter(|_| value.owner(cx) != state(cx).id);
    foreign.map_or(value, |text| adopt_text(cx, text, true))
}

/// A tree for [`frozen_if_text`] of `value`.
pub fn freezing_text(value: Expr) -> Expr {
    Native::leaf("frozen_text", |cx, args| Ok(frozen_if_text(cx, args[0]))).call([value])
}

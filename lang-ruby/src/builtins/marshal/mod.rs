//! Marshal, in CRuby's format 4.8. `core/marshal.rb` takes apart and puts together the classes that are written in Ruby.

mod reader;
mod writer;

use dlr_core::Encoding;

use crate::prelude::*;

const VERSION: [u8; 2] = [4, 8];

/// Marks a property that stands for a variable with no `@`, such as a Time's `offset`.
const DETAIL: &str = "marshal ";

fn helper(cx: &mut Context, name: &str, args: &[Value]) -> Result<Value> {
    send(cx, Builtin::Marshal.module(cx).into(), name, args)
}

#[natives]
pub mod methods {
    #[native(singleton)]
    fn __dump(cx: &mut Context, _this: Value, object: Value, depth: i64) -> Result<Str> {
        writer::dump(cx, object, depth).map(|bytes| Str::new(cx, Encoding::BINARY, &bytes))
    }

    /// `source` is a String, or has `read`.
    #[native(singleton)]
    fn __load(cx: &mut Context, _this: Value, source: Value, filter: Value, freezes: bool) -> Result<Value> {
        reader::load(cx, source, filter, freezes)
    }

    #[native(singleton)]
    fn __detail(cx: &Context, _this: Value, data: Str, name: Name) -> Option<Value> {
        data.value().property(cx, &format!("{DETAIL}{name}"))
    }

    #[native(singleton)]
    fn __set_detail(cx: &mut Context, _this: Value, data: Str, name: Name, value: Value) {
        data.value().set_property(cx, &format!("{DETAIL}{name}"), value);
    }
}

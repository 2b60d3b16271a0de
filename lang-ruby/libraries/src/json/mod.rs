//! The fast parts of `json`. The rest is in `lib/json.rb`.

pub mod generating;
pub mod parsing;

use lang_ruby::prelude::*;

/// The error that the module `json` raises when its `method` is called.
fn raised_by(cx: &mut Context, json: Value, method: &str, args: &[Value]) -> Error {
    send(cx, json, method, args).err().unwrap_or_else(|| argument_error(cx, "invalid JSON"))
}

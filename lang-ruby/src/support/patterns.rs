//! The calls that pattern matching makes.

use crate::prelude::*;

/// `[subject]`
pub fn no_match(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let shown = to_s(cx, args[0])?;
    Err(Builtin::NoMatchingPatternError.error(cx, shown.to_string_lossy(cx)))
}

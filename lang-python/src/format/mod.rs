//! Formatting: the specifications of `format`, templates, and `%`. All work on bytes, so surrogates pass through.

mod numbers;
mod percent;
mod scanner;
mod spec;
pub mod template;

pub use numbers::{format_complex, format_float, format_int};
pub use percent::percent;
pub use spec::format_str;
pub use template::fill_template;

use crate::objects::text::Scratch;

/// Most parts are so short that a call to copy them would cost more than the work.
#[inline]
fn append(out: &mut Scratch, part: &[u8]) {
    match *part {
        [] => {}
        [byte] => out.push(byte),
        _ => out.extend_from_slice(part),
    }
}

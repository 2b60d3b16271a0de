//! Formatting: the specifications of `format`, templates, and `%`.

mod percent;
mod spec;
mod template;

pub use percent::percent;
pub use spec::{format_float, format_int, format_str};
pub use template::fill_template;

//! Python among other languages: the answers that its objects give, and how it treats theirs.

mod answers;
mod dialect;
mod foreign;
mod kinds;

pub(crate) use answers::answer;
pub(crate) use dialect::dialect_method;
pub use dialect::functions::NATIVES as DIALECT_NATIVES;
pub(crate) use foreign::*;

//! Python among other languages: the answers that its objects give, and how it treats theirs.

mod answers;
mod foreign;

pub(crate) use answers::answer;
pub(crate) use foreign::*;

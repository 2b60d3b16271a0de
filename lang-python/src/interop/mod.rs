//! Python among other languages: the answers that its objects give, and how it treats theirs.

mod answers;
mod dialect;
mod exceptions;
mod foreign;
mod natives;
mod special;

pub(crate) use answers::answer;
pub use dialect::edit_foreign_list;
pub(crate) use dialect::{as_dict, compare_collections, dialect, dialect_method, passes_for, snapshot};
pub(crate) use exceptions::{exception_class, to_raise};
pub use foreign::{apparent_class, reported_class};
pub(crate) use foreign::{ask, attribute, ignores_store, is_callable, match_args, suggestion};
pub use natives::functions::NATIVES as DIALECT_NATIVES;
pub(crate) use special::{bind_reflected, bind_special};

//! What every language's built-in types are made of, written once.
//!
//! | Need | Here |
//! |---|---|
//! | dict, Hash, set | [`Table`], with the language's [`Keys`] |
//! | treating a foreign list or mapping as one's own | [`Storage`] |
//! | integers of any size | [`Context::integer`](crate::Context::integer) and [`integer`] |
//! | float arithmetic and printing | [`float`] |
//! | widths, signs and digit groups in formats | [`layout`] |
//! | sorting with script code as the comparison | [`sort`] |
//! | characters and searching in UTF-8 | [`utf8`] |
//! | negative indices and slices | [`index`] |
//! | collections of weak references | [`prune_list`], [`prune_map`] |
//!
//! Errors are [`Fault`](crate::Fault)s with neutral wording. A language that must word one exactly, such as division by
//! zero, checks for the case first.

pub mod float;
pub mod index;
pub mod integer;
pub mod layout;
mod pruning;
pub mod sort;
mod storage;
mod table;
pub mod utf8;

pub use integer::{BigInt, IBig};
pub use pruning::{prune_list, prune_map};
pub use storage::Storage;
pub use table::{Entry, IdentityKeys, Keys, Lookup, PlainKeys, Table};

#[cfg(test)]
pub(crate) fn in_test_scope(work: impl FnOnce(&mut crate::Context) -> crate::Result<()>) {
    let options = crate::Options { gc_stress: true, ..Default::default() };
    crate::Scope::new(&crate::Runtime::new(Vec::new(), options)).enter(work).unwrap();
}

//! Procedural macros of dlr. Use them through `dlr-core` or `dlr`, which re-export them.

#![warn(missing_docs)]

mod heap;
mod natives;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, ItemMod, parse_macro_input};

/// Implements `Trace` by tracing every field, except those marked `#[trace(skip)]`.
#[proc_macro_derive(Trace, attributes(trace))]
pub fn derive_trace(input: TokenStream) -> TokenStream {
    heap::trace(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

/// Implements `Trace` for a `#[repr(C)]` struct whose fields are all `Value`s, and adds a `Field` constant for each,
/// named as the field in upper case. Expression trees can allocate, read and write a record, and the optimiser can
/// remove one that does not escape. Mark a field that never changes `#[record(immutable)]`.
#[proc_macro_derive(Record, attributes(record))]
pub fn derive_record(input: TokenStream) -> TokenStream {
    heap::record(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(Error::into_compile_error).into()
}

/// Gathers a module's `#[native]` functions into a static table, `NATIVES`. See `dlr_core::natives`.
#[proc_macro_attribute]
pub fn natives(_: TokenStream, input: TokenStream) -> TokenStream {
    natives::module(parse_macro_input!(input as ItemMod)).unwrap_or_else(Error::into_compile_error).into()
}

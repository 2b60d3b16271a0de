//! The macros that declare host types. Each only writes calls of `dlr::TypeBuilder`.

#![warn(missing_docs)]

mod derive;
mod enums;
mod methods;
mod operators;
mod options;
mod structs;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Lets scripts use a struct or an enum. Its fields stay hidden unless they are marked, and doc comments carry over.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[dlr(get)]` | a field | scripts can read it |
/// | `#[dlr(get, set)]` | a field | scripts can also set it, and change what it holds |
/// | `#[dlr(name = "...")]` | a field, a variant or the type | what scripts call it |
/// | `#[dlr(skip)]` | a variant | scripts cannot make it |
/// | `#[dlr(dynamic)]` | the type | it also has the members that its `DynamicObject` implementation decides on |
///
/// A field that is a host object, a `Vec` or a map is read as a live view. Any other is cloned, and cannot be changed
/// in place.
///
/// An enum's variant is a constant of its class, or a function of it if it has fields, and the property `variant` is its
/// name. An enum with no fields at all also has equality, a hash, and its variant's name as its text.
#[proc_macro_derive(HostObject, attributes(dlr))]
pub fn derive_host_object(input: TokenStream) -> TokenStream {
    derive::host_object(&parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Lets scripts use the `pub` functions and constants in one `impl` block of a type that derives `HostObject`.
///
/// A function without `self` belongs to the class. Arguments can be passed by their parameters' names, and functions
/// that share a name are overloads.
///
/// | Attribute | Meaning |
/// |---|---|
/// | `#[dlr(new)]` | a constructor |
/// | `#[dlr(get)]`, `#[dlr(set)]` | reads or sets a property; a setter's name loses its `set_` |
/// | `#[dlr(name = "...")]` | what scripts call it |
/// | `#[dlr(operator = "...")]` | an arithmetic, bitwise or comparison operator such as `+`, or one of `-@`, `+@`, `~`, `abs`, `[]`, `[]=`, `len`, `contains`, `iter`, `call`, `hash`, `display`, `inspect` |
/// | `#[dlr(skip)]` | hidden, although it is `pub` |
/// | `#[dlr(default = ...)]` | on a parameter, its value when the argument is omitted or nil |
///
/// An `async fn` is an async host function. If it takes `&self` it runs on a clone, so the type must be `Clone`.
#[proc_macro_attribute]
pub fn methods(attribute: TokenStream, item: TokenStream) -> TokenStream {
    parse_macro_input!(attribute as syn::parse::Nothing);
    methods::expand(parse_macro_input!(item)).into()
}

//! Rust's objects and functions, as scripts see them.
//!
//! A host type is a table of natives, built once per runtime. [`HostLanguage`] owns every host object, and answers the
//! protocol's messages from that table, so a host call is a cached rule like any other.

mod binding;
mod builder;
mod catalog;
mod collections;
mod dynamic;
mod field;
mod function;
mod language;
mod loan;
mod namespace;
mod object;
mod outcome;
mod parameter;
mod shared;
mod signature;
mod types;

pub use builder::{Operator, TypeBuilder};
pub use catalog::Catalog;
pub(crate) use catalog::describe_scope;
pub(crate) use collections::{insert_pair, list_shape, new_table, table_shape};
use dlr_core::interface::Type;
pub use dynamic::{DynamicObject, ExpandoObject};
pub use field::{ByValue, ByView, Detach, FieldProbe};
pub(crate) use function::panic_fault;
pub use function::{Function, HostFunction};
pub(crate) use language::HostLanguage;
pub use namespace::Namespace;
pub(crate) use namespace::global;
pub(crate) use object::{Object, lent_object};
pub use parameter::Variadic;
pub use shared::{Host, HostReadGuard, HostWriteGuard};
use types::HostType;
pub(crate) use types::{Registry, class_of, remember};

/// A Rust type whose objects scripts can use. Derive it, or implement it with a [`TypeBuilder`].
///
/// A plain `T` given to a script is moved into the scope, and a [`Host<T>`] is shared with it.
pub trait HostObject: Sized + Send + Sync + 'static {
    /// What scripts call the type.
    const NAME: &'static str;

    /// Declares the members. A runtime calls it when it first needs them.
    fn describe(builder: &mut TypeBuilder<Self>);
}

/// A type that scripts can change in place: a [`HostObject`], a `Vec` or a map.
#[diagnostic::on_unimplemented(
    message = "scripts cannot share a `{Self}` with the host",
    note = "derive `HostObject` for it; the elements of a `Vec` or map must be `Clone` and convert both ways"
)]
pub trait Shareable: Sized + Send + Sync + 'static {
    fn type_name() -> &'static str;

    fn host_type() -> HostType;

    fn script_type(catalog: &mut Catalog) -> Type;
}

impl<T: HostObject> Shareable for T {
    fn type_name() -> &'static str {
        T::NAME
    }

    fn host_type() -> HostType {
        let mut builder = TypeBuilder::new();
        T::describe(&mut builder);
        builder.host_type
    }

    fn script_type(catalog: &mut Catalog) -> Type {
        catalog.object::<T>()
    }
}

/// What the derive calls for a type with no `#[methods]`, whose inherent function of this name would come first.
pub trait NoMethods: HostObject {
    /// Declares nothing.
    fn __dlr_methods(_: &mut TypeBuilder<Self>) {}
}

impl<T: HostObject> NoMethods for T {}

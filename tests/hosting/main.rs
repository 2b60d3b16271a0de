//! The hosting API, through its public surface and in both languages.

mod collections;
mod conversions;
mod dynamic_objects;
mod errors;
mod functions;
mod host_types;
mod interop;
mod limits;
mod plain_data;
mod platform;
mod scopes;
mod support;
mod values;

//! The hosting API, through its public surface and in both languages.

mod async_calls;
mod collections;
mod conversions;
mod dynamic_objects;
mod enums;
mod errors;
mod functions;
mod host_types;
mod lending;
mod limits;
mod plain_data;
mod platform;
mod scopes;
mod support;
mod values;

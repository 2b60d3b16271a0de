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
mod namespaces;
mod plain_data;
mod platform;
mod proxies;
mod scopes;
mod signatures;
mod sources;
mod support;
mod threads;
mod times;
mod values;

//! Module and Class.

pub mod class;
pub mod constants;
pub mod hierarchy;
#[allow(clippy::module_inception)]
pub mod methods;

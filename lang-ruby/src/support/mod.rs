//! What lowered code and builtins call for the operations that need no site of their own.

pub mod binding;
pub mod calls;
pub mod collections;
pub mod convert;
pub mod defined;
pub mod definitions;
pub mod exceptions;
pub mod literals;
pub mod patterns;
pub mod variables;

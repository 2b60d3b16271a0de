//! String's and Symbol's native methods.

pub mod basics;
pub mod builder;
pub mod case;
pub mod characters;
pub mod encoding;
pub mod indexing;
pub mod inspect;
pub mod justify;
pub mod numbers;
pub mod searching;
pub mod splitting;
pub mod substitution;
pub mod successor;
pub mod symbol;
pub mod translation;
pub mod trimming;

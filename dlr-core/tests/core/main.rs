//! The core, used as a language uses it: through its public API alone, in every tier.

mod collector;
mod frames;
mod natives;
mod sites;
mod support;
mod trees;

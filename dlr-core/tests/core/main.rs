//! The core, used as a language uses it: through its public API alone, in every tier.

mod collector;
mod fibers;
mod frames;
#[cfg(feature = "jit")]
mod jit;
mod natives;
mod random_trees;
mod sites;
mod support;
mod trees;

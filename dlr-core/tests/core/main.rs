//! The core, used as a language uses it: through its public API alone, in every tier.

mod collector;
mod fibers;
mod frames;
#[cfg(feature = "jit")]
mod jit;
mod natives;
#[cfg(unix)]
mod platform;
mod random_trees;
mod sites;
mod support;
mod trees;

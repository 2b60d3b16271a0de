//! A Dynamic Language Runtime for Rust.

//! What the languages' standard libraries share, written once.
//!
//! It is apart from the core so that a language which needs none of it links none of its dependencies.

#![forbid(unsafe_code)]

//! A Dynamic Language Runtime: host Python and Ruby side by side in a Rust application.
//!
//! Start with [`ScriptRuntime`]. Host types are declared with [`derive@HostObject`] and [`methods`], and conversions are
//! listed under [`IntoScript`]. Everything here is sound from safe code, apart from the kit for language authors in
//! [`machine`].

#![warn(missing_docs)]

mod languages;

/// The machine that the languages are built on: expression trees, call sites and the heap. It is a trusted API, for
/// those who write a language of their own.
pub use dlr_core as machine;
pub use dlr_hosting::*;
pub use languages::*;

/// The manual's examples run as tests.
#[cfg(all(doctest, feature = "python", feature = "ruby"))]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/embedding.md")]
    struct Embedding;
    #[doc = include_str!("../docs/host-types.md")]
    struct HostTypes;
    #[doc = include_str!("../docs/threads-and-async.md")]
    struct ThreadsAndAsync;
    #[doc = include_str!("../docs/limits.md")]
    struct Limits;
    #[doc = include_str!("../docs/interop.md")]
    struct Interop;
}

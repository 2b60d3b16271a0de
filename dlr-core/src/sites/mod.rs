//! Call sites, and the rules that they cache.
//!
//! Every dynamic operation is a site with a language's [`Binder`]. When no cached rule accepts the arguments, the
//! binder makes one: a test, and a target to run when the test passes. There are three levels of cache:
//!
//! | Level | Holds | Where |
//! |---|---|---|
//! | L0 | the last rule used | the site |
//! | L1 | 10 rules | the site |
//! | L2 | 128 rules, found by the shapes or identities of arguments | the scope's canonical site for the binder |
//!
//! A site that overflows L1 is megamorphic. It goes straight to L2, which then grows as needed.

mod assumption;
mod binder;
mod canonical;
mod rule;
mod shared;
mod site;
mod term;

pub use assumption::Assumption;
pub(crate) use assumption::Dependent;
pub use binder::{Binder, Operand, RuleBuilder};
pub use canonical::CallSite;
pub(crate) use canonical::CanonicalSites;
pub(crate) use rule::{Action, Retained, Rule};
#[cfg(feature = "jit")]
pub(crate) use shared::Key;
pub(crate) use site::{Site, SiteOwner};
pub(crate) use term::{Arguments, Locals, Term};

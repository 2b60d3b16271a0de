//! The language-neutral machine under dlr.
//!
//! A language implements [`LanguageContext`]. It lowers source to a [`Lambda`] of expression trees ([`Expr`]), in
//! which every dynamic operation is a call site with one of its [`Binder`]s. A binder answers with a rule, which the
//! interpreter runs and the JIT inlines, so the language writes each fast path once and never sees either tier.
//!
//! This is a trusted API: see [`Value`] and [`Prim`] for what their users must keep to. Applications that only host
//! scripts use the `dlr` crate, which is sound from safe code.
//!
//! ```
//! use dlr_core::{Expr, Lambda, Options, Prim, Runtime, Scope, Value, Variable};
//!
//! let x = Variable::new("x");
//! let double = Lambda::builder("double").parameters([x.clone()]).body(Expr::prim(Prim::IntAdd, [x.get(), x.get()]));
//!
//! let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
//! let result = scope.enter(|cx| {
//!     let closure = cx.instantiate(&double.into(), Value::NIL)?;
//!     cx.call(closure, &[Value::int(21)])
//! });
//! assert_eq!(result.unwrap().as_int(), Some(42));
//! ```

#![warn(missing_docs)]

extern crate self as dlr_core;

mod bytecode;
mod context;
mod diagnostic;
mod error;
mod heap;
pub mod interface;
mod interpreter;
#[cfg(feature = "jit")]
mod jit;
mod language;
pub mod library;
pub mod natives;
mod objects;
pub mod platform;
pub mod protocol;
pub mod rules;
mod runtime;
mod shape;
pub mod signature;
mod sites;
mod source;
mod spelling;
mod tree;
mod value;

pub use bytecode::Prototype;
pub use context::{
    Context, Deadlock, FunctionProfile, HostNames, Interrupter, NameLookup, PartingWork, Profile, Scope, Stats,
};
pub use diagnostic::{Diagnosis, Diagnostic, Position, Severity};
pub use dlr_macros::{Record, Trace};
pub use error::{Error, Fault, FaultKind, Result, Stop};
pub use heap::{
    Encoding, Ephemeron, Finalizer, IsDone, Lease, List, Paced, Root, ShortText, Text, Trace, Tracer, Weak,
};
pub use interpreter::{Fiber, FiberBody, FiberState, Frame, FrameMark, Location, with_growable_stack, with_stack};
pub use language::{ErrorReport, LanguageContext, LanguageId};
pub use objects::{Capture, Cell, Closure, Escape, Namespace, ResumeState};
pub use runtime::{Options, Runtime, Tier};
pub use shape::Shape;
pub use sites::{Assumption, Binder, CallSite, Operand, RuleBuilder};
pub use source::{LineIndex, Source, SourceKind, SyntaxError};
pub use spelling::closest_name;
pub use tree::{
    Comparison, Expr, Extension, FloatFunction, FunctionInfo, Label, Lambda, LambdaBuilder, Literal, Named, Native,
    Node, Prim, Query, Rewriter, Span, Variable,
};
pub use value::{Field, Gc, Value};

/// An identifier. Cloning one takes constant time, and a short one needs no allocation.
pub type Name = smol_str::SmolStr;
/// A hash map with a fast, seeded hasher.
pub type FastMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;
/// A hash set with a fast, seeded hasher.
pub type FastSet<T> = std::collections::HashSet<T, foldhash::fast::RandomState>;
/// A [`FastMap`] that keeps insertion order.
pub type FastIndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
/// A [`FastSet`] that keeps insertion order.
pub type FastIndexSet<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

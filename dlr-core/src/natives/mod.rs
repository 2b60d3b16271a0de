//! Ordinary typed Rust functions, made callable from scripts.
//!
//! [`macro@natives`] on a module gathers its `#[native]` functions into a static table, `NATIVES`. Everything about
//! each comes from its signature:
//!
//! ```
//! use dlr_core::natives::{Rest, natives};
//! use dlr_core::{Context, Result, Value};
//!
//! #[natives]
//! mod numbers {
//!     /// Rounds down to a multiple of `step`.
//!     #[native(alias = "snap")]
//!     fn floor_to(value: i64, #[default(10)] step: i64) -> i64 {
//!         value / step * step
//!     }
//!
//!     #[native(name = "empty?", singleton)]
//!     fn is_empty(cx: &Context, values: Rest, #[keyword] strict: Option<bool>) -> Result<bool> {
//!         Ok(values.0.is_empty(cx) && strict.unwrap_or(true))
//!     }
//! }
//! # fn main() {
//! assert_eq!(numbers::NATIVES[0].parameters[1].name, "step");
//! assert!(numbers::NATIVES[1].has_tag("singleton"));
//! # }
//! ```
//!
//! | In the function | Meaning |
//! |---|---|
//! | a first parameter `&Context`, or none | it at most reads and allocates, which lets compiled code keep what it knows |
//! | a first parameter `&mut Context` | it may change objects and run script code |
//! | any other parameter | an argument, converted by [`FromValue`]; a method's receiver is simply the first |
//! | `Option<T>`, `#[default(value)]` | it may be omitted; see also [`OrNil`] |
//! | `#[keyword]`, `#[named]` | it is passed by name only; by name or by position |
//! | [`Rest`], [`Keywords`], [`Block`] | the other positional arguments; the other keywords; the block |
//! | the result, bare or in a [`Result`] | converted by [`IntoValue`] |
//!
//! | In `#[native(...)]` | Meaning |
//! |---|---|
//! | `name = "..."`, `alias = "..."` | what scripts call it, if not its Rust name; other names. Functions of one name are overloads |
//! | `inline = path` | an [`Inline`] that gives rules of primitives for common arguments |
//! | any other word | a tag, whose meaning is up to the language |
//!
//! The module sees its parent's names, and other items in it are left alone.

mod bind;
mod convert;

pub use bind::{Conventions, Plain, bind};
pub use convert::{Block, FromValue, IntoResult, IntoValue, Keywords, OrNil, Rest, wrong_type};
pub use dlr_macros::natives;

pub use crate::interpreter::StaticFunction;
use crate::signature::Parameter;
use crate::{Context, Expr, Operand, Result, RuleBuilder, Value};

/// Makes the target of a rule for a call of a native function, in place of the call itself, or declines.
///
/// It is tried for calls without keywords or a block that fit the signature, and gets their arguments unconverted.
/// When it declines because of a value rather than a shape, it says so with [`RuleBuilder::branch_on`]; otherwise the
/// slow rule would serve the fast cases too.
pub type Inline = fn(&mut Context, &mut RuleBuilder, &[Operand]) -> Result<Option<Expr>>;

/// A Rust function with all that a language needs to offer it to scripts.
#[derive(Debug)]
pub struct NativeFunction {
    /// Its name, then its aliases.
    pub names: &'static [&'static str],
    /// The words in its attribute that the macro does not know.
    pub tags: &'static [&'static str],
    /// Its doc comment.
    pub doc: &'static str,
    /// Its parameters, without the context.
    pub parameters: &'static [Parameter],
    /// What each parameter takes.
    pub types: &'static [ParameterType],
    /// Whether it at most reads and allocates.
    pub is_leaf: bool,
    /// Its fast paths.
    pub inline: Option<Inline>,
    /// Takes one value for each parameter, with [`Value::MISSING`] for one that is omitted.
    pub function: StaticFunction,
}

/// What a parameter takes.
#[derive(Clone, Copy, Debug)]
pub struct ParameterType {
    /// See [`FromValue::EXPECTED`].
    pub expected: &'static str,
    /// `None` if it takes anything.
    pub accepts: Option<fn(&Context, Value) -> bool>,
}

impl ParameterType {
    /// The type of a parameter that is a `T`.
    pub const fn of<T: FromValue>() -> Self {
        Self { expected: T::EXPECTED, accepts: if T::ACCEPTS_ALL { None } else { Some(T::accepts) } }
    }
}

impl NativeFunction {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Whether its attribute has the word `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }
}

/// The functions in `tables` that go by `name`: the overloads to pass to [`bind`].
pub fn find<'a>(
    tables: &'a [&'static [NativeFunction]],
    name: &'a str,
) -> impl Iterator<Item = &'static NativeFunction> + 'a {
    tables.iter().copied().flatten().filter(move |function| function.names.contains(&name))
}

impl crate::Trace for &'static NativeFunction {
    fn trace(&self, _: &mut crate::Tracer) {}
}

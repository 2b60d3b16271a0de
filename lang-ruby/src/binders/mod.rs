//! The meaning of each dynamic operation, as rules.

pub mod arguments;
pub mod blocks;
pub mod calls;
mod collections;
mod constants;
pub mod natives;
mod responds;
pub mod scope;
mod spread;
pub mod variables;

pub use blocks::ToProc;
pub use calls::{Access, Call, Target};
pub use collections::{Deconstruct, Destructure, Interpolate, NewArray, NewRange, may_convert};
pub use constants::{GetConstant, HasConstant};
pub use responds::{MayAnswer, Responds};
pub use scope::{GetScopeVariable, SetScopeVariable};
pub use spread::{Splat, Spread};
pub use variables::{ClassVariable, GetGlobal, GetIvar, HasIvar, SetGlobal, SetIvar};

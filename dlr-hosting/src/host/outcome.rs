//! What a host function can return.

use dlr_core::interface::Type;
use dlr_core::{Context, Name, Result, Value};

use super::Catalog;
use crate::{IntoScript, task};

/// `M` only keeps the implementations apart.
pub trait Outcome<M> {
    /// The function `name` has returned this, and its loans have ended.
    fn deliver(self, cx: &mut Context, name: &Name) -> Result<Value>;

    fn given_type(catalog: &mut Catalog) -> Type;
}

pub enum Now {}
pub enum Later {}

impl<T: IntoScript> Outcome<Now> for T {
    #[inline(always)]
    fn deliver(self, cx: &mut Context, _: &Name) -> Result<Value> {
        self.into_script(cx)
    }

    fn given_type(catalog: &mut Catalog) -> Type {
        <T as IntoScript>::given_type(catalog)
    }
}

impl<F: Future<Output: IntoScript + Send> + Send + 'static> Outcome<Later> for F {
    fn deliver(self, cx: &mut Context, name: &Name) -> Result<Value> {
        task::wait_for(cx, name, self)
    }

    fn given_type(catalog: &mut Catalog) -> Type {
        <F::Output as IntoScript>::given_type(catalog)
    }
}

//! The meanings of Python's dynamic operations, as rules.
//!
//! Most operations find a special method and bind a call to it. The fast paths of built-in types are the `inline`
//! hooks of those methods, so they serve the operator and the explicit call alike.

mod attributes;
mod build;
mod calls;
mod delegation;
pub(crate) mod depth;
mod descriptors;
mod functions;
mod globals;
mod instantiate;
mod items;
mod iteration;
mod natives;
mod operators;
mod patterns;
mod special;
mod spread;
mod stores;
pub(crate) mod tail;

pub(crate) use attributes::{Found, find_attribute, literal_name};
pub use attributes::{GenericGet, GetAttr, TryGetAttr};
pub use build::Build;
pub use calls::{Call, CallLoaded, CallMethod, ImplicitSuper, LoadMethod};
pub(crate) use calls::{bind_call, call_found};
pub use delegation::{Await, Delegate, DelegateResult};
use dlr_core::protocol::{self, Message};
use dlr_core::{Binder, Field, Native};
pub(crate) use functions::block_as_positional;
pub use globals::{GetGlobal, SetGlobal};
pub(crate) use globals::{get_global_once, set_global_once};
pub use instantiate::Instantiate;
pub(crate) use items::is_trusted;
pub use items::{Contains, DelItem, GetItem, SetItem, Truth};
pub(crate) use iteration::ending_at_stop;
pub use iteration::{Iter, Next, Unpack};
pub use operators::{Binary, Compare, InPlace, Operator, Unary};
pub(crate) use patterns::{MatchClass, MatchSequence};
pub(crate) use special::special;
pub use special::{CallSpecial, ContextMethod, HashOwner};
pub use spread::CallSpread;
pub use stores::{DelAttr, GenericStore, SetAttr};

use crate::objects::class::is_foreign;
use crate::prelude::*;
use crate::state::state;

/// Declares a binder, with the body of its `bind`.
macro_rules! binder {
    ($(#[$doc:meta])* $name:ident $(($($field:ty),*))?, |$this:pat_param, $cx:ident, $rule:ident, $args:ident| $body:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name $(($(pub $field),*))?;

        impl dlr_core::Binder for $name {
            fn bind(&self, $cx: &mut Context, $rule: &mut RuleBuilder, $args: &[Operand]) -> Result<Expr> {
                let $this = self;
                $body
            }
        }
    };
}
pub(crate) use binder;

pub(crate) fn site(binder: impl Binder, args: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::dynamic(binder, args)
}

pub(crate) fn native(
    name: &'static str,
    function: impl Fn(&mut Context, &[Value]) -> Result<Value> + Send + Sync + 'static,
    args: impl IntoIterator<Item = Expr>,
) -> Expr {
    Native::new(Name::new_static(name), function).call(args)
}

/// The tree for a step that may never be reached. If it cannot be bound, the error waits until it is.
fn deferred(step: Result<Expr>) -> Result<Expr> {
    match step {
        Err(Error::Fault(fault)) if fault.kind == FaultKind::Type => {
            Ok(native("fail", move |_, _| Err(Error::Fault(fault.clone())), []))
        }
        step => step,
    }
}
/// Requires the operand's shape, and returns the class that it stands for.
pub(crate) fn require_class(cx: &Context, rule: &mut RuleBuilder, operand: &Operand) -> Gc<Type> {
    // A constant here is an attribute of a class or a module. Its own class is taken not to change.
    if operand.expr.as_constant().is_none() {
        rule.require_shape(operand);
    }
    class_of(cx, operand.value)
}

/// A field of a record whose shape has been required. `value` is what it holds now.
pub fn field(record: &Operand, field: Field, value: Value) -> Operand {
    Operand { expr: record.expr.clone().load(field), value }
}

/// The answer of the owner of `args[0]`, if that is not Python. The shape of `args[0]` is required either way.
pub(crate) fn ask_owner(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    message: impl FnOnce() -> Message,
    args: &[Operand],
) -> Result<Option<Expr>> {
    require_class(cx, rule, &args[0]);
    if is_foreign(cx, args[0].value) { protocol::bind(cx, rule, state(cx).id, &message(), args) } else { Ok(None) }
}

/// Yields `otherwise` if `attempt` raises an exception of `class`.
pub(crate) fn unless_raises(attempt: Expr, class: &'static TypeDef, otherwise: Expr) -> Expr {
    let exception = dlr_core::Variable::readonly();
    let is_expected = Native::leaf("is_instance", move |cx, args| Ok(class.has_instance(cx, args[0]).into()));
    let handler = Expr::if_else(is_expected.call([exception.get()]), otherwise, exception.get().rethrow());
    attempt.catch(exception, handler)
}

fn prepend(first: &Operand, rest: &[Operand]) -> Vec<Operand> {
    std::iter::once(first).chain(rest).cloned().collect()
}

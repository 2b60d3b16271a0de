//! The arguments of a call from the host.

use std::fmt;

use dlr_core::protocol::CallShape;
use dlr_core::{Context, List, Name, Result, Shape, Value};

use crate::IntoScript;

/// The arguments of a call: a tuple of up to twelve, a `Vec`, or [`CallArguments`].
#[diagnostic::on_unimplemented(note = "pass a tuple: `()` for no arguments, `(x,)` for one")]
pub trait Arguments {
    /// Passes `call` the receiver and the arguments, with their layout unless they are all positional.
    #[doc(hidden)]
    fn apply(self, cx: &mut Context, receiver: Value, call: impl Call) -> Result<Value>;
}

#[doc(hidden)]
pub trait Call: FnOnce(&mut Context, &[Value], Option<CallShape>) -> Result<Value> {}

impl<F: FnOnce(&mut Context, &[Value], Option<CallShape>) -> Result<Value>> Call for F {}

/// Invokes `$implement!` with each tuple of up to twelve `(Type, marker, value)` names.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        $crate::arguments::for_each_tuple!(@ $implement []
            (A MA a) (B MB b) (C MC c) (D MD d) (E ME e) (G MG g) (H MH h) (I MI i) (J MJ j) (K MK k) (L ML l) (N MN n));
    };
    (@ $implement:ident [$($done:tt)*]) => {};
    (@ $implement:ident [$($done:tt)*] $next:tt $($rest:tt)*) => {
        $implement!($($done)* $next);
        $crate::arguments::for_each_tuple!(@ $implement [$($done)* $next] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

macro_rules! tuple_arguments {
    ($(($type:ident $_marker:ident $value:ident))*) => {
        impl<$($type: IntoScript),*> Arguments for ($($type,)*) {
            #[inline(always)]
            fn apply(self, cx: &mut Context, receiver: Value, call: impl Call) -> Result<Value> {
                let ($($value,)*) = self;
                let values = [receiver, $($value.into_script(cx)?),*];
                call(cx, &values, None)
            }
        }
    };
}
tuple_arguments!();
for_each_tuple!(tuple_arguments);

fn apply_all(
    cx: &mut Context,
    receiver: Value,
    arguments: impl IntoIterator<Item: FnOnce(&mut Context) -> Result<Value>>,
    shape: Option<CallShape>,
    call: impl Call,
) -> Result<Value> {
    let list = List::new(cx, Shape::LIST, &[receiver]);
    // The root keeps the values alive while the call reads them from a copy.
    let _root = cx.root(list.into());
    for convert in arguments {
        let value = convert(cx)?;
        list.push(cx, value);
    }
    let values = list.items(cx).to_vec();
    call(cx, &values, shape)
}

impl<T: IntoScript> Arguments for Vec<T> {
    fn apply(self, cx: &mut Context, receiver: Value, call: impl Call) -> Result<Value> {
        apply_all(cx, receiver, self.into_iter().map(|value| |cx: &mut Context| value.into_script(cx)), None, call)
    }
}

type Pending = Box<dyn FnOnce(&mut Context) -> Result<Value> + Send + Sync>;

/// Arguments with keywords or a block.
#[derive(Default)]
#[must_use]
pub struct CallArguments {
    positional: Vec<Pending>,
    keywords: Vec<(Name, Pending)>,
    block: Option<Pending>,
}

fn pending(value: impl IntoScript + Send + Sync + 'static) -> Pending {
    Box::new(|cx| value.into_script(cx))
}

impl CallArguments {
    /// No arguments.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a positional argument.
    pub fn argument(mut self, value: impl IntoScript + Send + Sync + 'static) -> Self {
        self.positional.push(pending(value));
        self
    }

    /// Adds a keyword argument.
    pub fn keyword(mut self, name: &str, value: impl IntoScript + Send + Sync + 'static) -> Self {
        self.keywords.push((name.into(), pending(value)));
        self
    }

    /// Sets the block, such as a [`Function`](crate::Function). A language without blocks gets it as the last positional
    /// argument.
    pub fn block(mut self, block: impl IntoScript + Send + Sync + 'static) -> Self {
        self.block = Some(pending(block));
        self
    }
}

impl Arguments for CallArguments {
    fn apply(self, cx: &mut Context, receiver: Value, call: impl Call) -> Result<Value> {
        let (names, values): (Vec<Name>, Vec<Pending>) = self.keywords.into_iter().unzip();
        let shape =
            CallShape { positional: self.positional.len(), keywords: names.into(), has_block: self.block.is_some() };
        apply_all(cx, receiver, self.positional.into_iter().chain(values).chain(self.block), Some(shape), call)
    }
}

impl fmt::Debug for CallArguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CallArguments").finish_non_exhaustive()
    }
}

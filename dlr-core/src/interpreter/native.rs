//! How both tiers call a Rust function: through an entry made for its type, which has its body inlined and returns in a
//! register. Zero is a failure, whose error is left in the thread.

use std::any::Any;

use super::stack::contain_panic;
use crate::{Context, Error, Result, Value};

/// Takes the arguments, their number, and the address of the closure.
type Entry = unsafe extern "C" fn(&mut Context, *const Value, usize, usize) -> Option<Value>;

/// A Rust function that captures nothing, in the form that a static table holds.
#[derive(Clone, Copy, Debug)]
pub struct StaticFunction(Entry);

impl StaticFunction {
    /// Wraps `function`.
    pub const fn new<F: Fn(&mut Context, &[Value]) -> Result<Value> + Copy + Sync + 'static>(_function: F) -> Self {
        const { assert!(size_of::<F>() == 0 && align_of::<F>() == 1, "the function must capture nothing") };
        Self(enter::<F>)
    }
}

/// Invariant: `closure` is the address of a live closure of the type that `entry` was made for.
pub(crate) struct Callable {
    entry: Entry,
    closure: usize,
    _owner: Option<Box<dyn Any + Send + Sync>>,
}

impl From<StaticFunction> for Callable {
    fn from(function: StaticFunction) -> Self {
        // Any address but zero serves for a closure of no size.
        Self { entry: function.0, closure: 1, _owner: None }
    }
}

impl Callable {
    pub fn new<F: Fn(&mut Context, &[Value]) -> Result<Value> + Send + Sync + 'static>(closure: F) -> Self {
        let owner = Box::new(closure);
        Self { entry: enter::<F>, closure: (&raw const *owner).expose_provenance(), _owner: Some(owner) }
    }

    #[inline(always)]
    pub fn call(&self, cx: &mut Context, args: &[Value]) -> Result<Value> {
        // SAFETY: see the invariant.
        let result = unsafe { (self.entry)(cx, args.as_ptr(), args.len(), self.closure) };
        result.ok_or_else(|| take_pending(cx))
    }

    /// Those of the entry and of the closure. They are valid while this lives.
    #[cfg(feature = "jit")]
    pub fn addresses(&self) -> [usize; 2] {
        [(self.entry as *const ()).expose_provenance(), self.closure]
    }
}

/// # Safety
/// `count` values are at `args`, and an `F` is at `closure`.
unsafe extern "C" fn enter<F: Fn(&mut Context, &[Value]) -> Result<Value>>(
    cx: &mut Context,
    args: *const Value,
    count: usize,
    closure: usize,
) -> Option<Value> {
    // SAFETY: as the caller says.
    let (closure, args) =
        unsafe { (&*std::ptr::with_exposed_provenance::<F>(closure), std::slice::from_raw_parts(args, count)) };
    with_status(cx, |cx| closure(cx, args))
}

/// Runs `work` for a caller that takes errors as a status, and cannot be unwound through.
#[inline(always)]
pub(crate) fn with_status(cx: &mut Context, work: impl FnOnce(&mut Context) -> Result<Value>) -> Option<Value> {
    match contain_panic(cx, work) {
        Ok(value) => Some(value),
        Err(error) => {
            std::hint::cold_path();
            leave_pending(cx, error)
        }
    }
}

#[cold]
#[inline(never)]
fn leave_pending(cx: &mut Context, error: Error) -> Option<Value> {
    cx.thread.pending = Some(error);
    None
}

/// The error of the call that has just failed.
#[cold]
pub(crate) fn take_pending(cx: &mut Context) -> Error {
    cx.thread.pending.take().expect("a failed call leaves its error")
}

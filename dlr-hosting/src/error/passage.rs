//! The host functions that an exception has passed through. They have no frames, so they are noted as it goes.

use dlr_core::{Context, Error, Location, Name, Trace, Value, Weak};

/// Those of the latest exception to pass through any.
#[derive(Trace)]
struct Passage {
    exception: Weak,
    /// Innermost first.
    #[trace(skip)]
    calls: Vec<HostCall>,
}

struct HostCall {
    function: Name,
    /// The script that called it.
    caller: Location,
    /// How many frames there are from the caller outward.
    depth: usize,
}

/// Notes that the host's `function` is ending with `error`, and returns that.
#[cold]
pub(crate) fn passing_through(cx: &mut Context, function: &Name, error: Error) -> Error {
    let (&Error::Raise(exception), Some(caller)) = (&error, cx.backtrace().next()) else { return error };
    let depth = cx.backtrace().count();
    let same = cx.state_mut::<Passage>().filter(|passage| passage.exception.get() == Some(exception));
    let mut calls = same.map(|passage| std::mem::take(&mut passage.calls)).unwrap_or_default();
    // An exception only travels outward, so the rest are from an earlier raising of it.
    calls.retain(|call| call.depth > depth);
    calls.push(HostCall { function: function.clone(), caller, depth });
    cx.set_state(Passage { exception: Weak::new(exception), calls });
    error
}

/// Each host function that `exception` has passed through, with the position among its `frames` of the caller.
pub(super) fn host_calls(cx: &Context, exception: Value, frames: &[Location]) -> Vec<(usize, Name)> {
    let Some(passage) = cx.state::<Passage>().filter(|passage| passage.exception.get() == Some(exception)) else {
        return Vec::new();
    };
    // Some languages record all the frames at once, and others only those that the exception has reached.
    let totals = [frames.len(), frames.len() + cx.backtrace().count()];
    let place = |call: &HostCall| {
        let is_caller = |at: &Location| at.line == call.caller.line && at.lambda.name() == call.caller.lambda.name();
        let mut positions = totals.iter().filter_map(|total| total.checked_sub(call.depth));
        Some((positions.find(|&position| frames.get(position).is_some_and(is_caller))?, call.function.clone()))
    };
    passage.calls.iter().filter_map(place).collect()
}

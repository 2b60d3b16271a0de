//! Backtraces. As in CRuby, a built-in method shows as one frame, at the place that called it.

use std::fmt;

use dlr_core::{Frame, FrameMark, Location};

use crate::model::function::Function;

use crate::model::module::Instance;
use crate::prelude::*;

/// The built-in methods for which CRuby has no frame.
const UNSEEN: [&str; 4] = ["Proc#call", "Class#new", "Kernel#send", "BasicObject#method_missing"];

/// The script's frames and the built-in ones that they called, innermost first.
pub fn calls(cx: &Context) -> impl Iterator<Item = Location> {
    marks(cx).map(|mark| mark.location(cx))
}

/// The same, to be looked up later.
pub fn marks(cx: &Context) -> impl Iterator<Item = FrameMark> {
    // The trees that binders make are hidden too, but are not functions of Ruby's.
    let is_call = |frame: &Frame| !frame.lambda().is_hidden() || frame.lambda().info::<Function>().is_some();
    let mut frames = cx.all_frames().filter(is_call).peekable();
    std::iter::from_fn(move || {
        loop {
            let frame = frames.next()?;
            if !frame.lambda().is_hidden() || frames.peek().is_some_and(|caller| !caller.lambda().is_hidden()) {
                return Some(frame.mark());
            }
        }
    })
}

pub fn is_shown(call: &Location) -> bool {
    let name = call.lambda.name().as_str();
    !call.lambda.is_hidden() || !(name.starts_with("block ") || name.contains("__") || UNSEEN.contains(&name))
}

/// One line of a backtrace.
pub struct Entry<'a> {
    label: &'a str,
    place: &'a Location,
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:in '{}'", self.place.source_name(), self.place.line, self.label)
    }
}

pub fn entries(calls: &[Location]) -> impl Iterator<Item = Entry<'_>> {
    calls.iter().enumerate().filter(|(_, call)| is_shown(call)).filter_map(|(index, call)| {
        let place = if call.lambda.is_hidden() { calls.get(index + 1)? } else { call };
        Some(Entry { label: call.lambda.name(), place })
    })
}

/// An Array of at most `count` `Thread::Backtrace::Location`s.
pub fn location_objects(cx: &mut Context, calls: &[Location], count: usize) -> Array {
    let object = |Entry { label, place }| {
        let object = cx.alloc(Builtin::Location.shape(cx), Instance {}).value();
        object.set_property(cx, "@__path", string(cx, place.source_name()).into());
        object.set_property(cx, "@__lineno", Value::int(place.line.into()));
        object.set_property(cx, "@__label", string(cx, label).into());
        object
    };
    let objects: Vec<_> = entries(calls).take(count).map(object).collect();
    Array::new(cx, &objects)
}

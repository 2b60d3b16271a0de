//! Telling a plain collection from an object that merely answers the same messages.
//!
//! A language gives its own list and mapping methods to every foreign collection of the same [`Storage`].

use super::Table;
use crate::{Context, FastMap, List, Shape, Trace, Value};

/// What a collection is made of, or stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Trace)]
pub enum Storage {
    /// A [`List`].
    List,
    /// A [`Table`].
    Table,
}

impl Storage {
    /// The method by which a view of a list changes its length. It takes a position and a sequence, and replaces the
    /// elements from that position on.
    pub const REPLACE_TAIL: &str = "replace_tail";
}

#[derive(Default, Trace)]
struct Views(FastMap<Shape, Storage>);

impl Context {
    /// Says that objects of `shape` are views of a collection that is outside the heap, such as a host's `Vec`.
    pub fn declare_view(&mut self, shape: Shape, storage: Storage) {
        let mut views = self.state_mut::<Views>().map(std::mem::take).unwrap_or_default();
        views.0.insert(shape, storage);
        self.set_state(views);
    }
}

impl Value {
    /// Whether this is a [`List`] or a [`Table`], or a view that stands in for one. That depends only on its shape.
    /// A view can be reached only through the protocol's messages.
    pub fn storage(self, cx: &Context) -> Option<Storage> {
        if self.is::<List>(cx) {
            Some(Storage::List)
        } else if self.is::<Table>(cx) {
            Some(Storage::Table)
        } else {
            cx.state::<Views>()?.0.get(&self.shape()).copied()
        }
    }
}

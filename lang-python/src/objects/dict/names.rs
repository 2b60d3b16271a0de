//! Dicts that show the names of a [`Namespace`], or the attributes of an object.

use dlr_core::library::Table;

use super::{Contents, DICT, Dict};
use crate::prelude::*;

/// The property that holds the one dict which scripts get for a namespace or an object.
const SHOWN: &str = "\0shown";
/// The property of an object whose attributes are the entries of a dict, since that is not its alone.
pub(crate) const SHARED: &str = "\0shared";

impl Dict {
    /// A new view of a [`Namespace`], or of an object's attributes.
    pub fn view(cx: &Context, of: Value) -> Self {
        let mut table = Table::default();
        table.extra[0] = of;
        Self(cx.alloc(DICT.shape(cx), table))
    }

    /// The dict that scripts have been given for `holder`, if any.
    pub(crate) fn showing(cx: &Context, holder: Value) -> Option<Self> {
        holder.property(cx, SHARED).or_else(|| holder.property(cx, SHOWN))?.downcast(cx).map(Self)
    }

    /// `holder.__dict__`, or the dict of some globals. It is the same object each time.
    pub fn of_names(cx: &mut Context, holder: Value) -> Self {
        Self::showing(cx, holder).unwrap_or_else(|| {
            let view = Self::view(cx, holder);
            holder.set_property(cx, SHOWN, view.into());
            view
        })
    }

    /// Moves the entries to `holder` and shows them from there, or keeps them itself if that is nil.
    fn move_to(self, cx: &mut Context, holder: Value) -> Result<()> {
        let entries = self.flattened(cx);
        self.clear(cx);
        self.0.get_mut(cx).extra[0] = holder;
        (0..entries.len(cx))
            .step_by(2)
            .try_for_each(|index| self.set(cx, entries.items(cx)[index], entries.items(cx)[index + 1]))
    }

    /// `object.__dict__ = self`.
    pub(crate) fn assign_to(self, cx: &mut Context, object: Value) -> Result<()> {
        let old = Self::of_names(cx, object);
        if old.0 == self.0 {
            return Ok(());
        }
        if old.0.get(cx).extra[0] == object {
            old.move_to(cx, Value::NIL)?;
        }
        [SHOWN, SHARED].into_iter().for_each(|name| _ = object.remove_property(cx, name));
        let is_free = matches!(self.contents(cx), Contents::Own) && Self::exact(cx, self.into()).is_some();
        object.set_property(cx, if is_free { SHOWN } else { SHARED }, self.into());
        if is_free { self.move_to(cx, object) } else { Ok(()) }
    }

    /// The entries as a namespace, for use as globals. The dict becomes a view of it.
    pub fn as_namespace(self, cx: &mut Context) -> Result<Gc<Namespace>> {
        match self.contents(cx) {
            Contents::Names(namespace) => return Ok(namespace),
            Contents::Properties(object) => object.set_property(cx, SHARED, self.into()),
            Contents::Own => {}
        }
        let namespace = Namespace::new(cx);
        namespace.value().set_property(cx, SHOWN, self.into());
        self.move_to(cx, namespace.into()).map(|()| namespace)
    }
}

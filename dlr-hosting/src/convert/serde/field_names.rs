//! The texts of the names of structs' fields, which all of a scope's tables share as keys.

use dlr_core::{Context, Encoding, FastMap, Gc, Shape, Text, Trace};

use crate::scope::HostState;

/// The address and length of a `&'static str`.
type Place = (usize, usize);

#[derive(Default, Trace)]
pub(crate) struct FieldNames {
    all: Vec<FieldName>,
    positions: FastMap<Place, usize>,
    /// The position of the name that was asked for last.
    #[trace(skip)]
    latest: std::cell::Cell<usize>,
}

#[derive(Trace)]
struct FieldName {
    place: Place,
    hash: u32,
    text: Gc<Text>,
    /// The position of the name that came after it last time, and so is likely to again.
    next: usize,
}

impl FieldNames {
    pub(super) fn of(cx: &mut Context) -> Gc<Self> {
        let registry = HostState::of(cx).registry;
        let names = registry.get(cx).field_names.unwrap_or_else(|| cx.alloc_internal(Self::default()));
        *registry.get_mut(cx).field_names.insert(names)
    }

    /// The hash and the text of `name`.
    #[inline(always)]
    pub(super) fn key(cx: &mut Context, this: Gc<Self>, name: &'static str) -> (u32, Gc<Text>) {
        let (Self { all, latest, .. }, place) = (this.get(cx), (name.as_ptr().addr(), name.len()));
        let guess = all.get(latest.get()).map(|latest| latest.next).filter(|&next| all[next].place == place);
        let position = guess.unwrap_or_else(|| Self::look_up(cx, this, name));
        let Self { all, latest, .. } = this.get(cx);
        latest.set(position);
        (all[position].hash, all[position].text)
    }

    #[inline(never)]
    fn look_up(cx: &mut Context, this: Gc<Self>, name: &'static str) -> usize {
        let (place, end) = ((name.as_ptr().addr(), name.len()), this.get(cx).all.len());
        let position = *this.get_mut(cx).positions.entry(place).or_insert(end);
        if position == end {
            let text = Text::new(cx, Shape::TEXT, Encoding::UTF8, name.as_bytes());
            let field = FieldName { place, hash: text.hash_code(cx), text, next: end };
            this.get_mut(cx).all.push(field);
        }
        let Self { all, latest, .. } = this.get_mut(cx);
        all[latest.get()].next = position;
        position
    }
}

//! Properties: the named values that any object can carry, such as attributes and instance variables.

use super::Layout;
use crate::{Context, Expr, Field, Gc, List, Name, Named, Native, Operand, Prim, Query, RuleBuilder, Shape, Value};

/// Counted for each property added, so that a script that makes many shapes also triggers collections.
pub(super) const SHAPE_BYTES: usize = 32;

static SLOT: Query = Named("property", |cx, args| args[0].slot(cx, args[1].assume_int() as usize));

enum Slot {
    Inline(Field),
    /// An element of the list in this field.
    Overflow(Field, usize),
    /// An element of the list in the side table.
    Side(usize),
}

impl Slot {
    fn of(cx: &Context, shape: Shape, index: usize) -> Self {
        let payload = cx.heap.shapes().get(shape).kind.words;
        match cx.heap.shapes().layout(shape) {
            Layout::Fixed => Self::Side(index),
            Layout::Inline { slots, .. } => match index.checked_sub(slots.into()) {
                None => Self::Inline(Field::mutable(payload + 1 + index as u16)),
                Some(beyond) => Self::Overflow(Field::mutable(payload), beyond),
            },
        }
    }
}

impl Shape {
    /// What a property's name starts with if it is a language's own, and not for scripts to list.
    pub const HIDDEN: char = '\0';

    /// The number of properties, and how many of those are hidden.
    pub fn property_counts(self, cx: &Context) -> (usize, usize) {
        (cx.heap.shapes().key_count(self), cx.heap.shapes().get(self).hidden_count as usize)
    }

    /// Whether objects of this shape have a property `name`.
    pub fn has_property(self, cx: &Context, name: &str) -> bool {
        cx.heap.shapes().index_of(self, name).is_some()
    }

    /// The name of the property at `index`, counting from the oldest.
    pub fn property_name(self, cx: &Context, index: usize) -> Option<Name> {
        cx.heap.shapes().key(self, index)
    }

    /// The names of the properties, oldest first.
    pub fn property_names(self, cx: &Context) -> Vec<Name> {
        cx.heap.shapes().keys(self)
    }
}

impl Value {
    /// The property `name`.
    pub fn property(self, cx: &Context, name: &str) -> Option<Value> {
        cx.heap.shapes().index_of(self.shape(), name).map(|index| self.slot(cx, index))
    }

    /// Sets or adds the property `name`, whether or not the object is frozen.
    ///
    /// # Panics
    /// If this is nil, a boolean or a number.
    pub fn set_property(self, cx: &mut Context, name: &str, value: Value) {
        let shape = self.shape();
        assert!(shape.is_of_objects(), "only an object has properties");
        let index = cx.heap.shapes().index_of(shape, name).unwrap_or_else(|| {
            self.move_to_shape(cx, with_key(cx, shape, name));
            cx.heap.shapes().key_count(shape)
        });
        self.set_slot(cx, index, value);
    }

    /// Removes the property `name`, and returns its value.
    pub fn remove_property(self, cx: &mut Context, name: &str) -> Option<Value> {
        let shape = self.shape();
        let index = cx.heap.shapes().index_of(shape, name)?;
        let (removed, last) = (self.slot(cx, index), cx.heap.shapes().key_count(shape) - 1);
        for index in index..last {
            self.set_slot(cx, index, self.slot(cx, index + 1));
        }
        self.set_slot(cx, last, Value::MISSING);
        self.move_to_shape(cx, cx.heap.change_shapes(|shapes| shapes.without_key(shape, index)));
        Some(removed)
    }

    fn slot(self, cx: &Context, index: usize) -> Value {
        let (list, index) = match Slot::of(cx, self.shape(), index) {
            Slot::Inline(field) => return self.load(field),
            Slot::Overflow(field, index) => (self.load(field), index),
            Slot::Side(index) => (cx.heap.side_entry(self).expect("the shape has a key"), index),
        };
        Gc::<List>::assume(list).items(cx)[index]
    }

    fn set_slot(self, cx: &mut Context, index: usize, value: Value) {
        let new_list = |cx: &Context| List::with_capacity(cx, Shape::LIST, 4).value();
        let (list, index) = match Slot::of(cx, self.shape(), index) {
            Slot::Inline(field) => return self.store(cx, field, value),
            Slot::Overflow(field, index) => {
                let list = self.load(field).present().unwrap_or_else(|| new_list(cx));
                self.store(cx, field, list);
                (list, index)
            }
            Slot::Side(index) => {
                let list = cx.heap.side_entry(self).unwrap_or_else(|| new_list(cx));
                cx.heap.set_side_entry(self, list);
                (list, index)
            }
        };
        let list = Gc::<List>::assume(list);
        if index < list.len(cx) { list.items_mut(cx)[index] = value } else { list.push(cx, value) }
    }
}

fn with_key(cx: &Context, shape: Shape, name: &str) -> Shape {
    cx.account(SHAPE_BYTES + name.len());
    cx.heap.change_shapes(|shapes| shapes.with_key(shape, name))
}

impl RuleBuilder {
    /// Requires the shape of `object`, and returns its property `name` if it has one.
    pub fn property(&mut self, cx: &Context, object: &Operand, name: &str) -> Option<Operand> {
        let shape = self.require_shape(object);
        let index = cx.heap.shapes().index_of(shape, name)?;
        let receiver = object.expr.clone();
        let expr = match Slot::of(cx, shape, index) {
            Slot::Inline(field) => receiver.load(field),
            Slot::Overflow(field, index) => Expr::prim(Prim::ListGet, [receiver.load(field), Expr::int(index as i64)]),
            Slot::Side(_) => Expr::prim(Prim::Query(&SLOT), [receiver, Expr::int(index as i64)]),
        };
        Some(Operand { expr, value: object.value.slot(cx, index) })
    }

    /// Requires the shape of `object`, and returns a tree that sets or adds its property `name` and yields `value`.
    pub fn set_property(&mut self, cx: &Context, object: &Operand, name: &Name, value: Expr) -> Expr {
        let shape = self.require_shape(object);
        let receiver = object.expr.clone();
        let existing = cx.heap.shapes().index_of(shape, name);
        let index = existing.unwrap_or_else(|| cx.heap.shapes().key_count(shape));
        match (Slot::of(cx, shape, index), existing) {
            (Slot::Inline(field), Some(_)) => receiver.store(field, value),
            (Slot::Overflow(field, index), Some(_)) => {
                Expr::prim(Prim::ListSet, [receiver.load(field), Expr::int(index as i64), value])
            }
            (Slot::Inline(field), None) => {
                let next = with_key(cx, shape, name);
                cx.heap.change_shapes(|shapes| shapes.destabilize(shape));
                value.bind(|value| {
                    Expr::sequence([Expr::prim(Prim::SetShape(next), [receiver.clone()]), receiver.store(field, value)])
                })
            }
            _ => {
                let name = name.clone();
                let set = Native::new("set_property", move |cx, args| {
                    args[0].set_property(cx, &name, args[1]);
                    Ok(args[1])
                });
                set.call([receiver, value])
            }
        }
    }
}

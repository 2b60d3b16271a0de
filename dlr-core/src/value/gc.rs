//! Typed pointers to objects, and raw access to their words.

use std::any::TypeId;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use crate::heap::Header;
use crate::{Context, Shape, Trace, Value};

/// A [`Value`] known to point to a `T`.
///
/// Reading borrows the [`Context`] and writing borrows it mutably, so no reference into the heap survives a collection
/// or a call into script code.
#[repr(transparent)]
pub struct Gc<T>(Value, PhantomData<fn() -> T>);

impl<T: Trace> Gc<T> {
    /// The caller knows that `value` points to a `T`.
    #[inline(always)]
    pub(crate) fn assume(value: Value) -> Self {
        Self(value, PhantomData)
    }

    /// The object as a value.
    #[inline(always)]
    pub fn value(self) -> Value {
        self.0
    }

    /// The object's shape.
    #[inline(always)]
    pub fn shape(self) -> Shape {
        // SAFETY: the object is live.
        unsafe { (*self.0.header()).shape }
    }

    /// Borrows the object.
    #[inline(always)]
    pub fn get(self, _cx: &Context) -> &T {
        // SAFETY: the object is a live `T`. Freeing or changing it takes `&mut Context`, which this borrow excludes.
        unsafe { &*self.as_ptr() }
    }

    /// Borrows the object to change it, and runs the write barrier.
    #[inline(always)]
    pub fn get_mut(self, cx: &mut Context) -> &mut T {
        cx.heap.write_barrier(self.0);
        // SAFETY: the object is a live `T`, and every other borrow of the heap goes through `cx`.
        unsafe { &mut *self.as_ptr() }
    }

    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut T {
        Header::payload(self.0.header())
    }
}

/// One word of a record, counted from the end of its header.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field {
    pub(crate) index: u16,
    kind: FieldKind,
}

/// Fields of different kinds are never the same memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FieldKind {
    Mutable,
    Immutable,
    /// The length of a list or text.
    Length,
    /// Another word of a list or text.
    Storage,
}

impl Field {
    /// A field that may be stored to.
    pub const fn mutable(index: u16) -> Self {
        Self::new(index, FieldKind::Mutable)
    }

    /// A field that keeps the value it was allocated with, so that loads of it can be folded.
    pub const fn immutable(index: u16) -> Self {
        Self::new(index, FieldKind::Immutable)
    }

    pub(crate) const fn new(index: u16, kind: FieldKind) -> Self {
        Self { index, kind }
    }

    pub(crate) fn is_immutable(self) -> bool {
        self.kind == FieldKind::Immutable
    }

    pub(crate) fn is_length(self) -> bool {
        self.kind == FieldKind::Length
    }
}

impl Value {
    /// The object, if this points to a `T`.
    #[inline]
    pub fn downcast<T: Trace>(self, cx: &Context) -> Option<Gc<T>> {
        (self.is_object() && cx.heap.shapes().get(self.shape()).kind.type_id == TypeId::of::<T>())
            .then(|| Gc::assume(self))
    }

    /// Whether this points to a `T`.
    #[inline]
    pub fn is<T: Trace>(self, cx: &Context) -> bool {
        self.downcast::<T>(cx).is_some()
    }

    /// The caller knows that this is an object with a value in `field`.
    #[inline(always)]
    pub(crate) fn load(self, field: Field) -> Value {
        // SAFETY: as the caller knows, from the object's shape.
        unsafe { *Header::word(self.header(), field.index.into()) }
    }

    /// The caller knows that this is an object with a value in `field`.
    #[inline(always)]
    pub(crate) fn store(self, cx: &mut Context, field: Field, value: Value) {
        if value.is_object() {
            cx.heap.write_barrier(self);
        }
        // SAFETY: as the caller knows, from the object's shape; `cx` excludes other borrows of it.
        unsafe { *Header::word(self.header(), field.index.into()) = value }
    }

    /// The caller knows that `shape` describes this object's layout.
    #[inline(always)]
    pub(crate) fn set_shape(self, shape: Shape) {
        // SAFETY: the object is live, and no reference covers its header.
        unsafe { (*self.header()).shape = shape }
    }
}

impl<T> Clone for Gc<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Gc<T> {}

impl<T> PartialEq for Gc<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Gc<T> {}

impl<T> Hash for Gc<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> From<Gc<T>> for Value {
    #[inline(always)]
    fn from(object: Gc<T>) -> Self {
        object.0
    }
}

impl<T> fmt::Debug for Gc<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            _ if self.is_length() => f.write_str("length"),
            _ if self.is_immutable() => write!(f, "const {}", self.index),
            FieldKind::Storage => write!(f, "storage {}", self.index),
            _ => write!(f, "{}", self.index),
        }
    }
}

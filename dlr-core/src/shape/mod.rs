//! Shapes. One comparison of an object's shape settles its language, class, layout, properties and frozenness.
//!
//! A *root* shape has no properties. Adding one moves an object to a child shape, which objects that gained the same
//! properties in the same order share.

mod properties;
mod table;

use std::any::TypeId;
use std::fmt;

pub(crate) use table::{Layout, ShapeTable};

use crate::heap::Kind;
use crate::{Context, Gc, LanguageId, List, Text, Trace, Value};

/// An index into a scope's table of shapes. A shape lives while an object has it or a traced field holds it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Shape(u32);

impl Shape {
    /// Of nil.
    pub const NIL: Self = Self::from_index(0);
    /// Of false.
    pub const FALSE: Self = Self::from_index(1);
    /// Of true.
    pub const TRUE: Self = Self::from_index(2);
    /// Of [`Value::MISSING`].
    pub const MISSING: Self = Self::from_index(3);
    /// Of 63-bit integers.
    pub const INT: Self = Self::from_index(4);
    /// Of doubles, inline or boxed.
    pub const FLOAT: Self = Self::from_index(5);
    /// Of a [`Text`] that belongs to no language, such as one from the host.
    pub const TEXT: Self = Self::from_index(6);
    /// Of a [`List`] that belongs to no language.
    pub const LIST: Self = Self::from_index(7);
    /// Of a [`Cell`](crate::Cell).
    pub const CELL: Self = Self::from_index(8);
    /// Of an [`Escape`](crate::Escape).
    pub const ESCAPE: Self = Self::from_index(9);
    pub(crate) const BUFFER: Self = Self::from_index(10);

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        // The form of an integer value, so that compiled code treats a shape as it does any other.
        Self(Value::int(index as i64).bits() as u32)
    }

    /// A small number, which no other live shape of the scope has.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize >> 1
    }

    #[cfg(feature = "jit")]
    pub(crate) const fn as_value(self) -> Value {
        Value::from_bits(self.0 as u64)
    }

    #[cfg(feature = "jit")]
    pub(crate) const fn from_value(value: Value) -> Self {
        Self(value.bits() as u32)
    }

    /// Whether only objects have this shape, so that it can be read from a header.
    #[inline(always)]
    pub(crate) const fn is_of_objects(self) -> bool {
        self.0 > Self::FLOAT.0
    }

    /// The language that answers messages to objects of this shape.
    #[inline]
    pub fn owner(self, cx: &Context) -> LanguageId {
        cx.heap.shapes().get(self).owner
    }

    /// The class that the owner gave the shape, or nil.
    #[inline]
    pub fn class(self, cx: &Context) -> Value {
        cx.heap.shapes().get(self).class
    }

    /// Sets the class of a root shape that had to be made before its class was.
    pub fn set_class(self, cx: &Context, class: Value) {
        cx.heap.change_shapes(|shapes| shapes.set_class(self, class));
    }

    /// Whether objects of this shape are `T`s.
    #[inline]
    pub fn holds<T: Trace>(self, cx: &Context) -> bool {
        cx.heap.shapes().get(self).kind.type_id == TypeId::of::<T>()
    }

    /// Whether [`Value::freeze`] was called. What that forbids is up to the language.
    #[inline]
    pub fn is_frozen(self, cx: &Context) -> bool {
        cx.heap.shapes().get(self).is_frozen
    }

    /// The shape that an object of this shape has once it is frozen.
    pub fn frozen(self, cx: &Context) -> Self {
        cx.heap.change_shapes(|shapes| shapes.frozen(self))
    }
}

impl Context {
    /// A root shape for `T`s that seldom have properties. Any that they get are kept in a side table.
    pub fn shape<T: Trace>(&self, owner: LanguageId, class: impl Into<Value>) -> Shape {
        self.heap.change_shapes(|shapes| shapes.add_root(Kind::of::<T>(), owner, class.into(), Layout::Fixed))
    }

    /// A root shape for `T`s that keep their properties in slots after the payload. The first objects get many slots,
    /// and later ones as many as those used. Not for lists, texts or closures, whose own contents follow them.
    pub fn instance_shape<T: Trace>(&self, owner: LanguageId, class: impl Into<Value>) -> Shape {
        let has_contents = [TypeId::of::<List>(), TypeId::of::<Text>(), TypeId::of::<crate::Closure>()];
        assert!(!has_contents.contains(&TypeId::of::<T>()), "use `shape` for {}", std::any::type_name::<T>());
        self.heap.change_shapes(|shapes| shapes.add_root(Kind::of::<T>(), owner, class.into(), Layout::UNSIZED))
    }

    /// As [`Context::instance_shape`], for a shape that only one object will have. That gets few slots.
    pub fn singular_shape<T: Trace>(&self, owner: LanguageId, class: impl Into<Value>) -> Shape {
        let shape = self.instance_shape::<T>(owner, class);
        self.heap.change_shapes(|shapes| shapes.settle_size(shape));
        shape
    }

    /// A root shape for lists.
    pub fn list_shape(&self, owner: LanguageId, class: impl Into<Value>) -> Shape {
        self.shape::<List>(owner, class)
    }

    /// A root shape for texts.
    pub fn text_shape(&self, owner: LanguageId, class: impl Into<Value>) -> Shape {
        self.shape::<Text>(owner, class)
    }
}

impl Value {
    /// The language that answers messages to this value.
    #[inline]
    pub fn owner(self, cx: &Context) -> LanguageId {
        self.shape().owner(cx)
    }

    /// The class of this value's shape as a `T`, if `owner` owns it.
    #[inline]
    pub fn class_in<T: Trace>(self, cx: &Context, owner: LanguageId) -> Option<Gc<T>> {
        (self.owner(cx) == owner).then(|| self.shape().class(cx).downcast(cx))?
    }

    /// Moves an object to its frozen shape.
    pub fn freeze(self, cx: &mut Context) {
        if self.shape().is_of_objects() {
            self.move_to_shape(cx, self.shape().frozen(cx));
        }
    }

    /// Gives an object another class, keeping its properties.
    pub fn set_class(self, cx: &mut Context, class: impl Into<Value>) {
        assert!(self.shape().is_of_objects(), "only an object can change its class");
        cx.account(properties::SHAPE_BYTES);
        let shape = cx.heap.change_shapes(|shapes| shapes.with_class(self.shape(), class.into()));
        self.move_to_shape(cx, shape);
    }

    fn move_to_shape(self, cx: &mut Context, shape: Shape) {
        if shape != self.shape() {
            cx.heap.change_shapes(|shapes| shapes.destabilize(self.shape()));
            self.set_shape(shape);
        }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 10] = ["nil", "false", "true", "missing", "int", "float", "text", "list", "cell", "escape"];
        match NAMES.get(self.index()) {
            Some(name) => write!(f, "#{name}"),
            None => write!(f, "#{}", self.index()),
        }
    }
}

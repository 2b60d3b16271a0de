//! A growable sequence of values.

use std::ops::Range;

use super::mark_buffer;
use crate::heap::Header;
use crate::value::FieldKind;
use crate::{Context, Field, Gc, Shape, Trace, Tracer, Value};

/// Fewer elements than this are quicker to move one by one than by anything cleverer.
const FEW_ELEMENTS: usize = 32;

/// The storage of every language's lists, arrays and tuples, which differ only in shape.
/// With [`Shape::LIST`] it is also where a builtin keeps values that the collector must see.
#[repr(C)]
pub struct List {
    /// An integer value, so that trees read it as they read any field.
    length: Value,
    capacity: Value,
    items: *mut Value,
}

impl List {
    /// Where expression trees find the length. They must not store to it.
    pub const LENGTH: Field = Field::new(0, FieldKind::Length);
    #[cfg(feature = "jit")]
    pub(crate) const CAPACITY: Field = Field::new(1, FieldKind::Storage);
    #[cfg(feature = "jit")]
    pub(crate) const ITEMS: Field = Field::new(2, FieldKind::Storage);

    /// An empty list with room for `capacity` values. `shape` is [`Shape::LIST`] or comes from [`Context::list_shape`].
    #[inline]
    pub fn with_capacity(cx: &Context, shape: Shape, capacity: usize) -> Gc<Self> {
        debug_assert!(shape.holds::<Self>(cx));
        let (object, (items, bytes)) = cx.heap.allocate_owner::<Self>(Header::new(shape, 0, 0), capacity * 8);
        let list = Self { length: Value::int(0), capacity: Value::int(bytes as i64 / 8), items: items.cast() };
        // SAFETY: the object was allocated for a `List`.
        unsafe { Header::payload::<Self>(object).write(list) };
        Gc::assume(Value::from_header(object))
    }

    /// A list of `values`.
    #[inline]
    pub fn new(cx: &Context, shape: Shape, values: &[Value]) -> Gc<Self> {
        if values.len() < FEW_ELEMENTS {
            return Self::from_fn(cx, shape, values.len(), |index| values[index]);
        }
        let list = Self::with_capacity(cx, shape, values.len());
        // SAFETY: the list is new, so not borrowed, and has room.
        unsafe {
            (*list.as_ptr()).items.copy_from_nonoverlapping(values.as_ptr(), values.len());
            (*list.as_ptr()).length = Value::int(values.len() as i64);
        }
        list
    }

    /// A list whose elements are `element(0)` to `element(length - 1)`.
    #[inline]
    pub fn from_fn(cx: &Context, shape: Shape, length: usize, mut element: impl FnMut(usize) -> Value) -> Gc<Self> {
        let list = Self::with_capacity(cx, shape, length);
        // SAFETY: the list is new, so not borrowed, and has room. `element` cannot collect while `cx` is borrowed.
        unsafe {
            let items = (*list.as_ptr()).items;
            (0..length).for_each(|index| items.add(index).write(element(index)));
            (*list.as_ptr()).length = Value::int(length as i64);
        }
        list
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.length.assume_int() as usize
    }

    /// How many slots at the start of the storage have been given up.
    fn vacated(&self) -> usize {
        // SAFETY: the word before the items is this count, or else a pointer: `items` itself, or a buffer's owner.
        unsafe { *self.items.sub(1) }.as_int().unwrap_or(0) as usize
    }

    /// Moves the start of the list by `count` slots, and leaves its end where it is.
    ///
    /// # Safety
    /// There are that many elements, or, for a negative count, that many vacated slots, which the caller then fills.
    unsafe fn move_start(&mut self, count: isize) {
        let vacated = self.vacated() as isize + count;
        self.items = self.items.wrapping_offset(count);
        if vacated > 0 {
            // SAFETY: the slot before the items is a vacated one.
            unsafe { self.items.sub(1).write(Value::int(vacated as i64)) };
        }
        self.length = Value::int(self.length.assume_int() - count as i64);
        self.capacity = Value::int(self.capacity.assume_int() - count as i64);
    }

    #[inline(always)]
    fn as_slice(&self) -> &[Value] {
        // SAFETY: the first `length` items are initialised, and the list keeps their storage alive.
        unsafe { std::slice::from_raw_parts(self.items, self.len()) }
    }
}

impl Gc<List> {
    /// The number of elements.
    #[inline(always)]
    pub fn len(self, cx: &Context) -> usize {
        self.get(cx).len()
    }

    /// Whether there are no elements.
    #[inline]
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// The elements.
    #[inline(always)]
    pub fn items(self, cx: &Context) -> &[Value] {
        self.get(cx).as_slice()
    }

    /// The element at `index`. A loop that runs script code reads through this, since the length may change.
    #[inline]
    pub fn item(self, cx: &Context, index: usize) -> Option<Value> {
        self.items(cx).get(index).copied()
    }

    /// The elements, to be changed.
    #[inline(always)]
    pub fn items_mut(self, cx: &mut Context) -> &mut [Value] {
        let list = self.get_mut(cx);
        // SAFETY: as in `as_slice`, and the list is borrowed mutably.
        unsafe { std::slice::from_raw_parts_mut(list.items, list.len()) }
    }

    /// Appends `value`.
    #[inline]
    pub fn push(self, cx: &mut Context, value: Value) {
        self.push_all(cx, [value]);
    }

    /// Appends `values`.
    #[inline]
    pub fn push_all<const N: usize>(self, cx: &mut Context, values: [Value; N]) {
        self.make_room(cx, N);
        let list = self.get_mut(cx);
        let length = list.len();
        // SAFETY: there is room for that many more.
        unsafe { list.items.add(length).cast::<[Value; N]>().write(values) };
        list.length = Value::int((length + N) as i64);
    }

    /// Removes the last element.
    #[inline]
    pub fn pop(self, cx: &mut Context) -> Option<Value> {
        let last = self.items(cx).last().copied()?;
        self.truncate(cx, self.len(cx) - 1);
        Some(last)
    }

    /// Removes the first element, in constant time.
    pub fn pop_front(self, cx: &mut Context) -> Option<Value> {
        let first = self.item(cx, 0)?;
        // SAFETY: the list has a first element.
        unsafe { self.get_mut(cx).move_start(1) };
        Some(first)
    }

    /// Keeps at most the first `length` elements.
    #[inline]
    pub fn truncate(self, cx: &mut Context, length: usize) {
        let length = length.min(self.len(cx));
        self.value().store(cx, List::LENGTH, Value::int(length as i64));
    }

    /// Sets the length, appending copies of `fill` as needed.
    pub fn resize(self, cx: &mut Context, length: usize, fill: Value) {
        let old = self.len(cx);
        self.make_room(cx, length.saturating_sub(old));
        let list = self.get_mut(cx);
        // SAFETY: there is room for `length` values.
        (old..length).for_each(|index| unsafe { list.items.add(index).write(fill) });
        list.length = Value::int(length as i64);
    }

    /// Appends the elements of `other`, which may be this list.
    pub fn append(self, cx: &mut Context, other: Self) {
        let count = other.len(cx);
        self.make_room(cx, count);
        let source = other.get(cx).items;
        let list = self.get_mut(cx);
        // SAFETY: there is room, and the source lies before the destination or in another list.
        unsafe { list.items.add(list.len()).copy_from_nonoverlapping(source, count) };
        list.length = Value::int((list.len() + count) as i64);
    }

    /// Replaces the elements in `range` with `values`: an insertion, a removal, or both. Near either end, it takes
    /// constant time on average.
    ///
    /// # Panics
    /// If `range` is not within the list.
    pub fn splice(self, cx: &mut Context, range: Range<usize>, values: &[Value]) {
        let old = self.len(cx);
        let length = old - self.items(cx)[range.clone()].len() + values.len();
        if length != old && range.start * 2 + FEW_ELEMENTS < old - range.end {
            return self.splice_near_start(cx, range, values);
        }
        self.resize(cx, length.max(old), Value::NIL);
        let items = self.items_mut(cx);
        if length != old {
            items.copy_within(range.end..old, range.start + values.len());
        }
        items[range.start..][..values.len()].copy_from_slice(values);
        self.truncate(cx, length);
    }

    /// Moves the elements before `range`, rather than those after it.
    fn splice_near_start(self, cx: &mut Context, range: Range<usize>, values: &[Value]) {
        if let Some(removed) = range.len().checked_sub(values.len()) {
            self.items_mut(cx).copy_within(..range.start, removed);
            // SAFETY: the range holds at least that many elements.
            unsafe { self.get_mut(cx).move_start(removed as isize) };
        } else {
            let added = values.len() - range.len();
            if self.get(cx).vacated() < added {
                self.move_to_buffer(cx, added + self.len(cx) / 2, self.len(cx) + self.len(cx) / 2);
            }
            let list = self.get_mut(cx);
            // SAFETY: that many slots are vacated, and they are filled at once.
            unsafe {
                list.move_start(-(added as isize));
                (0..added).for_each(|index| list.items.add(index).write(Value::NIL));
            }
            self.items_mut(cx).copy_within(added..added + range.start, 0);
        }
        self.items_mut(cx)[range.start..][..values.len()].copy_from_slice(values);
    }

    #[inline(always)]
    fn make_room(self, cx: &mut Context, additional: usize) {
        let list = self.get(cx);
        if list.len() + additional > list.capacity.assume_int() as usize {
            self.grow(cx, additional);
        }
    }

    #[cold]
    pub(crate) fn grow(self, cx: &mut Context, additional: usize) {
        let length = self.len(cx);
        self.move_to_buffer(cx, 0, (length + additional).max(length * 2).max(6));
    }

    /// The new buffer has `vacated` slots, and then room for `capacity` elements, which is at least the length.
    fn move_to_buffer(self, cx: &mut Context, vacated: usize, capacity: usize) {
        let (items, bytes) = cx.heap.allocate_buffer(self.value(), (vacated + capacity) * 8);
        let list = self.get_mut(cx);
        // SAFETY: the new buffer has room for the vacated slots and the elements, and is separate from them.
        unsafe { items.cast::<Value>().add(vacated).copy_from_nonoverlapping(list.items, list.len()) };
        (list.items, list.capacity) = (items.cast(), Value::int(bytes as i64 / 8));
        list.length = Value::int((vacated + list.len()) as i64);
        // SAFETY: the length counts those slots, and nothing reads them first.
        unsafe { list.move_start(vacated as isize) };
    }
}

impl Trace for List {
    fn trace(&self, tracer: &mut Tracer) {
        mark_buffer(self, self.items.wrapping_sub(self.vacated()).cast(), tracer);
        self.as_slice().trace(tracer);
    }
}

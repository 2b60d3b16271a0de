//! The one-word value.
//!
//! | Low bits | Meaning |
//! |---|---|
//! | `1` | a 63-bit integer |
//! | `10` | a double, self-tagged: zero, infinities, NaN and magnitudes from 6e-39 to 6e38 |
//! | `100` | nil, false, true, or the mark of a missing value |
//! | `000` | a pointer to an object; never zero, which compiled code returns for an error |

mod gc;

use std::fmt;
use std::num::NonZeroU64;

pub(crate) use gc::FieldKind;
pub use gc::{Field, Gc};

use crate::heap::Header;
use crate::{Context, Shape};

/// A script value.
///
/// This is a trusted API for language authors. A value that points to an object is valid only in the scope that made
/// it, and only while the collector can see it: in a local variable, in a traced heap object, or in a [`Root`].
/// A `Vec<Value>` held by a local variable is *not* seen. `==` is identity.
///
/// [`Root`]: crate::Root
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(NonZeroU64);

/// Adding this to a double leaves `10` in bits 61 and 60 for every exponent that is stored inline.
pub(crate) const FLOAT_BIAS: u64 = (1 << 59) + (2 << 60);
/// Rotates those two bits into the tag.
pub(crate) const FLOAT_ROTATION: u32 = 4;

/// A double too large or too small to be stored inline.
#[derive(crate::Trace)]
pub(crate) struct BoxedFloat(f64);

impl Value {
    /// The absence of a value, as scripts see it.
    pub const NIL: Self = Self::from_bits(0b0_0100);
    /// False. It differs from nil in one bit, so one comparison tests for both.
    pub const FALSE: Self = Self::from_bits(0b0_1100);
    /// True.
    pub const TRUE: Self = Self::from_bits(0b1_0100);
    /// Marks an unassigned variable, an omitted argument, the end of an iteration or a declined message.
    /// Scripts must never see it.
    pub const MISSING: Self = Self::from_bits(0b1_1100);
    /// The least integer that fits in a value.
    pub const MIN_INT: i64 = i64::MIN >> 1;
    /// The greatest integer that fits in a value.
    pub const MAX_INT: i64 = i64::MAX >> 1;

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        debug_assert!(bits != 0);
        // SAFETY: every caller passes a word with a tag bit set, or the address of an object.
        Self(unsafe { NonZeroU64::new_unchecked(bits) })
    }

    /// The word itself. Objects never move, so it serves as an identity and an identity hash.
    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0.get()
    }

    /// True or false.
    #[inline(always)]
    pub const fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    /// An integer that the caller knows to fit in 63 bits, such as a length.
    #[inline(always)]
    pub const fn int(value: i64) -> Self {
        debug_assert!(value >= Self::MIN_INT && value <= Self::MAX_INT);
        Self::from_bits(((value as u64) << 1) | 1)
    }

    /// An integer, if it fits in 63 bits.
    #[inline(always)]
    pub const fn checked_int(value: i64) -> Option<Self> {
        if value >= Self::MIN_INT && value <= Self::MAX_INT { Some(Self::int(value)) } else { None }
    }

    /// A double, if it needs no allocation. [`Context::float`] takes any.
    #[inline(always)]
    pub const fn inline_float(value: f64) -> Option<Self> {
        let bits = value.to_bits().wrapping_add(FLOAT_BIAS).rotate_left(FLOAT_ROTATION);
        if bits & 3 == 2 { Some(Self::from_bits(bits)) } else { None }
    }

    /// Whether this is nil.
    #[inline(always)]
    pub const fn is_nil(self) -> bool {
        self.bits() == Self::NIL.bits()
    }

    /// Whether this is neither nil nor false.
    #[inline(always)]
    pub const fn is_truthy(self) -> bool {
        self.bits() | 8 != Self::FALSE.bits()
    }

    /// Whether this is a 63-bit integer.
    #[inline(always)]
    pub const fn is_int(self) -> bool {
        self.bits() & 1 == 1
    }

    /// Whether this points into the heap.
    #[inline(always)]
    pub const fn is_object(self) -> bool {
        self.bits() & 7 == 0
    }

    /// The value, unless it is [`Value::MISSING`].
    #[inline(always)]
    pub const fn present(self) -> Option<Self> {
        if self.bits() == Self::MISSING.bits() { None } else { Some(self) }
    }

    /// The boolean, if this is one.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self == Self::TRUE || self == Self::FALSE).then_some(self == Self::TRUE)
    }

    /// The 63-bit integer, if this is one.
    #[inline(always)]
    pub const fn as_int(self) -> Option<i64> {
        if self.is_int() { Some(self.assume_int()) } else { None }
    }

    #[inline(always)]
    pub(crate) const fn assume_int(self) -> i64 {
        self.bits() as i64 >> 1
    }

    /// The double, if this is one, inline or boxed.
    #[inline(always)]
    pub fn as_float(self) -> Option<f64> {
        if self.bits() & 3 == 2 {
            Some(f64::from_bits(self.bits().rotate_right(FLOAT_ROTATION).wrapping_sub(FLOAT_BIAS)))
        } else if self.has_object_shape(Shape::FLOAT) {
            // SAFETY: an object of this shape is a `BoxedFloat`, which never changes.
            Some(unsafe { (*Header::payload::<BoxedFloat>(self.header())).0 })
        } else {
            None
        }
    }

    /// The shape, which settles the value's class and layout.
    #[inline(always)]
    pub fn shape(self) -> Shape {
        if self.is_object() {
            // SAFETY: a valid value with this tag points to a live object.
            unsafe { (*self.header()).shape }
        } else if self.is_int() {
            Shape::INT
        } else if self.bits() & 2 != 0 {
            Shape::FLOAT
        } else {
            Shape::from_index((self.bits() >> 3) as usize)
        }
    }

    #[inline(always)]
    pub(crate) fn has_object_shape(self, shape: Shape) -> bool {
        // SAFETY: a valid value with this tag points to a live object.
        self.is_object() && unsafe { (*self.header()).shape } == shape
    }

    #[inline(always)]
    pub(crate) fn header(self) -> *mut Header {
        debug_assert!(self.is_object());
        std::ptr::with_exposed_provenance_mut(self.bits() as usize)
    }

    #[inline(always)]
    pub(crate) fn from_header(header: *mut Header) -> Self {
        Self::from_bits(header.expose_provenance() as u64)
    }
}

impl Context {
    /// A double, boxed if it must be.
    #[inline(always)]
    pub fn float(&self, value: f64) -> Value {
        Value::inline_float(value).unwrap_or_else(|| self.boxed_float(value))
    }

    #[cold]
    fn boxed_float(&self, value: f64) -> Value {
        self.alloc(Shape::FLOAT, BoxedFloat(value)).into()
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::NIL
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::bool(value)
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        Self::int(value.into())
    }
}

/// Never reads the heap, so any thread may print a tree.
impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NIL => f.write_str("nil"),
            Self::FALSE => f.write_str("false"),
            Self::TRUE => f.write_str("true"),
            Self::MISSING => f.write_str("missing"),
            _ if self.is_object() => write!(f, "@{:x}", self.bits()),
            _ => match self.as_float() {
                Some(float) => write!(f, "{float:?}"),
                None => write!(f, "{}", self.assume_int()),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_doubles_are_inline_and_keep_their_bits() {
        for float in [0.0, -0.0, 1.0, -2.5, 1e-30, 1e30, 5e-324, f64::MAX, f64::INFINITY, f64::NAN, -f64::NAN] {
            let value = Value::inline_float(float).unwrap();
            assert_eq!(value.as_float().unwrap().to_bits(), float.to_bits());
            assert_eq!(value.shape(), Shape::FLOAT);
        }
        assert_eq!(Value::inline_float(1e100), None);
    }

    #[test]
    fn integers_have_63_bits() {
        for int in [0, -1, Value::MIN_INT, Value::MAX_INT] {
            assert_eq!(Value::checked_int(int).unwrap().as_int(), Some(int));
        }
        assert_eq!(Value::checked_int(Value::MAX_INT + 1), None);
        assert_eq!(Value::checked_int(Value::MIN_INT - 1), None);
    }

    #[test]
    fn each_constant_has_its_own_shape() {
        let shapes = [Value::NIL, Value::FALSE, Value::TRUE, Value::MISSING].map(Value::shape);
        assert_eq!(shapes, [Shape::NIL, Shape::FALSE, Shape::TRUE, Shape::MISSING]);
    }
}

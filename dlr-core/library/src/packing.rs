//! Numbers as bytes. The format strings that choose among these are each language's own.

use dlr_core::library::IBig;
use dlr_core::library::integer::{self, UBig};
use dlr_core::{Context, Value};

/// The order of a number's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endian {
    /// The least significant first.
    Little,
    /// The most significant first.
    Big,
}

impl Endian {
    /// This machine's.
    pub const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    /// Puts little-endian bytes in this order, or the reverse.
    #[inline]
    fn arrange(self, bytes: &mut [u8]) {
        if self == Self::Big {
            bytes.reverse();
        }
    }
}

/// Whether the integer `value` can be held in `size` bytes.
pub fn fits(cx: &Context, value: Value, size: usize, is_signed: bool) -> bool {
    let is_negative = integer::is_negative(cx, value);
    let magnitude_bits = integer::bit_length(cx, if is_negative { integer::not(cx, value) } else { value });
    let sign_bits = usize::from(is_signed && value != Value::int(0));
    (is_signed || !is_negative) && (magnitude_bits + sign_bits).div_ceil(8) <= size
}

/// Fills `field` with the low bytes of the integer `value`, in two's complement.
pub fn write_integer(cx: &Context, field: &mut [u8], value: Value, endian: Endian) {
    let mut copy = |bytes: &[u8]| {
        let count = bytes.len().min(field.len());
        field[..count].copy_from_slice(&bytes[..count]);
        field[count..].fill(if integer::is_negative(cx, value) { 0xff } else { 0 });
    };
    match value.as_int() {
        Some(small) => copy(&small.to_le_bytes()),
        None => copy(&value.as_ibig(cx).expect("the value is an integer").to_le_bytes()),
    }
    endian.arrange(field);
}

/// The integer in `field`, which may have any length.
pub fn read_integer(cx: &Context, field: &[u8], endian: Endian, is_signed: bool) -> Value {
    if (1..=8).contains(&field.len()) {
        let (word, unused) = (read_word(field, endian), 64 - 8 * field.len());
        return if is_signed { cx.integer((word << unused) as i64 >> unused) } else { cx.integer(word) };
    }
    let mut bytes = field.to_vec();
    endian.arrange(&mut bytes);
    if is_signed { cx.integer(IBig::from_le_bytes(&bytes)) } else { cx.integer(UBig::from_le_bytes(&bytes)) }
}

fn read_word(field: &[u8], endian: Endian) -> u64 {
    let mut bytes = [0; 8];
    bytes[..field.len()].copy_from_slice(field);
    endian.arrange(&mut bytes[..field.len()]);
    u64::from_le_bytes(bytes)
}

/// Fills `field`, of 2, 4 or 8 bytes, with the nearest IEEE 754 number. It returns `false` if `number` is finite but
/// too large, and an infinity was written.
pub fn write_float(field: &mut [u8], number: f64, endian: Endian) -> bool {
    let bits = match field.len() {
        2 => to_half(number).into(),
        4 => (number as f32).to_bits().into(),
        _ => number.to_bits(),
    };
    field.copy_from_slice(&bits.to_le_bytes()[..field.len()]);
    endian.arrange(field);
    number.is_infinite() || !read_float(field, endian).is_infinite()
}

/// The IEEE 754 number in `field`, of 2, 4 or 8 bytes.
pub fn read_float(field: &[u8], endian: Endian) -> f64 {
    let bits = read_word(field, endian);
    match field.len() {
        2 => from_half(bits as u16),
        4 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

const HALF_SIGN: u16 = 0x8000;
const HALF_INFINITY: u16 = 0x7c00;
const HALF_NAN: u16 = 0x7e00;

/// It rounds once, where going by way of `f32` would round twice.
fn to_half(number: f64) -> u16 {
    let sign = if number.is_sign_negative() { HALF_SIGN } else { 0 };
    let exponent = ((number.abs().to_bits() >> 52) as i32 - 1023).clamp(-14, 16);
    // The leading 1 of a normal number, and any carry from rounding, add to the exponent's field.
    let significand = (number.abs() * 2_f64.powi(10 - exponent)).round_ties_even();
    let bits = (f64::from((exponent + 14) << 10) + significand).min(HALF_INFINITY.into());
    sign | if number.is_nan() { HALF_NAN } else { bits as u16 }
}

fn from_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match (bits & !HALF_SIGN) >> 10 {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (fraction + 1024.0) * 2_f64.powi(i32::from(exponent) - 25),
    };
    if bits & HALF_SIGN == 0 { magnitude } else { -magnitude }
}

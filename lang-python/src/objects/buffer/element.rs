//! The C types that arrays and memory views hold, and that `struct` packs.

use crate::objects::str::{self, points};
use crate::prelude::*;
use dlr_library::packing::{self, Endian};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    Bool,
    Byte,
    Character,
}

/// A type, known by its format character.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Element {
    pub code: char,
    pub kind: Kind,
    size: u8,
}

/// A number that does not fit.
pub struct OutOfRange;

impl Element {
    pub const BYTE: Self = Self { code: 'B', kind: Kind::Unsigned, size: 1 };

    /// The type with this machine's size.
    pub fn native(code: char) -> Option<Self> {
        let integer = if code.is_ascii_lowercase() { Kind::Signed } else { Kind::Unsigned };
        let (kind, size) = match code {
            'b' | 'B' => (integer, 1),
            'h' | 'H' => (integer, 2),
            'i' | 'I' => (integer, 4),
            'l' | 'L' => (integer, size_of::<std::ffi::c_long>()),
            'q' | 'Q' => (integer, 8),
            'n' | 'N' | 'P' => (integer, size_of::<usize>()),
            'e' => (Kind::Float, 2),
            'f' => (Kind::Float, 4),
            'd' => (Kind::Float, 8),
            '?' => (Kind::Bool, 1),
            'c' => (Kind::Byte, 1),
            'u' | 'w' => (Kind::Character, 4),
            _ => return None,
        };
        Some(Self { code, kind, size: size as u8 })
    }

    pub fn with_size(self, size: u8) -> Self {
        Self { size, ..self }
    }

    #[inline]
    pub fn size(self) -> usize {
        self.size.into()
    }

    /// The least and the greatest of an integer type.
    #[inline]
    pub fn range(self) -> std::ops::RangeInclusive<i128> {
        let count = 1_i128 << (8 * self.size);
        if self.kind == Kind::Signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// The bits of the element at the start of `bytes`.
    #[inline]
    pub fn load(self, bytes: &[u8], is_big_endian: bool) -> u64 {
        let bits = match bytes[..self.size()] {
            [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            ref bytes => bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        };
        if is_big_endian { self.reversed(bits) } else { bits }
    }

    #[inline]
    fn reversed(self, bits: u64) -> u64 {
        bits.swap_bytes() >> (64 - 8 * self.size())
    }

    #[inline]
    pub fn store(self, bits: u64, is_big_endian: bool) -> smallvec::SmallVec<[u8; 8]> {
        let bits = if is_big_endian { self.reversed(bits) } else { bits };
        smallvec::SmallVec::from_buf_and_len(bits.to_le_bytes(), self.size())
    }

    /// The element at the start of `bytes`, which are in this machine's order.
    #[inline]
    pub fn read(self, cx: &Context, bytes: &[u8]) -> Result<Value> {
        self.value(cx, self.load(bytes, cfg!(target_endian = "big")))
    }

    #[inline]
    pub fn value(self, cx: &Context, bits: u64) -> Result<Value> {
        let unused = 64 - 8 * u32::from(self.size);
        Ok(match (self.kind, self.size) {
            (Kind::Signed, _) => cx.integer((bits << unused) as i64 >> unused),
            (Kind::Unsigned, _) => cx.integer(bits),
            (Kind::Float, 8) => cx.float(f64::from_bits(bits)),
            (Kind::Float, _) => cx.float(packing::read_float(&self.store(bits, false), Endian::Little)),
            (Kind::Bool, _) => Value::bool(bits != 0),
            (Kind::Byte, _) => new_bytes(cx, &[bits as u8]),
            (Kind::Character, _) if bits > points::MAX.into() => {
                return Err(value_error(format!("character U+{bits:x} is not in range [U+0000; U+10ffff]")));
            }
            (Kind::Character, _) => str::from_utf8(cx, &points::encode([bits as u32])),
        })
    }

    /// The bits of a float, and whether it became infinite.
    pub fn float_bits(self, number: f64) -> (u64, bool) {
        let mut field = [0; 8];
        let fits = packing::write_float(&mut field[..self.size()], number, Endian::Little);
        (u64::from_le_bytes(field), !fits)
    }

    /// The bits for `value`. One of the wrong type is a `TypeError`.
    #[inline]
    pub fn bits(self, cx: &mut Context, value: Value) -> Result<Result<u64, OutOfRange>> {
        match (self.kind, value.as_int(), value.as_float()) {
            (Kind::Float, _, Some(number)) if self.size == 8 => Ok(Ok(number.to_bits())),
            (Kind::Signed | Kind::Unsigned, Some(int), _) if self.range().contains(&int.into()) => Ok(Ok(int as u64)),
            _ => self.converted_bits(cx, value),
        }
    }

    fn converted_bits(self, cx: &mut Context, value: Value) -> Result<Result<u64, OutOfRange>> {
        Ok(match self.kind {
            Kind::Signed | Kind::Unsigned => {
                let int = ops::index(cx, value)?.as_integer::<i128>(cx);
                int.filter(|int| self.range().contains(int)).map(|int| int as u64).ok_or(OutOfRange)
            }
            Kind::Float => Ok(self.float_bits(ops::to_float(cx, value)?).0),
            Kind::Bool => Ok(ops::truth(cx, value)?.into()),
            Kind::Byte => match crate::objects::bytes::Bytes::from_value(cx, value)?.get(cx) {
                &[byte] => Ok(byte.into()),
                _ => Err(OutOfRange),
            },
            Kind::Character => {
                let text = Str::of(cx, value).ok_or_else(|| {
                    type_error(format!("array item must be a unicode character, not {}", type_name(cx, value)))
                })?;
                let wrong = || {
                    type_error(format!(
                        "array item must be a unicode character, not a string of length {}",
                        text.count(cx)
                    ))
                };
                Ok(text.only_point(cx).ok_or_else(wrong)?.into())
            }
        })
    }
}

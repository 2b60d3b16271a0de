//! How an encoding divides bytes into characters, and numbers them.

use std::ops::RangeInclusive;

/// One kind of character: for each of its bytes, the values that it may have.
type Form = &'static [&'static [RangeInclusive<u8>]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Every byte is a character.
    Bytes,
    Ascii,
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    Utf32 {
        is_big_endian: bool,
    },
    /// ASCII, and these. A character's code is its bytes, the most significant first.
    Forms(&'static [Form]),
}

/// What some bytes start with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// A character of this length.
    Valid(usize),
    /// So many bytes that could have started a character, then one that cannot go on with it.
    Invalid(usize),
    /// The start of a character, and no more.
    Incomplete,
}

const TAIL: &[RangeInclusive<u8>] = &[0x80..=0xbf];
const EUC: &[RangeInclusive<u8>] = &[0xa1..=0xfe];
const HIGH: &[RangeInclusive<u8>] = &[0x81..=0xfe];
const DIGIT: &[RangeInclusive<u8>] = &[0x30..=0x39];
const MULE: &[RangeInclusive<u8>] = &[0xa0..=0xff];

const UTF8_FORMS: &[Form] = &[
    &[&[0xc2..=0xdf], TAIL],
    &[&[0xe0..=0xe0], &[0xa0..=0xbf], TAIL],
    &[&[0xe1..=0xec, 0xee..=0xef], TAIL, TAIL],
    &[&[0xed..=0xed], &[0x80..=0x9f], TAIL],
    &[&[0xf0..=0xf0], &[0x90..=0xbf], TAIL, TAIL],
    &[&[0xf1..=0xf3], TAIL, TAIL, TAIL],
    &[&[0xf4..=0xf4], &[0x80..=0x8f], TAIL, TAIL],
];

impl Scheme {
    pub const EUC: Self = Self::Forms(&[&[EUC, EUC]]);
    pub const EUC_JP: Self = Self::Forms(&[&[EUC, EUC], &[&[0x8e..=0x8e], EUC], &[&[0x8f..=0x8f], EUC, EUC]]);
    pub const EUC_TW: Self = Self::Forms(&[&[EUC, EUC], &[&[0x8e..=0x8e], &[0xa1..=0xb0], EUC, EUC]]);
    pub const SHIFT_JIS: Self =
        Self::Forms(&[&[&[0xa1..=0xdf]], &[&[0x81..=0x9f, 0xe0..=0xfc], &[0x40..=0x7e, 0x80..=0xfc]]]);
    pub const BIG5: Self = Self::Forms(&[&[HIGH, &[0x40..=0x7e, 0xa1..=0xfe]]]);
    pub const CP949: Self = Self::Forms(&[&[&[0x80..=0x80]], &[HIGH, &[0x41..=0x5a, 0x61..=0x7a, 0x81..=0xfe]]]);
    pub const GBK: Self = Self::Forms(&[&[&[0x80..=0x80]], &[HIGH, &[0x40..=0x7e, 0x80..=0xfe]]]);
    pub const GB18030: Self = Self::Forms(&[&[HIGH, &[0x40..=0x7e, 0x80..=0xfe]], &[HIGH, DIGIT, HIGH, DIGIT]]);
    pub const EMACS_MULE: Self = Self::Forms(&[
        &[&[0x81..=0x8f], MULE],
        &[&[0x90..=0x99], MULE, MULE],
        &[&[0x9a..=0x9b], &[0xe0..=0xef], MULE],
        &[&[0x9c..=0x9d], &[0xf0..=0xfe], MULE, MULE],
    ]);

    /// Whether its codes are Unicode's.
    pub fn is_unicode(self) -> bool {
        matches!(self, Self::Utf8 | Self::Utf16 { .. } | Self::Utf32 { .. })
    }

    pub fn is_single_byte(self) -> bool {
        matches!(self, Self::Bytes | Self::Ascii)
    }

    /// The length of its shortest character.
    pub fn unit(self) -> usize {
        match self {
            Self::Utf16 { .. } => 2,
            Self::Utf32 { .. } => 4,
            _ => 1,
        }
    }

    pub fn scan(self, bytes: &[u8]) -> Scan {
        match self {
            _ if bytes.len() < self.unit() => Scan::Incomplete,
            Self::Utf16 { is_big_endian } => {
                let mut units = bytes.chunks_exact(2).map(|unit| number(unit, is_big_endian));
                match (units.next(), units.next()) {
                    (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => Scan::Valid(4),
                    (Some(0xd800..0xdc00), None) => Scan::Incomplete,
                    (Some(0xd800..0xe000), _) => Scan::Invalid(2),
                    _ => Scan::Valid(2),
                }
            }
            Self::Utf32 { is_big_endian } => {
                char::from_u32(number(&bytes[..4], is_big_endian)).map_or(Scan::Invalid(4), |_| Scan::Valid(4))
            }
            Self::Bytes => Scan::Valid(1),
            _ if bytes[0].is_ascii() => Scan::Valid(1),
            Self::Ascii => Scan::Invalid(0),
            Self::Utf8 => scan_forms(UTF8_FORMS, bytes),
            Self::Forms(forms) => scan_forms(forms, bytes),
        }
    }

    /// The code of `character`, if it is exactly one valid character.
    pub fn code(self, character: &[u8]) -> Option<u32> {
        if self.scan(character) != Scan::Valid(character.len()) {
            return None;
        }
        Some(match self {
            Self::Utf8 => str::from_utf8(character).ok()?.chars().next()?.into(),
            Self::Utf16 { is_big_endian } => {
                let units = character.chunks(2).map(|unit| number(unit, is_big_endian) as u16);
                char::decode_utf16(units).next()?.ok()?.into()
            }
            Self::Utf32 { is_big_endian } => number(character, is_big_endian),
            _ => number(character, true),
        })
    }

    /// Appends the character `code`. Returns false if there is none.
    pub fn push(self, bytes: &mut Vec<u8>, code: u32) -> bool {
        match (self, char::from_u32(code)) {
            (Self::Utf8, Some(character)) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            (Self::Utf16 { is_big_endian }, Some(character)) => {
                let ordered = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                bytes.extend(character.encode_utf16(&mut [0; 2]).iter().copied().flat_map(ordered));
            }
            (Self::Utf32 { is_big_endian: true }, Some(_)) => bytes.extend(code.to_be_bytes()),
            (Self::Utf32 { .. }, Some(_)) => bytes.extend(code.to_le_bytes()),
            _ if self.is_unicode() => return false,
            _ => {
                let character = &code.to_be_bytes()[(code.leading_zeros() as usize / 8).min(3)..];
                if self.scan(character) != Scan::Valid(character.len()) {
                    return false;
                }
                bytes.extend(character);
            }
        }
        true
    }

    /// `text`, which is ASCII, in this scheme.
    pub fn ascii(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        text.bytes().for_each(|byte| _ = self.push(&mut bytes, byte.into()));
        bytes
    }
}

fn number(bytes: &[u8], is_big_endian: bool) -> u32 {
    let add = |high: u32, &low: &u8| high << 8 | u32::from(low);
    if is_big_endian { bytes.iter().fold(0, add) } else { bytes.iter().rev().fold(0, add) }
}

fn scan_forms(forms: &[Form], bytes: &[u8]) -> Scan {
    let mut longest = 0;
    for form in forms {
        let fits = |(allowed, byte): &(&&[RangeInclusive<u8>], &u8)| allowed.iter().any(|range| range.contains(byte));
        let matched = form.iter().zip(bytes).take_while(fits).count();
        if matched == form.len() {
            return Scan::Valid(matched);
        }
        longest = longest.max(matched);
    }
    if longest == bytes.len() { Scan::Incomplete } else { Scan::Invalid(longest) }
}

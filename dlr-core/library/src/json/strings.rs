//! Reading strings.

use dlr_core::{Context, Result};

use super::{Dialect, Flaw, FlawKind};

const HIGH_SURROGATES: std::ops::Range<u32> = 0xd800..0xdc00;
const LOW_SURROGATES: std::ops::Range<u32> = 0xdc00..0xe000;

/// How many bytes `text` starts with that a string holds as they are.
#[inline]
fn plain_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    // The lowest bit that this sets is in the first byte that is less than `limit`.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    let (words, rest) = text.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(word);
        let special = below(word, b' ') | equal(word, b'"') | equal(word, b'\\');
        if special != 0 {
            return index * 8 + special.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|byte| !matches!(byte, ..b' ' | b'"' | b'\\')).count()
}

/// The contents of the string that starts at `at`, just after its quote. It moves `at` past the closing one.
pub(super) fn unquote<'a>(
    cx: &Context,
    text: &'a [u8],
    at: &mut usize,
    dialect: &Dialect,
    scratch: &'a mut Vec<u8>,
) -> Result<Result<&'a [u8], Flaw>> {
    let start = at.saturating_sub(1);
    scratch.clear();
    loop {
        let rest = text.get(*at..).unwrap_or_default();
        let (plain, rest) = rest.split_at(plain_length(rest));
        *at += plain.len();
        if scratch.is_empty() && rest.first() == Some(&b'"') {
            *at += 1;
            return Ok(Ok(plain));
        }
        scratch.extend_from_slice(plain);
        let length = match rest {
            [b'"', ..] => {
                *at += 1;
                return Ok(Ok(scratch));
            }
            [] | [b'\\'] => Err(FlawKind::UnterminatedString),
            [b'\\', b'u', ..] => unicode_escape(rest, dialect, scratch),
            [b'\\', letter, ..] => short_escape(*letter).map(|byte| scratch.push(byte)).map(|()| 2),
            [control, ..] if dialect.control_characters => {
                scratch.push(*control);
                Ok(1)
            }
            _ => Err(FlawKind::ControlCharacter),
        };
        match length {
            Ok(length) => *at += length,
            Err(kind) => return Ok(Err(Flaw { kind, at: *at, start })),
        }
        cx.check_stop()?;
    }
}

fn short_escape(letter: u8) -> Result<u8, FlawKind> {
    Ok(match letter {
        b'"' | b'\\' | b'/' => letter,
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        _ => return Err(FlawKind::InvalidEscape),
    })
}

/// Appends the character of the `\u` escape, or pair of them, that `text` starts with, and returns its length.
fn unicode_escape(text: &[u8], dialect: &Dialect, out: &mut Vec<u8>) -> Result<usize, FlawKind> {
    let unit_at = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| Some(unit * 16 + char::from(digit).to_digit(16)?))
    };
    let first = unit_at(0).ok_or(FlawKind::InvalidUnicodeEscape)?;
    let (code, length) = match unit_at(6).filter(|second| LOW_SURROGATES.contains(second)) {
        _ if !HIGH_SURROGATES.contains(&first) => (first, 6),
        Some(second) => (0x10000 + ((first - HIGH_SURROGATES.start) << 10) + (second - LOW_SURROGATES.start), 12),
        None if dialect.lone_surrogates => (first, 6),
        None => return Err(FlawKind::LoneSurrogate),
    };
    match char::from_u32(code) {
        Some(character) => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        None => out.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8]),
    }
    Ok(length)
}

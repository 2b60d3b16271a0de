//! Bytes as ASCII, for mail and the like. Where lines break is each language's own business.

mod base64;

use dlr_core::{Context, Result};

pub use self::base64::{Base64, Base64Flaw, Padding, decode_base64, encode_base64};
use crate::in_strides;

pub(crate) const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// Two lower-case hexadecimal digits for each byte.
pub fn encode_hex(cx: &Context, bytes: &[u8]) -> Result<String> {
    let digits = |&byte: &u8| [byte >> 4, byte & 0xf].map(|half| half + if half < 10 { b'0' } else { b'a' - 10 });
    let mut pairs = Vec::with_capacity(bytes.len());
    in_strides(cx, bytes, |part| pairs.extend(part.iter().map(digits)))?;
    Ok(String::from_utf8(pairs.into_flattened()).expect("the digits are ASCII"))
}

/// The byte that two hexadecimal digits of either case stand for.
pub fn hex_byte(high: u8, low: u8) -> Option<u8> {
    let [high, low] = [high, low].map(|digit| HEX_VALUES[usize::from(digit)]);
    (high | low < 16).then_some(high << 4 | low)
}

/// Testing a digit's kind would be a branch that cannot be predicted.
static HEX_VALUES: [u8; 256] = {
    let (mut table, mut value) = ([u8::MAX; 256], 0);
    while value < HEX_DIGITS.len() {
        table[HEX_DIGITS[value] as usize] = value as u8;
        table[HEX_DIGITS[value].to_ascii_uppercase() as usize] = value as u8;
        value += 1;
    }
    table
};

/// The bytes that `text` stands for, if it is all pairs of hexadecimal digits.
pub fn decode_hex(cx: &Context, text: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(text.len() / 2);
    in_strides(cx, text, |part| bytes.extend(part.as_chunks().0.iter().map_while(|&[high, low]| hex_byte(high, low))))?;
    Ok((bytes.len() * 2 == text.len()).then_some(bytes))
}

/// Appends what quoted-printable `text` stands for. It stops at an `=` that starts neither an escape nor a soft line
/// break, and returns what is left from there, since readers recover from that in different ways.
pub fn decode_quoted_printable<'a>(cx: &Context, out: &mut Vec<u8>, mut text: &'a [u8]) -> Result<&'a [u8]> {
    loop {
        cx.check_stop()?;
        let (plain, rest) = text.split_at(memchr::memchr(b'=', text).unwrap_or(text.len()));
        out.extend_from_slice(plain);
        text = match rest {
            [_, b'\n', after @ ..] | [_, b'\r', b'\n', after @ ..] => after,
            [_, high, low, after @ ..] if let Some(byte) = hex_byte(*high, *low) => {
                out.push(byte);
                after
            }
            _ => return Ok(rest),
        };
    }
}

/// Appends one uuencoded line for `bytes`, of which there are at most 63. `zero` is a space or a backtick.
pub fn encode_uu_line(out: &mut Vec<u8>, bytes: &[u8], zero: u8) {
    let letter = |sextet: u32| if sextet == 0 { zero } else { b' ' + sextet as u8 };
    out.push(letter(bytes.len() as u32));
    for group in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, index| bits << 8 | u32::from(*group.get(index).unwrap_or(&0)));
        out.extend([18, 12, 6, 0].map(|shift| letter(bits >> shift & 0x3f)));
    }
    out.push(b'\n');
}

/// Appends the bytes of one uuencoded line, without its newline. Letters that it lacks count as zeros.
pub fn decode_uu_line(out: &mut Vec<u8>, line: &[u8]) {
    let sextet = |index: usize| line.get(index).map_or(0, |letter| letter.wrapping_sub(b' ') & 0x3f);
    let group = |group: usize| (1..=4).fold(0, |bits, index| bits << 6 | u32::from(sextet(4 * group + index)));
    out.extend((0..usize::from(sextet(0))).map(|index| group(index / 3).to_be_bytes()[1 + index % 3]));
}

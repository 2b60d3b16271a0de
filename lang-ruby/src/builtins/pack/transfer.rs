//! The directives that spell bytes as text: Base64, uuencoding and quoted-printable.

use base64::Engine;
use base64::alphabet::Alphabet;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD, STANDARD};

const UUENCODE: Alphabet = match Alphabet::new("`!\"#$%&'()*+,-./0123456789:;<~>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_") {
    Ok(alphabet) => alphabet,
    Err(_) => panic!("the alphabet is valid"),
};

/// How many bytes go on a line, for a directive's count.
fn bytes_per_line(count: usize) -> usize {
    if count < 3 { 45 } else { count / 3 * 3 }
}

/// A count of 0 makes no lines.
pub fn encode_base64(bytes: &[u8], count: usize) -> Vec<u8> {
    if count == 0 {
        return STANDARD.encode(bytes).into();
    }
    bytes.chunks(bytes_per_line(count)).flat_map(|line| (STANDARD.encode(line) + "\n").into_bytes()).collect()
}

pub fn decode_strict_base64(text: &[u8]) -> Option<Vec<u8>> {
    STANDARD.decode(text).ok()
}

/// Skips whatever is not Base64, and stops at padding.
pub fn decode_base64(text: &[u8]) -> Vec<u8> {
    let mut digits = Vec::with_capacity(text.len());
    for &byte in text {
        match byte {
            b'=' if digits.len() % 4 >= 2 => break,
            _ if byte.is_ascii_alphanumeric() || b"+/".contains(&byte) => digits.push(byte),
            _ => {}
        }
    }
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let lenient = GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
    lenient.decode(digits).unwrap_or_default()
}

pub fn encode_uu(bytes: &[u8], count: usize) -> Vec<u8> {
    let mut text = Vec::new();
    for line in bytes.chunks(bytes_per_line(count).min(63)) {
        let mut padded = line.to_vec();
        padded.resize(line.len().next_multiple_of(3), 0);
        text.push(b' ' + line.len() as u8);
        // An alphabet may not hold `=`, so `~` stands in for it.
        text.extend(GeneralPurpose::new(&UUENCODE, NO_PAD).encode(padded).replace('~', "=").bytes());
        text.push(b'\n');
    }
    text
}

pub fn decode_uu(text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        let [length @ b'!'..=b'`', digits @ ..] = line else { break };
        let end = bytes.len() + usize::from((length - b' ') & 63);
        for group in digits.chunks(4) {
            let digit = |index| group.get(index).map_or(0, |digit: &u8| u32::from(digit.wrapping_sub(b' ') & 63));
            bytes.extend(&(0..4).fold(0, |bits, index| bits << 6 | digit(index)).to_be_bytes()[1..]);
        }
        bytes.resize(end, 0);
    }
    bytes
}

pub fn encode_quoted_printable(bytes: &[u8], count: usize) -> Vec<u8> {
    let (mut text, mut column, width) = (Vec::new(), 0, if count < 2 { 72 } else { count });
    for &byte in bytes {
        match byte {
            b'\n' => {
                let follows_space = column > 0 && matches!(text.last(), Some(b' ' | b'\t'));
                text.extend(if follows_space { &b"=\n\n"[..] } else { b"\n" });
                column = 0;
            }
            b'\t' | b' '..=b'<' | b'>'..=b'~' => {
                text.push(byte);
                column += 1;
            }
            _ => {
                text.extend(format!("={byte:02X}").bytes());
                column += 3;
            }
        }
        if column > width {
            text.extend(b"=\n");
            column = 0;
        }
    }
    text.extend(if column > 0 { &b"=\n"[..] } else { b"" });
    text
}

/// Whatever follows a malformed escape is kept as it is.
pub fn decode_quoted_printable(mut text: &[u8]) -> Vec<u8> {
    let (mut bytes, digit) = (Vec::new(), |byte: &u8| char::from(*byte).to_digit(16));
    loop {
        text = match text {
            [b'=', b'\n', rest @ ..] | [b'=', b'\r', b'\n', rest @ ..] => rest,
            [b'=', high, low, rest @ ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => {
                bytes.push((high << 4 | low) as u8);
                rest
            }
            [] | [b'=', ..] => return [&bytes, text].concat(),
            [byte, rest @ ..] => {
                bytes.push(*byte);
                rest
            }
        };
    }
}

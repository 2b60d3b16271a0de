//! `succ`.

use super::characters::{codes, from_codes};
use crate::builtins::encoding::Described;
use crate::builtins::encoding::scheme::Scheme;
use crate::prelude::*;

fn is_alphanumeric(code: u32) -> bool {
    u8::try_from(code).is_ok_and(|byte| byte.is_ascii_alphanumeric())
}

/// Counts in the letters and digits, from the one at `position`.
fn increment_alphanumerics(codes: &mut Vec<u32>, mut position: usize) {
    loop {
        let (wrapped, carried) = match codes[position] as u8 {
            b'z' => (b'a', b'a'),
            b'Z' => (b'A', b'A'),
            b'9' => (b'0', b'1'),
            _ => return codes[position] += 1,
        };
        codes[position] = wrapped.into();
        // A carry crosses punctuation only between two digits or two letters.
        let takes_carry =
            |&next: &usize| next + 1 == position || (codes[next] as u8).is_ascii_digit() == wrapped.is_ascii_digit();
        match codes[..position].iter().rposition(|&code| is_alphanumeric(code)).filter(takes_carry) {
            Some(next) => position = next,
            None => return codes.insert(position, carried.into()),
        }
    }
}

/// Counts in all of the encoding's characters.
fn increment_characters(codes: &mut Vec<u32>, scheme: Scheme) {
    for code in codes.iter_mut().rev() {
        let last = if *code < 0x80 && scheme != Scheme::Bytes { 0x7f } else { *code + 0x1000 };
        match (*code + 1..=last).find(|&next| scheme.push(&mut Vec::new(), next)) {
            Some(next) => return *code = next,
            None => *code = 0,
        }
    }
    codes.insert(0, 1);
}

#[natives]
pub mod methods {
    #[native(alias = "next")]
    fn succ(cx: &Context, this: Str) -> Result<Str> {
        let subject = if super::super::characters::check_valid(cx, this).is_ok() { this } else { this.binary(cx) };
        let (mut codes, encoding) = (codes(cx, subject)?, subject.encoding(cx));
        let is_wide_letter =
            |code| encoding.scheme().is_unicode() && char::from_u32(code).is_some_and(char::is_alphabetic);
        match codes.iter().rposition(|&code| is_alphanumeric(code) || is_wide_letter(code)) {
            _ if codes.is_empty() => {}
            Some(position) if is_alphanumeric(codes[position]) => increment_alphanumerics(&mut codes, position),
            Some(position) => codes[position] += 1,
            None => increment_characters(&mut codes, encoding.scheme()),
        }
        Ok(this.derived(cx, from_codes(cx, encoding, codes).bytes(cx)))
    }
}

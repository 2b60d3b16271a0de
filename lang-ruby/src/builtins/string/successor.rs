//! `succ`.

use super::characters::{codes, from_codes};
use crate::prelude::*;

fn is_alphanumeric(code: u32) -> bool {
    u8::try_from(code).is_ok_and(|byte| byte.is_ascii_alphanumeric())
}

fn increment(codes: &mut Vec<u32>) {
    let Some(mut position) = codes.iter().rposition(|&code| is_alphanumeric(code)) else {
        return codes.last_mut().into_iter().for_each(|last| *last += 1);
    };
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

#[natives]
pub mod methods {
    #[native(alias = "next")]
    fn succ(cx: &Context, this: Str) -> Result<Str> {
        let mut codes = codes(cx, this)?;
        increment(&mut codes);
        Ok(from_codes(cx, this, codes))
    }
}

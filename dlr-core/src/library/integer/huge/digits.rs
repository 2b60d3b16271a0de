//! To and from digits, by halves.

use super::{BitTest, IBig, PIECE_BITS, Sign, UBig, divide, parts, product};
use crate::{Context, Result};

/// How many digits, in any radix, one piece of work converts.
const PIECE_DIGITS: usize = PIECE_BITS / 16;

/// The number that `digits` spell. The caller has checked them.
pub fn parse(cx: &Context, digits: &str, radix: u32) -> Result<UBig> {
    let read = |piece| UBig::from_str_radix(piece, radix).expect("they are digits");
    if radix.is_power_of_two() || digits.len() <= PIECE_DIGITS {
        return Ok(read(digits));
    }
    let ends = (1..=digits.len()).rev().step_by(PIECE_DIGITS);
    let piece = |end: usize| cx.check_stop().map(|()| read(&digits[end.saturating_sub(PIECE_DIGITS)..end]));
    let (mut pieces, mut weight) = (ends.map(piece).collect::<Result<Vec<_>>>()?, UBig::from(radix).pow(PIECE_DIGITS));
    loop {
        let join =
            |pair: &[UBig]| Ok(product(cx, pair.get(1).cloned().unwrap_or_default(), weight.clone())? + &pair[0]);
        pieces = pieces.chunks(2).map(join).collect::<Result<_>>()?;
        if pieces.len() == 1 {
            return Ok(pieces.remove(0));
        }
        weight = product(cx, weight.clone(), weight)?;
    }
}

pub fn to_string(cx: &Context, number: &IBig, radix: u32) -> Result<String> {
    if radix.is_power_of_two() || number.bit_len() <= PIECE_BITS / 4 {
        return Ok(number.in_radix(radix as u8).to_string());
    }
    let (sign, magnitude) = parts(number);
    // Each power is the square of the one before, and the last is about the number's square root, or more.
    let mut powers = vec![(UBig::from(radix).pow(PIECE_DIGITS), PIECE_DIGITS)];
    while let Some((power, digits)) = powers.last().filter(|(power, _)| power.bit_len() * 2 <= magnitude.bit_len()) {
        powers.push((product(cx, power.clone(), power.clone())?, digits * 2));
    }
    let mut text = String::from(if sign == Sign::Negative { "-" } else { "" });
    write_digits(cx, &mut text, magnitude, radix, &powers, 0)?;
    Ok(text)
}

/// Appends `number`, with leading zeros to make `width` digits.
fn write_digits(
    cx: &Context,
    text: &mut String,
    number: UBig,
    radix: u32,
    powers: &[(UBig, usize)],
    width: usize,
) -> Result<()> {
    cx.check_stop()?;
    match powers.split_last() {
        Some(((power, _), smaller)) if number < *power => write_digits(cx, text, number, radix, smaller, width),
        Some(((power, digits), smaller)) => {
            let (high, low) = divide(cx, number, power)?;
            write_digits(cx, text, high, radix, smaller, width.saturating_sub(*digits))?;
            write_digits(cx, text, low, radix, smaller, *digits)
        }
        None => {
            let digits = number.in_radix(radix as u8).to_string();
            text.extend(std::iter::repeat_n('0', width.saturating_sub(digits.len())));
            *text += &digits;
            Ok(())
        }
    }
}

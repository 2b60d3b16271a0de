//! Reading the parts of a date by a format, under `Date._strptime`.

use std::ops::RangeInclusive;

use dlr_core::library::integer;
use dlr_library::calendar::{MONTH_NAMES, WEEKDAY_NAMES};
use lang_ruby::prelude::*;

/// The format that a directive is short for.
fn compound(letter: u8) -> Option<&'static [u8]> {
    Some(match letter {
        b'c' => b"%a %b %e %H:%M:%S %Y",
        b'D' | b'x' => b"%m/%d/%y",
        b'F' => b"%Y-%m-%d",
        b'T' | b'X' => b"%H:%M:%S",
        b'R' => b"%H:%M",
        b'r' => b"%I:%M:%S %p",
        b'v' => b"%e-%b-%Y",
        b'+' => b"%a %b %e %H:%M:%S %Z %Y",
        b'n' | b't' => b" ",
        _ => return None,
    })
}

/// The part that a directive gives, the most digits that it takes, and its range.
fn bounded(letter: u8) -> Option<(&'static str, usize, RangeInclusive<i64>)> {
    Some(match letter {
        b'd' | b'e' => ("mday", 2, 1..=31),
        b'H' | b'k' => ("hour", 2, 0..=24),
        b'I' | b'l' => ("hour", 2, 1..=12),
        b'j' => ("yday", 3, 1..=366),
        b'M' => ("min", 2, 0..=59),
        b'm' => ("mon", 2, 1..=12),
        b'S' => ("sec", 2, 0..=60),
        b'U' => ("wnum0", 2, 0..=53),
        b'W' => ("wnum1", 2, 0..=53),
        b'u' => ("cwday", 1, 1..=7),
        b'V' => ("cweek", 2, 1..=53),
        b'w' => ("wday", 1, 0..=6),
        b'y' => ("year", 2, 0..=99),
        b'g' => ("cwyear", 2, 0..=99),
        _ => return None,
    })
}

/// The letter of the directive that `format` starts with, past any flags, and what follows it.
fn directive(format: &[u8]) -> Option<(u8, &[u8])> {
    let rest = format.strip_prefix(b"%")?;
    let flags = rest.iter().take_while(|byte| b"-0^#_:EO".contains(byte)).count();
    rest[flags..].split_first().map(|(&letter, rest)| (letter, rest))
}

fn starts_with_number(format: &[u8]) -> bool {
    match directive(format) {
        Some((letter, _)) if let Some(longer) = compound(letter) => starts_with_number(longer),
        Some((letter, _)) => bounded(letter).is_some() || b"CGLNQsY".contains(&letter),
        None => format.first().is_some_and(u8::is_ascii_digit),
    }
}

/// What has been read. It is made a value only once the whole text is known to fit.
enum Part<'t> {
    Number(i64),
    /// Digits after any sign, and the power of ten that divides them, if one does.
    Decimal(&'t [u8], Option<usize>),
    Text(&'t [u8]),
}

#[derive(Default)]
struct Reader<'t> {
    rest: &'t [u8],
    parts: Vec<(&'static str, Part<'t>)>,
    century: Option<i64>,
    /// What the half of the day adds to its hour.
    afternoon: Option<i64>,
}

impl<'t> Reader<'t> {
    fn take(&mut self, length: usize) -> Option<&'t [u8]> {
        self.rest.split_off(..length).filter(|_| length > 0)
    }

    fn take_word(&mut self, word: &str) -> Option<&'t [u8]> {
        self.rest.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word.as_bytes()))?;
        self.take(word.len())
    }

    /// Up to `most` digits, after one of `signs` if that is there.
    fn take_digits(&mut self, signs: &[u8], most: usize) -> Option<&'t [u8]> {
        let sign = usize::from(signs.contains(self.rest.first()?));
        let count = self.rest[sign..].iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
        self.take(if count > 0 { sign + count } else { 0 })
    }

    fn take_number(&mut self, signs: &[u8], most: usize) -> Option<i64> {
        str::from_utf8(self.take_digits(signs, most)?).ok()?.parse().ok()
    }

    /// The position of the one of `names` that is there, whole or as three letters.
    fn take_name(&mut self, names: &[&str]) -> Option<i64> {
        let position =
            names.iter().position(|name| self.take_word(name).or_else(|| self.take_word(&name[..3])).is_some());
        position.map(|position| position as i64)
    }

    /// An offset such as `+09:00` or `GMT-5`, or else a name.
    fn take_zone(&mut self) -> Option<&'t [u8]> {
        let start = self.rest;
        _ = ["gmt", "utc", "ut"].iter().find_map(|prefix| self.take_word(prefix));
        if self.rest.first().is_some_and(|sign| b"+-".contains(sign)) && self.take_digits(b"+-", usize::MAX).is_some() {
            (0..2).for_each(|_| _ = self.rest.starts_with(b":").then(|| self.take_digits(b":", usize::MAX)));
            return Some(&start[..start.len() - self.rest.len()]);
        }
        self.rest = start;
        self.take(start.iter().take_while(|byte| byte.is_ascii_alphabetic()).count())
    }

    fn read(&mut self, mut format: &[u8], is_crowded_after: bool) -> Option<()> {
        while let [first, after @ ..] = format {
            let Some((letter, rest)) = directive(format) else {
                self.rest = match first {
                    b' ' | b'\t'..=b'\r' => self.rest.trim_ascii_start(),
                    _ => self.rest.strip_prefix(&[*first])?,
                };
                format = after;
                continue;
            };
            self.read_directive(letter, if rest.is_empty() { is_crowded_after } else { starts_with_number(rest) })?;
            format = rest;
        }
        Some(())
    }

    /// A number takes all the digits that it finds, unless it `is_crowded` by another that follows directly.
    fn read_directive(&mut self, letter: u8, is_crowded: bool) -> Option<()> {
        let most = |usual| if is_crowded { usual } else { usize::MAX };
        let part = match letter {
            _ if let Some(longer) = compound(letter) => return self.read(longer, is_crowded),
            _ if let Some((name, width, range)) = bounded(letter) => {
                let is_padded = b"deHkIl".contains(&letter) && self.take_word(" ").is_some();
                let number = self.take_number(b"", width - usize::from(is_padded)).filter(|it| range.contains(it))?;
                if matches!(letter, b'y' | b'g') {
                    self.century.get_or_insert(if number >= 69 { 19 } else { 20 });
                }
                (name, Part::Number(number))
            }
            b'Y' | b'G' => {
                self.century = None;
                (if letter == b'Y' { "year" } else { "cwyear" }, Part::Number(self.take_number(b"+-", most(4))?))
            }
            b'C' => return self.take_number(b"+-", most(2)).map(|century| self.century = Some(century)),
            b'A' | b'a' => ("wday", Part::Number(self.take_name(&WEEKDAY_NAMES)?)),
            b'B' | b'b' | b'h' => ("mon", Part::Number(self.take_name(&MONTH_NAMES)? + 1)),
            b'L' | b'N' => {
                let digits = self.take_digits(b"", most(if letter == b'L' { 3 } else { 9 }))?;
                ("sec_fraction", Part::Decimal(digits, Some(digits.len())))
            }
            b'p' | b'P' => {
                let half = ["am", "pm", "a.m.", "p.m."].iter().position(|half| self.take_word(half).is_some())?;
                self.afternoon = Some(half as i64 % 2 * 12);
                return Some(());
            }
            b's' | b'Q' => {
                ("seconds", Part::Decimal(self.take_digits(b"-", usize::MAX)?, (letter == b'Q').then_some(3)))
            }
            b'z' | b'Z' => ("zone", Part::Text(self.take_zone()?)),
            b'%' => return self.take_word("%").map(drop),
            _ => return self.rest.strip_prefix(&[b'%', letter]).map(|rest| self.rest = rest),
        };
        self.parts.retain(|(name, _)| *name != part.0);
        self.parts.push(part);
        Some(())
    }

    fn value(&self, cx: &mut Context, source: Str, name: &str, part: &Part) -> Result<Value> {
        Ok(match (name, part) {
            ("year" | "cwyear", Part::Number(year)) => {
                cx.integer(i128::from(*year) + i128::from(self.century.unwrap_or(0)) * 100)
            }
            ("hour", Part::Number(hour)) => Value::int(self.afternoon.map_or(*hour, |added| hour % 12 + added)),
            (_, Part::Number(number)) => Value::int(*number),
            (_, Part::Text(text)) => source.derived(cx, text).into(),
            (_, Part::Decimal(digits, places)) => {
                let whole = integer::parse(cx, &String::from_utf8_lossy(digits), 10)?.unwrap_or_default();
                let Some(places) = places else { return Ok(whole) };
                let divisor = integer::pow(cx, Value::int(10), Value::int(*places as i64))?;
                send(cx, whole, "quo", &[divisor])?
            }
        })
    }
}

#[natives]
pub mod functions {
    /// A Hash of the parts, unless `text` does not fit `format`.
    #[native]
    fn __strptime(cx: &mut Context, _this: Value, text: Str, format: Str) -> Result<Option<Hash>> {
        let bytes = text.bytes(cx).to_vec();
        let mut reader = Reader { rest: &bytes, ..Reader::default() };
        if reader.read(format.bytes(cx), false).is_none() {
            return Ok(None);
        }
        reader.parts.extend((!reader.rest.is_empty()).then_some(("leftover", Part::Text(reader.rest))));
        let parts = Hash::new(cx);
        parts.make_room(cx, reader.parts.len() + 1)?;
        for (name, part) in &reader.parts {
            let value = reader.value(cx, text, name, part)?;
            parts.store(cx, symbol(cx, name), value)?;
        }
        Ok(Some(parts))
    }
}

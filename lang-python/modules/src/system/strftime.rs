//! `strftime`, as the GNU C library has it in the C locale.

use std::io::Write;

use dlr_library::calendar::{self, Date, MONTH_NAMES, WEEKDAY_NAMES};
use lang_python::prelude::*;

/// The numbers of a `struct_time`. Each is in its range, but they need not agree with each other.
pub struct Fields {
    pub date: Date,
    pub clock: [u8; 3],
    /// From 0 for Monday.
    pub weekday: u8,
    pub day_of_year: u16,
}

enum Piece {
    Text(&'static str),
    /// With its usual width, and what pads it.
    Number(i64, usize, u8),
    Template(&'static str),
}

impl Fields {
    pub fn of(date: Date, clock: [u8; 3]) -> Self {
        Self { date, clock, weekday: (date.weekday() + 6) % 7, day_of_year: date.day_of_year() }
    }

    /// The elements of the `struct_time`.
    pub fn numbers(&self, is_summer: i64) -> [i64; 9] {
        let &Self { date: Date { year, month, day }, clock: [hour, minute, second], weekday, day_of_year } = self;
        let [month, day, hour, minute, second, weekday] = [month, day, hour, minute, second, weekday].map(i64::from);
        [year, month, day, hour, minute, second, weekday, day_of_year.into(), is_summer]
    }

    fn piece(&self, code: u8) -> Option<Piece> {
        let [year, month, day, hour, minute, second, weekday, day_of_year, _] = self.numbers(0);
        let (day_name, month_name) = (WEEKDAY_NAMES[(weekday as usize + 1) % 7], MONTH_NAMES[month as usize - 1]);
        let thursday = || Date::of_day(Date { year, month: 1, day: 1 }.number() + day_of_year - weekday + 2);
        let pair = |number| Piece::Number(number, 2, b'0');
        Some(match code {
            b'a' => Piece::Text(&day_name[..3]),
            b'A' => Piece::Text(day_name),
            b'b' | b'h' => Piece::Text(&month_name[..3]),
            b'B' => Piece::Text(month_name),
            b'c' => Piece::Template("%a %b %e %H:%M:%S %Y"),
            b'C' => pair(year.div_euclid(100)),
            b'd' => pair(day),
            b'D' | b'x' => Piece::Template("%m/%d/%y"),
            b'e' => Piece::Number(day, 2, b' '),
            b'F' => Piece::Template("%Y-%m-%d"),
            b'g' => pair(thursday().year.rem_euclid(100)),
            b'G' => Piece::Number(thursday().year, 1, b'0'),
            b'H' => pair(hour),
            b'I' => pair((hour + 11) % 12 + 1),
            b'j' => Piece::Number(day_of_year, 3, b'0'),
            b'k' => Piece::Number(hour, 2, b' '),
            b'l' => Piece::Number((hour + 11) % 12 + 1, 2, b' '),
            b'm' => pair(month),
            b'M' => pair(minute),
            b'n' => Piece::Text("\n"),
            b'p' => Piece::Text(if hour < 12 { "AM" } else { "PM" }),
            b'P' => Piece::Text(if hour < 12 { "am" } else { "pm" }),
            b'r' => Piece::Template("%I:%M:%S %p"),
            b'R' => Piece::Template("%H:%M"),
            b'S' => pair(second),
            b't' => Piece::Text("\t"),
            b'T' | b'X' => Piece::Template("%H:%M:%S"),
            b'u' => Piece::Number(weekday + 1, 1, b'0'),
            b'U' => pair((day_of_year + 6 - (weekday + 1) % 7) / 7),
            b'V' => pair(thursday().day_of_year().div_ceil(7).into()),
            b'w' => Piece::Number((weekday + 1) % 7, 1, b'0'),
            b'W' => pair((day_of_year + 6 - weekday) / 7),
            b'y' => pair(year.rem_euclid(100)),
            b'Y' => Piece::Number(year, 1, b'0'),
            b'%' => Piece::Text("%"),
            _ => return None,
        })
    }

    fn timestamp(&self, cx: &mut Context) -> Option<Piece> {
        let shown = calendar::seconds_at(*self.numbers(0).first_chunk()?)?;
        Some(Piece::Number(super::time::local_seconds(cx, shown, -1), 1, b'0'))
    }
}

/// Is given what follows a `%`, and may give its text. The directives about zones have no other.
pub type Directives<'a> = dyn FnMut(&mut Context, &[u8]) -> Result<Option<Vec<u8>>> + 'a;

pub fn format(cx: &mut Context, template: Str, fields: &Fields, directives: &mut Directives) -> Result<Str> {
    let (template, mut text) = (template.bytes(cx).to_vec(), Vec::with_capacity(32));
    expand(cx, &template, fields, directives, &mut text)?;
    Ok(Str::from_bytes(cx, &text))
}

fn expand(
    cx: &mut Context,
    mut template: &[u8],
    fields: &Fields,
    directives: &mut Directives,
    text: &mut Vec<u8>,
) -> Result<()> {
    while let Some(percent) = memchr::memchr(b'%', template) {
        cx.poll()?;
        text.extend(&template[..percent]);
        let rest = &template[percent + 1..];
        let (flags, rest) = rest.split_at(rest.iter().take_while(|byte| b"-_^#0".contains(byte)).count());
        let (width, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let rest = rest.strip_prefix(b"E").or_else(|| rest.strip_prefix(b"O")).unwrap_or(rest);
        let (code, rest) = rest.split_at(if rest.starts_with(b":z") { 2 } else { rest.len().min(1) });
        let (whole, start) = (&template[percent..template.len() - rest.len()], text.len());
        template = rest;

        let (mut least, mut fill) = (0, b' ');
        let is_bare = whole.len() == code.len() + 1;
        match if is_bare || matches!(code, b"z" | b"Z") { directives(cx, code)? } else { None } {
            Some(given) => text.extend(given),
            None => {
                match if code == b"s" { fields.timestamp(cx) } else { code.first().and_then(|&it| fields.piece(it)) } {
                    Some(Piece::Text(piece)) => text.extend(piece.bytes()),
                    Some(Piece::Template(inner)) => expand(cx, inner.as_bytes(), fields, &mut |_, _| Ok(None), text)?,
                    Some(Piece::Number(number, usual, padding)) => {
                        (least, fill) = (if flags.contains(&b'-') { 0 } else { usual }, padding);
                        write!(text, "{number}")?;
                    }
                    None => text.extend(whole),
                }
            }
        }
        let asked =
            width.iter().fold(0_usize, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
        let missing = asked.max(least).saturating_sub(text.len() - start);
        cx.reserve(text.len().saturating_add(missing))?;
        let chosen = flags.iter().rev().find(|flag| b"_0".contains(flag));
        let fill = chosen.map_or(fill, |&flag| if flag == b'_' { b' ' } else { b'0' });
        text.splice(start..start, std::iter::repeat_n(fill, missing));
        match (flags.contains(&b'#'), code) {
            (true, b"p" | b"Z") => text[start..].make_ascii_lowercase(),
            (true, b"a" | b"A" | b"b" | b"B" | b"h") => text[start..].make_ascii_uppercase(),
            _ if flags.contains(&b'^') => text[start..].make_ascii_uppercase(),
            _ => {}
        }
    }
    text.extend(template);
    Ok(())
}

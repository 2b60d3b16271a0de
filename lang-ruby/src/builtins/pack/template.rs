//! The directives of a `pack` or `unpack` template.

use dlr_library::packing::Endian;

use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Omitted,
    Given(usize),
    /// `*`
    All,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Integer {
        size: usize,
        is_signed: bool,
        endian: Endian,
    },
    Float {
        size: usize,
        endian: Endian,
    },
    /// Whatever its letter says.
    Other,
}

#[derive(Clone, Copy)]
pub struct Directive {
    pub letter: u8,
    pub kind: Kind,
    pub count: Count,
}

impl Directive {
    /// The count, which is 1 if it is omitted and `all` for a star.
    pub fn count_or(self, all: usize) -> usize {
        match self.count {
            Count::Omitted => 1,
            Count::Given(count) => count,
            Count::All => all,
        }
    }
}

fn kind(letter: u8, modifiers: &[u8]) -> Option<Kind> {
    let has = |choices: &[u8]| modifiers.iter().any(|modifier| choices.contains(modifier));
    let endian = |is_big| if is_big { Endian::Big } else { Endian::Little };
    let chosen = if has(b"<>") { endian(has(b">")) } else { Endian::NATIVE };
    let integer = |size| Kind::Integer { size, is_signed: letter.is_ascii_lowercase(), endian: chosen };
    let unsigned = |size, is_big| Kind::Integer { size, is_signed: false, endian: endian(is_big) };
    Some(match letter {
        b'c' | b'C' => integer(1),
        b's' | b'S' => integer(2),
        b'l' | b'L' if has(b"_!") => integer(size_of::<std::ffi::c_long>()),
        b'i' | b'I' | b'l' | b'L' => integer(4),
        b'q' | b'Q' => integer(8),
        b'j' | b'J' => integer(size_of::<usize>()),
        b'n' | b'v' => unsigned(2, letter == b'n'),
        b'N' | b'V' => unsigned(4, letter == b'N'),
        b'f' | b'F' => Kind::Float { size: 4, endian: Endian::NATIVE },
        b'd' | b'D' => Kind::Float { size: 8, endian: Endian::NATIVE },
        b'e' | b'g' => Kind::Float { size: 4, endian: endian(letter == b'g') },
        b'E' | b'G' => Kind::Float { size: 8, endian: endian(letter == b'G') },
        _ if b"aAZbBhHuMmUwxX@pP".contains(&letter) => Kind::Other,
        _ => return None,
    })
}

fn check_modifiers(cx: &Context, letter: u8, modifiers: &[u8]) -> Result<()> {
    const SIZED: &str = "sSiIlLqQjJ";
    if let Some(&first) = modifiers.first().filter(|_| !SIZED.as_bytes().contains(&letter)) {
        return Err(argument_error(cx, format!("'{}' allowed only after types {SIZED}", char::from(first))));
    }
    if modifiers.iter().filter(|modifier| b"<>".contains(modifier)).count() > 1 {
        return Err(Builtin::RangeError.error(cx, "Can't use both '<' and '>'"));
    }
    Ok(())
}

fn take_while<'t>(rest: &mut &'t [u8], is_wanted: impl Fn(&u8) -> bool) -> &'t [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| is_wanted(byte)).count());
    taken
}

/// `verb` is `pack` or `unpack`.
pub fn parse(cx: &Context, template: Str, verb: &str) -> Result<Vec<Directive>> {
    let (mut rest, mut directives) = (template.bytes(cx), Vec::new());
    while let Some(&letter) = rest.split_off_first() {
        match letter {
            b' ' | b'\t'..=b'\r' => continue,
            b'#' => {
                take_while(&mut rest, |&byte| byte != b'\n');
                continue;
            }
            b'%' => return Err(argument_error(cx, "% is not supported")),
            _ => {}
        }
        let modifiers = take_while(&mut rest, |byte| b"_!<>".contains(byte));
        check_modifiers(cx, letter, modifiers)?;
        let count = match take_while(&mut rest, u8::is_ascii_digit) {
            [] => rest.strip_prefix(b"*").map(|after| rest = after).map_or(Count::Omitted, |()| Count::All),
            digits => {
                let count = String::from_utf8_lossy(digits).parse::<isize>();
                Count::Given(count.map_err(|_| Builtin::RangeError.error(cx, "pack length too big"))? as usize)
            }
        };
        let Some(kind) = kind(letter, modifiers) else {
            let shown = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace('\0', "\\x00");
            let (letter, template) = (shown(&[letter]), shown(template.bytes(cx)));
            return Err(argument_error(cx, format!("unknown {verb} directive '{letter}' in '{template}'")));
        };
        directives.push(Directive { letter, kind, count });
    }
    Ok(directives)
}

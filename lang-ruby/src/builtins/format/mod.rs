//! `format`: reading the template and choosing each directive's argument.

mod numbers;

use dlr_core::Encoding;

use crate::builtins::encoding::US_ASCII;
use crate::builtins::encoding::compatibility::check_extends_ascii;
use crate::builtins::string::builder::Builder;
use crate::builtins::string::characters::{Characters, character_bytes};
use crate::prelude::*;
use crate::support::convert::{inspected, to_index, to_int, try_hash, try_str};

/// What stands between a `%` and its letter.
#[derive(Default)]
struct Directive {
    flags: smallvec::SmallVec<[u8; 8]>,
    width: Option<usize>,
    /// `Some(None)` for a negative one, which counts as none.
    precision: Option<Option<usize>>,
    value: Option<Value>,
}

impl Directive {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn is_bare(&self) -> bool {
        self.flags.is_empty() && self.width.is_none() && self.precision.is_none()
    }

    fn add_text(&self, cx: &Context, result: &mut Builder, text: Str) -> Result<()> {
        if self.is_bare() {
            return result.add(cx, text, text.bytes(cx));
        }
        let characters = Characters::of(cx, text.0);
        let shown = characters.span(0, self.precision.flatten().unwrap_or(usize::MAX));
        let padding = vec![b' '; self.width.unwrap_or(0).saturating_sub(characters.index_of(shown.end))];
        let shown = &characters.bytes[shown];
        result.add(cx, text, &if self.has(b'-') { [shown, &padding] } else { [&padding, shown] }.concat())
    }
}

/// How a template picks its arguments. It may use only one way.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Picking {
    InOrder,
    Numbered,
    Named,
}

struct Formatter<'t> {
    template: Str,
    rest: &'t [u8],
    arguments: Gc<List>,
    used: usize,
    picking: Option<Picking>,
}

impl Formatter<'_> {
    /// `shown` is how the template asks for the argument.
    fn pick(&mut self, cx: &Context, way: Picking, shown: impl Fn() -> String) -> Result<()> {
        let earlier = match self.picking.replace(way) {
            Some(Picking::InOrder) if way != Picking::InOrder => format!("unnumbered({})", self.used),
            Some(Picking::Numbered) if way != Picking::Numbered => "numbered".into(),
            Some(Picking::Named) if way != Picking::Named => "named".into(),
            _ => return Ok(()),
        };
        let relation = if way == Picking::InOrder { "mixed with" } else { "after" };
        Err(argument_error(cx, format!("{} {relation} {earlier}", shown())))
    }

    fn argument(&self, cx: &Context, index: usize) -> Result<Value> {
        self.arguments.item(cx, index).ok_or_else(|| argument_error(cx, "too few arguments"))
    }

    fn next_argument(&mut self, cx: &Context) -> Result<Value> {
        let number = self.used + 1;
        self.pick(cx, Picking::InOrder, || format!("unnumbered({number})"))?;
        self.used = number;
        self.argument(cx, number - 1)
    }

    fn numbered_argument(&mut self, cx: &Context, number: usize) -> Result<Value> {
        self.pick(cx, Picking::Numbered, || format!("numbered({number})"))?;
        self.argument(cx, number.checked_sub(1).ok_or_else(|| argument_error(cx, "invalid index - 0$"))?)
    }

    fn named_argument(&mut self, cx: &mut Context, open: char, close: char) -> Result<Value> {
        let end = self.rest.iter().position(|&byte| char::from(byte) == close);
        let end = end.ok_or_else(|| argument_error(cx, "malformed name - unmatched parenthesis"))?;
        let key = state(cx).encoded_symbol(cx, self.template.encoding(cx), &self.rest[..end]);
        let name = &self.rest[..end];
        let shown = || format!("{open}{}{close}", String::from_utf8_lossy(name));
        self.rest = &self.rest[end + 1..];
        self.pick(cx, Picking::Named, || format!("named{}", shown()))?;
        // Another language's mapping decides for itself which key a Symbol finds.
        if let &[only] = self.arguments.items(cx)
            && crate::interop::is_foreign(cx, only)
        {
            return send(cx, only, "fetch", &[key]);
        }
        let table = if let &[only] = self.arguments.items(cx) { try_hash(cx, only)? } else { None };
        let table = table.ok_or_else(|| argument_error(cx, "one hash required"))?;
        if let Some(entry) = table.search(cx, key)?.entry {
            return Ok(entry.value);
        }
        match send(cx, table.into(), "default", &[key])? {
            Value::NIL => {
                let details = [("@__receiver", table.into()), ("@__key", key)];
                Err(Builtin::KeyError.error_with(cx, format!("key{} not found", shown()), &details))
            }
            default => Ok(default),
        }
    }

    fn take(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    fn digits(&mut self) -> i64 {
        let digits;
        (digits, self.rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        digits.iter().fold(0i64, |count, digit| count.saturating_mul(10).saturating_add((digit - b'0').into()))
    }

    /// The argument for a `*`.
    fn starred(&mut self, cx: &mut Context) -> Result<i64> {
        let (before, number) = (self.rest, self.digits());
        let value = if self.take(b'$') {
            self.numbered_argument(cx, number as usize)?
        } else {
            self.rest = before;
            self.next_argument(cx)?
        };
        to_index(cx, value)
    }

    fn set_width(cx: &mut Context, directive: &mut Directive, width: i64) -> Result<()> {
        if directive.width.is_some() || directive.precision.is_some() {
            let problem = if directive.width.is_some() { "width given twice" } else { "width after precision" };
            return Err(argument_error(cx, problem));
        }
        directive.flags.extend((width < 0).then_some(b'-'));
        directive.width = Some(checked_size(cx, width, "width")?);
        Ok(())
    }

    /// Reads what follows a `%`, up to its letter.
    fn directive(&mut self, cx: &mut Context) -> Result<(Directive, u8)> {
        let mut directive = Directive::default();
        loop {
            let &[next, ref after @ ..] = self.rest else {
                return Err(argument_error(cx, "incomplete format specifier; use %% (double %) instead"));
            };
            if matches!(next, b'1'..=b'9') {
                let number = self.digits();
                if !self.take(b'$') {
                    Self::set_width(cx, &mut directive, number)?;
                } else if directive.value.replace(self.numbered_argument(cx, number as usize)?).is_some() {
                    return Err(argument_error(cx, format!("value given twice - {number}$")));
                }
                continue;
            }
            self.rest = after;
            match next {
                b' ' | b'#' | b'+' | b'-' | b'0' if directive.width.is_some() || directive.precision.is_some() => {
                    let earlier = if directive.precision.is_some() { "precision" } else { "width" };
                    return Err(argument_error(cx, format!("flag after {earlier}")));
                }
                b' ' | b'#' | b'+' | b'-' | b'0' => directive.flags.push(next),
                b'*' => self.starred(cx).and_then(|width| Self::set_width(cx, &mut directive, width))?,
                b'.' if directive.precision.is_some() => return Err(argument_error(cx, "precision given twice")),
                b'.' => {
                    let precision = if self.take(b'*') { self.starred(cx)? } else { self.digits() };
                    directive.precision =
                        Some(Some(checked_size(cx, precision, "precision")?).filter(|_| precision >= 0));
                }
                b'<' | b'{' if directive.value.is_some() => return Err(argument_error(cx, "named after named")),
                b'<' => directive.value = Some(self.named_argument(cx, '<', '>')?),
                b'{' => return Ok((Directive { value: Some(self.named_argument(cx, '{', '}')?), ..directive }, b's')),
                letter if b"diuxXobBfeEgGaAspc%".contains(&letter) => return Ok((directive, letter)),
                b'!'..=b'~' => {
                    return Err(argument_error(cx, format!("malformed format string - %{}", char::from(next))));
                }
                _ => return Err(argument_error(cx, "malformed format string")),
            }
        }
    }

    fn character(&self, cx: &mut Context, value: Value) -> Result<Str> {
        if let Some(text) = try_str(cx, value)? {
            return Ok(text.derived(cx, Characters::of(cx, text.0).iter().next().unwrap_or_default()));
        }
        let (code, own) = (to_int(cx, value)?, self.template.encoding(cx));
        let encoding = match code.as_int() {
            Some(..0) => return Err(argument_error(cx, "invalid character")),
            Some(0x80..0x100) if own == US_ASCII => Encoding::BINARY,
            _ => own,
        };
        Ok(Str::new(cx, encoding, &character_bytes(cx, encoding, code)?))
    }

    fn add_directive(&mut self, cx: &mut Context, result: &mut Builder) -> Result<()> {
        let (mut directive, letter) = self.directive(cx)?;
        if letter == b'%' {
            let problem = || argument_error(cx, "invalid format character - %");
            return if directive.is_bare() { result.add(cx, self.template, b"%") } else { Err(problem()) };
        }
        let value = directive.value.map_or_else(|| self.next_argument(cx), Ok)?;
        let text = match letter {
            b's' => to_s(cx, value)?,
            b'p' => inspected(cx, value)?,
            b'c' => {
                directive.precision = None;
                self.character(cx, value)?
            }
            _ => {
                return directive
                    .number(cx, value, letter)
                    .and_then(|text| result.add(cx, self.template, text.as_bytes()));
            }
        };
        directive.add_text(cx, result, text)
    }

    fn complain_of_leftovers(&self, cx: &mut Context) -> Result<()> {
        let is_lone_hash = matches!(self.arguments.items(cx), &[only] if Hash::of(cx, only).is_some());
        let is_in_order = self.picking.is_none_or(|picking| picking == Picking::InOrder);
        if is_in_order && self.used < self.arguments.len(cx) && !is_lone_hash {
            send(cx, Builtin::Kernel.module(cx).into(), "__format_leftovers", &[])?;
        }
        Ok(())
    }
}

fn checked_size(cx: &mut Context, size: i64, role: &str) -> Result<usize> {
    let size = i32::try_from(size).map_err(|_| argument_error(cx, format!("{role} too big")))?.unsigned_abs() as usize;
    cx.reserve(size).map(|()| size)
}

#[natives]
pub mod methods {
    #[native(function, alias = "sprintf")]
    fn format(cx: &mut Context, _this: Value, template: Str, arguments: Rest) -> Result<Str> {
        check_extends_ascii(cx, template)?;
        let source = smallvec::SmallVec::<[u8; 128]>::from_slice(template.bytes(cx));
        let mut formatter = Formatter { template, rest: &source, arguments: arguments.0, used: 0, picking: None };
        let mut result = Builder::like(cx, template);
        while let Some(percent) = memchr::memchr(b'%', formatter.rest) {
            result.add(cx, template, &formatter.rest[..percent])?;
            formatter.rest = &formatter.rest[percent + 1..];
            formatter.add_directive(cx, &mut result)?;
            cx.reserve(result.length())?;
        }
        result.add(cx, template, formatter.rest)?;
        formatter.complain_of_leftovers(cx).map(|()| result.finish(cx))
    }
}

//! Text in memory, with a position, and with the `newline` argument's rules for the ends of lines.

use dlr_core::library::utf8;
use lang_python::objects::str::from_utf8;
use lang_python::prelude::*;

use super::{closed_error, invalid_whence, limit, optional_size, truncation};

pub static TEXT: TypeDef = TypeDef::new("Text", storage::<Stream>, &[methods::NATIVES]).module("_memoryio");

const ENDINGS: [&str; 3] = ["\r", "\n", "\r\n"];

#[derive(Default, Trace)]
pub struct Stream {
    contents: Vec<u8>,
    /// The number of characters.
    length: usize,
    /// In characters. It may be past the end.
    position: usize,
    /// The same in bytes, but never past the end.
    offset: usize,
    /// `None` translates every ending to `\n`; an empty one keeps them all.
    newline: Option<Name>,
    /// Which of [`ENDINGS`] have been written.
    seen: [bool; 3],
    is_closed: bool,
}

fn open(cx: &Context, this: Gc<Stream>) -> Result<&Stream> {
    Some(this.get(cx)).filter(|stream| !stream.is_closed).ok_or_else(closed_error)
}

impl Stream {
    /// The next `count` characters, or fewer.
    fn ahead(&self, count: usize) -> &[u8] {
        let rest = &self.contents[self.offset..];
        if count >= rest.len() { rest } else { &rest[..utf8::offset(rest, count).unwrap_or(rest.len())] }
    }

    fn move_to(&mut self, position: usize) {
        let is_narrow = self.length == self.contents.len();
        self.offset = if is_narrow || position >= self.length {
            position.min(self.length) + self.contents.len() - self.length
        } else if position >= self.position {
            self.offset + self.ahead(position - self.position).len()
        } else {
            utf8::offset(&self.contents, position).unwrap_or(0)
        };
        self.position = position;
    }

    fn line_length(&self, text: &[u8]) -> Option<usize> {
        match self.newline.as_deref() {
            Some("") => {
                memchr::memchr2(b'\n', b'\r', text).map(|at| at + 1 + usize::from(text[at..].starts_with(b"\r\n")))
            }
            ending => {
                ending.or(Some("\n")).and_then(|ending| Some(utf8::find(text, ending.as_bytes(), 0)? + ending.len()))
            }
        }
    }

    fn translated<'a>(&mut self, text: &'a [u8]) -> std::borrow::Cow<'a, [u8]> {
        let newline = self.newline.as_deref();
        if newline == Some("\n") {
            return text.into();
        }
        let (mut result, mut rest) = (Vec::with_capacity(text.len()), text);
        let is_universal = newline.is_none_or(str::is_empty);
        while let Some(at) = memchr::memchr2(b'\n', if is_universal { b'\r' } else { b'\n' }, rest) {
            let kind = ENDINGS
                .iter()
                .rposition(|ending| rest[at..].starts_with(ending.as_bytes()))
                .expect("an ending starts here");
            self.seen[kind] |= is_universal;
            result.extend_from_slice(&rest[..at]);
            result.extend_from_slice(
                newline.map_or("\n", |newline| if is_universal { ENDINGS[kind] } else { newline }).as_bytes(),
            );
            rest = &rest[at + ENDINGS[kind].len()..];
        }
        result.extend_from_slice(rest);
        result.into()
    }

    fn overwrite(&mut self, text: &[u8]) {
        let count = if text.is_ascii() { text.len() } else { utf8::count(text) };
        if let Some(gap) = self.position.checked_sub(self.length) {
            self.offset += gap;
            self.contents.resize(self.offset, 0);
            self.contents.extend_from_slice(text);
        } else {
            self.contents.splice(self.offset..self.offset + self.ahead(count).len(), text.iter().copied());
        }
        (self.position, self.offset) = (self.position + count, self.offset + text.len());
        self.length = self.length.max(self.position);
    }
}

fn take(cx: &mut Context, this: Gc<Stream>, length: usize) -> Value {
    let Stream { contents, offset, length: characters, .. } = this.get(cx);
    let bytes = &contents[*offset..][..length];
    let (taken, count) =
        (from_utf8(cx, bytes), if *characters == contents.len() { length } else { utf8::count(bytes) });
    let stream = this.get_mut(cx);
    (stream.position, stream.offset) = (stream.position + count, stream.offset + length);
    taken
}

/// The next line, if it has its ending. That becomes `\n` if it `translates`.
pub fn whole_line(cx: &mut Context, this: Gc<Stream>, translates: bool) -> Option<Value> {
    let rest = this.get(cx).ahead(usize::MAX);
    let line = &rest[..this.get(cx).line_length(rest)?];
    let body = line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\r")).filter(|_| translates);
    let translated = body.map(|body| from_utf8(cx, &[body, b"\n"].concat()));
    let taken = take(cx, this, line.len());
    translated.or(Some(taken))
}
#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, class: Gc<Type>, _args: Rest, _keywords: Keywords) -> Gc<Stream> {
        cx.alloc(class.get(cx).shape, Stream { newline: Some("\n".into()), ..Stream::default() })
    }

    #[native]
    fn __init__(
        cx: &mut Context,
        this: Gc<Stream>,
        #[named] initial_value: OrNil<Value>,
        #[named] newline: Option<Value>,
    ) -> Result<()> {
        let newline = match newline.map(|newline| (newline, Str::of(cx, newline).map(|text| text.get(cx)))) {
            None => Some("\n".into()),
            Some((Value::NIL, _)) => None,
            Some((_, Some(text))) if text.is_empty() || ENDINGS.contains(&text) => Some(text.into()),
            Some((given, Some(_))) => {
                return Err(value_error(format!("illegal newline value: {}", ops::repr(cx, given)?.get(cx))));
            }
            Some((given, None)) => {
                return Err(type_error(format!("newline must be str or None, not {}", type_name(cx, given))));
            }
        };
        let wrong = |value| type_error(format!("initial_value must be str or None, not {}", type_name(cx, value)));
        let initial = initial_value.0.map(|value| Str::of(cx, value).ok_or_else(|| wrong(value))).transpose()?;
        *this.get_mut(cx) = Stream { newline, ..Stream::default() };
        initial.map(|text| write(cx, this, text.into())).transpose()?;
        this.get_mut(cx).move_to(0);
        Ok(())
    }

    /// Replaces the contents without translating them, and goes to their start.
    #[native]
    fn _reset(cx: &mut Context, this: Gc<Stream>, text: Str) {
        let (contents, length) = (text.bytes(cx).to_vec(), text.0.char_count(cx));
        cx.account(contents.len());
        let stream = this.get_mut(cx);
        (stream.contents, stream.length, stream.position, stream.offset) = (contents, length, 0, 0);
    }

    #[native(getter)]
    fn _newline(cx: &Context, this: Gc<Stream>) -> Option<Value> {
        Some(new_str(cx, this.get(cx).newline.as_ref()?))
    }

    #[native]
    fn read(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<Value> {
        let limit = limit(cx, size)?;
        Ok(take(cx, this, open(cx, this)?.ahead(limit).len()))
    }

    #[native]
    fn readline(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<Value> {
        let limit = limit(cx, size)?;
        let ahead = open(cx, this)?.ahead(limit);
        Ok(take(cx, this, this.get(cx).line_length(ahead).unwrap_or(ahead.len())))
    }

    #[native]
    fn write(cx: &mut Context, this: Gc<Stream>, text: Value) -> Result<usize> {
        let text = Str::of(cx, text)
            .ok_or_else(|| type_error(format!("string argument expected, got '{}'", type_name(cx, text))))?;
        let (bytes, Stream { position, length, .. }) =
            (smallvec::SmallVec::<[u8; 128]>::from_slice(text.bytes(cx)), open(cx, this)?);
        if bytes.is_empty() {
            return Ok(0);
        }
        let growth = position.saturating_sub(*length) + bytes.len();
        cx.reserve(growth)?;
        cx.account(growth);
        let stream = this.get_mut(cx);
        let translated = stream.translated(&bytes);
        stream.overwrite(&translated);
        Ok(text.0.char_count(cx))
    }

    #[native]
    fn seek(cx: &mut Context, this: Gc<Stream>, offset: i64, #[default(0)] whence: i32) -> Result<usize> {
        let position = match (whence, open(cx, this)?) {
            (0, _) => offset.try_into().map_err(|_| value_error(format!("Negative seek position {offset}")))?,
            (1 | 2, _) if offset != 0 => return Err(errors::OS_ERROR.error(cx, "Can't do nonzero cur-relative seeks")),
            (1, stream) => stream.position,
            (2, stream) => stream.length,
            _ => return Err(invalid_whence(whence)),
        };
        this.get_mut(cx).move_to(position);
        Ok(position)
    }

    #[native]
    fn tell(cx: &Context, this: Gc<Stream>) -> Result<usize> {
        Ok(open(cx, this)?.position)
    }

    #[native]
    fn truncate(cx: &mut Context, this: Gc<Stream>, size: OrNil<Value>) -> Result<usize> {
        let (size, position) = (optional_size(cx, size)?, open(cx, this)?.position);
        let (size, stream) = (truncation(size, position)?, this.get_mut(cx));
        stream.move_to(size);
        stream.contents.truncate(stream.offset);
        stream.length = stream.length.min(size);
        stream.move_to(position);
        Ok(size)
    }

    #[native]
    fn getvalue(cx: &Context, this: Gc<Stream>) -> Result<Value> {
        Ok(from_utf8(cx, &open(cx, this)?.contents))
    }

    #[native]
    fn close(cx: &mut Context, this: Gc<Stream>) {
        *this.get_mut(cx) = Stream { is_closed: true, ..Stream::default() };
    }

    #[native(getter)]
    fn closed(cx: &Context, this: Gc<Stream>) -> bool {
        this.get(cx).is_closed
    }

    #[native(getter)]
    fn newlines(cx: &Context, this: Gc<Stream>) -> Result<Option<Value>> {
        let seen: Vec<_> = ENDINGS
            .iter()
            .zip(open(cx, this)?.seen)
            .filter(|&(_, is_seen)| is_seen)
            .map(|(ending, _)| new_str(cx, ending))
            .collect();
        Ok(if seen.len() > 1 { Some(new_tuple(cx, &seen)) } else { seen.first().copied() })
    }
}

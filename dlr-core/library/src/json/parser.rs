//! Values, by recursive descent.

use dlr_core::{Context, Error, Gc, List, Result, Shape, Value};

use super::strings::unquote;
use super::{Builder, Dialect, Flaw, FlawKind};

/// How many keys are remembered. Most documents repeat a few.
const KEY_SLOTS: usize = 64;

/// Reads one text. It must be on the stack, where the collector sees it.
pub struct Parser<'a, B> {
    /// Where it reads next.
    pub at: usize,
    text: &'a [u8],
    dialect: Dialect,
    builder: &'a mut B,
    depth: usize,
    /// The contents of a string that has escapes.
    scratch: Vec<u8>,
    key_spellings: [&'a [u8]; KEY_SLOTS],
    keys: Option<Gc<List>>,
}

impl<'a, B: Builder> Parser<'a, B> {
    /// A parser at the start of `text`.
    pub fn new(text: &'a [u8], dialect: Dialect, builder: &'a mut B) -> Self {
        let key_spellings = [&[][..]; KEY_SLOTS];
        Self { at: 0, text, dialect, builder, depth: 0, scratch: Vec::new(), key_spellings, keys: None }
    }

    /// Reads the one value that the rest of the text holds.
    pub fn document(&mut self, cx: &mut Context) -> Result<Value> {
        self.skip_space(cx)?;
        let value = self.value(cx)?;
        match self.skip_space(cx)? {
            None => Ok(value),
            Some(_) => Err(self.fail(cx, FlawKind::ExtraData)),
        }
    }

    /// Reads the value that starts exactly here, and stops after it.
    pub fn value(&mut self, cx: &mut Context) -> Result<Value> {
        cx.poll()?;
        match self.peek() {
            Some(b'"') => {
                self.at += 1;
                self.rest_of_string(cx)
            }
            Some(b'[') => self.array(cx),
            Some(b'{') => self.object(cx),
            Some(b'0'..=b'9') => self.number(cx),
            _ if self.take(b"null") => Ok(Value::NIL),
            _ if self.take(b"true") => Ok(Value::TRUE),
            _ if self.take(b"false") => Ok(Value::FALSE),
            _ if let Some(word) = self.non_finite_word() => {
                if !self.dialect.non_finite_numbers {
                    return Err(self.fail(cx, FlawKind::ExpectedValue));
                }
                self.at += word.len();
                self.builder.float(cx, word)
            }
            Some(b'-') => self.number(cx),
            _ => Err(self.fail(cx, FlawKind::ExpectedValue)),
        }
    }

    /// Reads a string whose opening quote is just behind.
    pub fn rest_of_string(&mut self, cx: &mut Context) -> Result<Value> {
        match unquote(cx, self.text, &mut self.at, &self.dialect, &mut self.scratch)? {
            Ok(contents) => self.builder.string(cx, contents),
            Err(flaw) => Err(self.builder.error(cx, self.text, flaw)),
        }
    }

    fn key(&mut self, cx: &mut Context) -> Result<Value> {
        let start = self.at;
        self.at += 1;
        let contents = unquote(cx, self.text, &mut self.at, &self.dialect, &mut self.scratch)?;
        let contents = contents.map_err(|flaw| self.builder.error(cx, self.text, flaw))?;
        let spelling = &self.text[start..self.at];
        let slot = cx.hash_bytes(spelling) as usize % KEY_SLOTS;
        let keys = *self.keys.get_or_insert_with(|| List::new(cx, Shape::LIST, &[Value::NIL; KEY_SLOTS]));
        if self.key_spellings[slot] != spelling {
            let key = self.builder.key(cx, contents)?;
            (keys.items_mut(cx)[slot], self.key_spellings[slot]) = (key, spelling);
        }
        Ok(keys.items(cx)[slot])
    }

    fn array(&mut self, cx: &mut Context) -> Result<Value> {
        let elements = self.builder.begin_array(cx);
        let mut has_more = self.open(cx, b"]")?;
        while has_more {
            let element = self.value(cx)?;
            elements.push(cx, element);
            has_more = self.separator(cx, b"]", FlawKind::ExpectedArrayComma, FlawKind::TrailingArrayComma)?;
        }
        self.depth -= 1;
        self.builder.end_array(cx, elements)
    }

    fn object(&mut self, cx: &mut Context) -> Result<Value> {
        let object = self.builder.begin_object(cx)?;
        let (mut has_more, mut without_key) = (self.open(cx, b"}")?, FlawKind::ExpectedFirstKey);
        while has_more {
            if self.peek() != Some(b'"') {
                return Err(self.fail(cx, without_key));
            }
            let key = self.key(cx)?;
            if self.skip_space(cx)? != Some(b':') {
                return Err(self.fail(cx, FlawKind::ExpectedColon));
            }
            self.at += 1;
            self.skip_space(cx)?;
            let value = self.value(cx)?;
            self.builder.insert(cx, object, key, value)?;
            has_more = self.separator(cx, b"}", FlawKind::ExpectedObjectComma, FlawKind::TrailingObjectComma)?;
            without_key = FlawKind::ExpectedKey;
        }
        self.depth -= 1;
        self.builder.end_object(cx, object)
    }

    /// Passes an opening bracket, and says whether anything comes before `closer`.
    fn open(&mut self, cx: &mut Context, closer: &[u8]) -> Result<bool> {
        self.depth += 1;
        if self.dialect.max_depth.is_some_and(|most| self.depth > most) {
            return Err(self.fail(cx, FlawKind::TooDeep));
        }
        self.at += 1;
        self.skip_space(cx)?;
        Ok(!self.take(closer))
    }

    /// Passes a comma or `closer`, and says whether more follows.
    #[inline]
    fn separator(&mut self, cx: &mut Context, closer: &[u8], missing: FlawKind, trailing: FlawKind) -> Result<bool> {
        if self.skip_space(cx)? != Some(b',') {
            return if self.take(closer) { Ok(false) } else { Err(self.fail(cx, missing)) };
        }
        let comma = self.at;
        self.at += 1;
        if self.skip_space(cx)? == Some(closer[0]) && !self.dialect.trailing_commas {
            return Err(self.builder.error(cx, self.text, Flaw { kind: trailing, at: self.at, start: comma }));
        }
        Ok(!self.take(closer))
    }

    fn number(&mut self, cx: &mut Context) -> Result<Value> {
        let text = &self.text[self.at..];
        let digits_from = |start: usize| text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let sign = usize::from(text[0] == b'-');
        let whole = sign + if text.get(sign) == Some(&b'0') { 1 } else { digits_from(sign) };
        let mut end = whole;
        if text.get(end) == Some(&b'.') && digits_from(end + 1) > 0 {
            end += 1 + digits_from(end + 1);
        }
        if let Some(b'e' | b'E') = text.get(end) {
            let digits = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
            if digits_from(digits) > 0 {
                end = digits + digits_from(digits);
            }
        }
        let is_cut_short = matches!(text.get(end), Some(b'0'..=b'9' | b'.' | b'e' | b'E'));
        if whole == sign || is_cut_short && !self.dialect.partial_numbers {
            let kind = if self.dialect.partial_numbers { FlawKind::ExpectedValue } else { FlawKind::InvalidNumber };
            return Err(self.fail(cx, kind));
        }
        self.at += end;
        let spelling = str::from_utf8(&text[..end]).expect("a number is ASCII");
        if end == whole { self.builder.integer(cx, spelling) } else { self.builder.float(cx, spelling) }
    }

    fn non_finite_word(&self) -> Option<&'static str> {
        ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| self.rest().starts_with(word.as_bytes()))
    }

    /// Passes white space and comments, and returns the next byte.
    #[inline]
    fn skip_space(&mut self, cx: &mut Context) -> Result<Option<u8>> {
        loop {
            match self.peek() {
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.at += 1,
                Some(b'/') if self.dialect.comments && self.skip_comment(cx)? => {}
                next => return Ok(next),
            }
        }
    }

    #[cold]
    fn skip_comment(&mut self, cx: &mut Context) -> Result<bool> {
        cx.poll()?;
        self.at += match self.rest() {
            [b'/', b'/', line @ ..] => 2 + memchr::memchr(b'\n', line).unwrap_or(line.len()),
            [b'/', b'*', body @ ..] => {
                4 + memchr::memmem::find(body, b"*/").ok_or_else(|| self.fail(cx, FlawKind::UnterminatedComment))?
            }
            _ => return Ok(false),
        };
        Ok(true)
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.get(self.at).copied()
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn take(&mut self, word: &[u8]) -> bool {
        let is_here = self.rest().starts_with(word);
        self.at += if is_here { word.len() } else { 0 };
        is_here
    }

    #[cold]
    fn fail(&mut self, cx: &mut Context, kind: FlawKind) -> Error {
        self.builder.error(cx, self.text, Flaw { kind, at: self.at, start: self.at })
    }
}

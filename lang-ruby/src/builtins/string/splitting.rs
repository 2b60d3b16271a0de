//! Splitting a String into fields, lines and grapheme clusters.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::builder::Bytes;
use super::characters::{Characters, check_valid, codes, from_codes};
use super::trimming::{back_over_newline, is_space, record_separator};
use crate::builtins::encoding::{Described, common_encoding};
use crate::builtins::regexp::Regexp;
use crate::builtins::regexp::engine::Search;
use crate::prelude::*;
use crate::support::convert::try_str;

/// The parts of a frozen text that have been found so far.
struct Fields {
    text: Str,
    found: Array,
    /// Where the next one starts.
    start: usize,
    /// How many more may be cut off.
    allowance: usize,
}

impl Fields {
    fn push(&self, cx: &mut Context, span: Range<usize>) -> Result<()> {
        self.found.push(cx, self.text.part(cx, span).into());
        cx.poll()
    }

    /// Ends a field at `separator`.
    fn cut(&mut self, cx: &mut Context, separator: Range<usize>) -> Result<()> {
        self.push(cx, self.start.min(separator.start)..separator.start)?;
        (self.start, self.allowance) = (separator.end, self.allowance - 1);
        Ok(())
    }

    /// The offset of the first character from `at` that is white space, or that is not.
    fn skip(&self, cx: &Context, mut at: usize, over_space: bool) -> usize {
        let separates = |code: u32| code != 0 && is_space(code);
        if self.text.encoding(cx) == dlr_core::Encoding::UTF8 {
            let rest = self.text.bytes(cx)[at..].iter();
            return at + rest.take_while(|&&byte| separates(byte.into()) == over_space).count();
        }
        let characters = Characters::of(cx, self.text.0);
        while let Some(character) = characters.bytes.get(at..at + characters.width_at(at))
            && characters.code(character).is_some_and(separates) == over_space
        {
            at += character.len();
        }
        at
    }

    fn split_at_space(&mut self, cx: &mut Context) -> Result<()> {
        self.start = self.skip(cx, 0, true);
        while let end = self.skip(cx, self.start, false)
            && end < self.text.bytes(cx).len()
            && self.allowance > 0
        {
            self.cut(cx, end..self.skip(cx, end, true))?;
        }
        Ok(())
    }

    fn split_characters(&mut self, cx: &mut Context) -> Result<()> {
        while self.allowance > 0 && self.start < self.text.bytes(cx).len() {
            let end = self.start + Characters::of(cx, self.text.0).width_at(self.start);
            self.cut(cx, end..end)?;
        }
        Ok(())
    }

    fn split_at_text(&mut self, cx: &mut Context, separator: &[u8]) -> Result<()> {
        while self.allowance > 0
            && let Some(at) = Characters::of(cx, self.text.0).find(separator, self.start)
        {
            self.cut(cx, at..at + separator.len())?;
        }
        Ok(())
    }

    fn split_at_matches(&mut self, cx: &mut Context, regexp: Gc<Regexp>) -> Result<()> {
        let (program, mut at) = (Regexp::program_for(cx, regexp, self.text)?, 0);
        while self.allowance > 0
            && let Some(captures) = program.search(cx, self.text.0, at, Search::Forward)?
        {
            let whole = captures[0].clone().unwrap_or_default();
            at = whole.end;
            if whole.is_empty() && whole.start == self.start {
                at += Characters::of(cx, self.text.0).width_at(at);
                continue;
            }
            self.cut(cx, whole)?;
            captures.into_iter().skip(1).flatten().try_for_each(|group| self.push(cx, group))?;
        }
        Ok(())
    }

    fn split(&mut self, cx: &mut Context, pattern: Value) -> Result<()> {
        if let Some(regexp) = pattern.downcast(cx) {
            return self.split_at_matches(cx, regexp);
        }
        check_valid(cx, self.text)?;
        if pattern.is_nil() {
            return self.split_at_space(cx);
        }
        let separator = try_str(cx, pattern)?.ok_or_else(|| wrong_argument(cx, pattern, "Regexp"))?;
        check_valid(cx, separator).and(common_encoding(cx, self.text, separator))?;
        let is_space = |bytes: &[u8]| match separator.encoding(cx) {
            narrow if narrow.extends_ascii() => bytes == b" ",
            wide => bytes == wide.scheme().ascii(" "),
        };
        match Bytes::from_slice(separator.bytes(cx)) {
            bytes if bytes.is_empty() => self.split_characters(cx),
            bytes if is_space(&bytes) => self.split_at_space(cx),
            bytes => self.split_at_text(cx, &bytes),
        }
    }
}

/// The bytes of the line that starts at `start`, with and without its separator, and where the next starts.
fn next_line(characters: Characters, start: usize, separator: &[u8], newline: &[u8]) -> (usize, usize, usize) {
    let length = characters.bytes.len();
    let wanted = if separator.is_empty() { &newline.repeat(2) } else { separator };
    let Some(at) = characters.find(wanted, start) else { return (length, length, length) };
    let (end, mut next) = (at + wanted.len(), at + wanted.len());
    while separator.is_empty() && characters.bytes[next..].starts_with(newline) {
        next += newline.len();
    }
    let chomped = if wanted == newline { back_over_newline(characters, end).unwrap_or(at) } else { at };
    (end, chomped.max(start), next)
}

#[natives]
pub mod methods {
    #[native]
    fn split(
        cx: &mut Context,
        this: Str,
        pattern: OrNil<Value>,
        #[default(0)] limit: i32,
        block: Block,
    ) -> Result<Value> {
        let pattern = pattern.0.or_else(|| state(cx).existing_globals()?.value_of(cx, "$;")).unwrap_or_default();
        let allowance = if limit > 0 { limit as usize - 1 } else { usize::MAX };
        let mut fields = Fields { text: this.snapshot(cx), found: Array::new(cx, &[]), start: 0, allowance };
        if allowance > 0 {
            fields.split(cx, pattern)?;
        }
        let (found, length) = (fields.found, fields.text.bytes(cx).len());
        if length > 0 {
            fields.push(cx, fields.start..length)?;
        }
        let is_blank = |field: &&Value| Str::of(cx, **field).is_some_and(|field| field.bytes(cx).is_empty());
        if limit == 0 {
            found.truncate(cx, found.len(cx) - found.items(cx).iter().rev().take_while(is_blank).count());
        }
        let Some(block) = block.0 else { return Ok(found.into()) };
        for index in 0..found.len(cx) {
            yield_values(cx, block, &[found.items(cx)[index]])?;
        }
        Ok(this.into())
    }

    /// Adds up to `count` lines from the byte `start` to `found`. Returns where the next one starts, if there is one.
    #[native]
    fn __add_lines(
        cx: &mut Context,
        this: Str,
        found: Array,
        start: i64,
        count: i64,
        chomps: bool,
        separator: Option<Value>,
    ) -> Result<Option<usize>> {
        let newline = this.encoding(cx).scheme().ascii("\n");
        let separator = match record_separator(cx, separator)?.filter(|_| !this.encoding(cx).is_dummy()) {
            None => {
                found.push(cx, this.copy(cx).into());
                return Ok(None);
            }
            Some(separator) if separator.bytes(cx) == b"\n" => newline.clone(),
            Some(separator) => common_encoding(cx, this, separator).map(|_| separator.bytes(cx).to_vec())?,
        };
        let length = this.bytes(cx).len();
        let mut lines = Fields { text: this.snapshot(cx), found, start: start as usize, allowance: count as usize };
        while lines.start < length && lines.allowance > 0 {
            let (end, chomped, next) = next_line(Characters::of(cx, lines.text.0), lines.start, &separator, &newline);
            lines.cut(cx, if chomps { chomped } else { end }..next)?;
        }
        Ok(Some(lines.start).filter(|&next| next < length))
    }

    #[native]
    fn __grapheme_clusters(cx: &mut Context, this: Str) -> Result<Array> {
        cx.reserve(this.bytes(cx).len() * 64)?;
        let (characters, encoding) = (Characters::of(cx, this.0), this.encoding(cx));
        let (mut clusters, mut run) = (Vec::new(), String::new());
        let finish = |run: &mut String, clusters: &mut Vec<Str>| {
            let codes = |cluster| codes(cx, string(cx, cluster)).unwrap_or_default();
            clusters.extend(
                cx.until_stop(std::mem::take(run).graphemes(true))
                    .map(|cluster| from_codes(cx, encoding, codes(cluster))),
            );
        };
        for bytes in cx.until_stop(characters.iter()) {
            match characters.code(bytes).and_then(char::from_u32).filter(|_| characters.scheme.is_unicode()) {
                Some(character) => run.push(character),
                None => {
                    finish(&mut run, &mut clusters);
                    clusters.push(this.derived(cx, bytes));
                }
            }
        }
        finish(&mut run, &mut clusters);
        cx.check_stop().map(|()| Array::collect(cx, clusters))
    }
}

//! What the text of a syntax tree says beyond Python's grammar. The library's `_unparsed` writes it.

use dlr_core::Name;
use ruff_text_size::TextSize;

/// A name that is no identifier is written as this letter and then its bytes in hexadecimal.
const ESCAPE: char = '\u{1405}';

/// The offsets from which on the text has each of the tree's lines, in order.
pub(super) struct TreeLines(Vec<(u32, u32)>);

impl TreeLines {
    /// They are in the comment that ends `text`, as `offset:line`.
    pub fn of(text: &str) -> Self {
        let marks = text.rsplit('#').next().unwrap_or_default().split(' ').filter_map(|mark| mark.split_once(':'));
        Self(marks.filter_map(|(offset, line)| offset.parse().ok().zip(line.parse().ok())).collect())
    }

    pub fn line(&self, offset: TextSize) -> u32 {
        self.0[..self.0.partition_point(|&(start, _)| start <= offset.into())].last().map_or(1, |&(_, line)| line)
    }
}

pub(super) fn unescape(name: &str) -> Option<Name> {
    let digits = name.strip_prefix(ESCAPE)?;
    let bytes = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok());
    String::from_utf8(bytes.collect::<Option<_>>()?).ok().map(Name::from)
}

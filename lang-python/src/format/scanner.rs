//! Reading a format from the front.

use crate::objects::str::points;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(pub &'a [u8]);

impl Scanner<'_> {
    /// Removes the first character, if it is among `wanted`.
    pub fn take(&mut self, wanted: &str) -> Option<char> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| wanted.as_bytes().contains(first))?;
        self.0 = rest;
        Some(first.into())
    }

    pub fn take_point(&mut self) -> Option<u32> {
        let (range, point) = points::spans(self.0).next()?;
        self.0 = &self.0[range.end..];
        Some(point)
    }

    /// Removes the number at the front, if there is one. `complaint` is for one that is too large.
    pub fn take_number(&mut self, complaint: &str) -> Result<Option<usize>> {
        let (digits, rest) = self.0.split_at(self.0.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.0 = rest;
        let parse = || String::from_utf8_lossy(digits).parse::<isize>().map_err(|_| value_error(complaint));
        Ok((!digits.is_empty()).then(parse).transpose()?.map(|number| number as usize))
    }
}

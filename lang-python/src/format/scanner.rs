//! Reading a format from the front.

use crate::objects::str::points;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a>(pub &'a [u8]);

impl Scanner<'_> {
    /// Removes the first character, if it is among `wanted`.
    #[inline]
    pub fn take(&mut self, wanted: &str) -> Option<char> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| wanted.bytes().any(|byte| byte == **first))?;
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
        let append = |number: isize, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
        let parse = || digits.iter().try_fold(0, append).ok_or_else(|| value_error(complaint));
        Ok((!digits.is_empty()).then(parse).transpose()?.map(|number| number as usize))
    }
}

//! `tr`, and the other methods that take sets of characters such as `"^a-z"`.

use std::ops::RangeInclusive;

use super::characters::{codes, from_codes};
use crate::binders::arguments::arity_error;
use crate::builtins::encoding::common_encoding;
use crate::prelude::*;
use crate::support::convert::to_str;

struct Selector {
    is_negated: bool,
    ranges: Vec<RangeInclusive<u32>>,
}

impl Selector {
    fn parse(cx: &Context, text: Str, may_negate: bool) -> Result<Self> {
        const CARET: u32 = '^' as u32;
        const DASH: u32 = '-' as u32;
        const BACKSLASH: u32 = '\\' as u32;
        let codes = codes(cx, text)?;
        let is_negated = may_negate && matches!(codes[..], [CARET, _, ..]);
        let (mut rest, mut ranges) = (&codes[usize::from(is_negated)..], Vec::new());
        loop {
            let (first, last, used) = match *rest {
                [] => return Ok(Self { is_negated, ranges }),
                [BACKSLASH, escaped @ (CARET | DASH | BACKSLASH), ..] => (escaped, escaped, 2),
                [first, DASH, last, ..] => (first, last, 3),
                [only, ..] => (only, only, 1),
            };
            if first > last {
                let [first, last] = [first, last].map(|code| char::from_u32(code).unwrap_or('?'));
                return Err(argument_error(cx, format!("invalid range \"{first}-{last}\" in string transliteration")));
            }
            ranges.push(first..=last);
            rest = &rest[used..];
        }
    }

    fn selects(&self, code: u32) -> bool {
        self.ranges.iter().any(|range| range.contains(&code)) != self.is_negated
    }

    fn members(&self) -> impl Iterator<Item = u32> {
        self.ranges.iter().cloned().flatten()
    }
}

/// The characters that are in every one of several sets.
pub struct Selection(Vec<Selector>);

impl Selection {
    /// For use on `text`.
    pub fn of(cx: &mut Context, text: Str, sets: Rest) -> Result<Self> {
        let count = sets.0.len(cx);
        let parse = |index| {
            let set = to_str(cx, sets.0.items(cx)[index])?;
            common_encoding(cx, text, set).and_then(|_| Selector::parse(cx, set, true))
        };
        (0..count).map(parse).collect::<Result<_>>().map(Self)
    }

    fn of_some(cx: &mut Context, text: Str, sets: Rest) -> Result<Self> {
        if sets.0.is_empty(cx) {
            return Err(arity_error(cx, 0, 1, None));
        }
        Self::of(cx, text, sets)
    }

    pub fn has(&self, code: u32) -> bool {
        self.0.iter().all(|selector| selector.selects(code))
    }
}

fn translate(cx: &Context, text: Str, from: Str, to: Str, squeezes: bool) -> Result<Str> {
    let encoding = common_encoding(cx, text, from).and(common_encoding(cx, text, to))?;
    let (from, to) = (Selector::parse(cx, from, true)?, Selector::parse(cx, to, false)?.members().collect::<Vec<_>>());
    let positions: dlr_core::FastMap<u32, usize> = from.members().zip(0..).collect();
    let mut previous = None;
    let change = |code: u32| {
        let new = from
            .selects(code)
            .then(|| positions.get(&code).and_then(|&position| to.get(position)).or(to.last()).copied());
        let is_repeat = std::mem::replace(&mut previous, new) == new && squeezes;
        new.map_or(Some(code), |new| new.filter(|_| !is_repeat))
    };
    Ok(from_codes(cx, encoding, codes(cx, text)?.into_iter().filter_map(change)))
}

#[natives]
pub mod methods {
    #[native]
    fn tr(cx: &Context, this: Str, from: Str, to: Str) -> Result<Str> {
        translate(cx, this, from, to, false)
    }

    #[native]
    fn tr_s(cx: &Context, this: Str, from: Str, to: Str) -> Result<Str> {
        translate(cx, this, from, to, true)
    }

    #[native]
    fn count(cx: &mut Context, this: Str, sets: Rest) -> Result<usize> {
        let selection = Selection::of_some(cx, this, sets)?;
        Ok(codes(cx, this)?.into_iter().filter(|&code| selection.has(code)).count())
    }

    #[native]
    fn delete(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let selection = Selection::of_some(cx, this, sets)?;
        Ok(from_codes(cx, this.encoding(cx), codes(cx, this)?.into_iter().filter(|&code| !selection.has(code))))
    }

    #[native]
    fn squeeze(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let (selection, mut codes) = (Selection::of(cx, this, sets)?, codes(cx, this)?);
        codes.dedup_by(|next, previous| next == previous && selection.has(*next));
        Ok(from_codes(cx, this.encoding(cx), codes))
    }
}

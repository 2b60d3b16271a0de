//! `tr`, and the other methods that take sets of characters such as `"^a-z"`.

use std::ops::RangeInclusive;

use dlr_core::Encoding;
use smallvec::SmallVec;

use super::builder::Bytes;
use super::characters::{Characters, codes, from_codes};
use crate::binders::arguments::arity_error;
use crate::builtins::encoding::common_encoding;
use crate::prelude::*;
use crate::support::convert::to_str;

struct Selector {
    is_negated: bool,
    ranges: SmallVec<[RangeInclusive<u32>; 8]>,
}

impl Selector {
    fn parse(cx: &Context, text: Str, may_negate: bool) -> Result<Self> {
        const CARET: u32 = '^' as u32;
        const DASH: u32 = '-' as u32;
        const BACKSLASH: u32 = '\\' as u32;
        let codes: SmallVec<[u32; 32]> = match text.is_ascii(cx) {
            true => text.bytes(cx).iter().map(|&byte| byte.into()).collect(),
            false => codes(cx, text)?.into(),
        };
        let is_negated = may_negate && matches!(codes[..], [CARET, _, ..]);
        let (mut rest, mut ranges) = (&codes[usize::from(is_negated)..], SmallVec::new());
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

    fn is_ascii(&self) -> bool {
        !self.is_negated && self.ranges.iter().all(|range| *range.end() < 0x80)
    }

    fn members(&self) -> impl Iterator<Item = u32> + Clone {
        self.ranges.iter().cloned().flatten()
    }

    /// Whether it selects each code below 256.
    fn table(&self) -> [bool; 256] {
        let mut table = [self.is_negated; 256];
        for range in &self.ranges {
            table[(*range.start()).min(256) as usize..range.end().saturating_add(1).min(256) as usize]
                .fill(!self.is_negated);
        }
        table
    }
}

/// The characters that are in every one of several sets.
pub struct Selection(SmallVec<[Selector; 1]>);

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

    /// Whether it has each byte, if `text` can be worked on a byte at a time.
    fn table_for(&self, cx: &Context, text: Str) -> Option<[bool; 256]> {
        let common = |a: [bool; 256], b: [bool; 256]| std::array::from_fn(|code| a[code] & b[code]);
        let table = || self.0.iter().map(Selector::table).reduce(common).unwrap_or([true; 256]);
        is_bytewise(cx, text, self.0.iter().any(Selector::is_ascii)).then(table)
    }
}

/// Whether the bytes of `text` can be taken for its characters. In UTF-8 they can if only ASCII matters.
fn is_bytewise(cx: &Context, text: Str, is_about_ascii: bool) -> bool {
    Characters::of(cx, text.0).are_bytes()
        || is_about_ascii && text.encoding(cx) == Encoding::UTF8 && text.as_str(cx).is_some()
}

/// `tr`, if it only swaps bytes for others.
fn translate_bytes(cx: &Context, text: Str, from: &Selector, to: &Selector) -> Option<Bytes> {
    let last = *to.ranges.last()?.end();
    (from.is_ascii() && to.is_ascii() && is_bytewise(cx, text, true)).then(|| {
        let mut table: [u8; 256] = std::array::from_fn(|code| code as u8);
        from.members()
            .zip(to.members().chain(std::iter::repeat(last)))
            .for_each(|(old, new)| table[old as usize] = new as u8);
        let mut bytes = Bytes::from_slice(text.bytes(cx));
        bytes.iter_mut().for_each(|byte| *byte = table[usize::from(*byte)]);
        bytes
    })
}

/// `text` without each byte for which `is_unwanted` holds of it and the one before it.
fn without_bytes(cx: &Context, text: Str, is_unwanted: impl Fn(u8, Option<u8>) -> bool) -> Str {
    let (mut kept, mut count, mut previous) = (Bytes::from_slice(text.bytes(cx)), 0, None);
    let slots = &mut kept[..];
    for &byte in text.bytes(cx) {
        slots[count] = byte;
        count += usize::from(!is_unwanted(byte, previous.replace(byte)));
    }
    text.derived(cx, &kept[..count])
}

fn translate(cx: &Context, text: Str, from: Str, to: Str, squeezes: bool) -> Result<Str> {
    let encoding = common_encoding(cx, text, from).and(common_encoding(cx, text, to))?;
    let (from, to) = (Selector::parse(cx, from, true)?, Selector::parse(cx, to, false)?);
    if !squeezes && let Some(bytes) = translate_bytes(cx, text, &from, &to) {
        return Ok(Str::new(cx, encoding, &bytes));
    }
    let to = cx.collect_checked(to.members())?;
    let positions = from.members().zip(0..).map(|member| cx.check_stop().map(|()| member));
    let positions: dlr_core::FastMap<u32, usize> = positions.collect::<Result<_>>()?;
    let mut previous = None;
    let change = |code: u32| {
        let new = from
            .selects(code)
            .then(|| positions.get(&code).and_then(|&position| to.get(position)).or(to.last()).copied());
        let is_repeat = std::mem::replace(&mut previous, new) == new && squeezes;
        new.map_or(Some(code), |new| new.filter(|_| !is_repeat))
    };
    Ok(from_codes(cx, encoding, changed_codes(cx, text, change)?))
}

/// What `change`, which may take as long as the sets are, makes of each character.
fn changed_codes(cx: &Context, text: Str, mut change: impl FnMut(u32) -> Option<u32>) -> Result<Vec<u32>> {
    codes(cx, text)?.into_iter().filter_map(|code| cx.check_stop().map(|()| change(code)).transpose()).collect()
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
        if let [Selector { is_negated: false, ranges }] = &selection.0[..]
            && let [range] = &ranges[..]
            && let (code @ ..0x80, true) = (*range.start(), range.start() == range.end())
            && is_bytewise(cx, this, true)
        {
            return Ok(memchr::memchr_iter(code as u8, this.bytes(cx)).count());
        }
        if let Some(table) = selection.table_for(cx, this) {
            return Ok(this.bytes(cx).iter().filter(|&&byte| table[usize::from(byte)]).count());
        }
        Ok(changed_codes(cx, this, |code| selection.has(code).then_some(code))?.len())
    }

    #[native]
    fn delete(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let selection = Selection::of_some(cx, this, sets)?;
        if let Some(table) = selection.table_for(cx, this) {
            return Ok(without_bytes(cx, this, |byte, _| table[usize::from(byte)]));
        }
        Ok(from_codes(cx, this.encoding(cx), changed_codes(cx, this, |code| (!selection.has(code)).then_some(code))?))
    }

    #[native]
    fn squeeze(cx: &mut Context, this: Str, sets: Rest) -> Result<Str> {
        let selection = Selection::of(cx, this, sets)?;
        if let Some(table) = selection.table_for(cx, this) {
            return Ok(without_bytes(cx, this, |byte, previous| previous == Some(byte) && table[usize::from(byte)]));
        }
        let mut previous = None;
        let unless_repeat = |code| (previous.replace(code) != Some(code) || !selection.has(code)).then_some(code);
        Ok(from_codes(cx, this.encoding(cx), changed_codes(cx, this, unless_repeat)?))
    }
}

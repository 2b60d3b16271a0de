//! Ranks: words that are in the same order as the keys that they stand for, and far cheaper to compare.

use super::{IsPlain, Item};
use crate::{Context, Text, Value};

const SIGN: u64 = 1 << 63;
/// How much of a start that all the texts share is skipped.
const MAX_SKIPPED_BYTES: usize = 256;
/// The last byte of a text's rank is for its length.
const RANKED_BYTES: usize = 7;

/// Ranks the items by the value that `key` finds at each one's position, if those are all of one kind. The answer is
/// whether equal ranks mean equal values.
pub(super) fn assign(
    cx: &Context,
    items: &mut [Item],
    is_plain: IsPlain,
    key: impl Fn(usize) -> Option<Value>,
) -> Option<bool> {
    let first = key(items.first()?.position)?;
    if first.is_int() {
        return fill(items, |position| Some(key(position)?.as_int()? as u64 ^ SIGN)).map(|()| true);
    }
    if first.as_float().is_some() {
        return fill(items, |position| of_float(key(position)?.as_float()?)).map(|()| true);
    }
    let bytes =
        |position| Some(key(position).filter(|it| it.shape() == first.shape())?.downcast::<Text>(cx)?.bytes(cx));
    let start = bytes(items[0].position).filter(|_| is_plain(cx, first))?;
    let (mut shared, mut longest) = (start.len().min(MAX_SKIPPED_BYTES), 0);
    for item in &*items {
        let text = bytes(item.position)?;
        shared = start[..shared].iter().zip(text).take_while(|(a, b)| a == b).count();
        longest = longest.max(text.len());
    }
    fill(items, |position| Some(of_text(&bytes(position)?[shared..]))).map(|()| longest - shared <= RANKED_BYTES)
}

#[inline(always)]
fn fill(items: &mut [Item], rank: impl Fn(usize) -> Option<u64>) -> Option<()> {
    items.iter_mut().try_for_each(|item| rank(item.position).map(|rank| item.rank = rank))
}

fn of_float(float: f64) -> Option<u64> {
    // The addition makes both zeros the same.
    let bits = (float + 0.0).to_bits();
    (!float.is_nan()).then_some(if bits & SIGN == 0 { bits | SIGN } else { !bits })
}

fn of_text(bytes: &[u8]) -> u64 {
    let start = bytes.iter().zip((1..=RANKED_BYTES).rev()).map(|(&byte, place)| u64::from(byte) << (8 * place));
    start.sum::<u64>() + bytes.len().min(RANKED_BYTES + 1) as u64
}

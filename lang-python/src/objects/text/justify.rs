//! Padding.

use super::{joined, like, sibling, unit_count, units};
use crate::prelude::*;

/// `before` says how much of the padding goes first.
fn padded(
    cx: &mut Context,
    this: Gc<Text>,
    width: i64,
    fill: Option<Value>,
    before: impl Fn(usize) -> usize,
) -> Result<Value> {
    let wrong = || type_error("The fill character must be exactly one character long");
    let fill = fill
        .map(|fill| {
            sibling(cx, this, fill).filter(|&text| unit_count(cx, text) == 1 && fill.is::<Text>(cx)).ok_or_else(wrong)
        })
        .transpose()?;
    let (fill, spare) = (fill.map_or(&b" "[..], |fill| fill.bytes(cx)).to_vec(), spare(cx, this, width));
    cx.reserve(spare.saturating_mul(fill.len()))?;
    Ok(joined(cx, this, &[&fill.repeat(before(spare)), this.bytes(cx), &fill.repeat(spare - before(spare))]))
}

fn spare(cx: &Context, this: Gc<Text>, width: i64) -> usize {
    (width.max(0) as usize).saturating_sub(unit_count(cx, this))
}

#[natives]
pub(crate) mod methods {
    #[native]
    fn center(cx: &mut Context, this: Gc<Text>, width: i64, fill: Option<Value>) -> Result<Value> {
        padded(cx, this, width, fill, |spare| spare / 2 + (spare & width as usize & 1))
    }

    #[native]
    fn ljust(cx: &mut Context, this: Gc<Text>, width: i64, fill: Option<Value>) -> Result<Value> {
        padded(cx, this, width, fill, |_| 0)
    }

    #[native]
    fn rjust(cx: &mut Context, this: Gc<Text>, width: i64, fill: Option<Value>) -> Result<Value> {
        padded(cx, this, width, fill, |spare| spare)
    }

    #[native]
    fn zfill(cx: &mut Context, this: Gc<Text>, width: i64) -> Result<Value> {
        let spare = spare(cx, this, width);
        cx.reserve(spare)?;
        let (sign, digits) = this.bytes(cx).split_at(usize::from(matches!(this.bytes(cx), [b'+' | b'-', ..])));
        Ok(joined(cx, this, &[sign, &vec![b'0'; spare], digits]))
    }

    #[native]
    fn expandtabs(
        cx: &mut Context,
        this: Gc<Text>,
        #[named]
        #[default(8)]
        tabsize: i64,
    ) -> Result<Value> {
        let (size, mut column, mut bytes) = (tabsize.max(0) as usize, 0, Vec::new());
        cx.reserve(size.saturating_mul(this.bytes(cx).iter().filter(|&&byte| byte == b'\t').count()))?;
        for (range, unit) in units(cx, this) {
            cx.check_stop()?;
            let width = if unit == u32::from(b'\t') { size - column % size.max(1) } else { 1 };
            if unit == u32::from(b'\t') {
                bytes.resize(bytes.len() + width, b' ')
            } else {
                bytes.extend_from_slice(&this.bytes(cx)[range])
            }
            column = if matches!(unit, 0x0a | 0x0d) { 0 } else { column + width };
        }
        Ok(like(cx, this, &bytes))
    }
}

//! A stable sort whose comparison may fail, run script code, change the list, or contradict itself.
//!
//! Each function reads its lists once, at the start, and returns a new list of [`Shape::LIST`] or the shape given. If
//! the comparison contradicts itself, that is still some order of the same elements.

use std::cmp::Ordering;

use crate::{Context, Gc, List, Result, Shape, Value};

/// Runs up to this long are sorted by insertion.
const MAX_INSERTION_RUN: usize = 8;
/// This many numbers are sorted within milliseconds.
const MAX_UNCHECKED_RUN: usize = 1 << 18;

/// Whether the first value must come before the second.
pub type IsLess<'a> = &'a mut dyn FnMut(&mut Context, Value, Value) -> Result<bool>;

/// A key, and the position of its element.
type Item = (Value, usize);

/// What to sort by.
pub enum Order<'a> {
    /// The natural order if the keys are all small integers, or all doubles other than NaN, and otherwise the function.
    NumbersOr(IsLess<'a>),
    /// The function, for every comparison.
    By(IsLess<'a>),
}

/// The elements of `values` in order, as a list of `shape`.
pub fn sorted(cx: &mut Context, shape: Shape, values: Gc<List>, order: Order) -> Result<Gc<List>> {
    sorted_by_keys(cx, shape, values, values, false, order)
}

/// The elements of `values` in the order of `keys`, which has one for each. Equal keys keep their order, even when
/// the sort is `descending`.
pub fn sorted_by_keys(
    cx: &mut Context,
    shape: Shape,
    values: Gc<List>,
    keys: Gc<List>,
    descending: bool,
    order: Order,
) -> Result<Gc<List>> {
    let length = values.len(cx).min(keys.len(cx));
    cx.reserve(length * 3 * size_of::<Item>())?;
    // Objects never move, so the items stay valid while these private copies keep them alive.
    let values = List::new(cx, Shape::LIST, values.items(cx));
    let _keys = cx.root(List::new(cx, Shape::LIST, keys.items(cx)).into());
    let mut items: Vec<Item> = keys.items(cx).iter().copied().zip(0..length).collect();
    let reverse = |items: &mut [Item]| descending.then(|| items.reverse());
    reverse(&mut items);
    match order {
        Order::NumbersOr(_) if items.iter().all(|(key, _)| key.is_int()) => {
            sort_plain(cx, &mut items, |a, b| a.0.as_int().cmp(&b.0.as_int()))?
        }
        Order::NumbersOr(_) if items.iter().all(|(key, _)| key.as_float().is_some_and(|float| !float.is_nan())) => {
            sort_plain(cx, &mut items, |a, b| a.0.as_float().partial_cmp(&b.0.as_float()).expect("neither is NaN"))?;
        }
        Order::NumbersOr(is_less) | Order::By(is_less) => merge_sort(cx, &mut items, &mut Vec::new(), is_less)?,
    }
    reverse(&mut items);
    Ok(List::from_fn(cx, shape, length, |index| values.items(cx)[items[index].1]))
}

/// The standard library's sort cannot be stopped, but it merges two sorted halves in one pass.
fn sort_plain(cx: &Context, items: &mut [Item], compare: impl Fn(&Item, &Item) -> Ordering + Copy) -> Result<()> {
    if items.len() > MAX_UNCHECKED_RUN {
        let (front, back) = items.split_at_mut(items.len() / 2);
        sort_plain(cx, front, compare).and_then(|()| sort_plain(cx, back, compare))?;
        cx.check_stop()?;
    }
    items.sort_by(compare);
    Ok(())
}

fn merge_sort(cx: &mut Context, items: &mut [Item], scratch: &mut Vec<Item>, is_less: IsLess) -> Result<()> {
    if items.len() <= MAX_INSERTION_RUN {
        return insertion_sort(cx, items, is_less);
    }
    cx.poll()?;
    let middle = items.len() / 2;
    merge_sort(cx, &mut items[..middle], scratch, is_less)?;
    merge_sort(cx, &mut items[middle..], scratch, is_less)?;
    if !is_less(cx, items[middle].0, items[middle - 1].0)? {
        return Ok(());
    }
    scratch.clear();
    scratch.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle && right < items.len() {
        let takes_right = is_less(cx, items[right].0, scratch[left].0)?;
        items[left + right - middle] = if takes_right { items[right] } else { scratch[left] };
        *(if takes_right { &mut right } else { &mut left }) += 1;
    }
    items[left + right - middle..right].copy_from_slice(&scratch[left..]);
    Ok(())
}

fn insertion_sort(cx: &mut Context, items: &mut [Item], is_less: IsLess) -> Result<()> {
    for mut position in 1..items.len() {
        while position > 0 && is_less(cx, items[position].0, items[position - 1].0)? {
            items.swap(position, position - 1);
            position -= 1;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::in_test_scope;

    fn numbers(cx: &Context, list: Gc<List>) -> Vec<i64> {
        list.items(cx).iter().map(|value| value.as_int().unwrap()).collect()
    }

    #[test]
    fn the_sort_is_stable_in_both_directions() {
        let mut random = fastrand::Rng::with_seed(4);
        in_test_scope(|cx| {
            for length in 0..120 {
                let (list, descending) =
                    (List::from_fn(cx, Shape::LIST, length, |_| random.i32(0..99).into()), random.bool());
                let mut expected = numbers(cx, list);
                expected.sort_by_key(|number| number / 10 * if descending { -1 } else { 1 });
                let mut by_tens = |_: &mut Context, a: Value, b: Value| Ok(a.assume_int() / 10 < b.assume_int() / 10);
                let result = sorted_by_keys(cx, Shape::LIST, list, list, descending, Order::By(&mut by_tens))?;
                assert_eq!(numbers(cx, result), expected);
            }
            Ok(())
        });
    }

    #[test]
    fn a_wild_comparison_loses_no_element() {
        let mut random = fastrand::Rng::with_seed(5);
        in_test_scope(|cx| {
            let list = List::from_fn(cx, Shape::LIST, 200, |index| Value::int(index as i64));
            let mut wild = |cx: &mut Context, _, _| Ok(list.pop(cx).is_some() ^ random.bool());
            let shuffled = sorted(cx, Shape::LIST, list, Order::By(&mut wild))?;
            let restored = sorted(cx, Shape::LIST, shuffled, Order::NumbersOr(&mut |_, _, _| unreachable!()))?;
            assert_eq!(numbers(cx, restored), Vec::from_iter(0..200));
            Ok(())
        });
    }
}

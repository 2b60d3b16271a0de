//! A stable sort whose comparison may fail, run script code, change the list, or contradict itself.
//!
//! Each function reads its lists once, at the start, and returns a new list of [`Shape::LIST`] or the shape given. If
//! the comparison contradicts itself, that is still some order of the same elements.

mod ranks;

use crate::{Context, Gc, List, Result, Shape, Value};

/// Runs up to this long are sorted by insertion.
const MAX_INSERTION_RUN: usize = 8;
/// This many numbers are sorted within milliseconds.
const MAX_UNCHECKED_RUN: usize = 1 << 18;
/// How many leading elements of keys that are lists are ranked.
const MAX_RANKED_COLUMNS: usize = 4;

/// Whether the first value must come before the second.
pub type IsLess<'a> = &'a mut dyn FnMut(&mut Context, Value, Value) -> Result<bool>;

/// Whether a [`Text`](crate::Text) is ordered by its bytes, or a [`List`] by its elements, as is all of its shape.
pub type IsPlain = fn(&Context, Value) -> bool;

#[derive(Clone, Copy)]
struct Item {
    rank: u64,
    /// Of its key and its element.
    position: usize,
}

/// What to sort by.
pub enum Order<'a> {
    /// The natural order of numbers and of plain texts and lists. The function is asked only where that does not decide.
    NaturalOr(IsPlain, IsLess<'a>),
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
    let [values, keys] = [values, keys].map(|list| List::new(cx, Shape::LIST, list.items(cx)));
    let mut items: Vec<Item> = (0..length).map(|position| Item { rank: 0, position }).collect();
    let reverse = |items: &mut [Item]| descending.then(|| items.reverse());
    reverse(&mut items);
    match order {
        Order::NaturalOr(is_plain, is_less) => Sorter::new(keys, is_less).sort_naturally(cx, &mut items, is_plain)?,
        Order::By(is_less) => Sorter::new(keys, is_less).merge_sort(cx, &mut items)?,
    }
    reverse(&mut items);
    Ok(List::from_fn(cx, shape, length, |index| values.items(cx)[items[index].position]))
}

/// The standard library's sort cannot be stopped, but it merges two sorted halves in one pass.
fn sort_by_rank(cx: &Context, items: &mut [Item]) -> Result<()> {
    if items.len() > MAX_UNCHECKED_RUN {
        let (front, back) = items.split_at_mut(items.len() / 2);
        sort_by_rank(cx, front).and_then(|()| sort_by_rank(cx, back))?;
        cx.check_stop()?;
    }
    items.sort_by_key(|item| item.rank);
    Ok(())
}

fn ties(items: &mut [Item]) -> impl Iterator<Item = &mut [Item]> {
    items.chunk_by_mut(|a, b| a.rank == b.rank).filter(|run| run.len() > 1)
}

struct Sorter<'a> {
    /// A private copy.
    keys: Gc<List>,
    is_less: IsLess<'a>,
    scratch: Vec<Item>,
}

impl<'a> Sorter<'a> {
    fn new(keys: Gc<List>, is_less: IsLess<'a>) -> Self {
        Self { keys, is_less, scratch: Vec::new() }
    }

    fn sort_naturally(&mut self, cx: &mut Context, items: &mut [Item], is_plain: IsPlain) -> Result<()> {
        let keys = self.keys.items(cx);
        let Some(&first) = keys.first() else { return Ok(()) };
        if first.is::<List>(cx) && is_plain(cx, first) && keys.iter().all(|key| key.shape() == first.shape()) {
            return self.sort_from_column(cx, items, is_plain, 0);
        }
        let Some(is_exact) = ranks::assign(cx, items, is_plain, |position| Some(keys[position])) else {
            return self.merge_sort(cx, items);
        };
        sort_by_rank(cx, items)?;
        if is_exact { Ok(()) } else { ties(items).try_for_each(|run| self.merge_sort(cx, run)) }
    }

    /// The keys are lists, which are equal before `column`.
    fn sort_from_column(
        &mut self,
        cx: &mut Context,
        items: &mut [Item],
        is_plain: IsPlain,
        column: usize,
    ) -> Result<()> {
        let cell = |position: usize| self.keys.items(cx)[position].downcast::<List>(cx)?.item(cx, column);
        let ranked = (column < MAX_RANKED_COLUMNS).then(|| ranks::assign(cx, items, is_plain, cell));
        let Some(is_exact) = ranked.flatten() else { return self.merge_sort(cx, items) };
        sort_by_rank(cx, items)?;
        ties(items).try_for_each(|run| {
            cx.poll()?;
            if is_exact { self.sort_from_column(cx, run, is_plain, column + 1) } else { self.merge_sort(cx, run) }
        })
    }

    #[inline]
    fn is_less(&mut self, cx: &mut Context, a: Item, b: Item) -> Result<bool> {
        let keys = self.keys.items(cx);
        let (a, b) = (keys[a.position], keys[b.position]);
        (self.is_less)(cx, a, b)
    }

    fn merge_sort(&mut self, cx: &mut Context, items: &mut [Item]) -> Result<()> {
        cx.poll()?;
        if items.len() <= MAX_INSERTION_RUN {
            return self.insertion_sort(cx, items);
        }
        let middle = items.len() / 2;
        self.merge_sort(cx, &mut items[..middle])?;
        self.merge_sort(cx, &mut items[middle..])?;
        if !self.is_less(cx, items[middle], items[middle - 1])? {
            return Ok(());
        }
        self.scratch.clear();
        self.scratch.extend_from_slice(&items[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle && right < items.len() {
            let takes_right = self.is_less(cx, items[right], self.scratch[left])?;
            items[left + right - middle] = if takes_right { items[right] } else { self.scratch[left] };
            *(if takes_right { &mut right } else { &mut left }) += 1;
        }
        items[left + right - middle..right].copy_from_slice(&self.scratch[left..]);
        Ok(())
    }

    fn insertion_sort(&mut self, cx: &mut Context, items: &mut [Item]) -> Result<()> {
        for mut position in 1..items.len() {
            while position > 0 && self.is_less(cx, items[position], items[position - 1])? {
                items.swap(position, position - 1);
                position -= 1;
            }
        }
        Ok(())
    }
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
            let restored =
                sorted(cx, Shape::LIST, shuffled, Order::NaturalOr(|_, _| false, &mut |_, _, _| unreachable!()))?;
            assert_eq!(numbers(cx, restored), Vec::from_iter(0..200));
            Ok(())
        });
    }
}

//! The iterators of selections. Each keeps the indices of the next one, and steps them in dictionary order.

use lang_python::objects::tuple::TUPLE;
use lang_python::prelude::*;

use super::{instance, iterator};

iterator! { PRODUCT "product": Selections, next_selection, product::NATIVES }
iterator! { PERMUTATIONS "permutations": Selections, next_selection, permutations::NATIVES }
iterator! { COMBINATIONS "combinations": Selections, next_selection, combinations::NATIVES }
iterator! { WITH_REPLACEMENT "combinations_with_replacement": Selections, next_selection, combinations::NATIVES }

/// Moves to the next selection of so many, given the size of the pool for each place. Returns false after the last.
type Step = fn(&mut [usize], &[usize]) -> bool;

#[derive(Trace)]
struct Selections {
    /// What each place selects from, and how many that is.
    pools: Vec<Gc<List>>,
    sizes: Vec<usize>,
    /// `None` once it has ended. A permutation also keeps the unused indices, in order.
    indices: Option<Vec<usize>>,
    #[trace(skip)]
    step: Step,
}

fn next_selection(cx: &mut Context, this: Gc<Selections>) -> Result<Option<Value>> {
    let Selections { pools, indices: Some(indices), .. } = this.get(cx) else { return Ok(None) };
    let selection = List::from_fn(cx, TUPLE.shape(cx), pools.len(), |place| pools[place].items(cx)[indices[place]]);
    let Selections { sizes, indices, step, .. } = this.get_mut(cx);
    indices.take_if(|indices| !step(indices, sizes));
    Ok(Some(selection.into()))
}

/// Raises the last index that is below its `limit`, and gives each after it what `follow` makes of the one before.
fn carry(indices: &mut [usize], limit: impl Fn(usize) -> usize, follow: fn(usize) -> usize) -> bool {
    let Some(place) = (0..indices.len()).rfind(|&place| indices[place] + 1 < limit(place)) else { return false };
    indices[place] += 1;
    (place + 1..indices.len()).for_each(|later| indices[later] = follow(indices[later - 1]));
    true
}

fn next_permutation(indices: &mut [usize], sizes: &[usize]) -> bool {
    // With the unused indices descending, this is the last whole permutation that starts as it does.
    indices[sizes.len()..].reverse();
    let Some(place) = indices.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    let successor = indices.iter().rposition(|&index| index > indices[place]).expect("the next is greater");
    indices.swap(place, successor);
    indices[place + 1..].reverse();
    true
}

fn places(cx: &mut Context, count: i64, complaint: &str) -> Result<usize> {
    let count = usize::try_from(count).map_err(|_| value_error(complaint))?;
    cx.reserve(count.saturating_mul(3 * size_of::<usize>())).map(|()| count)
}

fn start(cx: &Context, class: Gc<Type>, pools: Vec<Gc<List>>, indices: Vec<usize>, step: Step) -> Result<Value> {
    let sizes: Vec<usize> = pools.iter().map(|pool| pool.len(cx)).collect();
    let is_possible = indices.len() >= sizes.len() && indices.iter().zip(&sizes).all(|(index, size)| index < size);
    instance(cx, class, Selections { pools, sizes, indices: is_possible.then_some(indices), step })
}

#[natives]
mod product {
    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        iterables: Rest,
        #[keyword]
        #[default(1)]
        repeat: i64,
    ) -> Result<Value> {
        let (pools, complaint) = (iterables.0, "repeat argument cannot be negative");
        let count = places(cx, repeat.saturating_mul(pools.len(cx).max(1) as i64), complaint)?;
        for index in 0..pools.len(cx).min(count) {
            pools.items_mut(cx)[index] = ops::collect(cx, pools.items(cx)[index])?.into();
        }
        let pools: Vec<_> = pools.items(cx).iter().cycle().take(count).filter_map(|pool| pool.downcast(cx)).collect();
        let indices = vec![0; pools.len()];
        start(cx, class, pools, indices, |indices, sizes| carry(indices, |place| sizes[place], |_| 0))
    }
}

#[natives]
mod permutations {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, #[named] iterable: Value, #[named] r: OrNil<i64>) -> Result<Value> {
        let pool = ops::collect(cx, iterable)?;
        let count = places(cx, r.0.unwrap_or(pool.len(cx) as i64), "r must be non-negative")?;
        start(cx, class, vec![pool; count], (0..pool.len(cx)).collect(), next_permutation)
    }
}

#[natives]
mod combinations {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, #[named] iterable: Value, #[named] r: i64) -> Result<Value> {
        let (pool, count) = (ops::collect(cx, iterable)?, places(cx, r, "r must be non-negative")?);
        if class.extends(cx, &WITH_REPLACEMENT) {
            return start(cx, class, vec![pool; count], vec![0; count], |indices, sizes| {
                carry(indices, |place| sizes[place], |before| before)
            });
        }
        start(cx, class, vec![pool; count], (0..count).collect(), |indices, sizes| {
            carry(indices, |place| sizes[place] + 1 + place - sizes.len(), |before| before + 1)
        })
    }
}

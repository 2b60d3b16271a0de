//! Adding up the elements.

use dlr_core::library::float;

use crate::prelude::*;

/// A sum of Floats, with Neumaier's compensation for rounding error.
fn compensated(first: f64, rest: impl Iterator<Item = f64>) -> f64 {
    let (total, error) = rest.fold((first, 0.0), |(total, error), item| {
        let next = total + item;
        (next, if next.is_finite() { error + float::lost_in_sum(total, item) } else { error })
    });
    total + error
}

#[natives]
pub mod methods {
    /// The sum, if all that it adds are Floats and small Integers.
    #[native]
    fn __plain_sum(cx: &Context, this: Array, initial: Value) -> Option<Value> {
        let items = || std::iter::once(&initial).chain(this.items(cx));
        let (mut exact, mut count) = (0i128, 0);
        items().map_while(|item| item.as_int()).for_each(|item| (exact, count) = (exact + i128::from(item), count + 1));
        if count > this.len(cx) {
            return Some(cx.integer(exact));
        }
        let floats = || items().skip(count).map(|item| item.as_float().or(item.as_int().map(|whole| whole as f64)));
        floats().all(|item| item.is_some()).then(|| {
            let mut floats = floats().flatten();
            let first = if count == 0 { floats.next().unwrap_or_default() } else { exact as f64 };
            cx.float(compensated(first, floats))
        })
    }
}

//! The iterators that leave some elements out.

use lang_python::prelude::*;

use super::{instance, iterator};

iterator! { DROPWHILE "dropwhile": Filter, next_after_dropping, filter::NATIVES }
iterator! { TAKEWHILE "takewhile": Filter, next_taken, filter::NATIVES }
iterator! { FILTERFALSE "filterfalse": Filter, next_rejected, filter::NATIVES }
iterator! { COMPRESS "compress": Filter, next_selected, compress::NATIVES }
iterator! { ISLICE "islice": Slice, next_in_slice, islice::NATIVES }

#[derive(Trace)]
struct Filter {
    /// A function, or an iterator of verdicts.
    test: Value,
    source: Value,
    has_failed: bool,
}

fn passes(cx: &mut Context, this: Gc<Filter>, item: Value) -> Result<bool> {
    ops::call(cx, this.get(cx).test, &[item]).and_then(|verdict| ops::truth(cx, verdict))
}

fn next_after_dropping(cx: &mut Context, this: Gc<Filter>) -> Result<Option<Value>> {
    while let Some(item) = ops::next(cx, this.get(cx).source)? {
        if this.get(cx).has_failed || !passes(cx, this, item)? {
            this.get_mut(cx).has_failed = true;
            return Ok(Some(item));
        }
    }
    Ok(None)
}

fn next_taken(cx: &mut Context, this: Gc<Filter>) -> Result<Option<Value>> {
    if this.get(cx).has_failed {
        return Ok(None);
    }
    let Some(item) = ops::next(cx, this.get(cx).source)? else { return Ok(None) };
    this.get_mut(cx).has_failed = !passes(cx, this, item)?;
    Ok(Some(item).filter(|_| !this.get(cx).has_failed))
}

fn next_rejected(cx: &mut Context, this: Gc<Filter>) -> Result<Option<Value>> {
    while let Some(item) = ops::next(cx, this.get(cx).source)? {
        if !if this.get(cx).test.is_nil() { ops::truth(cx, item)? } else { passes(cx, this, item)? } {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

fn next_selected(cx: &mut Context, this: Gc<Filter>) -> Result<Option<Value>> {
    while let Some(item) = ops::next(cx, this.get(cx).source)?
        && let Some(verdict) = ops::next(cx, this.get(cx).test)?
    {
        if ops::truth(cx, verdict)? {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

#[natives]
mod filter {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, test: Value, iterable: Value, keywords: Keywords) -> Result<Value> {
        ops::refuse_keywords(cx, class, class.get(cx).layout, keywords)?;
        ops::iter(cx, iterable).and_then(|source| instance(cx, class, Filter { test, source, has_failed: false }))
    }
}

#[natives]
mod compress {
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, #[named] data: Value, #[named] selectors: Value) -> Result<Value> {
        let (source, test) = (ops::iter(cx, data)?, ops::iter(cx, selectors)?);
        instance(cx, class, Filter { test, source, has_failed: false })
    }
}

#[derive(Clone, Copy, Trace)]
struct Slice {
    source: Option<Value>,
    taken: usize,
    next: usize,
    stop: usize,
    step: usize,
}

fn next_in_slice(cx: &mut Context, this: Gc<Slice>) -> Result<Option<Value>> {
    let Slice { source: Some(source), mut taken, next, stop, step } = *this.get(cx) else { return Ok(None) };
    this.get_mut(cx).source = None;
    while taken < next && ops::next(cx, source)?.is_some() {
        taken += 1;
    }
    let item = if taken == next && taken < stop { ops::next(cx, source)? } else { None };
    *this.get_mut(cx) =
        Slice { source: item.map(|_| source), taken: taken + 1, next: next.saturating_add(step).min(stop), stop, step };
    Ok(item)
}

#[natives]
mod islice {
    fn bound(cx: &mut Context, value: Option<Value>, default: usize, complaint: &str) -> Result<usize> {
        let Some(value) = value.filter(|value| !value.is_nil()) else { return Ok(default) };
        let int = ops::is_index(cx, value).then(|| ops::index(cx, value)).transpose()?;
        int.and_then(|int| usize::try_from(int.as_integer::<i64>(cx)?).ok()).ok_or_else(|| value_error(complaint))
    }

    #[native]
    fn __new__(
        cx: &mut Context,
        class: Gc<Type>,
        iterable: Value,
        first: Value,
        second: Option<Value>,
        step: Option<Value>,
        keywords: Keywords,
    ) -> Result<Value> {
        const RANGE: &str = "must be None or an integer: 0 <= x <= sys.maxsize.";
        const STEP: &str = "Step for islice() must be a positive integer or None.";
        ops::refuse_keywords(cx, class, &ISLICE, keywords)?;
        let stop = bound(cx, second.or(Some(first)), usize::MAX, &format!("Stop argument for islice() {RANGE}"))?;
        let next = bound(cx, second.map(|_| first), 0, &format!("Indices for islice() {RANGE}"))?;
        let step = Some(bound(cx, step, 1, STEP)?).filter(|&step| step > 0).ok_or_else(|| value_error(STEP))?;
        let source = Some(ops::iter(cx, iterable)?);
        instance(cx, class, Slice { source, taken: 0, next, stop, step })
    }
}

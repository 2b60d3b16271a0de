//! `_functools`: `reduce`, `partial`, `cmp_to_key`, and the cache behind `lru_cache`.

use dlr_core::library::Table;
use lang_python::import::ModuleDef;
use lang_python::objects::{method, object, tuple};
use lang_python::ops::PythonKeys;
use lang_python::prelude::*;

use super::{partial, sort_key};

pub static MODULE: ModuleDef = ModuleDef::native("_functools", &[functions::NATIVES, sort_key::functions::NATIVES])
    .classes(&[&CACHE, &partial::PARTIAL, &partial::PLACEHOLDER])
    .initialize(|cx, module| {
        module.set(cx, "Placeholder", partial::placeholder(cx));
        Ok(())
    });
static CACHE: TypeDef = TypeDef::new(
    "_lru_cache_wrapper",
    storage::<Cache>,
    &[cache::NATIVES, method::binding::NATIVES, object::attributes::NATIVES],
)
.module("functools")
.with_dict()
.sealed();

#[derive(Trace)]
struct Cache {
    function: Value,
    /// From the least recently used.
    results: Gc<Table>,
    limit: Option<usize>,
    is_typed: bool,
    hits: usize,
    misses: usize,
    info_class: Value,
}

fn key_of(cx: &mut Context, this: Gc<Cache>, args: Gc<List>, keywords: Gc<List>) -> Value {
    let is_typed = this.get(cx).is_typed;
    if let (&[only], true, false) = (args.items(cx), keywords.is_empty(cx), is_typed)
        && (only.is_int() || Str::exact(cx, only).is_some())
    {
        return only;
    }
    let key = List::new(cx, tuple::TUPLE.shape(cx), args.items(cx));
    if !keywords.is_empty(cx) {
        // The cache itself marks where the keywords start.
        key.push(cx, this.into());
        key.append(cx, keywords);
    }
    if is_typed {
        (0..key.len(cx)).for_each(|index| key.push(cx, class_of(cx, key.items(cx)[index]).into()));
    }
    key.into()
}

#[natives]
mod cache {
    #[native]
    fn __new__(
        cx: &mut Context,
        _class: Value,
        #[named] user_function: Value,
        #[named] maxsize: OrNil<i64>,
        #[named] typed: bool,
        #[named] cache_info_type: Value,
    ) -> Result<Value> {
        if !ops::is_callable(cx, user_function) {
            return Err(type_error("the first argument must be callable"));
        }
        let limit = maxsize.0.map(|limit| limit.max(0) as usize);
        Ok(CACHE.alloc(
            cx,
            Cache {
                function: user_function,
                results: Dict::new(cx).0,
                limit,
                is_typed: typed,
                hits: 0,
                misses: 0,
                info_class: cache_info_type,
            },
        ))
    }

    #[native]
    fn __call__(cx: &mut Context, this: Gc<Cache>, args: Rest, keywords: Keywords) -> Result<Value> {
        let (&Cache { function, results, limit, .. }, keys) = (this.get(cx), PythonKeys("dict key"));
        let key = key_of(cx, this, args.0, keywords.0);
        let hash = if limit == Some(0) { 0 } else { ops::hash(cx, key)? };
        if let Some(entry) = results.find_hashed(cx, &keys, hash, key)? {
            this.get_mut(cx).hits += 1;
            // A search starts again whenever the table changes, so an `__eq__` that uses the cache must let it settle.
            if limit.is_some() && results.next_entry(cx, entry.position + 1).is_some() {
                results.remove_at(cx, entry.position);
                results.insert_new(cx, hash, entry.key, entry.value)?;
            }
            return Ok(entry.value);
        }
        this.get_mut(cx).misses += 1;
        let result = ops::forward(cx, function, &[], Some(args.0), keywords)?;
        if results.find_hashed(cx, &keys, hash, key)?.is_none() {
            results.insert_new(cx, hash, key, result)?;
        }
        if limit.is_some_and(|limit| results.len(cx) > limit) {
            results.pop_first(cx);
        }
        Ok(result)
    }

    #[native]
    fn cache_info(cx: &mut Context, this: Gc<Cache>) -> Result<Value> {
        let Cache { hits, misses, limit, results, info_class, .. } = *this.get(cx);
        ops::call(
            cx,
            info_class,
            &[Some(hits), Some(misses), limit, Some(results.len(cx))]
                .map(|count| count.map_or(Value::NIL, |count| Value::int(count as i64))),
        )
    }

    #[native]
    fn cache_clear(cx: &mut Context, this: Gc<Cache>) {
        this.get(cx).results.clear(cx);
        (this.get_mut(cx).hits, this.get_mut(cx).misses) = (0, 0);
    }

    #[native]
    fn __reduce__(cx: &mut Context, this: Value) -> Result<Value> {
        ops::get_attr(cx, this, "__qualname__")
    }

    #[native(alias = "__deepcopy__")]
    fn __copy__(this: Value, _memo: Option<Value>) -> Value {
        this
    }
}

#[natives]
mod functions {
    /// Combines the elements from left to right.
    #[native]
    fn reduce(cx: &mut Context, function: Value, iterable: Value, #[named] initial: Option<Value>) -> Result<Value> {
        if !ops::is_iterable(cx, iterable) {
            return Err(type_error("reduce() arg 2 must support iteration"));
        }
        let mut result = initial;
        ops::for_each(cx, iterable, |cx, item| {
            result.map_or(Ok(item), |so_far| ops::call(cx, function, &[so_far, item])).map(|next| result = Some(next))
        })?;
        result.ok_or_else(|| type_error("reduce() of empty iterable with no initial value"))
    }
}

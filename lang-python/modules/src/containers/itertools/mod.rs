//! `itertools`.

mod combinatorics;
mod filters;
mod grouping;
mod merging;
mod sources;

use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("itertools", &[grouping::functions::NATIVES]).classes(&[
    &combinatorics::COMBINATIONS,
    &combinatorics::PERMUTATIONS,
    &combinatorics::PRODUCT,
    &combinatorics::WITH_REPLACEMENT,
    &filters::COMPRESS,
    &filters::DROPWHILE,
    &filters::FILTERFALSE,
    &filters::ISLICE,
    &filters::TAKEWHILE,
    &grouping::BATCHED,
    &grouping::GROUPBY,
    &grouping::GROUPER,
    &grouping::PAIRWISE,
    &grouping::TEE,
    &merging::ACCUMULATE,
    &merging::CHAIN,
    &merging::STARMAP,
    &merging::ZIP_LONGEST,
    &sources::COUNT,
    &sources::CYCLE,
    &sources::REPEAT,
]);

/// Declares an iterator class whose instances are `$state`s, stepped by `$next`. A `StopIteration` from a function
/// that it calls is its end.
macro_rules! iterator {
    ($static:ident $name:literal: $state:ty, $next:path, $($natives:path),*) => {
        pub static $static: TypeDef = TypeDef::new($name, storage::<$state>, &[$($natives),*])
            .module("itertools")
            .iterator(|cx, this| {
                let element = $next(cx, Gc::<$state>::from_value(cx, this)?);
                Ok(ops::unless(cx, element, &errors::STOP_ITERATION)?.flatten().unwrap_or(Value::MISSING))
            });
    };
}
use iterator;

fn instance<T: Trace>(cx: &Context, class: Gc<Type>, state: T) -> Result<Value> {
    Ok(cx.alloc(class.get(cx).shape, state).into())
}

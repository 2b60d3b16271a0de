//! `_sre`: runs the patterns that CPython's own `re` package compiles.
//!
//! Python's patterns differ from those of the crates in what captures survive a repetition, in empty matches and in
//! case folding, and its texts may hold surrogates. So they have a machine of their own.

mod code;
mod machine;
mod matches;
mod opening;
mod pattern;
mod search;
mod starts;
mod subject;

use lang_python::import::ModuleDef;
use lang_python::objects::str::unicode;
use lang_python::prelude::*;
use pattern::{PATTERN, Pattern};

pub static MODULE: ModuleDef = ModuleDef::native("_sre", &[functions::NATIVES]).constants(&[
    ("MAGIC", 20_230_612),
    ("CODESIZE", 4),
    ("MAXREPEAT", u32::MAX as i64),
    ("MAXGROUPS", i32::MAX as i64 / 2),
]);

#[natives]
mod functions {
    #[native]
    fn compile(
        cx: &mut Context,
        source: Value,
        flags: i32,
        code: Gc<List>,
        groups: usize,
        numbers: Dict,
        names: Gc<List>,
    ) -> Result<Value> {
        let word = |&word: &Value| {
            let word = Int::of(cx, word).ok_or_else(|| type_error("an integer is required"))?;
            word.0.as_integer(cx).ok_or_else(|| overflow_error("regular expression code size limit exceeded"))
        };
        let code = code.items(cx).iter().map(word).collect::<Result<Vec<u32>>>()?;
        if !source.is_nil() && !source.is::<Text>(cx) {
            return Err(type_error(format!("expected string or bytes-like object, got '{}'", type_name(cx, source))));
        }
        cx.reserve(groups.saturating_mul(2 * size_of::<usize>()))?;
        cx.reserve(code.len() * size_of::<u128>())?;
        cx.account(code.len() * size_of::<u128>());
        let starts = super::starts::Starts::new(code.len());
        let prefix = super::search::prefix_of(
            super::code::Code { words: &code, starts: &starts },
            lang_python::objects::bytes::Bytes::of(cx, source).is_none(),
        );
        Ok(PATTERN.alloc(
            cx,
            Pattern { source, flags, code, starts, prefix, opening: Default::default(), groups, numbers, names },
        ))
    }

    /// A replacement is kept as texts, with the number of a group between each two.
    #[native]
    fn template(cx: &Context, _pattern: Value, items: Gc<List>) -> Result<Value> {
        let fits = |(index, &item): (usize, &Value)| {
            if index % 2 == 0 { item.is::<Text>(cx) } else { item.as_int().is_some_and(|group| group >= 0) }
        };
        if items.len(cx) % 2 == 1 && items.items(cx).iter().enumerate().all(fits) {
            Ok(new_tuple(cx, items.items(cx)))
        } else {
            Err(type_error("invalid template"))
        }
    }

    #[native]
    fn getcodesize() -> i32 {
        4
    }

    #[native]
    fn ascii_iscased(point: u32) -> bool {
        point < 0x80 && unicode::is_cased(point)
    }

    #[native]
    fn unicode_iscased(point: u32) -> bool {
        unicode::simple_lower(point) != point || unicode::simple_upper(point) != point
    }

    #[native]
    fn ascii_tolower(point: u32) -> u32 {
        super::code::ascii_lower(point)
    }

    #[native]
    fn unicode_tolower(point: u32) -> u32 {
        unicode::simple_lower(point)
    }
}

//! `_regex`: patterns for `python/re.py`, on the shared engine. Positions here are offsets in bytes.

mod translate;

use dlr_core::Encoding;
use dlr_core::library::regex::{Flags, Regex, Search};
use lang_python::import::ModuleDef;
use lang_python::objects::text::like;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef { classes: &[&PROGRAM], ..ModuleDef::native("_regex", &[functions::NATIVES]) };

static PROGRAM: TypeDef = TypeDef::new("Program", storage::<Program>, &[methods::NATIVES]).module("_regex").sealed();

/// For each way of searching, what follows the pattern and where a match may start: `search`, `match`, `fullmatch`,
/// and a search after an empty match, which must not end where it starts.
const MODES: [(&str, Search); 4] =
    [("", Search::Forward), ("", Search::Anchored), ("\\z", Search::Anchored), ("(?!\\G)", Search::Forward)];

#[derive(Trace)]
struct Program {
    #[trace(skip)]
    translation: translate::Translation,
    #[trace(skip)]
    encoding: Encoding,
    compiled: [Option<Regex>; MODES.len()],
}

fn compiled(cx: &mut Context, program: Gc<Program>, mode: usize) -> Result<Regex> {
    let Program { translation, encoding, compiled } = program.get_mut(cx);
    if let Some(regex) = &compiled[mode] {
        return Ok(regex.clone());
    }
    let pattern = format!("{}{}", translation.pattern, MODES[mode].0);
    Ok(compiled[mode]
        .insert(Regex::new(pattern.as_bytes(), Flags::CAPTURE_GROUP, *encoding).map_err(value_error)?)
        .clone())
}

/// The start of the unit at `at`, or the end of the text.
fn boundary(cx: &Context, text: Gc<Text>, at: usize) -> usize {
    let bytes = text.bytes(cx);
    let is_inside =
        |&at: &usize| text.encoding(cx) == Encoding::UTF8 && !dlr_core::library::utf8::starts_char(bytes[at]);
    (at..bytes.len()).find(|at| !is_inside(at)).unwrap_or(bytes.len())
}

#[natives]
mod methods {
    /// A pattern that is not valid is a `ValueError`.
    #[native]
    fn __new__(cx: &mut Context, class: Gc<Type>, pattern: Gc<Text>, flags: u32) -> Result<Gc<Program>> {
        let text = Str::of(cx, pattern.into());
        let characters = text.map_or_else(
            || pattern.bytes(cx).iter().map(|&byte| char::from(byte)).collect(),
            |text| text.get(cx).to_owned(),
        );
        let translation = translate::translate(&characters, flags, text.is_none()).map_err(value_error)?;
        let program = cx.alloc(
            class.get(cx).shape,
            Program { translation, encoding: pattern.encoding(cx), compiled: Default::default() },
        );
        compiled(cx, program, 0).map(|_| program)
    }

    /// The flags, the number of groups, and the numbers of the named ones.
    #[native]
    fn describe(cx: &mut Context, this: Gc<Program>) -> Result<Value> {
        let (names, translation) = (Dict::new(cx), this.get(cx).translation.clone());
        translation
            .names
            .iter()
            .try_for_each(|(name, number)| names.set(cx, new_str(cx, name), Value::int(*number as i64)))?;
        Ok(new_tuple(cx, &[Value::int(translation.flags.into()), Value::int(translation.groups as i64), names.into()]))
    }

    /// The start and end of each group in turn, or -1 for one that took no part.
    #[native]
    fn search(
        cx: &mut Context,
        this: Gc<Program>,
        subject: Value,
        start: usize,
        end: usize,
        mode: usize,
    ) -> Result<Option<Value>> {
        let wrong = || type_error(format!("expected string or bytes-like object, got '{}'", type_name(cx, subject)));
        let text = subject.downcast::<Text>(cx).ok_or_else(wrong)?;
        match (this.get(cx).encoding == Encoding::UTF8, text.encoding(cx) == Encoding::UTF8) {
            (true, false) => return Err(type_error("cannot use a string pattern on a bytes-like object")),
            (false, true) => return Err(type_error("cannot use a bytes pattern on a string-like object")),
            _ if start > end => return Ok(None),
            _ => {}
        }
        let (range, mode) = (boundary(cx, text, start)..boundary(cx, text, end), mode.min(MODES.len() - 1));
        let captures = compiled(cx, this, mode)?.search_within(cx, text, range, MODES[mode].1)?;
        let bounds = |group: Option<std::ops::Range<usize>>| {
            group.map_or([-1; 2], |group| [group.start as i64, group.end as i64]).map(Value::int)
        };
        Ok(captures.map(|captures| new_tuple(cx, &captures.into_iter().flat_map(bounds).collect::<Vec<_>>())))
    }
}

#[natives]
mod functions {
    #[native]
    fn piece(cx: &Context, text: Gc<Text>, start: usize, end: usize) -> Value {
        like(cx, text, text.bytes(cx).get(boundary(cx, text, start)..boundary(cx, text, end)).unwrap_or_default())
    }

    /// The offset of a position as scripts count them.
    #[native]
    fn offset_of(cx: &Context, subject: Value, index: i64) -> usize {
        let index = index.max(0) as usize;
        Str::of(cx, subject).map_or(index, |Str(text)| text.char_offset(cx, index).unwrap_or(text.bytes(cx).len()))
    }

    /// The position of an offset, as scripts count them.
    #[native]
    fn index_of(cx: &Context, subject: Value, offset: isize) -> isize {
        Str::of(cx, subject)
            .filter(|_| offset > 0)
            .map_or(offset, |Str(text)| text.char_index(cx, boundary(cx, text, offset as usize)) as isize)
    }
}

//! `sub`, `gsub` and `scan`.

use dlr_core::library::regex::Search;

use super::basics::append_text;
use super::characters::Characters;
use crate::builtins::regexp::match_data::{MatchData, group_text};
use crate::builtins::regexp::{Regexp, as_pattern, record, snapshot};
use crate::prelude::*;
use crate::support::convert::to_str;

/// Calls `visit` on each match of `regexp` in the frozen `text`, until it returns false.
pub fn each_match(
    cx: &mut Context,
    regexp: Gc<Regexp>,
    text: Str,
    mut visit: impl FnMut(&mut Context, Gc<MatchData>) -> Result<bool>,
) -> Result<Option<Gc<MatchData>>> {
    let (mut at, mut last) = (0, None);
    let regex = Regexp::program_for(cx, regexp, text)?;
    while let Some(captures) = regex.search(cx, text.0, at, Search::Forward)? {
        let found = *last.insert(MatchData::new(cx, regexp, text, captures));
        let whole = found.get(cx).whole();
        at = whole.end + if whole.is_empty() { Characters::of(cx, text.0).width_at(whole.end) } else { 0 };
        if !visit(cx, found)? {
            break;
        }
        cx.poll()?;
    }
    Ok(last)
}

/// `template`, with `\1`, `\k<name>` and their like filled in from `found`.
fn expand(cx: &mut Context, template: Str, found: Gc<MatchData>) -> Result<Str> {
    if !template.bytes(cx).contains(&b'\\') {
        return Ok(template);
    }
    let (source, mut result) = (template.bytes(cx).to_vec(), Vec::new());
    let mut rest = &source[..];
    while let [first, after @ ..] = rest {
        let (text, whole) = (found.get(cx).text, found.get(cx).whole());
        let group = match (first, after) {
            (b'\\', [digit @ b'0'..=b'9', ..]) => Some((Value::int((digit - b'0').into()), 1)),
            (b'\\', [b'+', ..]) => {
                let last = found.get(cx).texts(cx).iter().skip(1).rposition(|group| !group.is_nil());
                Some((Value::int(last.map_or(i32::MAX.into(), |index| index as i64 + 1)), 1))
            }
            (b'\\', [b'&', ..]) => Some((Value::int(0), 1)),
            (b'\\', [b'k', b'<', name @ ..]) if let Some(end) = name.iter().position(|&byte| byte == b'>') => {
                Some((string(cx, &name[..end]).into(), end + 3))
            }
            _ => None,
        };
        let (bytes, used) = match (group, first, after.first()) {
            (Some((group, used)), ..) => (group_text(cx, found, group)?.map_or(&[][..], |text| text.0.bytes(cx)), used),
            (_, b'\\', Some(b'`')) => (&text.bytes(cx)[..whole.start], 1),
            (_, b'\\', Some(b'\'')) => (&text.bytes(cx)[whole.end..], 1),
            (_, b'\\', Some(b'\\')) => (&rest[..1], 1),
            _ => (&rest[..1], 0),
        };
        result.extend(bytes);
        rest = &after[used..];
    }
    Ok(if template.is_ascii(cx) { Str(found.get(cx).text) } else { template }.derived(cx, &result))
}

/// The new text, unless nothing matched.
fn substitute(
    cx: &mut Context,
    text: Str,
    pattern: Value,
    replacement: Option<Value>,
    block: Block,
    is_global: bool,
) -> Result<Option<Str>> {
    let (regexp, text, result) = (as_pattern(cx, pattern)?, snapshot(cx, text), text.derived(cx, b""));
    let template =
        replacement.filter(|&table| Hash::of(cx, table).is_none()).map(|template| to_str(cx, template)).transpose()?;
    let mut copied = 0;
    let last = each_match(cx, regexp, text, |cx, found| {
        let whole = found.get(cx).whole();
        let matched = |cx: &Context| text.derived(cx, &text.bytes(cx)[whole.clone()]).value();
        let new = match (template, replacement, block.0) {
            (Some(template), ..) => expand(cx, template, found)?.into(),
            (_, Some(table), _) => send(cx, table, "[]", &[matched(cx)])?,
            (.., Some(block)) => {
                record(cx, Some(found));
                yield_values(cx, block, &[matched(cx)])?
            }
            _ => return Err(argument_error(cx, "wrong number of arguments (given 1, expected 2)")),
        };
        let (new, before) = (to_s(cx, new)?, text.bytes(cx)[copied.min(whole.start)..whole.start].to_vec());
        result.append(cx, &before);
        append_text(cx, result, new.0)?;
        copied = whole.end;
        Ok(is_global)
    })?;
    record(cx, last);
    Ok(last.map(|_| {
        let after = text.bytes(cx)[copied..].to_vec();
        result.append(cx, &after);
        result
    }))
}

fn in_place(cx: &mut Context, text: Str, new: Option<Str>) -> Result<Value> {
    check_frozen(cx, text.into())?;
    new.map_or(Ok(Value::NIL), |new| send(cx, text.into(), "replace", &[new.into()]))
}

#[natives]
pub mod methods {
    #[native]
    fn sub(cx: &mut Context, this: Str, pattern: Value, replacement: Option<Value>, block: Block) -> Result<Str> {
        Ok(substitute(cx, this, pattern, replacement, block, false)?
            .unwrap_or_else(|| this.derived(cx, this.bytes(cx))))
    }

    #[native]
    fn gsub(cx: &mut Context, this: Str, pattern: Value, replacement: Option<Value>, block: Block) -> Result<Value> {
        if replacement.is_none() && block.0.is_none() {
            return send(cx, this.into(), "to_enum", &[symbol(cx, "gsub"), pattern]);
        }
        Ok(substitute(cx, this, pattern, replacement, block, true)?
            .unwrap_or_else(|| this.derived(cx, this.bytes(cx)))
            .into())
    }

    #[native(name = "sub!")]
    fn sub_in_place(
        cx: &mut Context,
        this: Str,
        pattern: Value,
        replacement: Option<Value>,
        block: Block,
    ) -> Result<Value> {
        substitute(cx, this, pattern, replacement, block, false).and_then(|new| in_place(cx, this, new))
    }

    #[native(name = "gsub!")]
    fn gsub_in_place(
        cx: &mut Context,
        this: Str,
        pattern: Value,
        replacement: Option<Value>,
        block: Block,
    ) -> Result<Value> {
        substitute(cx, this, pattern, replacement, block, true).and_then(|new| in_place(cx, this, new))
    }

    #[native]
    fn scan(cx: &mut Context, this: Str, pattern: Value, block: Block) -> Result<Value> {
        let (regexp, text, all) = (as_pattern(cx, pattern)?, snapshot(cx, this), Array::new(cx, &[]));
        let last = each_match(cx, regexp, text, |cx, found| {
            let groups = found.get(cx).texts(cx);
            let item = if let [whole] = groups[..] { whole } else { Array::new(cx, &groups[1..]).into() };
            record(cx, Some(found));
            match block.0 {
                Some(block) => _ = yield_values(cx, block, &[item])?,
                None => all.push(cx, item),
            }
            Ok(true)
        })?;
        record(cx, last);
        Ok(if block.0.is_some() { this.into() } else { all.into() })
    }
}

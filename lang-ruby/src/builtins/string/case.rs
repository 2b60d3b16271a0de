//! Upper and lower case.

use super::builder::Bytes;
use super::characters::{check_valid, codes, from_codes};
use crate::builtins::encoding::Described;
use crate::builtins::encoding::compatibility::Traits;
use crate::builtins::encoding::table::LATIN_1;
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::convert::try_str;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Upper,
    Lower,
    Capitalize,
    Swap,
    Fold,
}

/// Which characters have a case, and what it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    Unicode,
    Turkic,
    Ascii,
}

fn parse_options(cx: &Context, change: Change, options: Rest) -> Result<(Change, Rules)> {
    let options = options.0.items(cx);
    if options.is_empty() {
        return Ok((change, Rules::Unicode));
    }
    if let Some(&other) = options.iter().find(|&&option| !is_symbol(cx, option)) {
        return Err(wrong_argument(cx, other, "Symbol"));
    }
    let names: Vec<_> = options.iter().map(|&option| name_of(cx, option)).collect();
    let problem = match names.iter().map(|name| &**name).collect::<Vec<_>>()[..] {
        ["lithuanian"] => return Ok((change, Rules::Unicode)),
        ["turkic"] | ["turkic", "lithuanian"] | ["lithuanian", "turkic"] => return Ok((change, Rules::Turkic)),
        ["ascii"] => return Ok((change, Rules::Ascii)),
        ["fold"] if change == Change::Lower => return Ok((Change::Fold, Rules::Unicode)),
        ["fold"] => "option :fold only allowed for downcasing".into(),
        ["turkic" | "lithuanian", second] => format!("invalid second option: {second}"),
        ["ascii" | "fold", _] => "no option after :ascii or :fold expected".into(),
        [first] | [first, _] => format!("invalid option: {first}"),
        _ => "too many options".into(),
    };
    Err(argument_error(cx, problem))
}

fn change_character(character: char, change: Change, rules: Rules, result: &mut Vec<char>) {
    match (change, character) {
        (Change::Swap, _) => {
            let opposite = if character.is_lowercase() { Change::Upper } else { Change::Lower };
            change_character(character, opposite, rules, result);
        }
        (_, '\u{80}'..) if rules == Rules::Ascii => result.push(character),
        (Change::Upper | Change::Capitalize, 'i') if rules == Rules::Turkic => result.push('İ'),
        (Change::Lower, 'I') if rules == Rules::Turkic => result.push('ı'),
        (Change::Lower, 'İ') if rules == Rules::Turkic => result.push('i'),
        (Change::Upper, _) => result.extend(character.to_uppercase()),
        (Change::Lower, _) => result.extend(character.to_lowercase()),
        (Change::Fold, _) => result.extend(character.to_uppercase().flat_map(char::to_lowercase)),
        // These digraphs have a title case between their upper and lower ones.
        (Change::Capitalize, 'Ǆ'..='ǆ') => result.push('ǅ'),
        (Change::Capitalize, 'Ǉ'..='ǉ') => result.push('ǈ'),
        (Change::Capitalize, 'Ǌ'..='ǌ') => result.push('ǋ'),
        (Change::Capitalize, 'Ǳ'..='ǳ') => result.push('ǲ'),
        (Change::Capitalize, _) => {
            let mut upper = character.to_uppercase();
            result.extend(upper.next());
            result.extend(upper.flat_map(char::to_lowercase));
        }
    }
}

fn change_ascii(bytes: &[u8], change: Change) -> Bytes {
    let mut changed = Bytes::from_slice(bytes);
    match change {
        Change::Upper => changed.make_ascii_uppercase(),
        Change::Swap => changed.iter_mut().filter(|byte| byte.is_ascii_alphabetic()).for_each(|byte| *byte ^= 0x20),
        _ => changed.make_ascii_lowercase(),
    }
    if let (Change::Capitalize, Some(first)) = (change, changed.first_mut()) {
        first.make_ascii_uppercase();
    }
    changed
}

/// Changes each run of ASCII at once, and only the other characters one by one.
fn change_utf8(cx: &Context, mut rest: &str, mut change: Change) -> Result<Bytes> {
    let (mut result, mut changed) = (Bytes::new(), Vec::new());
    while let Some(first) = rest.chars().next() {
        cx.check_stop()?;
        let plain = rest.bytes().take_while(u8::is_ascii).count();
        if plain > 0 {
            result.extend_from_slice(&change_ascii(&rest.as_bytes()[..plain], change));
        } else {
            change_character(first, change, Rules::Unicode, &mut changed);
            changed.drain(..).for_each(|new| result.extend_from_slice(new.encode_utf8(&mut [0; 4]).as_bytes()));
        }
        rest = &rest[plain.max(first.len_utf8())..];
        change = if change == Change::Capitalize { Change::Lower } else { change };
    }
    Ok(result)
}

fn convert(cx: &Context, text: Str, change: Change, rules: Rules) -> Result<Str> {
    let (encoding, scheme) = (text.encoding(cx), text.encoding(cx).scheme());
    if encoding.is_dummy() {
        let message = format!("incompatible encoding with this operation: {}", encoding.name());
        return Err(Builtin::CompatibilityError.error(cx, message));
    }
    let rules = if scheme.is_unicode() || encoding == LATIN_1 { rules } else { Rules::Ascii };
    let is_self_synchronizing = scheme.is_single_byte() || encoding == dlr_core::Encoding::UTF8;
    if text.is_ascii(cx) && rules != Rules::Turkic || rules == Rules::Ascii && is_self_synchronizing {
        return Ok(text.derived(cx, &change_ascii(text.bytes(cx), change)));
    }
    if let (dlr_core::Encoding::UTF8, Rules::Unicode, Some(valid)) = (encoding, rules, text.as_str(cx)) {
        return Ok(text.derived(cx, &change_utf8(cx, valid, change)?));
    }
    let (mut result, mut changed) = (Vec::new(), Vec::new());
    check_valid(cx, text).map_err(|_| argument_error(cx, "input string invalid"))?;
    for (index, code) in codes(cx, text)?.into_iter().enumerate() {
        let change = if change == Change::Capitalize && index > 0 { Change::Lower } else { change };
        cx.check_stop()?;
        changed.clear();
        char::from_u32(code).inspect(|&character| change_character(character, change, rules, &mut changed));
        if changed.is_empty() || encoding == LATIN_1 && changed.iter().any(|&character| character > 'ÿ') {
            result.push(code);
        } else {
            result.extend(changed.iter().map(|&character| u32::from(character)));
        }
    }
    Ok(from_codes(cx, encoding, result))
}

fn convert_with(cx: &Context, text: Str, change: Change, options: Rest) -> Result<Str> {
    parse_options(cx, change, options).and_then(|(change, rules)| convert(cx, text, change, rules))
}

/// Both texts without their case, if `other` is one that can be compared with `text`.
fn folded(cx: &mut Context, text: Str, other: Value, rules: Rules) -> Result<Option<[Str; 2]>> {
    let other = try_str(cx, other)?;
    match other.filter(|other| Traits::of(cx, text.0).compatible(Traits::of(cx, other.0)).is_some()) {
        Some(other) => Ok(Some([convert(cx, text, Change::Fold, rules)?, convert(cx, other, Change::Fold, rules)?])),
        None => Ok(None),
    }
}

#[natives]
pub mod methods {
    #[native]
    fn upcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert_with(cx, this, Change::Upper, options)
    }

    #[native]
    fn downcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert_with(cx, this, Change::Lower, options)
    }

    #[native]
    fn capitalize(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert_with(cx, this, Change::Capitalize, options)
    }

    #[native]
    fn swapcase(cx: &Context, this: Str, options: Rest) -> Result<Str> {
        convert_with(cx, this, Change::Swap, options)
    }

    #[native]
    fn casecmp(cx: &mut Context, this: Str, other: Value) -> Result<Option<i32>> {
        if let Some(other) = Str::of(cx, other).filter(|other| other.is_ascii(cx) && this.is_ascii(cx)) {
            let [own, theirs] = [this, other].map(|text| text.0.bytes(cx).iter().map(u8::to_ascii_lowercase));
            return Ok(Some(own.cmp(theirs) as i32));
        }
        Ok(folded(cx, this, other, Rules::Ascii)?.map(|[a, b]| a.bytes(cx).cmp(b.bytes(cx)) as i32))
    }

    #[native(name = "casecmp?")]
    fn equals_without_case(cx: &mut Context, this: Str, other: Value) -> Result<Option<bool>> {
        let rules = if this.encoding(cx).scheme().is_unicode() { Rules::Unicode } else { Rules::Ascii };
        Ok(folded(cx, this, other, rules)?.map(|[a, b]| a.bytes(cx) == b.bytes(cx)))
    }
}

//! `unicodedata`.

use dlr_library::normalize::Form;
use icu_properties::props::{BidiClass, BidiMirrored, CanonicalCombiningClass, EastAsianWidth, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData, PropertyNamesShort};
use lang_python::import::ModuleDef;
use lang_python::objects::str::{from_utf8, points, unicode};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("unicodedata", &[functions::NATIVES]).initialize(|cx, module| {
    let (major, minor, update) = char::UNICODE_VERSION;
    module.set(cx, "unidata_version", new_str(cx, &format!("{major}.{minor}.{update}")));
    Ok(())
});

fn point_of(cx: &Context, character: Str) -> Result<u32> {
    character.only_point(cx).ok_or_else(|| {
        type_error(format!("argument must be a unicode character, not a string of length {}", character.count(cx)))
    })
}

fn form_of(cx: &Context, name: Str) -> Result<Form> {
    Form::named(name.get(cx)).ok_or_else(|| value_error("invalid normalization form"))
}

fn or_default(found: Option<Value>, default: Option<Value>, complaint: &str) -> Result<Value> {
    found.or(default).ok_or_else(|| value_error(complaint))
}

/// The value of a number whose compatibility form spells it in decimal digits, such as `²`, `⑫` or `½`.
fn spelled_value(cx: &Context, point: u32) -> Result<Option<f64>> {
    let plain = Form::Nfkd.apply(cx, &points::encode([point]))?;
    let plain = unicode::ascii_number(&String::from_utf8_lossy(&plain)).into_owned();
    let mut parts =
        plain.trim_matches(['(', ')', '.', ',']).split('\u{2044}').map(|part| part.parse::<u32>().ok().map(f64::from));
    Ok(parts.next().flatten().map(|numerator| numerator / parts.next().flatten().unwrap_or(1.0)))
}

#[natives]
mod functions {
    #[native]
    fn category(cx: &Context, character: Str) -> Result<Value> {
        Ok(new_str(
            cx,
            PropertyNamesShort::<GeneralCategory>::new()
                .get(unicode::category(point_of(cx, character)?))
                .unwrap_or_default(),
        ))
    }

    #[native]
    fn bidirectional(cx: &Context, character: Str) -> Result<Value> {
        let point = point_of(cx, character)?;
        let name = PropertyNamesShort::<BidiClass>::new().get(CodePointMapData::<BidiClass>::new().get32(point));
        Ok(new_str(cx, name.filter(|_| unicode::category(point) != GeneralCategory::Unassigned).unwrap_or_default()))
    }

    #[native]
    fn east_asian_width(cx: &Context, character: Str) -> Result<Value> {
        let width = CodePointMapData::<EastAsianWidth>::new().get32(point_of(cx, character)?);
        Ok(new_str(cx, PropertyNamesShort::<EastAsianWidth>::new().get(width).unwrap_or_default()))
    }

    #[native]
    fn combining(cx: &Context, character: Str) -> Result<u8> {
        Ok(CodePointMapData::<CanonicalCombiningClass>::new().get32(point_of(cx, character)?).0)
    }

    #[native]
    fn mirrored(cx: &Context, character: Str) -> Result<u8> {
        Ok(CodePointSetData::new::<BidiMirrored>().contains32(point_of(cx, character)?).into())
    }

    #[native]
    fn name(cx: &Context, character: Str, default: Option<Value>) -> Result<Value> {
        let name = char::from_u32(point_of(cx, character)?).and_then(unicode_names2::name);
        or_default(name.map(|name| new_str(cx, &name.to_string())), default, "no such name")
    }

    #[native]
    fn lookup(cx: &Context, name: String) -> Result<Value> {
        let character = unicode_names2::character(&name)
            .ok_or_else(|| errors::KEY_ERROR.error(cx, format!("undefined character name '{name}'")))?;
        Ok(new_str(cx, &character.to_string()))
    }

    #[native]
    fn decimal(cx: &Context, character: Str, default: Option<Value>) -> Result<Value> {
        or_default(
            unicode::decimal_value(point_of(cx, character)?).map(|value| Value::int(value.into())),
            default,
            "not a decimal",
        )
    }

    #[native]
    fn digit(cx: &Context, character: Str, default: Option<Value>) -> Result<Value> {
        if !unicode::is_digit(point_of(cx, character)?) {
            return or_default(None, default, "not a digit");
        }
        Ok(Value::int(f64::from_value(cx, numeric(cx, character, None)?)? as i64))
    }

    #[native]
    fn numeric(cx: &Context, character: Str, default: Option<Value>) -> Result<Value> {
        let point = point_of(cx, character)?;
        if !unicode::is_numeric(point) {
            return or_default(None, default, "not a numeric character");
        }
        spelled_value(cx, point)?
            .map(|value| cx.float(value))
            .ok_or_else(|| unsupported("the value of a numeral that is not written with decimal digits"))
    }

    #[native]
    fn normalize(cx: &Context, form: Str, text: Str) -> Result<Value> {
        Ok(from_utf8(cx, &form_of(cx, form)?.apply(cx, text.bytes(cx))?))
    }

    #[native]
    fn is_normalized(cx: &Context, form: Str, text: Str) -> Result<bool> {
        Ok(form_of(cx, form)?.apply(cx, text.bytes(cx))? == text.bytes(cx))
    }
}

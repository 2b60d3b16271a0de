//! The classes and cases of characters, as Python defines them from Unicode's properties.

use icu_casemap::CaseMapper;
use icu_properties::props::{Cased, GeneralCategory, GeneralCategoryGroup, NumericType};
use icu_properties::{CodePointMapData, CodePointSetData};

pub fn category(point: u32) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get32(point)
}

fn numeric_type(point: u32) -> NumericType {
    CodePointMapData::<NumericType>::new().get32(point)
}

fn is(point: u32, test: fn(char) -> bool) -> bool {
    char::from_u32(point).is_some_and(test)
}

#[inline]
pub fn is_alpha(point: u32) -> bool {
    if point < 0x80 {
        (point as u8).is_ascii_alphabetic()
    } else {
        GeneralCategoryGroup::Letter.contains(category(point))
    }
}

pub fn is_decimal(point: u32) -> bool {
    category(point) == GeneralCategory::DecimalNumber
}

#[inline]
pub fn is_digit(point: u32) -> bool {
    if point < 0x80 {
        (point as u8).is_ascii_digit()
    } else {
        matches!(numeric_type(point), NumericType::Decimal | NumericType::Digit)
    }
}

pub fn is_numeric(point: u32) -> bool {
    numeric_type(point) != NumericType::None
}

#[inline]
pub fn is_alphanumeric(point: u32) -> bool {
    if point < 0x80 { (point as u8).is_ascii_alphanumeric() } else { is_alpha(point) || is_numeric(point) }
}

#[inline]
pub fn is_space(point: u32) -> bool {
    is(point, char::is_whitespace) || (0x1c..0x20).contains(&point)
}

#[inline]
pub fn is_line_break(point: u32) -> bool {
    matches!(point, 0x0a..=0x0d | 0x1c..=0x1e | 0x85 | 0x2028 | 0x2029)
}

pub fn is_lower(point: u32) -> bool {
    is(point, char::is_lowercase)
}

pub fn is_upper(point: u32) -> bool {
    is(point, char::is_uppercase)
}

pub fn is_title(point: u32) -> bool {
    category(point) == GeneralCategory::TitlecaseLetter
}

pub fn is_cased(point: u32) -> bool {
    if point < 0x80 { (point as u8).is_ascii_alphabetic() } else { CodePointSetData::new::<Cased>().contains32(point) }
}

pub fn is_printable(point: u32) -> bool {
    let hidden = GeneralCategoryGroup::Other.union(GeneralCategoryGroup::Separator);
    (0x20..0x7f).contains(&point) || !hidden.contains(category(point))
}

/// The value of a decimal digit of any script. Unicode keeps each set of ten together, in order.
pub fn decimal_value(point: u32) -> Option<u32> {
    is_decimal(point).then(|| (1..).take_while(|back| is_decimal(point - back)).count() as u32 % 10)
}

/// The lower case of a character, where that is one character.
pub fn simple_lower(point: u32) -> u32 {
    char::from_u32(point).and_then(|character| character.to_lowercase().next()).map_or(point, u32::from)
}

pub fn simple_upper(point: u32) -> u32 {
    char::from_u32(point).and_then(|character| character.to_uppercase().next()).map_or(point, u32::from)
}

pub fn title_case(character: char) -> String {
    if character.is_ascii() {
        return character.to_ascii_uppercase().into();
    }
    let mut written = [0; 4];
    let text = character.encode_utf8(&mut written);
    CaseMapper::new()
        .titlecase_segment_with_only_case_data_to_string(
            text,
            &icu_locale_core::LanguageIdentifier::UNKNOWN,
            Default::default(),
        )
        .into_owned()
}

pub fn fold(text: &str) -> String {
    CaseMapper::new().fold_string(text).into_owned()
}

/// `text` with the digits and spaces of other scripts as ASCII, for reading a number.
pub fn ascii_number(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |character: char| match decimal_value(character.into()) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if character.is_whitespace() => ' ',
        None => character,
    };
    text.chars().map(plain).collect()
}

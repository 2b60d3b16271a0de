//! Widths and digit groups, for printf and its relatives. A caller whose width comes from a script reserves it first.

use std::iter::repeat_n;

/// Where text goes in a wider field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// At the start.
    Left,
    /// At the end.
    Right,
    /// In the middle, with any odd character of fill after it.
    Center,
    /// At the end, but with the fill after the prefix, as zeros follow a sign.
    AfterPrefix,
}

impl Align {
    /// How much of `fill` goes before the prefix, and how much after it. The rest goes at the end.
    #[inline]
    pub fn shares_of(self, fill: usize) -> (usize, usize) {
        match self {
            Self::Left => (0, 0),
            Self::Right => (fill, 0),
            Self::Center => (fill / 2, 0),
            Self::AfterPrefix => (0, fill),
        }
    }
}

/// `prefix`, such as a sign and `0x`, and `body`, filled out to `width` characters.
pub fn pad(prefix: &str, body: &str, width: usize, fill: char, align: Align) -> String {
    let missing = width.saturating_sub(prefix.chars().count() + body.chars().count());
    let (before, between) = align.shares_of(missing);
    let mut result = String::with_capacity(prefix.len() + body.len() + missing);
    for (count, text) in [(before, prefix), (between, body), (missing - before - between, "")] {
        result.extend(repeat_n(fill, count));
        result += text;
    }
    result
}

/// ASCII `digits` with `separator` between groups of `size`, counted from the right. Leading zeros, also grouped,
/// bring it to at least `width` characters.
pub fn group_digits(digits: &str, separator: char, size: usize, width: usize) -> String {
    let count = digits.len().max(width - width.saturating_sub(1) / (size + 1));
    let mut result = String::with_capacity(count + count / size);
    let mut left_in_group = (count + size - 1) % size + 1;
    for digit in repeat_n('0', count - digits.len()).chain(digits.chars()) {
        if left_in_group == 0 {
            result.push(separator);
            left_in_group = size;
        }
        result.push(digit);
        left_in_group -= 1;
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_counts_characters() {
        let aligns = [Align::Left, Align::Right, Align::Center, Align::AfterPrefix];
        assert_eq!(aligns.map(|align| pad("-", "é", 5, '*', align)), ["-é***", "***-é", "*-é**", "-***é"]);
    }

    #[test]
    fn groups_never_start_with_a_separator() {
        let grouped = [0, 6, 7, 8, 9].map(|width| group_digits("1234", ',', 3, width));
        assert_eq!(grouped, ["1,234", "01,234", "001,234", "0,001,234", "0,001,234"]);
    }
}

//! Doubles as decimal digits. Everything here takes a finite double and ignores its sign: signs, infinities and NaN
//! are spelt by the language. A caller whose precision comes from a script reserves that many bytes first.

/// Beyond this many digits, every double's are zeros.
const MAX_EXACT_DIGITS: usize = 1100;

/// The number `0.DIGITS * 10^point`: `point` digits come before the decimal point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digits {
    /// At least one digit. The first is zero only if the number is.
    pub digits: String,
    /// 1 for 1.5 and for zero, 3 for 100, -2 for 0.001.
    pub point: i32,
}

impl Digits {
    /// The fewest digits that read back as `number`.
    pub fn shortest(number: f64) -> Self {
        let mut buffer = ryu::Buffer::new();
        let text = buffer.format_finite(number.abs());
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let mut digits = [whole, fraction].concat();
        let zeros = if number == 0.0 { 0 } else { digits.bytes().take_while(|&digit| digit == b'0').count() };
        digits.drain(..zeros);
        let point = exponent.parse::<i32>().expect("Ryū wrote it") + whole.len() as i32 - zeros as i32;
        Self { digits, point }.trimmed()
    }

    /// `number` rounded to `count` significant digits, or to one if `count` is zero.
    pub fn rounded(number: f64, count: usize) -> Self {
        let exact = count.clamp(1, MAX_EXACT_DIGITS);
        let mut result = Self::read(&format!("{:.*e}", exact - 1, number.abs()));
        result.digits += &"0".repeat(count.saturating_sub(exact));
        result
    }

    fn read(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').expect("the number is finite");
        Self { digits: mantissa.replace('.', ""), point: exponent.parse::<i32>().expect("Rust wrote it") + 1 }
    }

    /// Without trailing zeros.
    pub fn trimmed(mut self) -> Self {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
        self
    }

    /// As `120`, `1.2` or `0.012`. A whole number is followed by `whole_suffix`, such as `".0"`.
    pub fn positional(&self, whole_suffix: &str) -> String {
        let (digits, zeros) = (self.digits.as_str(), |count| "0".repeat(count));
        match usize::try_from(self.point) {
            Ok(0) | Err(_) => ["0.", &zeros(self.point.unsigned_abs() as usize), digits].concat(),
            Ok(point) if point < digits.len() => [&digits[..point], ".", &digits[point..]].concat(),
            Ok(point) => [digits, &zeros(point - digits.len()), whole_suffix].concat(),
        }
    }

    /// As `1.2e+05`. A lone digit is followed by `whole_suffix`, such as `".0"`.
    pub fn scientific(&self, whole_suffix: &str) -> String {
        let (first, rest) = self.digits.split_at(1);
        format!("{first}{}{rest}e{:+03}", if rest.is_empty() { whole_suffix } else { "." }, self.point - 1)
    }
}

/// Passes `work` the shortest text that reads back as `number`, with its sign and a fraction, unless it is so large or
/// so small that a language might want an exponent.
#[inline]
pub fn with_plain_text<R>(number: f64, work: impl FnOnce(&str) -> R) -> Option<R> {
    (number == 0.0 || (1e-4..1e15).contains(&number.abs())).then(|| work(ryu::Buffer::new().format_finite(number)))
}

/// C's `%.{places}f`. With `keeps_point`, its `#` flag, there is always a decimal point.
pub fn fixed(number: f64, places: usize, keeps_point: bool) -> String {
    let exact = places.min(MAX_EXACT_DIGITS);
    let point = if keeps_point && places == 0 { "." } else { "" };
    if let Some(scaled) = super::round_scaled(number, places, super::Tie::Even) {
        let (mut buffer, mut text) = (itoa::Buffer::new(), String::with_capacity(24));
        let digits = buffer.format(scaled);
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
        text.extend([if whole.is_empty() { "0" } else { whole }, if places > 0 { "." } else { point }]);
        text.extend(std::iter::repeat_n('0', places - fraction.len()));
        return text + fraction;
    }
    format!("{:.exact$}{point}{}", number.abs(), "0".repeat(places - exact))
}

/// C's `%.{places}e`. With `keeps_point`, its `#` flag, there is always a decimal point.
pub fn exponential(number: f64, places: usize, keeps_point: bool) -> String {
    Digits::rounded(number, places + 1).scientific(if keeps_point { "." } else { "" })
}

/// C's `%.{precision}g`. With `keeps_zeros`, its `#` flag, trailing zeros and the decimal point stay.
pub fn general(number: f64, precision: usize, keeps_zeros: bool) -> String {
    let digits = Digits::rounded(number, precision);
    let is_positional = (-3..=digits.digits.len() as i64).contains(&digits.point.into());
    let (digits, suffix) = if keeps_zeros { (digits, ".") } else { (digits.trimmed(), "") };
    if is_positional { digits.positional(suffix) } else { digits.scientific(suffix) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortest_digits_take_either_layout() {
        let positional = [0.0, 0.1 + 0.2, 1200.0, 0.00125].map(|number| Digits::shortest(number).positional(".0"));
        assert_eq!(positional, ["0.0", "0.30000000000000004", "1200.0", "0.00125"]);
        assert_eq!([1e16, 1.5e-300].map(|number| Digits::shortest(number).scientific("")), ["1e+16", "1.5e-300"]);
    }

    #[test]
    fn quick_paths_agree_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (number, places) =
                (f64::from(random.u32(..100_000)) / 2f64.powi(random.i32(-60..60)), random.usize(..20));
            for number in [number, number / 10.0] {
                assert_eq!(fixed(number, places, false), format!("{number:.places$}"));
                let rounded = super::super::round_to_places(number, places as i64, super::super::Tie::Even);
                assert_eq!(Ok(rounded), format!("{number:.places$}").parse());
                with_plain_text(number, |text| assert_eq!(text, Digits::shortest(number).positional(".0")));
                assert_eq!(Digits::shortest(number).scientific("").parse(), Ok(number));
                assert_eq!(Digits::shortest(number).digits.len(), Digits::read(&format!("{number:e}")).digits.len());
            }
        }
    }

    #[test]
    fn formats_match_printf() {
        assert_eq!([fixed(2.5, 0, false), fixed(2.5, 0, true), fixed(1.005, 2, false)], ["2", "2.", "1.00"]);
        assert_eq!(fixed(0.5, 70_000, false).len(), 70_002);
        assert_eq!([exponential(9.999, 2, false), exponential(0.0, 0, true)], ["1.00e+01", "0.e+00"]);
        let shown = [100000.0, 999999.5, 0.0001, 0.00001234, 0.0].map(|number| general(number, 6, false));
        assert_eq!(shown, ["100000", "1e+06", "0.0001", "1.234e-05", "0"]);
        assert_eq!(general(1.5, 4, true), "1.500");
    }
}

//! Whole numbers, which people also write as `4.0` or `1e3`, and of which a mask needs every bit.

use std::fmt::{self, Formatter};
use std::ops::RangeInclusive;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::de::{Error, Unexpected, Visitor};

/// From 2⁵³ on, a 64-bit float stands for more than one whole number.
const INEXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// Reads a whole number in this range.
pub(super) struct Whole(pub(super) RangeInclusive<i128>);

impl Whole {
    fn check<E: Error>(self, number: Option<i128>) -> Result<i128, E> {
        number.filter(|number| self.0.contains(number)).ok_or_else(|| E::invalid_value(Unexpected::Unit, &self))
    }
}

impl Visitor<'_> for Whole {
    type Value = i128;

    fn expecting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {} to {}", self.0.start(), self.0.end())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<i128, E> {
        self.check(Some(number.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i128, E> {
        self.check(Some(number.into()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<i128, E> {
        let whole = number as i64;
        self.check((whole as f64 == number && whole.unsigned_abs() < INEXACT).then_some(whole.into()))
    }
}

/// The value of a number such as `9007199254740993.0`: whole, and too large to come through a float unharmed.
pub(super) fn wide(number: &str) -> Option<u64> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [integer, fraction].concat();
    let significant = digits.trim_end_matches('0');
    let zeros = i64::from(exponent.parse::<i32>().ok()?) + integer.len() as i64 - significant.len() as i64;
    let value = significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.try_into().ok()?)?)?;
    (value >= INEXACT).then_some(value)
}

/// `text` with every [`wide`] number in plain digits. Serde hands on only a number's value, never its text.
pub(super) fn spelt_out(text: &str) -> String {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut plain, mut copied) = (String::with_capacity(text.len()), 0);
    while let Ok(Some(token)) = scanner.scan() {
        if let Token::Number(number) = token
            && let Some(value) = wide(number)
        {
            plain.extend([&text[copied..scanner.token_start()], &value.to_string()]);
            copied = scanner.token_end();
        }
    }
    plain + &text[copied..]
}

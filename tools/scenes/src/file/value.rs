//! How each type of field is read and written.

use jsonc_parser::ast;

use super::Record;
use super::read::{self, Node};
use super::write::{self, Output};
use crate::BodyRef;
use crate::error::Result;

/// The type of a key's value.
pub(crate) trait Value: PartialEq + Sized {
    /// Whether a list of these at the top of a file takes a line for each.
    const OWN_LINE: bool = false;

    fn read(node: Node<'_>) -> Result<Self>;

    fn write(&self, out: &mut Output);
}

impl<T: Record> Value for T {
    const OWN_LINE: bool = true;

    fn read(node: Node<'_>) -> Result<Self> {
        read::record(node)
    }

    fn write(&self, out: &mut Output) {
        write::record(self, out);
    }
}

impl Value for bool {
    fn read(node: Node<'_>) -> Result<Self> {
        node.value.as_boolean_lit().map(|boolean| boolean.value).ok_or_else(|| node.expected("true or false"))
    }

    fn write(&self, out: &mut Output) {
        out.push(if *self { "true" } else { "false" });
    }
}

impl Value for f64 {
    fn read(node: Node<'_>) -> Result<Self> {
        let number = node.value.as_number_lit().ok_or_else(|| node.expected("a number"))?;
        let finite = number.value.parse().ok().filter(|value: &Self| value.is_finite());
        finite.ok_or_else(|| node.expected("a finite decimal number"))
    }

    fn write(&self, out: &mut Output) {
        write_float(*self, out);
    }
}

impl Value for f32 {
    /// Rounds by way of 64 bits, as a program does that works out a scene in 64 bits and hands it to the engine.
    fn read(node: Node<'_>) -> Result<Self> {
        let value = f64::read(node)? as Self;
        if value.is_finite() { Ok(value) } else { Err(node.expected("a number that fits in 32 bits")) }
    }

    fn write(&self, out: &mut Output) {
        write_float(*self, out);
    }
}

/// `Debug` gives the shortest digits that read back the same, and an exponent where `Display` gives rows of zeros.
fn write_float(value: impl Into<f64> + std::fmt::Debug + Copy, out: &mut Output) {
    let digits = if value.into().is_finite() { format!("{value:?}") } else { "null".to_owned() };
    out.push(digits.strip_suffix(".0").unwrap_or(&digits));
}

/// Reads a whole number exactly, from decimal or hexadecimal digits or from a form such as `4.0` or `1e3`.
fn whole<T: TryFrom<u64>>(node: Node<'_>, max: u64) -> Result<T> {
    let exact = node.value.as_number_lit().and_then(|number| {
        let text = number.value.trim_start_matches('+').to_ascii_lowercase();
        if let Some(digits) = text.strip_prefix("0x") {
            return u64::from_str_radix(digits, 16).ok();
        }
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{integer}{fraction}");
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(0);
        }
        let zeros = i64::from(exponent.parse::<i32>().ok()?) + integer.len() as i64 - significant.len() as i64;
        significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.try_into().ok()?)?)
    });
    let value = exact.and_then(|value| T::try_from(value).ok());
    value.ok_or_else(|| node.expected(&format!("a whole number from 0 to {max}")))
}

macro_rules! whole_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(node: Node<'_>) -> Result<Self> {
                whole(node, Self::MAX as u64)
            }

            fn write(&self, out: &mut Output) {
                out.push(&self.to_string());
            }
        }
    )*};
}

whole_values!(u32, u64, usize);

macro_rules! signed_values {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn read(node: Node<'_>) -> Result<Self> {
                let number = f64::read(node).ok().filter(|&number| f64::from(number as Self) == number);
                number
                    .map(|number| number as Self)
                    .ok_or_else(|| node.expected(&format!("a whole number from {} to {}", Self::MIN, Self::MAX)))
            }

            fn write(&self, out: &mut Output) {
                out.push(&self.to_string());
            }
        }
    )*};
}

signed_values!(i8, i32);

impl Value for String {
    fn read(node: Node<'_>) -> Result<Self> {
        let string = node.value.as_string_lit().ok_or_else(|| node.expected("text in quotes"))?;
        Ok(string.value.to_string())
    }

    fn write(&self, out: &mut Output) {
        out.push("\"");
        for character in self.chars() {
            match character {
                '"' | '\\' => out.push(&format!("\\{character}")),
                '\0'..' ' => out.push(&format!("\\u{:04x}", u32::from(character))),
                _ => out.push(character.encode_utf8(&mut [0; 4])),
            }
        }
        out.push("\"");
    }
}

impl<T: Value> Value for Option<T> {
    fn read(node: Node<'_>) -> Result<Self> {
        if node.value.as_null_keyword().is_some() { Ok(None) } else { T::read(node).map(Some) }
    }

    fn write(&self, out: &mut Output) {
        match self {
            Some(value) => value.write(out),
            None => out.push("null"),
        }
    }
}

fn element<T: Value>(list: Node<'_>, index: usize, value: &ast::Value<'_>) -> Result<T> {
    T::read(Node { value, text: list.text }).map_err(|error| error.at_index(index))
}

fn write_list<T: Value>(values: &[T], out: &mut Output) {
    let spread = T::OWN_LINE && out.at_top() && !values.is_empty();
    out.open('[');
    for value in values {
        out.entry(spread);
        value.write(out);
    }
    out.close(']', spread);
}

impl<T: Value> Value for Vec<T> {
    fn read(node: Node<'_>) -> Result<Self> {
        let list = node.value.as_array().ok_or_else(|| node.expected("a list in square brackets"))?;
        list.elements.iter().enumerate().map(|(index, value)| element(node, index, value)).collect()
    }

    fn write(&self, out: &mut Output) {
        write_list(self, out);
    }
}

impl<T: Value> Value for [T; 2] {
    fn read(node: Node<'_>) -> Result<Self> {
        match node.value.as_array().map(|list| list.elements.as_slice()) {
            Some([first, second]) => Ok([element(node, 0, first)?, element(node, 1, second)?]),
            _ => Err(node.expected("a list of two numbers, such as [0, 1.5]")),
        }
    }

    fn write(&self, out: &mut Output) {
        write_list(self, out);
    }
}

impl Value for BodyRef {
    fn read(node: Node<'_>) -> Result<Self> {
        match node.value {
            ast::Value::StringLit(_) => String::read(node).map(Self::Name),
            _ => usize::read(node).map(Self::Index).map_err(|_| node.expected("a body's index or name")),
        }
    }

    fn write(&self, out: &mut Output) {
        match self {
            Self::Index(index) => index.write(out),
            Self::Name(name) => name.write(out),
        }
    }
}

/// The one version of the format that there is.
#[derive(PartialEq)]
pub(crate) struct Version;

impl Value for Version {
    fn read(node: Node<'_>) -> Result<Self> {
        match u64::read(node) {
            Ok(1) => Ok(Self),
            _ => Err(node.expected("1, the only version that this Talux reads")),
        }
    }

    fn write(&self, out: &mut Output) {
        out.push("1");
    }
}

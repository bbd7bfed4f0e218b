//! Keys with their values: lists of options, and the fields that they stand for.

use talux::{CombineRule, Filter};

use crate::args::{Loose, choice, index_of, loose_input};
use crate::property::TLX_HIGH_HALF;
use crate::status::{Failure, Outcome};

/// What a key has. A `double` holds every number but the 64-bit ones.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Number(f64),
    Bits(u64),
}

macro_rules! numbers {
    ($($type:ty)+) => {$(
        impl From<$type> for Value {
            fn from(number: $type) -> Self {
                Self::Number(number.into())
            }
        }
    )+};
}
numbers!(f64 f32 u32 i32 i8 bool);

impl Value {
    /// It as the number that `key` has.
    pub fn number(self, key: u32) -> Outcome<f64> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Bits(_) => Err(Failure::Unknown("key without bits", key.into())),
        }
    }

    /// It as the bits that `key` has.
    pub fn bits(self, key: u32) -> Outcome<u64> {
        match self {
            Self::Bits(bits) => Ok(bits),
            Self::Number(_) => Err(Failure::Unknown("key with bits", key.into())),
        }
    }
}

/// A key, and the value that the caller gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Given {
    pub key: u32,
    pub value: Value,
}

impl Given {
    pub fn unknown(self) -> Failure {
        Failure::key(self.key)
    }

    fn refusal(self, accepted: &'static str) -> Failure {
        let value = match self.value {
            Value::Number(number) => number,
            Value::Bits(bits) => bits as f64,
        };
        Failure::Value { key: self.key, value, accepted }
    }

    pub fn double(self) -> Outcome<f64> {
        match self.value {
            Value::Number(number) if number.is_nan() => Err(self.refusal("a number")),
            Value::Number(number) => Ok(number),
            Value::Bits(_) => Err(Failure::Unknown("key with bits", self.key.into())),
        }
    }

    pub fn real(self) -> Outcome<f32> {
        Ok(self.double()? as f32)
    }

    /// A limit, for which infinity stands for none.
    pub fn limit(self) -> Outcome<Option<f32>> {
        Ok((self.double()? != f64::INFINITY).then_some(self.real()?))
    }

    pub fn whole<T: TryFrom<i64>>(self) -> Outcome<T> {
        let number = self.double()?;
        let exact = (number as i64 as f64 == number).then_some(number as i64);
        exact.and_then(|whole| whole.try_into().ok()).ok_or(self.refusal("a whole number within the key's range"))
    }

    pub fn flag(self) -> Outcome<bool> {
        self.choice(&[false, true], "flag")
    }

    pub fn choice<T: Copy>(self, choices: &[T], what: &'static str) -> Outcome<T> {
        let number = self.double()?;
        choice(choices, self.whole().map_err(|_| Failure::Unknown(what, number))?, what)
    }

    /// A plain number must fit in 32 bits, so that one which a `double` would round is refused the first time.
    pub fn bits(self) -> Outcome<u64> {
        match self.value {
            Value::Bits(bits) => Ok(bits),
            Value::Number(_) => self.whole::<u32>().map(u64::from).map_err(|_| self.refusal("given with TLX_BITS")),
        }
    }
}

/// Calls `take` with each option of a list, in order.
pub(crate) unsafe fn each_option(options: *const f64, length: u32, mut take: impl FnMut(Given) -> Outcome) -> Outcome {
    let (pairs, []) = loose_input(options, length, "options")?.as_chunks::<2>() else {
        return Err(Failure::invalid("a list of options must have a value for each key"));
    };
    let given = |[key, value]: [f64; 2]| match key as u32 {
        whole if f64::from(whole) == key => Ok(Given { key: whole, value: Value::Number(value) }),
        _ => Err(Failure::Unknown("key", key)),
    };
    let mut pairs = pairs.iter().map(|pair| pair.each_ref().map(Loose::get)).peekable();
    while let Some(pair) = pairs.next() {
        let mut option = given(pair)?;
        if let Some(high) = pairs.next_if(|next| next[0] == pair[0] + f64::from(TLX_HIGH_HALF)) {
            option.value = Value::Bits(given(high)?.bits()? << 32 | option.bits()?);
        }
        take(option)?;
    }
    Ok(())
}

/// A field of one of the engine's plain structs, so that one table of keys serves for both reading and writing.
pub(crate) trait Field {
    fn get(&self) -> Value;
    fn set(&mut self, given: Given) -> Outcome;
}

macro_rules! fields {
    ($($type:ty: $to:expr, $from:ident;)+) => {$(
        impl Field for $type {
            fn get(&self) -> Value {
                $to(*self)
            }

            fn set(&mut self, given: Given) -> Outcome {
                *self = given.$from()?;
                Ok(())
            }
        }
    )+};
}

fields! {
    f64: Value::from, double;
    f32: Value::from, real;
    u32: Value::from, whole;
    i32: Value::from, whole;
    bool: Value::from, flag;
    u64: Value::Bits, bits;
}

/// Zero stands for none.
impl Field for Option<f32> {
    fn get(&self) -> Value {
        self.unwrap_or(0.0).into()
    }

    fn set(&mut self, given: Given) -> Outcome {
        *self = Some(given.real()?).filter(|&number| number != 0.0);
        Ok(())
    }
}

impl Field for CombineRule {
    fn get(&self) -> Value {
        index_of(Self::ALL, *self).into()
    }

    fn set(&mut self, given: Given) -> Outcome {
        *self = given.choice(Self::ALL, "rule for combining")?;
        Ok(())
    }
}

/// The field of a filter whose category, mask and group have three keys in a row, from `category` on.
pub(crate) fn filter_field(filter: &mut Filter, category: u32, key: u32) -> Option<&mut dyn Field> {
    match key.checked_sub(category)? {
        0 => Some(&mut filter.category),
        1 => Some(&mut filter.mask),
        2 => Some(&mut filter.group),
        _ => None,
    }
}

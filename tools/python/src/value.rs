//! Results as plain data, which is made under a world's lock and becomes Python's objects after it.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use talux::{BodyId, CharacterId, CombineRule, JointId, Motor, ShapeId, Spring, WaterId};

/// What a read or a call gives.
pub(crate) enum Value {
    None,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(String),
    /// A vector, which is read-only so that `body.position[0] = 1` is an error and not a change to a copy.
    Vector(Vec<f64>),
    /// Rows of this many numbers. They are read-only too.
    Rows(Vec<f64>, usize),
    Ids(Vec<u64>),
    Tuple(Vec<Value>),
    Object(Box<MakeObject>),
}

/// Makes an object of one of this module's classes.
type MakeObject = dyn FnOnce(Python<'_>) -> PyResult<Py<PyAny>> + Send;

/// A tuple of values of any types.
macro_rules! record {
    ($($item:expr),* $(,)?) => {
        $crate::value::Value::Tuple(vec![$($crate::value::Value::from($item)),*])
    };
}
pub(crate) use record;

impl Value {
    pub(crate) fn rows<T: Row>(items: impl IntoIterator<Item = T>) -> Self {
        let items = items.into_iter();
        let mut numbers = Vec::with_capacity(items.size_hint().0 * T::WIDTH);
        for item in items {
            let start = numbers.len();
            numbers.resize(start + T::WIDTH, 0.0);
            item.write(&mut numbers[start..]);
        }
        Self::Rows(numbers, T::WIDTH)
    }

    pub(crate) fn vector<T: Row>(item: T) -> Self {
        let mut numbers = vec![0.0; T::WIDTH];
        item.write(&mut numbers);
        Self::Vector(numbers)
    }
}

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let frozen = |array: Bound<'py, PyArray1<f64>>| {
            array.readwrite().make_nonwriteable();
            array
        };
        match self {
            Self::None => Ok(py.None().into_bound(py)),
            Self::Bool(flag) => flag.into_bound_py_any(py),
            Self::Int(number) => match u64::try_from(number) {
                Ok(number) => number.into_bound_py_any(py),
                Err(_) => (number as i64).into_bound_py_any(py),
            },
            Self::Float(number) => number.into_bound_py_any(py),
            Self::Text(text) => text.into_bound_py_any(py),
            Self::Vector(numbers) => Ok(frozen(PyArray1::from_slice(py, &numbers)).into_any()),
            Self::Rows(numbers, width) => {
                let shape = [numbers.len() / width, width];
                Ok(frozen(PyArray1::from_vec(py, numbers)).reshape(shape)?.into_any())
            }
            Self::Ids(ids) => Ok(PyArray1::from_vec(py, ids).into_any()),
            Self::Tuple(items) => Ok(PyTuple::new(py, items)?.into_any()),
            Self::Object(make) => Ok(make(py)?.into_bound(py)),
        }
    }
}

/// Implements `From` for each type, by the expression after it.
macro_rules! values {
    ($($($type:ty),+ => |$given:pat_param| $value:expr;)+) => {
        $($(impl From<$type> for $crate::value::Value {
            fn from($given: $type) -> Self {
                $value
            }
        })+)+
    };
}
pub(crate) use values;

values! {
    () => |()| Self::None;
    bool => |flag| Self::Bool(flag);
    i8, i32, u16, u32, u64, usize => |number| Self::Int(number as i128);
    f32 => |number| Self::Float(number.into());
    f64 => |number| Self::Float(number);
    &str => |text| Self::Text(text.to_owned());
    String => |text| Self::Text(text);
    BodyId, ShapeId, JointId, CharacterId, WaterId => |id| id.to_bits().into();
    CombineRule => |rule| rule.name().into();
    Motor => |motor| record![motor.speed, motor.max_force];
    Spring => |spring| record![spring.hertz, spring.damping, spring.target, limited(spring.max_force)];
}

/// A strength, or `None` if it has no limit.
pub(crate) fn limited(max_force: f32) -> Option<f32> {
    (max_force < f32::MAX).then_some(max_force)
}

/// The name of an enum's variant, as Python spells it: `SixAxis` is `six_axis`.
pub(crate) fn variant_name(variant: impl std::fmt::Debug) -> String {
    let mut name = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::None, Into::into)
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Tuple(items.into_iter().map(Into::into).collect())
    }
}

/// What is a row of an array of 64-bit floats.
pub(crate) trait Row: Copy + Send + Sync {
    const WIDTH: usize;

    /// `row` has [`WIDTH`](Self::WIDTH) numbers.
    fn read(row: &[f64]) -> Self;

    fn write(self, row: &mut [f64]);
}

impl Row for f32 {
    const WIDTH: usize = 1;

    fn read(row: &[f64]) -> Self {
        row[0] as f32
    }

    fn write(self, row: &mut [f64]) {
        row[0] = self.into();
    }
}

impl<A: Row, B: Row> Row for (A, B) {
    const WIDTH: usize = A::WIDTH + B::WIDTH;

    fn read(row: &[f64]) -> Self {
        (A::read(&row[..A::WIDTH]), B::read(&row[A::WIDTH..]))
    }

    fn write(self, row: &mut [f64]) {
        self.0.write(&mut row[..A::WIDTH]);
        self.1.write(&mut row[A::WIDTH..]);
    }
}

/// Makes each type a [`Row`] that is also an argument and a value, given its fields in order.
macro_rules! rows {
    ($($type:ident { $($field:ident: $part:ty),+ })+) => {$(
        impl $crate::value::Row for $type {
            const WIDTH: usize = 0 $(+ <$part as $crate::value::Row>::WIDTH)+;

            fn read(mut row: &[f64]) -> Self {
                let mut take = |width| row.split_off(..width).expect("a row is as wide as its parts");
                Self { $($field: $crate::value::Row::read(take(<$part as $crate::value::Row>::WIDTH))),+ }
            }

            fn write(self, mut row: &mut [f64]) {
                let mut take = |width| row.split_off_mut(..width).expect("a row is as wide as its parts");
                $($crate::value::Row::write(self.$field, take(<$part as $crate::value::Row>::WIDTH));)+
            }
        }

        impl $crate::argument::Argument for $type {
            fn read(object: &pyo3::Bound<'_, pyo3::PyAny>) -> pyo3::PyResult<Self> {
                $crate::argument::row(object)
            }
        }

        $crate::value::values! { $type => |item| Self::vector(item); }
    )+};
}
pub(crate) use rows;

impl Row for f64 {
    const WIDTH: usize = 1;

    fn read(row: &[f64]) -> Self {
        row[0]
    }

    fn write(self, row: &mut [f64]) {
        row[0] = self;
    }
}

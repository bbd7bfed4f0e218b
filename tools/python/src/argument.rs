//! Reads Python's objects as the engine's types. Whether a value is in range is the engine's to say.

use numpy::{Element, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use talux::{Backend, BodyId, BodyType, CombineRule, JointId, Motor, ShapeId, Spring};

use crate::error::{InvalidArgumentError, Result};
use crate::value::{Row, variant_name};

/// What an argument can be read as.
pub(crate) trait Argument: Sized {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self>;
}

/// Reads an argument, and says which it was if it is refused.
pub(crate) fn named<T: Argument>(name: &str, object: &Bound<'_, PyAny>) -> Result<T> {
    T::read(object).map_err(|error| with_name(object.py(), name, error).into())
}

fn with_name(py: Python<'_>, name: &str, error: PyErr) -> PyErr {
    let text = format!("{name}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(text)
    } else if error.is_instance_of::<InvalidArgumentError>(py) || error.is_instance_of::<PyOverflowError>(py) {
        InvalidArgumentError::new_err(text)
    } else {
        error
    }
}

/// Implements [`Argument`] for each type, by the expression after it.
macro_rules! arguments {
    ($($($type:ty),+ => |$object:ident| $value:expr;)+) => {
        $($(impl $crate::argument::Argument for $type {
            fn read($object: &pyo3::Bound<'_, pyo3::PyAny>) -> pyo3::PyResult<Self> {
                $value
            }
        })+)+
    };
}
pub(crate) use arguments;

arguments! {
    bool, f32, f64, String => |object| object.extract();
    i8, i32, u16, u32, u64, usize => |object| {
        let number: i128 = object.extract()?;
        let (min, max) = (Self::MIN, Self::MAX);
        let refusal = |_| InvalidArgumentError::new_err(format!("{number} is not from {min} to {max}"));
        number.try_into().map_err(refusal)
    };
    Bits => |object| object.extract::<i64>().map(i64::cast_unsigned).or_else(|_| Argument::read(object)).map(Self);
    BodyId, ShapeId, JointId => |object| Argument::read(object).map(Self::from_bits);
    BodyType => |object| choice(object, &[Self::Dynamic, Self::Kinematic, Self::Static]);
    Backend => |object| choice(object, &[&[Self::Auto], Self::ALL].concat());
    CombineRule => |object| choice(object, Self::ALL);
    Motor => |object| Argument::read(object).map(|(speed, max_force)| Self::new(speed, max_force));
    Spring => |object| {
        let (hertz, damping, target, max_force): (_, _, _, Option<f32>) = Argument::read(object)?;
        let mut spring = max_force.into_iter().fold(Self::new(hertz, damping), Self::max_force);
        spring.target = target;
        Ok(spring)
    };
}

/// Category bits. A negative number is its two's complement, so that `~2` is all but one.
pub(crate) struct Bits(pub u64);

/// The variant that a string names.
pub(crate) fn choice<T: Copy + std::fmt::Debug>(object: &Bound<'_, PyAny>, all: &[T]) -> PyResult<T> {
    let given: String = object.extract()?;
    all.iter().copied().find(|&variant| variant_name(variant) == given).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(variant_name).collect();
        InvalidArgumentError::new_err(format!("{given:?} is not one of: {}", names.join(", ")))
    })
}

/// Refuses all but a sequence of this length.
fn check_length(object: &Bound<'_, PyAny>, wanted: usize) -> PyResult<()> {
    match object.len() {
        Ok(length) if length == wanted => Ok(()),
        Ok(length) => Err(InvalidArgumentError::new_err(format!("expected {wanted} items, but got {length}"))),
        Err(error) if !error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
        Err(_) => {
            let kind = object.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a sequence of {wanted} items, but got {kind}")))
        }
    }
}

/// A row from any sequence of numbers.
pub(crate) fn row<T: Row>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    /// The numbers in a 3D pose.
    const WIDEST: usize = 7;
    check_length(object, T::WIDTH)?;
    let numbers = &mut [0.0; WIDEST][..T::WIDTH];
    for (index, number) in numbers.iter_mut().enumerate() {
        *number = object.get_item(index)?.extract()?;
    }
    Ok(T::read(numbers))
}

impl<T: Argument> Argument for Option<T> {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.is_none() { Ok(None) } else { T::read(object).map(Some) }
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err("expected a list, but got a string"));
        }
        object.try_iter()?.map(|item| T::read(&item?)).collect()
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        check_length(object, N)?;
        let items = (0..N).map(|index| T::read(&object.get_item(index)?)).collect::<PyResult<Vec<_>>>()?;
        Ok(items.try_into().ok().expect("N items were read"))
    }
}

macro_rules! tuples {
    ($($length:literal: $($index:literal $item:ident)+;)+) => {$(
        impl<$($item: Argument),+> Argument for ($($item,)+) {
            fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
                check_length(object, $length)?;
                Ok(($($item::read(&object.get_item($index)?)?,)+))
            }
        }
    )+};
}

tuples! {
    2: 0 A 1 B;
    3: 0 A 1 B 2 C;
    4: 0 A 1 B 2 C 3 D;
}

/// Calls `read` on the items of an array, which the Python side has given the right type and order.
fn with_items<T: Element, R>(object: &Bound<'_, PyAny>, read: impl FnOnce(&[T]) -> R) -> PyResult<R> {
    let array = object.cast::<numpy::PyArrayDyn<T>>()?.try_readonly();
    let array: PyReadonlyArrayDyn<'_, T> = array.map_err(|error| PyTypeError::new_err(error.to_string()))?;
    let items = array.as_slice().ok().filter(|_| array.is_c_contiguous());
    items.map(read).ok_or_else(|| PyTypeError::new_err("expected an aligned array in C order"))
}

/// A copy of an array's items. Another thread may change the array while the GIL is released, but not this.
pub(crate) struct Items<T>(pub Vec<T>);

impl<T: Element + Copy> Argument for Items<T> {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        with_items(object, <[T]>::to_vec).map(Self)
    }
}

/// A copy of the rows of an array of floats.
pub(crate) struct Rows<T>(pub Vec<T>);

impl<T: Row> Argument for Rows<T> {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        with_items(object, |numbers| numbers.chunks_exact(T::WIDTH).map(T::read).collect()).map(Self)
    }
}

/// A copy of an array of bodies' ids.
pub(crate) struct BodyIds(pub Vec<BodyId>);

impl Argument for BodyIds {
    fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        with_items(object, |ids| ids.iter().copied().map(BodyId::from_bits).collect()).map(Self)
    }
}

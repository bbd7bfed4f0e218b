//! Vectors, poses and whole tables as plain runs of numbers.

use super::call::{Result, tag};
use super::input::Value;
use super::output::{Output, puts};

/// What is a fixed count of numbers. In two dimensions a rotation or a torque is a single one.
pub trait Row: Sized {
    const WIDTH: usize;

    /// Reads the first `WIDTH` numbers.
    fn from_row(row: &[f64]) -> Self;

    fn add_to(self, table: &mut Table);
}

/// A `Float64Array` in the making.
#[derive(Default)]
pub struct Table(Vec<f64>);

impl Table {
    pub fn number(&mut self, value: impl Into<f64>) -> &mut Self {
        self.0.push(value.into());
        self
    }

    pub fn count(&mut self, value: usize) -> &mut Self {
        self.number(value as f64)
    }

    pub fn row(&mut self, row: impl Row) -> &mut Self {
        row.add_to(self);
        self
    }

    /// Sets the record at `index`, and fills any gap before it with zeros.
    pub fn record<const N: usize>(&mut self, index: u32, record: [f64; N]) {
        let start = N * index as usize;
        self.0.resize(self.0.len().max(start + N), 0.0);
        self.0[start..start + N].copy_from_slice(&record);
    }
}

puts! {
    Table: |Table(numbers), out| out.sized(tag::NUMBERS, bytemuck::cast_slice(&numbers));
}

impl Output {
    pub fn rows(&mut self, rows: impl IntoIterator<Item: Row>) {
        let mut table = Table::default();
        rows.into_iter().for_each(|row| row.add_to(&mut table));
        self.put(table);
    }
}

impl Value<'_> {
    pub fn row(self, width: usize) -> Result<Vec<f64>> {
        let what = || if width == 1 { "a number".to_owned() } else { format!("a list of {width} numbers") };
        self.numbers().filter(|numbers| numbers.len() == width).ok_or_else(|| self.expected(&what()))
    }

    pub fn table(self, width: usize) -> Result<Vec<f64>> {
        let whole = self.numbers().filter(|numbers| numbers.len() % width == 0);
        whole.ok_or_else(|| self.expected(&format!("a flat list of numbers, {width} for each")))
    }

    pub fn rows<T: Row>(self) -> Result<Vec<T>> {
        Ok(self.table(T::WIDTH)?.chunks(T::WIDTH).map(T::from_row).collect())
    }
}

/// Makes rows of types that convert to and from arrays, and lets each cross alone as an array.
macro_rules! vectors {
    ($($type:ty: [$scalar:ty; $count:literal]),+) => {$(
        impl $crate::common::rows::Row for $type {
            const WIDTH: usize = $count;

            fn from_row(row: &[f64]) -> Self {
                std::array::from_fn::<_, $count, _>(|index| row[index] as $scalar).into()
            }

            fn add_to(self, table: &mut $crate::common::rows::Table) {
                for part in <[$scalar; $count]>::from(self) {
                    table.number(part);
                }
            }
        }

        $crate::common::input::gets! {
            $type: |value| <$type as $crate::common::rows::Row>::from_row(&value.row($count)?);
        }

        $crate::common::output::puts! {
            $type: |vector, out| out.list(<[$scalar; $count]>::from(vector));
        }
    )+};
}
pub(crate) use vectors;

/// Makes rows of structs of two fields that are rows, given a constructor that takes both.
macro_rules! pairs {
    ($($type:ty = $new:path { $first:ident: $head:ty, $second:ident: $tail:ty })+) => {$(
        impl $crate::common::rows::Row for $type {
            const WIDTH: usize = <$head>::WIDTH + <$tail>::WIDTH;

            fn from_row(row: &[f64]) -> Self {
                $new(<$head>::from_row(row), <$tail>::from_row(&row[<$head>::WIDTH..]))
            }

            fn add_to(self, table: &mut $crate::common::rows::Table) {
                table.row(self.$first).row(self.$second);
            }
        }
    )+};
}
pub(crate) use pairs;

impl Row for f32 {
    const WIDTH: usize = 1;

    fn from_row(row: &[f64]) -> Self {
        row[0] as Self
    }

    fn add_to(self, table: &mut Table) {
        table.number(self);
    }
}

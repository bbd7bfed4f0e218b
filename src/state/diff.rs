//! Where two worlds differ.

use std::fmt::{self, Write};

use super::Part;
use super::field::{Field, Number, Sink};
use super::section::{self, Section, Sections};

/// A field in which two worlds differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The part of the state that it is in.
    pub part: Part,
    /// What has the field, such as `the body in slot 3`.
    pub item: String,
    /// The [slot](crate::BodyId::slot) of that item, if it is of a kind that has ids.
    pub slot: Option<u32>,
    /// The field's path, such as `velocity.x`. It is `exists` if only one of the worlds has the item.
    pub field: String,
    /// Its value in each world, with as many digits as tell it from every other.
    pub values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { item, field, values: [one, other], .. } = self;
        write!(formatter, "{item}: {field} is {one} in the first and {other} in the second")
    }
}

/// The first difference in each part that has one.
pub(crate) fn differences<Store: Sections>(stores: [&Store; 2]) -> Vec<Difference> {
    let first = |part| Store::DIFFERS.iter().filter(|(own, _)| *own == part).find_map(|(_, diff)| diff(stores));
    Part::ALL.iter().copied().filter_map(first).collect()
}

pub(super) fn section<Store, S: Section<Store>>(stores: [&Store; 2]) -> Option<Difference> {
    let [mut ones, mut others] = stores.map(section::sorted::<Store, S>);
    let mut bytes = [Vec::new(), Vec::new()];
    loop {
        let records = [ones.next(), others.next()];
        let key = records.iter().flatten().map(|&(key, _)| key).min()?;
        let (field, values) = match records.map(|record| record.filter(|&(own, _)| own == key)) {
            [Some((_, one)), Some((_, other))] => {
                for (bytes, record) in bytes.iter_mut().zip([&one, &other]) {
                    bytes.clear();
                    record.write(bytes);
                }
                if bytes[0] == bytes[1] {
                    continue;
                }
                first_unequal(&one, &other)?
            }
            records => ("exists".to_owned(), records.map(|record| record.is_some().to_string())),
        };
        let slot = S::HAS_IDS.then_some(key as u32);
        return Some(Difference { part: S::PART, item: S::name(key), slot, field, values });
    }
}

/// A tag or a length comes before what depends on it, so two lists are in step up to their first difference.
fn first_unequal(one: &impl Field, other: &impl Field) -> Option<(String, [String; 2])> {
    let mut lists = [Lister::default(), Lister::default()];
    one.write(&mut lists[0]);
    other.write(&mut lists[1]);
    let [ones, others] = lists.map(|list| list.lines);
    let (one, other) = ones.into_iter().zip(others).find(|(one, other)| one.bits != other.bits)?;
    Some((if one.path.is_empty() { "value".to_owned() } else { one.path }, [one.text, other.text]))
}

struct Line {
    path: String,
    bits: u64,
    text: String,
}

/// Lists every number with its path.
#[derive(Default)]
struct Lister {
    path: String,
    lines: Vec<Line>,
}

impl Lister {
    fn nested(&mut self, step: fmt::Arguments<'_>, value: &impl Field) {
        let length = self.path.len();
        // Writing to a string cannot fail.
        let _ = self.path.write_fmt(step);
        value.write(self);
        self.path.truncate(length);
    }
}

impl Sink for Lister {
    fn number<N: Number>(&mut self, number: N) {
        self.lines.push(Line { path: self.path.clone(), bits: number.bits(), text: format!("{number:?}") });
    }

    fn field(&mut self, name: &'static str, value: &impl Field) {
        let dot = if self.path.is_empty() { "" } else { "." };
        self.nested(format_args!("{dot}{name}"), value);
    }

    fn item(&mut self, index: usize, value: &impl Field) {
        self.nested(format_args!("[{index}]"), value);
    }

    fn variant(&mut self, tag: u8, name: &'static str) {
        self.lines.push(Line { path: self.path.clone(), bits: tag.into(), text: name.to_owned() });
    }
}

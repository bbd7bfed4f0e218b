//! Writing objects.

use std::mem::discriminant;

use super::{Choice, Keys, Record, Value};
use crate::error::Result;

/// The text of a file so far.
#[derive(Default)]
pub(crate) struct Output {
    text: String,
    /// How many objects and lists are open.
    depth: usize,
}

impl Output {
    pub(super) fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn open(&mut self, bracket: char) {
        self.text.push(bracket);
        self.depth += 1;
    }

    /// Begins the next entry of the innermost object or list, on a line of its own if `spread`.
    pub(super) fn entry(&mut self, spread: bool) {
        let first = self.text.ends_with(['{', '[']);
        if !first {
            self.push(if spread { "," } else { ", " });
        }
        if spread {
            self.new_line();
        }
    }

    pub(super) fn close(&mut self, bracket: char, spread: bool) {
        self.depth -= 1;
        if spread {
            self.new_line();
        }
        self.text.push(bracket);
    }

    /// Whether the innermost open bracket is the file's own.
    pub(super) fn at_top(&self) -> bool {
        self.depth == 1
    }

    fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", self.depth));
    }

    fn key(&mut self, key: &str) {
        self.entry(self.at_top());
        self.text.extend(["\"", key, "\": "]);
    }
}

pub(super) fn document(value: &impl Value) -> String {
    let mut out = Output::default();
    value.write(&mut out);
    out.text + "\n"
}

pub(super) fn record(record: &impl Record, out: &mut Output) {
    out.open('{');
    // The list of keys hands out its fields mutably, for the reader's sake. Only the reader can fail.
    let _ = record.clone().keys(out);
    out.close('}', out.at_top());
}

impl Keys for Output {
    fn required<T: Value>(&mut self, key: &'static str, field: &mut T) -> Result<()> {
        self.key(key);
        field.write(self);
        Ok(())
    }

    fn optional<T: Value>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()> {
        if *field == default { Ok(()) } else { self.required(key, field) }
    }

    fn choice<T: Choice>(&mut self, key: &'static str, field: &mut T, default: T) -> Result<()> {
        if *field == default { Ok(()) } else { self.tag(key, field) }
    }

    fn tag<T: Choice>(&mut self, key: &'static str, field: &mut T) -> Result<()> {
        let name = T::NAMES.iter().find(|(_, variant)| discriminant(variant) == discriminant(field));
        self.required(key, &mut name.map(|(name, _)| (*name).to_owned()))
    }
}

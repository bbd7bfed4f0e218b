//! The layout of a written file: a line for each of its own keys, and a line for each object in its lists.

use std::io::{Result, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

pub(crate) fn write(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let written = value.serialize(&mut Serializer::with_formatter(&mut bytes, Layout::default()));
    // `expect` would bring the code that prints these errors into the WebAssembly modules.
    assert!(written.is_ok(), "every key is text, and a Vec takes every write");
    String::from_utf8(bytes).unwrap_or_else(|_| unreachable!("serde_json writes UTF-8")) + "\n"
}

#[derive(Default)]
struct Layout {
    /// How many objects are open.
    objects: usize,
    /// Whether a list is open that is the value of one of the file's own keys.
    in_list: bool,
    /// Whether that list has turned out to hold objects.
    spread: bool,
}

impl Formatter for Layout {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        let on_own_line = self.objects == 1 && self.in_list;
        self.spread |= on_own_line;
        self.objects += 1;
        out.write_all(if on_own_line { b"\n    {" } else { b"{" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.objects -= 1;
        out.write_all(if self.objects == 0 { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        out.write_all(match (self.objects, first) {
            (1, true) => b"\n  ",
            (1, false) => b",\n  ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.in_list |= self.objects == 1;
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.in_list &= self.objects != 1;
        out.write_all(if self.objects == 1 && std::mem::take(&mut self.spread) { b"\n  ]" } else { b"]" })
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        out.write_all(match first {
            true => b"",
            false if self.objects == 1 && self.spread => b",",
            false => b", ",
        })
    }

    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, value: f32) -> Result<()> {
        write_float(out, &value)
    }

    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> Result<()> {
        write_float(out, &value)
    }
}

/// Writes the shortest digits that read back the same, and `1` for `1.0` as a person would.
fn write_float<W: Write + ?Sized>(out: &mut W, value: &dyn std::fmt::Debug) -> Result<()> {
    out.write_all(format!("{value:?}").trim_end_matches(".0").as_bytes())
}

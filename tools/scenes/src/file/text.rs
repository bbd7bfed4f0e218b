//! From a file's bytes to text.

use std::borrow::Cow;

use crate::error::{Error, Result};

/// Decodes UTF-8 or UTF-16, drops a byte-order mark, and ends every line with `\n` alone.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => return Err(wrong_encoding("")),
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest)?.into(),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        // A scene starts with an ASCII character, so without a mark its zero byte tells the byte order.
        [_, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0, _, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => Cow::Borrowed(utf8(bytes)?),
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).map_err(|error| wrong_encoding(&bytes[..error.valid_up_to()]))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| wrong_encoding(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(wrong_encoding(&text)) }
}

fn wrong_encoding(before: impl AsRef<[u8]>) -> Error {
    Error::new("not UTF-8 or UTF-16 text; save the file as UTF-8").on_line(line_after(before.as_ref()))
}

/// The number of the line on which `text` ends.
pub(super) fn line_after(text: &[u8]) -> usize {
    1 + text.iter().filter(|&&byte| byte == b'\n').count()
}

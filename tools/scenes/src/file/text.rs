//! From a file's bytes to text, which is UTF-8 or UTF-16.
//!
//! A scene starts with an ASCII character, so where UTF-16 has no byte-order mark, the zero byte of that character
//! gives the order.

use std::borrow::Cow;

/// The text, and whether some bytes were malformed and have become U+FFFD.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let unless_marked = match bytes {
        [_, 0, ..] => encoding_rs::UTF_16LE,
        [0, _, ..] => encoding_rs::UTF_16BE,
        _ => encoding_rs::UTF_8,
    };
    let (text, _, is_malformed) = unless_marked.decode(bytes);
    (text, is_malformed)
}

#[cfg(target_family = "wasm")]
pub(crate) use decode_without_tables as decode;

/// Any decoder of `encoding_rs` links the tables of every legacy encoding, which would add 125 KB to the compressed
/// module that a page downloads.
#[cfg(any(target_family = "wasm", test))]
pub(crate) fn decode_without_tables(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [_, 0, ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, _, ..] => (rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => return (String::from_utf8_lossy(rest), str::from_utf8(rest).is_err()),
    };
    let (pairs, odd) = rest.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(unit).collect();
    (String::from_utf16_lossy(&units).into(), !odd.is_empty() || String::from_utf16(&units).is_err())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_browser_decodes_as_other_platforms_do() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let encodings = |text: &str| [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
        for bytes in ["caf\u{e9} \u{1f3c0}", "\u{feff}caf\u{e9} \u{1f3c0}"].into_iter().flat_map(encodings) {
            assert_eq!(decode_without_tables(&bytes), decode(&bytes));
            for end in 0..bytes.len() {
                assert_eq!(decode_without_tables(&bytes[..end]).1, decode(&bytes[..end]).1, "{:?}", &bytes[..end]);
            }
        }
    }
}

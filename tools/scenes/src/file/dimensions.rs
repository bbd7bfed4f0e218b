//! How many dimensions a file has, which decides how all its other keys are read.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::read::check_size;
use super::text::decode;
use crate::error::{Error, Result};

const KEY: &str = "dimensions";

/// The value of the file's own key `dimensions`, wherever that stands, or 2 if it has none.
///
/// This only scans tokens. Any fault in the rest of the text is left to the reader, which can say more about it.
pub(crate) fn dimensions(bytes: &[u8]) -> Result<u32> {
    check_size(bytes.len() as u64)?;
    let (text, _) = decode(bytes);
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let (mut depth, mut is_named, mut is_next) = (0, false, false);
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::Number(number) if is_next && number.parse() == Ok(2.0_f64) => return Ok(2),
            Token::Number(number) if is_next && number.parse() == Ok(3.0_f64) => return Ok(3),
            _ if is_next => {
                let line = 1 + text[..scanner.token_start()].matches('\n').count();
                return Err(Error::new("expected the number 2 or 3").under(KEY).on_line(line));
            }
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => depth -= 1,
            Token::String(name) => is_named = name.eq_ignore_ascii_case(KEY),
            Token::Word(name) => is_named = name.eq_ignore_ascii_case(KEY),
            Token::Colon => is_next = is_named && depth == 1,
            _ => is_named = false,
        }
    }
    Ok(2)
}

/// Refuses a scene that has other dimensions than its reader.
pub(crate) fn require_dimensions(found: u32, wanted: u32) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    Err(Error::new(format!("this is a {found}D scene, and only {wanted}D ones can be read here")).under(KEY))
}

//! Refusing a file of too many objects before any memory is spent on them.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{MAX_FILE_ITEMS, MAX_FILE_OBJECTS_3D, dimensions};
use crate::error::{Error, Result};

/// Counts the objects in the lists of `text`, which is what `bytes` decode to.
///
/// Three bytes of text can become hundreds in memory. Other items are small, and the reader counts them as it goes.
pub(super) fn check_objects(bytes: &[u8], text: &str) -> Result<()> {
    if text.bytes().filter(|&byte| byte == b'{').count() <= MAX_FILE_OBJECTS_3D {
        return Ok(());
    }
    let is_3d = dimensions(bytes)? == 3;
    let limit = if is_3d { MAX_FILE_OBJECTS_3D } else { MAX_FILE_ITEMS };
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut objects, mut starts_item) = (0, false);
    while let Ok(Some(token)) = scanner.scan() {
        objects += usize::from(starts_item && token == Token::OpenBrace);
        if objects > limit {
            let line = 1 + text[..scanner.token_start()].matches('\n').count();
            let cause = format!("past the limit of {limit} bodies, shapes, joints and characters in one 3D scene file");
            return Err(Error::new(if is_3d { cause } else { too_many_items() }).on_line(line));
        }
        if !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)) {
            // Inside an object, a key follows a comma, and never a brace.
            starts_item = matches!(token, Token::OpenBracket | Token::Comma);
        }
    }
    Ok(())
}

pub(super) fn too_many_items() -> String {
    format!("past the limit of {MAX_FILE_ITEMS} bodies, shapes, joints, points and other items in one scene file")
}

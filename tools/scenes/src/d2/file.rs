//! Reading one of a scene's bodies or joints alone.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::file::read;
use crate::{Body, Joint};

impl FromStr for Body {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}

impl FromStr for Joint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read(text.as_bytes())
    }
}

//! The pixels that a renderer makes.

use tiny_skia::Pixmap;

use crate::{Error, Result};

/// An opaque picture in sRGB, with eight bits to a channel. Its rows run from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture(pub(crate) Pixmap);

impl Picture {
    /// The most pixels to a side. A square of that side takes 256 MiB.
    pub const MAX_SIDE: u32 = 8192;

    pub(crate) fn new([width, height]: [u32; 2]) -> Result<Self> {
        let pixmap = (width.max(height) <= Self::MAX_SIDE).then(|| Pixmap::new(width, height));
        pixmap.flatten().map(Self).ok_or(Error::Size(width, height))
    }

    /// The width and the height.
    pub fn size(&self) -> [u32; 2] {
        [self.width(), self.height()]
    }

    /// The pixels in a row.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// Four bytes for each pixel: red, green, blue and 255.
    pub fn rgba(&self) -> &[u8] {
        self.0.data()
    }

    /// Three bytes for each pixel: red, green and blue.
    pub fn rgb(&self) -> Vec<u8> {
        let pixels = self.rgba().as_chunks().0.iter();
        pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>().into_flattened()
    }

    /// The contents of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        self.0.encode_png().expect("a picture is never empty, and a `Vec` takes whatever is written to it")
    }
}

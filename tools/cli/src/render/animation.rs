//! Writing frames as an animated GIF.

use std::borrow::Cow;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use talux_render::{Picture, Rgb};

/// The index that leaves a pixel as it was in the frame before. The palette does not reach it.
const UNCHANGED: u8 = u8::MAX;
/// Viewers slow down a frame that is shorter than this many hundredths of a second.
const MIN_DELAY: f64 = 2.0;

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<Rgb>,
    /// The nearest palette index for each colour seen so far, by the top six bits of each channel.
    nearest: Vec<Option<u8>>,
    on_screen: Vec<u8>,
    /// Delays are whole hundredths of a second. What rounding left over is carried on, to keep the true speed.
    time_owed: f64,
}

impl Animation {
    pub fn new([width, height]: [u16; 2], palette: Vec<Rgb>) -> Result<Self> {
        let mut encoder = Encoder::new(Vec::new(), width, height, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let on_screen = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, palette, nearest: vec![None; 1 << 18], on_screen, time_owed: 0.0 })
    }

    /// Appends a frame that stays for `seconds`.
    pub fn push(&mut self, picture: &Picture, seconds: f64) -> Result<()> {
        let pixels =
            picture.rgba().as_chunks().0.iter().zip(&mut self.on_screen).map(|(&[red, green, blue, _], on_screen)| {
                let color = [red, green, blue];
                let key = color.iter().fold(0, |key, channel| key << 6 | usize::from(channel >> 2));
                let index = *self.nearest[key].get_or_insert_with(|| nearest(&self.palette, color));
                // Long runs of one index are what the format compresses.
                if std::mem::replace(on_screen, index) == index { UNCHANGED } else { index }
            });
        let buffer = Cow::Owned(pixels.collect());
        self.time_owed += 100.0 * seconds;
        let delay = self.time_owed.round().max(MIN_DELAY);
        self.time_owed = (self.time_owed - delay).max(-0.5);
        Ok(self.encoder.write_frame(&Frame {
            width: picture.width() as u16,
            height: picture.height() as u16,
            delay: delay as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer,
            ..Frame::default()
        })?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    let distance = |other: &Rgb| (0..3).map(|i| u32::from(color[i].abs_diff(other[i])).pow(2)).sum::<u32>();
    (0..).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index)
}

//! A generator that gives the numbers of NumPy's default one.

/// Melissa O'Neill's PCG64 (XSL RR). From the same state, its draws are those of a `numpy.random.Generator`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Random {
    pub(crate) state: u128,
    pub(crate) increment: u128,
    /// The upper half of the last word, if an integer has used only the lower one.
    pub(crate) spare: Option<u32>,
}

const MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;

impl Random {
    /// From the two numbers of `numpy.random.PCG64.state`.
    pub fn new(state: u128, increment: u128) -> Self {
        // An odd increment visits every state, so a rejected draw is never repeated for ever.
        Self { state, increment: increment | 1, spare: None }
    }

    fn word(&mut self) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(self.increment);
        ((self.state >> 64) as u64 ^ self.state as u64).rotate_right((self.state >> 122) as u32)
    }

    fn half_word(&mut self) -> u32 {
        self.spare.take().unwrap_or_else(|| {
            let word = self.word();
            self.spare = Some((word >> 32) as u32);
            word as u32
        })
    }

    /// A number from `low` up to `high`.
    pub(crate) fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.word() >> 11) as f64 / (1_u64 << 53) as f64)
    }

    /// A number within `most` of zero.
    pub(crate) fn within(&mut self, most: f32) -> f32 {
        self.uniform((-most).into(), most.into()) as f32
    }

    /// An integer from `low` to just below `high`, by Daniel Lemire's method.
    pub(crate) fn integer(&mut self, low: i32, high: i32) -> i32 {
        let span = high.abs_diff(low);
        loop {
            let product = u64::from(self.half_word()) * u64::from(span);
            if product as u32 >= span.wrapping_neg() % span {
                return low + (product >> 32) as i32;
            }
        }
    }

    /// Passes over what so many calls of [`uniform`](Self::uniform) would take.
    pub(crate) fn skip(&mut self, draws: usize) {
        (0..draws).for_each(|_| _ = self.word());
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

//! A damped spring as an implicit constraint, after Erin Catto's "soft constraints".

/// How a constraint gives under load in one substep.
///
/// With effective mass `M`, speed `v` along the constraint and error `C`, the accumulated impulse `λ` becomes
/// `scale · (λ − M (v + rate · C))`. At rest that is a spring of stiffness `M Ω²`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Softness {
    /// The share of the error removed per second.
    pub rate: f32,
    /// From 0 (slack) to 1 (rigid).
    pub scale: f32,
}

impl Softness {
    /// A spring of natural frequency `hertz` and damping ratio `damping`, over a substep of `h` seconds.
    #[inline]
    pub fn new(hertz: f32, damping: f32, h: f32) -> Self {
        if hertz == 0.0 {
            return Self { rate: 0.0, scale: 0.0 };
        }
        let omega = std::f32::consts::TAU * hertz;
        let drag = 2.0 * damping + h * omega;
        let grip = h * omega * drag;
        Self { rate: omega / drag, scale: grip / (1.0 + grip) }
    }
}

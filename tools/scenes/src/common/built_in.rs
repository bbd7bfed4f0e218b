//! The list of the scenes that come with Talux.

use std::fmt::{self, Debug, Formatter};

use crate::error::{Error, Result, advice, quoted};

/// A scene that comes with Talux, and the span of it that is worth timing. Each kind of scene `S` has an alias of it,
/// such as [`BuiltIn`](crate::BuiltIn).
#[non_exhaustive]
pub struct BuiltInOf<S: 'static> {
    /// What the command line calls it.
    pub name: &'static str,
    /// What happens in it, in a line.
    pub description: &'static str,
    /// The steps that a benchmark takes before it starts the clock.
    pub warmup: u32,
    /// The steps that a benchmark times, all while the scene is still in motion.
    pub steps: u32,
    pub(crate) maker: &'static dyn Make<S>,
}

/// A kind of scene of which some come with Talux.
pub trait Catalog: Sized + 'static {
    /// All of them.
    fn built_in() -> &'static [BuiltInOf<Self>];
}

/// What makes a built-in scene.
pub(crate) trait Make<S>: Sync {
    /// The scene, at its usual size unless it is given a number of bodies.
    fn make(&self, bodies: Option<usize>) -> S;

    fn is_scalable(&self) -> bool;
}

pub(crate) enum Maker<S> {
    Fixed(fn() -> S),
    /// Takes a number of bodies, and comes with the usual one.
    Scalable(fn(usize) -> S, usize),
}

impl<S> Make<S> for Maker<S> {
    fn make(&self, bodies: Option<usize>) -> S {
        match *self {
            Self::Fixed(make) => make(),
            Self::Scalable(make, usual) => make(bodies.unwrap_or(usual)),
        }
    }

    fn is_scalable(&self) -> bool {
        matches!(self, Self::Scalable(..))
    }
}

pub(crate) const fn entry<S>(
    name: &'static str,
    maker: &'static dyn Make<S>,
    warmup: u32,
    steps: u32,
    description: &'static str,
) -> BuiltInOf<S> {
    BuiltInOf { name, description, warmup, steps, maker }
}

impl<S: Catalog> BuiltInOf<S> {
    /// The most bodies that a scene can be scaled to.
    pub const MAX_BODIES: usize = 2_000_000;

    /// Every built-in scene.
    pub fn all() -> &'static [Self] {
        S::built_in()
    }

    /// The scene of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none. The error gives the nearest name.
    pub fn named(name: &str) -> Result<&'static Self> {
        Self::all().iter().find(|scene| scene.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::all().iter().map(|scene| scene.name).collect();
            Error::new(format!("no built-in scene is named {}; {}", quoted(name), advice(name, &names)))
        })
    }

    /// The scene at its usual size.
    pub fn scene(&self) -> S {
        self.maker.make(None)
    }

    /// Whether [`scaled`](Self::scaled) applies.
    pub fn is_scalable(&self) -> bool {
        self.maker.is_scalable()
    }

    /// The scene with as near to `bodies` bodies as its pattern allows, not counting floors and walls. A scene of
    /// water gets that many particles.
    ///
    /// # Errors
    /// If the scene has one size only, or `bodies` is not from 1 to [`MAX_BODIES`](Self::MAX_BODIES).
    pub fn scaled(&self, bodies: usize) -> Result<S> {
        if !self.is_scalable() {
            let scalable: Vec<_> =
                Self::all().iter().filter(|scene| scene.is_scalable()).map(|scene| scene.name).collect();
            return Err(Error::new(format!("{} has one size only; these scale: {}", self.name, scalable.join(", "))));
        }
        if !(1..=Self::MAX_BODIES).contains(&bodies) {
            return Err(Error::new(format!("the body count is {bodies}, but must be from 1 to {}", Self::MAX_BODIES)));
        }
        Ok(self.maker.make(Some(bodies)))
    }
}

impl<S> Debug for BuiltInOf<S> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltIn").field("name", &self.name).finish_non_exhaustive()
    }
}

//! Many worlds that one call steps.

use super::{Body, BodyMut, CastHit, Event, Joint, JointMut, Shape, Velocity, World};
use crate::batch::batch_methods;
use crate::d2::def::{Ray, Settings};
use crate::d2::math::{Pose, Position, Vec2};

batch_methods!(Vec2, f32);

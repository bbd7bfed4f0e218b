//! Many worlds that one call steps.

use super::{Body, BodyMut, CastHit, Event, Joint, JointMut, Shape, Velocity, World};
use crate::batch::batch_methods;
use crate::d3::def::{Ray, Settings};
use crate::d3::math::{Pose, Position, Vec3};

batch_methods!(Vec3, Vec3);

//! Adding one of a scene's things to a world that is already there.

use talux::{BodyDef, BodyId, World};

use super::build::create_body;
use super::build_joint::create_joint;
use crate::error::{Error, Result};
use crate::{Body, Joint};

crate::common::adding_methods!(|_: &World| create_body);

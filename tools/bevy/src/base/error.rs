//! How refused input reaches the user.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;

/// Something that Talux refused. It is logged as an error and written as a message, and the simulation goes on without it.
#[derive(Message, Clone, Debug, PartialEq, thiserror::Error)]
#[error("the {what}{} was refused: {cause}", entity.map(|it| format!(" of entity {it}")).unwrap_or_default())]
#[non_exhaustive]
pub struct PhysicsError {
    /// The entity that has the component, if it is a component that is at fault.
    pub entity: Option<Entity>,
    /// The name of the component, the resource or the call.
    pub what: &'static str,
    /// What is wrong, and what would be accepted.
    pub cause: talux::Error,
}

/// The refusals that have yet to be published. Queries add to them from systems that run side by side.
#[derive(Default)]
pub struct Errors(Mutex<Vec<PhysicsError>>);

impl Errors {
    /// Gives the value of a call that succeeded, and keeps the error of one that did not.
    pub fn check<T>(
        &self,
        entity: impl Into<Option<Entity>>,
        what: &'static str,
        result: talux::Result<T>,
    ) -> Option<T> {
        let keep = |cause| {
            let error = PhysicsError { entity: entity.into(), what, cause };
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(error);
        };
        result.map_err(keep).ok()
    }

    pub fn publish(&mut self, names: &Query<&Name>, messages: &mut MessageWriter<PhysicsError>) {
        for error in self.0.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..) {
            match error.entity.and_then(|entity| names.get(entity).ok()) {
                Some(name) => log::error!("{name}: {error}"),
                None => log::error!("{error}"),
            }
            messages.write(error);
        }
    }
}

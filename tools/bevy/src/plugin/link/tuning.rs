//! Passes on a body's type, its settings and its mass.

use talux::Result;

use super::super::engine::BodyMut;
use super::super::prelude::RigidBody;
use super::super::scene::BodyComponentsItem;
use super::super::{Angular, Vector, dim};
use super::Editor;
use super::bodies::{Bodies, BodyLink, type_of};

impl Bodies {
    /// Changes the types of the edited bodies to any but dynamic. That comes before their shapes change, and the change to
    /// dynamic after, because a dynamic body cannot have a mesh.
    pub fn retype_early(&mut self, editor: &mut Editor) {
        self.for_each_edited(editor, |link, body, components, check| {
            if components.kind != Some(&RigidBody::Dynamic) {
                check("RigidBody", retype(link, body, components));
            }
        });
    }

    /// Passes on all of the edited bodies' other components, but for their motion.
    pub fn tune(&mut self, editor: &mut Editor) {
        self.for_each_edited(editor, |link, body, it, check| {
            check("RigidBody", retype(link, body, it));
            if link.is_enabled == it.is_disabled {
                (link.is_enabled, link.has_velocity) = (!it.is_disabled, false);
            }
            // The engine ignores a setting that changes nothing.
            let flags = body.set_enabled(!it.is_disabled).and_then(|body| body.set_bullet(it.is_bullet));
            check("RigidBody", flags.and_then(|body| body.set_can_sleep(!it.stays_awake)).map(drop));
            check("LockedAxes", dim::lock(body, it.locks.copied().unwrap_or_default()));
            check("LinearDamping", body.set_linear_damping(it.linear_damping.copied().unwrap_or_default().0).map(drop));
            check(
                "AngularDamping",
                body.set_angular_damping(it.angular_damping.copied().unwrap_or_default().0).map(drop),
            );
            check("GravityScale", body.set_gravity_scale(it.gravity_scale.copied().unwrap_or_default().0).map(drop));
            let mass = (it.mass.map(|mass| mass.0), it.center_of_mass.map(|center| center.0));
            if link.kind == Some(RigidBody::Dynamic) && link.mass.replace(mass) != Some(mass) {
                check(if mass.0.is_some() { "Mass" } else { "CenterOfMass" }, weigh(body, mass));
            }
        });
    }

    /// Puts to sleep or wakes the bodies whose `Sleeping` has been inserted or removed.
    pub fn lull(&mut self, editor: &mut Editor) {
        self.for_each_edited(editor, |link, body, components, check| {
            if std::mem::replace(&mut link.is_sleeping, components.is_sleeping) != components.is_sleeping {
                check("Sleeping", if components.is_sleeping { body.sleep() } else { body.wake() }.map(drop));
            }
        });
    }

    fn for_each_edited(
        &mut self,
        editor: &mut Editor,
        mut visit: impl FnMut(&mut BodyLink, &mut BodyMut, &BodyComponentsItem, &dyn Fn(&'static str, Result<()>)),
    ) {
        for slot in self.sorted_slots(editor.edited.iter().copied()) {
            if let Some(link) = self.at(slot)
                && let Ok(components) = editor.scene.bodies.get(link.entity)
                && let Ok(mut body) = editor.world.body_mut(link.id)
            {
                let (entity, errors) = (link.entity, editor.errors);
                visit(link, &mut body, &components, &|what, result| _ = errors.check(entity, what, result));
            }
        }
    }
}

fn retype(link: &mut BodyLink, body: &mut BodyMut, components: &BodyComponentsItem) -> Result<()> {
    let kind = components.kind.copied();
    if link.kind != kind {
        body.set_body_type(type_of(kind))?;
        if kind == Some(RigidBody::KinematicPositionBased) {
            body.set_velocity(Vector::ZERO.to_array())?.set_angular_velocity(dim::angular_in(Angular::default()))?;
        }
        (link.kind, link.has_velocity, link.mass) = (kind, false, None);
    }
    Ok(())
}

/// Gives a body the mass of its shapes, but for what is overridden.
fn weigh(body: &mut BodyMut, (mass, center): (Option<f32>, Option<Vector>)) -> Result<()> {
    let was = body.get().is_mass_overridden().then(|| body.get().mass_data());
    let mut data = body.set_mass_data(None)?.get().mass_data();
    if let Some(mass) = mass {
        let ratio = mass / std::mem::replace(&mut data.mass, mass);
        dim::scale_inertia(&mut data, ratio);
    }
    data.center = center.map_or(data.center, |center| center.to_array().into());
    let weighed = body.set_mass_data((mass.is_some() || center.is_some()).then_some(data)).map(drop);
    weighed.inspect_err(|_| _ = body.set_mass_data(was))
}

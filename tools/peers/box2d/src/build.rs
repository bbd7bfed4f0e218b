//! From a scene to Box2D's bodies, shapes and joints.

use boxdd_sys::ffi::*;
use peers_protocol::Result;
use peers_protocol::scene::{Body, BodyKind, Hinge, Outline, Point, Pose, Scene, Shape};

use crate::{Box2d, vector};

impl Box2d {
    pub fn fill(&mut self, scene: &Scene) -> Result<()> {
        for body in &scene.bodies {
            let id = self.add_body(body);
            body.shapes.iter().try_for_each(|shape| add_shape(id, shape))?;
            self.bodies.push(id);
        }
        scene.hinges.iter().for_each(|hinge| self.add_hinge(hinge));
        // SAFETY: the world is alive.
        unsafe { b2World_RebuildStaticTree(self.world) };
        Ok(())
    }

    fn add_body(&self, body: &Body) -> b2BodyId {
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b2DefaultBodyDef() };
        def.type_ = match body.kind {
            BodyKind::Static => b2BodyType_b2_staticBody,
            BodyKind::Kinematic => b2BodyType_b2_kinematicBody,
            BodyKind::Dynamic => b2BodyType_b2_dynamicBody,
        };
        b2Transform { p: def.position, q: def.rotation } = transform(body.pose);
        (def.linearVelocity, def.angularVelocity) = (vector(body.velocity), body.angular_velocity);
        (def.isBullet, def.isAwake, def.motionLocks.angularZ) = (body.bullet, !body.asleep, body.fixed_rotation);
        // SAFETY: the world is alive, and the definition is complete.
        unsafe { b2CreateBody(self.world, &def) }
    }

    fn add_hinge(&self, hinge: &Hinge) {
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b2DefaultRevoluteJointDef() };
        [def.base.bodyIdA, def.base.bodyIdB] = hinge.bodies.map(|body| self.bodies[body]);
        [def.base.localFrameA, def.base.localFrameB] = hinge.frames.map(transform);
        (def.enableMotor, def.enableLimit) = (hinge.motor.is_some(), hinge.limits.is_some());
        [def.motorSpeed, def.maxMotorTorque] = hinge.motor.unwrap_or_default();
        [def.lowerAngle, def.upperAngle] = hinge.limits.unwrap_or_default();
        // SAFETY: the world and both bodies are alive, and the definition is complete.
        unsafe { b2CreateRevoluteJoint(self.world, &def) };
    }
}

fn transform(pose: Pose) -> b2Transform {
    b2Transform { p: vector(pose.narrow_position()), q: b2Rot { c: pose.rotation[0], s: pose.rotation[1] } }
}

fn add_shape(body: b2BodyId, shape: &Shape) -> Result<()> {
    // SAFETY: it only fills in a structure.
    let mut def = unsafe { b2DefaultShapeDef() };
    (def.density, def.material.friction, def.material.restitution) = (shape.density, shape.friction, shape.restitution);
    (def.filter.categoryBits, def.filter.maskBits) = (shape.category, shape.mask);
    let (radius, vectors) = (shape.radius, |points: &[Point]| Vec::from_iter(points.iter().copied().map(vector)));
    // SAFETY: the body has just been made. Box2D copies what each pointer points to, and each count is its list's.
    unsafe {
        match shape.outline {
            Outline::Point(center) => _ = b2CreateCircleShape(body, &def, &b2Circle { center: vector(center), radius }),
            Outline::Segment([a, b]) if radius == 0.0 => {
                b2CreateSegmentShape(body, &def, &b2Segment { point1: vector(a), point2: vector(b) });
            }
            Outline::Segment([a, b]) => {
                b2CreateCapsuleShape(body, &def, &b2Capsule { center1: vector(a), center2: vector(b), radius });
            }
            Outline::Box { center, half_extents: [x, y] } => {
                let upright = b2Rot { c: 1.0, s: 0.0 };
                b2CreatePolygonShape(body, &def, &b2MakeOffsetRoundedBox(x, y, vector(center), upright, radius));
            }
            Outline::Polygon(ref corners) => {
                let hull = b2ComputeHull(vectors(corners).as_ptr(), corners.len().try_into()?);
                if hull.count == 0 {
                    return Err(format!("Box2D refuses the polygon {corners:?}").into());
                }
                b2CreatePolygonShape(body, &def, &b2MakePolygon(&hull, radius));
            }
            Outline::Loop(ref corners) => {
                let (points, mut chain) = (vectors(corners), b2DefaultChainDef());
                (chain.points, chain.count, chain.isLoop) = (points.as_ptr(), points.len().try_into()?, true);
                (chain.materials, chain.materialCount, chain.filter) = (&def.material, 1, def.filter);
                b2CreateChain(body, &chain);
            }
        }
    }
    Ok(())
}

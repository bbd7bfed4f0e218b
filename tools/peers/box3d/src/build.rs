//! From a scene to Box3D's bodies, shapes and joints.

use std::ptr::null_mut;

use boxddd_sys::ffi::*;
use peers_protocol::Result;
use peers_protocol::scene3d::{Body, BodyKind, Form, Joint, JointKind, Polyhedron, Pose, Scene, Shape};

use crate::{Box3d, vector};

impl Box3d {
    pub fn fill(&mut self, scene: &Scene) -> Result<()> {
        scene.hulls.iter().try_for_each(|hull| self.add_hull(hull))?;
        for body in &scene.bodies {
            let id = self.add_body(body);
            body.shapes.iter().try_for_each(|shape| self.add_shape(id, shape))?;
            self.bodies.push(id);
        }
        scene.joints.iter().for_each(|joint| self.add_joint(joint));
        // SAFETY: the world is alive.
        unsafe { b3World_RebuildStaticTree(self.world) };
        Ok(())
    }

    fn add_hull(&mut self, hull: &Polyhedron) -> Result<()> {
        let (points, count) = (vertices(hull), hull.vertices.len().try_into()?);
        // SAFETY: the count is that of the list, which Box3D only reads.
        let made = unsafe { b3CreateHull(points.as_ptr(), count, count) };
        if made.is_null() {
            return Err(format!("Box3D refuses the hull {:?}", hull.vertices).into());
        }
        self.hulls.push(made);
        Ok(())
    }

    fn add_mesh(&mut self, mesh: &Polyhedron) -> Result<*mut b3MeshData> {
        let mut points = vertices(mesh);
        let indices = mesh.triangles.as_flattened().iter().map(|&index| i32::try_from(index));
        let mut indices = indices.collect::<std::result::Result<Vec<_>, _>>()?;
        let def = b3MeshDef {
            vertices: points.as_mut_ptr(),
            vertexCount: points.len().try_into()?,
            indices: indices.as_mut_ptr(),
            triangleCount: mesh.triangles.len().try_into()?,
            materialIndices: null_mut(),
            weldVertices: false,
            weldTolerance: 0.0,
            useMedianSplit: false,
            // Without it, bodies catch on the edges between triangles.
            identifyEdges: true,
        };
        // SAFETY: each count is that of its list, which Box3D copies, and no list of degenerate triangles is asked for.
        let made = unsafe { b3CreateMesh(&def, null_mut(), 0) };
        if made.is_null() {
            return Err("Box3D refuses a mesh".into());
        }
        self.meshes.push(made);
        Ok(made)
    }

    fn add_body(&self, body: &Body) -> b3BodyId {
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b3DefaultBodyDef() };
        def.type_ = match body.kind {
            BodyKind::Static => b3BodyType_b3_staticBody,
            BodyKind::Kinematic => b3BodyType_b3_kinematicBody,
            BodyKind::Dynamic => b3BodyType_b3_dynamicBody,
        };
        b3Transform { p: def.position, q: def.rotation } = transform(body.pose);
        (def.linearVelocity, def.angularVelocity) = (vector(body.velocity), vector(body.angular_velocity));
        // SAFETY: the world is alive, and the definition is complete.
        unsafe { b3CreateBody(self.world, &def) }
    }

    fn add_shape(&mut self, body: b3BodyId, shape: &Shape) -> Result<()> {
        // SAFETY: it only fills in a structure.
        let mut def = unsafe { b3DefaultShapeDef() };
        (def.baseMaterial.friction, def.baseMaterial.restitution) = (shape.friction, shape.restitution);
        (def.density, def.filter.categoryBits, def.filter.maskBits) = (shape.density, shape.category, shape.mask);
        // SAFETY: the body has just been made. Box3D copies a sphere, a capsule and a hull, whose header leads to the
        // rest of the same allocation, and the mesh is kept until the world has been destroyed.
        unsafe {
            match shape.form {
                Form::Sphere { center, radius } => {
                    b3CreateSphereShape(body, &def, &b3Sphere { center: vector(center), radius })
                }
                Form::Capsule { ends: [a, b], radius } => {
                    b3CreateCapsuleShape(body, &def, &b3Capsule { center1: vector(a), center2: vector(b), radius })
                }
                Form::Box { center, half_extents: [x, y, z] } => {
                    let hull = b3MakeOffsetBoxHull(x, y, z, vector(center));
                    b3CreateHullShape(body, &def, (&raw const hull).cast())
                }
                Form::Hull(index) => b3CreateHullShape(body, &def, self.hulls[index]),
                Form::Mesh(ref mesh) => b3CreateMeshShape(body, &def, self.add_mesh(mesh)?, vector([1.0; 3])),
            };
        }
        Ok(())
    }

    fn add_joint(&self, joint: &Joint) {
        let attach = |base: &mut b3JointDef| {
            [base.bodyIdA, base.bodyIdB] = joint.bodies.map(|body| self.bodies[body]);
            [base.localFrameA, base.localFrameB] = joint.frames.map(transform);
        };
        // SAFETY: the world and both bodies are alive, and each definition is complete.
        unsafe {
            match joint.kind {
                JointKind::Ball => {
                    let mut def = b3DefaultSphericalJointDef();
                    attach(&mut def.base);
                    b3CreateSphericalJoint(self.world, &def)
                }
                JointKind::Hinge { limits } => {
                    let mut def = b3DefaultRevoluteJointDef();
                    attach(&mut def.base);
                    (def.enableLimit, [def.lowerAngle, def.upperAngle]) =
                        (limits.is_some(), limits.unwrap_or_default());
                    b3CreateRevoluteJoint(self.world, &def)
                }
            };
        }
    }
}

fn vertices(polyhedron: &Polyhedron) -> Vec<b3Vec3> {
    polyhedron.vertices.iter().copied().map(vector).collect()
}

fn transform(pose: Pose) -> b3Transform {
    let [x, y, z, s] = pose.rotation;
    b3Transform { p: vector(pose.narrow_position()), q: b3Quat { v: b3Vec3 { x, y, z }, s } }
}

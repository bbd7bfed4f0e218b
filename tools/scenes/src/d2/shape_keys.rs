//! A shape as a file has it.

use serde::{Deserialize, Serialize};

use super::shape::ORIGIN;
use crate::CombineRule;
use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, keys, missing_type};
use crate::{Shape, ShapeKind};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Box,
    Circle,
    Capsule,
    Polygon,
    Segment,
    Chain,
}

keys! {
    pub(super) struct ShapeKeys {
        r#type: Type,
        half_extents: [f32; 2],
        a: [f32; 2],
        b: [f32; 2],
        points: Vec<[f32; 2]>,
        radius: f32,
        center: [f32; 2],
        closed: bool,
        sensor: bool,
        detects_sensors: bool,
        density: f32,
        friction: f32,
        restitution: f32,
        friction_combine: CombineRule,
        restitution_combine: CombineRule,
        conveyor_speed: f32,
        rolling_resistance: f32,
        category: u64,
        mask: u64,
        group: i32,
        one_way: Option<[f32; 2]>,
    }
}

impl ShapeKeys {
    /// The type that goes without saying. Points alone are left undecided: they could be a polygon or a chain.
    fn implied_type(&self) -> Option<Type> {
        match (&self.half_extents, &self.points, &self.closed, &self.a, &self.radius) {
            (Given(_), ..) => Some(Type::Box),
            (_, Given(_), Given(_), ..) => Some(Type::Chain),
            (_, Given(_), ..) => None,
            (.., Given(_), Given(_)) => Some(Type::Capsule),
            (.., Given(_), _) => Some(Type::Segment),
            (.., Given(_)) => Some(Type::Circle),
            _ => None,
        }
    }

    fn take_kind(&mut self) -> Result<ShapeKind> {
        Ok(match self.r#type.take().or_else(|| self.implied_type()).ok_or_else(missing_type::<Type>)? {
            Type::Box => ShapeKind::Box {
                half_extents: self.half_extents.required("half_extents")?,
                center: self.center.or(ORIGIN),
                radius: self.radius.or(0.0),
            },
            Type::Circle => {
                ShapeKind::Circle { radius: self.radius.required("radius")?, center: self.center.or(ORIGIN) }
            }
            Type::Capsule => ShapeKind::Capsule {
                a: self.a.required("a")?,
                b: self.b.required("b")?,
                radius: self.radius.required("radius")?,
            },
            Type::Polygon => {
                ShapeKind::Polygon { points: self.points.required("points")?, radius: self.radius.or(0.0) }
            }
            Type::Segment => ShapeKind::Segment { a: self.a.required("a")?, b: self.b.required("b")? },
            Type::Chain => ShapeKind::Chain { points: self.points.required("points")?, closed: self.closed.or(false) },
        })
    }

    fn take_shape(&mut self) -> Result<Shape> {
        let default = Shape { sensor: self.sensor.or(false), ..Shape::new(self.take_kind()?) };
        Ok(Shape {
            density: self.density.or(default.usual_density()),
            friction: self.friction.or(default.friction),
            restitution: self.restitution.or(default.restitution),
            friction_combine: self.friction_combine.or(default.friction_combine),
            restitution_combine: self.restitution_combine.or(default.restitution_combine),
            detects_sensors: self.detects_sensors.or(default.detects_sensors),
            conveyor_speed: self.conveyor_speed.or(default.conveyor_speed),
            rolling_resistance: self.rolling_resistance.or(default.rolling_resistance),
            category: self.category.or(default.category),
            mask: self.mask.or(default.mask),
            group: self.group.or(default.group),
            one_way: self.one_way.or(default.one_way),
            ..default
        })
    }
}

impl Shape {
    /// The keys that a shape of this kind may have.
    pub(super) fn keys(&self) -> Vec<&'static str> {
        let mut keys = ShapeKeys::from(self.clone());
        keys.take_shape().map(|_| keys.taken()).unwrap_or_default()
    }
}

impl TryFrom<ShapeKeys> for ShapeKind {
    type Error = Error;

    fn try_from(mut keys: ShapeKeys) -> Result<Self> {
        keys.take_kind().and_then(|kind| keys.refuse_the_rest().map(|()| kind))
    }
}

impl TryFrom<ShapeKeys> for Shape {
    type Error = Error;

    fn try_from(mut keys: ShapeKeys) -> Result<Self> {
        keys.take_shape().and_then(|shape| keys.refuse_the_rest().map(|()| shape))
    }
}

impl From<ShapeKind> for ShapeKeys {
    fn from(kind: ShapeKind) -> Self {
        let of = |name| Self { r#type: Given(name), ..Self::default() };
        match kind {
            ShapeKind::Box { half_extents, center, radius } => Self {
                half_extents: Given(half_extents),
                center: Key::unless(center, ORIGIN),
                radius: Key::unless(radius, 0.0),
                ..of(Type::Box)
            },
            ShapeKind::Circle { radius, center } => {
                Self { radius: Given(radius), center: Key::unless(center, ORIGIN), ..of(Type::Circle) }
            }
            ShapeKind::Capsule { a, b, radius } => {
                Self { a: Given(a), b: Given(b), radius: Given(radius), ..of(Type::Capsule) }
            }
            ShapeKind::Polygon { points, radius } => {
                Self { points: Given(points), radius: Key::unless(radius, 0.0), ..of(Type::Polygon) }
            }
            ShapeKind::Segment { a, b } => Self { a: Given(a), b: Given(b), ..of(Type::Segment) },
            ShapeKind::Chain { points, closed } => {
                Self { points: Given(points), closed: Key::unless(closed, false), ..of(Type::Chain) }
            }
        }
    }
}

impl From<Shape> for ShapeKeys {
    fn from(shape: Shape) -> Self {
        let default = Shape::circle(0.0);
        Self {
            sensor: Key::unless(shape.sensor, default.sensor),
            density: Key::unless(shape.density, shape.usual_density()),
            friction: Key::unless(shape.friction, default.friction),
            restitution: Key::unless(shape.restitution, default.restitution),
            friction_combine: Key::unless(shape.friction_combine, default.friction_combine),
            restitution_combine: Key::unless(shape.restitution_combine, default.restitution_combine),
            detects_sensors: Key::unless(shape.detects_sensors, default.detects_sensors),
            conveyor_speed: Key::unless(shape.conveyor_speed, default.conveyor_speed),
            rolling_resistance: Key::unless(shape.rolling_resistance, default.rolling_resistance),
            category: Key::unless(shape.category, default.category),
            mask: Key::unless(shape.mask, default.mask),
            group: Key::unless(shape.group, default.group),
            one_way: Key::unless(shape.one_way, default.one_way),
            ..shape.kind.into()
        }
    }
}

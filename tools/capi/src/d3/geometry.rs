//! The form of a shape, as a list of numbers.

use talux::d3::{Geometry, GeometryKind, Rotation, Vec3};

use super::mesh::Stored;
use crate::args::input;
use crate::status::{Failure, Outcome};

/// A 3D geometry: {TLX3_SPHERE, radius}.
pub const TLX3_SPHERE: u32 = 20;
/// A 3D geometry: {TLX3_BOX, half width, half height, half depth}.
pub const TLX3_BOX: u32 = 21;
/// A 3D geometry: {TLX3_CAPSULE, x, y, z, x, y, z, radius}, from the centres of its two ends.
pub const TLX3_CAPSULE: u32 = 22;
/// A 3D geometry: {TLX3_CYLINDER, x, y, z, x, y, z, radius}, from the centres of its two ends.
pub const TLX3_CYLINDER: u32 = 23;
/// A 3D geometry: {TLX3_CONE, x, y, z, x, y, z, radius}, from the centre of its base and its apex.
pub const TLX3_CONE: u32 = 24;
/// A 3D geometry: {TLX3_HULL, count, x, y, z, ...}: the convex hull of so many points. It keeps at most 256 of them.
pub const TLX3_HULL: u32 = 25;
/// A 3D geometry: {TLX3_TRIANGLES, count, x, y, z, ...}: a mesh of so many triangles, each given by its three corners.
/// For a mesh of any size, use `tlx3_mesh_create`.
pub const TLX3_TRIANGLES: u32 = 26;
/// A 3D geometry: {TLX3_HANDLE, and the four quarters of a `tlx3_geometry`, the lowest first}. TLX3_SHARED writes it.
pub const TLX3_HANDLE: u32 = 27;
/// After a 3D geometry: {TLX3_ROUNDED, radius} grows it outwards, which rounds its edges. A mesh cannot be rounded.
pub const TLX3_ROUNDED: u32 = 40;
/// After a 3D geometry: {TLX3_ROTATED, x, y, z, w} turns it about its body's origin by a unit quaternion.
pub const TLX3_ROTATED: u32 = 41;
/// After a 3D geometry: {TLX3_TRANSLATED, x, y, z} moves it in its body's frame.
pub const TLX3_TRANSLATED: u32 = 42;

/// The numbers of a geometry that have not been read yet.
struct List<'a>(&'a [f32]);

impl<'a> List<'a> {
    fn take_many(&mut self, count: usize) -> Outcome<&'a [f32]> {
        self.0.split_off(..count).ok_or(Failure::invalid("a geometry has too few numbers for its kind"))
    }

    fn take<const N: usize>(&mut self) -> Outcome<[f32; N]> {
        self.take_many(N).map(|numbers| std::array::from_fn(|index| numbers[index]))
    }

    fn number(&mut self) -> Outcome<f32> {
        self.take().map(|[number]| number)
    }

    /// A whole number that is not negative, or else what `refusal` makes of the number.
    fn whole(&mut self, refusal: impl FnOnce(f64) -> Failure) -> Outcome<u32> {
        let number = f64::from(self.number()?);
        if f64::from(number as u32) == number { Ok(number as u32) } else { Err(refusal(number)) }
    }

    /// A count, and so many groups of points.
    fn points(&mut self, each: usize) -> Outcome<&'a [[f32; 3]]> {
        let count = self.whole(|_| Failure::Range("a geometry's count must be a whole number"))? as usize;
        Ok(self.take_many(count.saturating_mul(3 * each))?.as_chunks().0)
    }

    fn handle(&mut self) -> Outcome<u64> {
        let quarters = self.take::<4>()?;
        let whole = |quarter: f32| f32::from(quarter as u16) == quarter;
        let handle = quarters.iter().rev().fold(0, |handle, &quarter| handle << 16 | quarter as u64);
        if quarters.into_iter().all(whole) { Ok(handle) } else { Err(Failure::Null("geometry")) }
    }

    unsafe fn form(&mut self) -> Outcome<Geometry> {
        let unknown = |kind| Failure::Unknown("kind of 3D geometry", kind);
        Ok(match self.whole(unknown)? {
            TLX3_SPHERE => Geometry::sphere(self.number()?),
            TLX3_BOX => Geometry::cuboid(self.number()?, self.number()?, self.number()?),
            TLX3_CAPSULE => Geometry::capsule(self.take::<3>()?, self.take::<3>()?, self.number()?),
            TLX3_CYLINDER => Geometry::cylinder(self.take::<3>()?, self.take::<3>()?, self.number()?),
            TLX3_CONE => Geometry::cone(self.take::<3>()?, self.take::<3>()?, self.number()?),
            TLX3_HULL => Geometry::hull(self.points(1)?.iter().copied()),
            TLX3_TRIANGLES => {
                let corners = self.points(3)?;
                let triangles = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
                Geometry::mesh(corners.iter().copied(), triangles)
            }
            TLX3_HANDLE => Ok(Stored::share(self.handle()?)?),
            kind => return Err(unknown(kind.into())),
        }?)
    }
}

pub(crate) unsafe fn read(geometry: *const f32, length: u32) -> Outcome<Geometry> {
    let mut list = List(input(geometry, length, "geometry")?);
    let (mut geometry, unknown) = (list.form()?, |kind| Failure::Unknown("change to a geometry", kind));
    while !list.0.is_empty() {
        geometry = match list.whole(unknown)? {
            TLX3_ROUNDED => geometry.rounded(list.number()?),
            TLX3_ROTATED => geometry.rotated(list.take::<4>()?),
            TLX3_TRANSLATED => geometry.translated(list.take::<3>()?),
            kind => return Err(unknown(kind.into())),
        }?;
    }
    Ok(geometry)
}

/// The list that describes `geometry`: its form in its own frame, and then the changes that place it.
pub(crate) fn describe(geometry: &Geometry) -> Vec<f32> {
    let (Vec3 { x, y, z }, radius) = (geometry.half_extents(), geometry.radius());
    let along_x = |kind: u32, radius| vec![kind as f32, -x, 0.0, 0.0, x, 0.0, 0.0, radius];
    let counted = |kind: u32, points: Vec<Vec3>, each: usize| {
        [&[kind as f32, (points.len() / each) as f32], bytemuck::cast_slice::<_, f32>(&points)].concat()
    };
    let (mut list, rounding) = match geometry.kind() {
        GeometryKind::Sphere => (vec![TLX3_SPHERE as f32, radius], 0.0),
        GeometryKind::Capsule => (along_x(TLX3_CAPSULE, radius), 0.0),
        GeometryKind::Cylinder => (along_x(TLX3_CYLINDER, y), radius),
        GeometryKind::Cone => (along_x(TLX3_CONE, y), radius),
        GeometryKind::Cuboid => (vec![TLX3_BOX as f32, x, y, z], radius),
        GeometryKind::Hull => (counted(TLX3_HULL, geometry.vertices().collect(), 1), radius),
        _ => (counted(TLX3_TRIANGLES, geometry.triangles().flatten().collect(), 3), 0.0),
    };
    let (Rotation { x, y, z, w }, center) = (geometry.rotation(), geometry.center());
    list.extend([TLX3_ROUNDED as f32, rounding, TLX3_ROTATED as f32, x, y, z, w]);
    list.extend([TLX3_TRANSLATED as f32, center.x, center.y, center.z]);
    list
}

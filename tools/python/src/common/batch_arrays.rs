//! A batch's actions and observations: tables with a row for each world, and in it an item for each id.

use talux::{BodyId, JointId, Motor};

use super::batch::Failures;
use super::engine::{Member, Pose, Position, Ray, Velocity, WorldBatch};
use super::queries::plain_filter;
use super::{Turn, Vector};
use crate::argument::{Items, Rows};
use crate::call::{Call, take, unknown};
use crate::error::{Error, Result};
use crate::lock::Locked;
use crate::value::Row;

const NO_MOTOR: talux::Error = talux::Error::Invalid("the joint has no motor, so it needs a max_force too");
const NO_SPRING: talux::Error = talux::Error::Invalid("the joint has no spring to set the target of");

pub(super) fn act(batch: &Locked<WorldBatch>, call: &mut Call<'_, '_>) -> Result<Failures> {
    macro_rules! on_bodies {
        (|$body:ident, $item:tt: $type:ty| $action:expr) => {
            write(batch, call, |member, id, $item: $type| {
                let mut $body = member.body_mut(BodyId::from_bits(id))?;
                $action.map(drop)
            })
        };
    }
    match call.name {
        "poses" => on_bodies!(|body, pose: Pose| body.set_pose(pose)),
        "velocities" => on_bodies!(|body, it: Velocity| body.set_velocity(it.linear)?.set_angular_velocity(it.angular)),
        "forces" => on_bodies!(|body, force: Vector| body.apply_force(force)),
        "forces_at" => on_bodies!(|body, (force, at): (Vector, Position)| body.apply_force_at(force, at)),
        "impulses" => on_bodies!(|body, impulse: Vector| body.apply_impulse(impulse)),
        "impulses_at" => on_bodies!(|body, (impulse, at): (Vector, Position)| body.apply_impulse_at(impulse, at)),
        "torques" => on_bodies!(|body, torque: Turn| body.apply_torque(torque)),
        "motors" => write(batch, call, |member, id, (speed, max_force)| {
            member.joint_mut(JointId::from_bits(id))?.set_motor(Motor::new(speed, max_force)).map(drop)
        }),
        "motor_speeds" => write(batch, call, |member, id, speed| {
            let mut joint = member.joint_mut(JointId::from_bits(id))?;
            let motor = joint.get().motor().ok_or(NO_MOTOR)?;
            joint.set_motor(Motor::new(speed, motor.max_force)).map(drop)
        }),
        "spring_targets" => write(batch, call, |member, id, target| {
            let mut joint = member.joint_mut(JointId::from_bits(id))?;
            let spring = joint.get().spring().ok_or(NO_SPRING)?;
            joint.set_spring(spring.target(target)).map(drop)
        }),
        name => Err(unknown(name)),
    }
}

/// Has each world that the mask names `apply` the items of its row.
fn write<T: Row>(
    batch: &Locked<WorldBatch>,
    call: &mut Call<'_, '_>,
    apply: impl Fn(&mut Member<'_>, u64, T) -> talux::Result<()> + Send + Sync,
) -> Result<Failures> {
    take!(call: ids: Items<u64>, values: Rows<T>, mask: Items<u8>);
    let (Items(ids), Rows(table), Items(mut mask)) = (ids, values, mask);
    batch.detached(call.py, |batch| {
        check_rows(batch, table.len(), ids.len())?;
        Failures::of(batch.for_each(&mut mask, |member, &mut is_named| {
            let row = &table[member.index() * ids.len()..];
            let items = ids.iter().zip(row).filter(|_| is_named != 0);
            items.map(|(&id, &item)| apply(member, id, item)).fold(Ok(()), talux::Result::and)
        }))
    })
}

fn check_rows(batch: &WorldBatch, items: usize, width: usize) -> Result<()> {
    if batch.len().checked_mul(width) == Some(items) {
        return Ok(());
    }
    Err(Error::invalid("the array must have a row for each world"))
}

pub(super) fn observe(batch: &Locked<WorldBatch>, call: &mut Call<'_, '_>) -> Result<(Vec<f64>, Failures)> {
    if call.name == "rays" {
        return cast_rays(batch, call);
    }
    let Items(ids) = call.next("ids")?;
    macro_rules! of_each {
        (|$thing:ident: $id:ident| $item:expr) => {
            read(batch, call, ids.len(), |member, column| {
                let $thing = member.$thing($id::from_bits(ids[column]))?;
                Ok($item)
            })
        };
    }
    match call.name {
        "poses" => of_each!(|body: BodyId| body.pose()),
        "velocities" => of_each!(|body: BodyId| Velocity::new(body.velocity(), body.angular_velocity())),
        "awake" => of_each!(|body: BodyId| f32::from(body.is_awake())),
        "touching" => {
            take!(call: other: Option<BodyId>);
            read(batch, call, ids.len(), |member, column| {
                other.map(|other| member.body(other)).transpose()?;
                let id = BodyId::from_bits(ids[column]);
                let counts = |pair| other.is_none_or(|other| pair == [id, other] || pair == [other, id]);
                Ok(f32::from(member.body(id)?.contacts().any(|contact| counts(contact.bodies()))))
            })
        }
        "joint_angles" => of_each!(|joint: JointId| joint.angle()),
        "joint_translations" => of_each!(|joint: JointId| joint.translation()),
        "joint_speeds" => of_each!(|joint: JointId| joint.speed()),
        name => Err(unknown(name)),
    }
}

fn cast_rays(batch: &Locked<WorldBatch>, call: &mut Call<'_, '_>) -> Result<(Vec<f64>, Failures)> {
    take!(call: rays: Rows<Ray>, width: usize, body: Option<BodyId>, exclude: Vec<BodyId>);
    let filter = exclude.into_iter().chain(body).fold(plain_filter(&mut call.options)?, |it, body| it.exclude(body));
    call.options.finish()?;
    check_rows(&*batch.lock(call.py)?, rays.0.len(), width)?;
    read(batch, call, width, |member, column| {
        let mut ray = rays.0[member.index() * width + column];
        if let Some(body) = body {
            let pose = member.body(body)?.pose();
            ray = Ray::new(pose.to_world(ray.origin - Position::ORIGIN), pose.rotation * ray.translation);
        }
        Ok(member.cast_ray(ray, filter)?.map_or(1.0, |hit| hit.fraction))
    })
}

/// Fills a table that is `columns` items wide. An item that cannot be read stays NaN.
fn read<T: Row>(
    batch: &Locked<WorldBatch>,
    call: &Call<'_, '_>,
    columns: usize,
    item: impl Fn(&Member<'_>, usize) -> talux::Result<T> + Send + Sync,
) -> Result<(Vec<f64>, Failures)> {
    batch.detached(call.py, |batch| {
        let (mut table, length) = (Vec::new(), batch.len().saturating_mul(columns).saturating_mul(T::WIDTH));
        if length == 0 {
            return Ok((table, Failures::default()));
        }
        table.try_reserve_exact(length).map_err(|_| talux::Error::OutOfMemory)?;
        table.resize(length, f64::NAN);
        let outcome = batch.for_each_row(&mut table, |member, row| {
            let places = row.chunks_exact_mut(T::WIDTH).enumerate();
            places
                .map(|(column, place)| item(member, column).map(|it| it.write(place)))
                .fold(Ok(()), talux::Result::and)
        });
        Ok((table, Failures::of(outcome)?))
    })
}

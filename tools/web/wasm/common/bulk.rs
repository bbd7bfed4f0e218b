//! Reading and writing many bodies or joints in one call. A write gives how many of its ids were stale.

use talux::{BodyId, JointId};

use super::call::{Result, exports};
use super::input::Value;
use super::output::Output;
use super::rows::Row;
use super::simulation::Simulation;

fn bodies(ids: Value<'_>) -> Result<Vec<BodyId>> {
    Ok(ids.ids()?.map(BodyId::from_bits).collect())
}

fn joints(ids: Value<'_>) -> Result<Vec<JointId>> {
    Ok(ids.ids()?.map(JointId::from_bits).collect())
}

/// Writes the rows that `fill` gives. It leaves that of a stale id as NaN.
fn read<T: Row + Clone>(out: &mut Output, count: usize, fill: impl FnOnce(&mut [T]) -> talux::Result<usize>) -> Result {
    let mut rows = vec![T::from_row(&vec![f64::NAN; T::WIDTH]); count];
    fill(&mut rows)?;
    out.rows(rows);
    Ok(())
}

exports! {
    fn read_poses(sim: &Simulation; ids: Value<'_>) -> out {
        let ids = bodies(ids)?;
        read(out, ids.len(), |poses| sim.world.read_poses(&ids, poses))?;
    }

    fn read_velocities(sim: &Simulation; ids: Value<'_>) -> out {
        let ids = bodies(ids)?;
        read(out, ids.len(), |velocities| sim.world.read_velocities(&ids, velocities))?;
    }

    fn read_joint_speeds(sim: &Simulation; ids: Value<'_>) -> out {
        let ids = joints(ids)?;
        read(out, ids.len(), |speeds| sim.world.read_joint_speeds(&ids, speeds))?;
    }

    fn write_poses(sim: &mut Simulation; ids: Value<'_>, poses: Value<'_>) -> out {
        out.put(sim.world.write_poses(&bodies(ids)?, &poses.rows()?)?);
    }

    fn write_target_poses(sim: &mut Simulation; ids: Value<'_>, poses: Value<'_>, dt: f32) -> out {
        out.put(sim.world.write_target_poses(&bodies(ids)?, &poses.rows()?, dt)?);
    }

    fn write_velocities(sim: &mut Simulation; ids: Value<'_>, velocities: Value<'_>) -> out {
        out.put(sim.world.write_velocities(&bodies(ids)?, &velocities.rows()?)?);
    }

    fn apply_forces(sim: &mut Simulation; ids: Value<'_>, forces: Value<'_>) -> out {
        out.put(sim.world.apply_forces(&bodies(ids)?, &forces.rows()?)?);
    }

    fn apply_torques(sim: &mut Simulation; ids: Value<'_>, torques: Value<'_>) -> out {
        out.put(sim.world.apply_torques(&bodies(ids)?, &torques.rows()?)?);
    }

    fn apply_impulses(sim: &mut Simulation; ids: Value<'_>, impulses: Value<'_>) -> out {
        out.put(sim.world.apply_impulses(&bodies(ids)?, &impulses.rows()?)?);
    }

    fn write_motors(sim: &mut Simulation; ids: Value<'_>, motors: Value<'_>) -> out {
        out.put(sim.world.write_motors(&joints(ids)?, &motors.rows()?)?);
    }

    fn write_motor_speeds(sim: &mut Simulation; ids: Value<'_>, speeds: Value<'_>) -> out {
        out.put(sim.world.write_motor_speeds(&joints(ids)?, &speeds.rows()?)?);
    }

    fn write_spring_targets(sim: &mut Simulation; ids: Value<'_>, targets: Value<'_>) -> out {
        out.put(sim.world.write_spring_targets(&joints(ids)?, &targets.rows()?)?);
    }
}

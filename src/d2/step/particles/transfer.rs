//! Copies particles from the store into records at the start of a step, and back at its end.

#![allow(unsafe_code, reason = "workers write the rows that are theirs")]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use talux_kernels::ViewMut;
use talux_kernels::d2::particle::{Params, Record};
use talux_scheduler::{Stage, Team};

use super::order::{Marker, position};
use super::settle::Calm;
use crate::base::parts::for_each_part;
use crate::d2::def::check_particle_position;
use crate::d2::store::Store;
use crate::d2::store::particles::Particles;

/// The fewest particles that are worth a claim.
const GRAIN: usize = 512;
/// The shear stress that a powder of 1 bears, as a share of its pressure.
const FULL_STRENGTH: f32 = 0.8;

/// What some particle is, as bits.
pub(super) mod kinds {
    /// It is viscous, or weighs otherwise than the first.
    pub const UNUSUAL: u8 = 1;
    /// It is powder, or has tension.
    pub const SHEARED: u8 = 2;
    pub const JELLY: u8 = 4;
    /// It has a lifetime.
    pub const MORTAL: u8 = 8;
}

/// Writes a record for each of `rows` and marks its cell. Returns the [`kinds`] that there are.
pub(super) fn read(
    particles: &Particles,
    rows: &[u32],
    records: &mut [Record],
    marker: &Marker<'_>,
    params: &Params,
    team: &mut Team<'_>,
) -> u8 {
    let (present, usual) = (AtomicU8::new(0), particles.info[rows[0] as usize].material.density);
    // Adding this rounds to a multiple of the period.
    let (shift, area) = (6_755_399_441_055_744.0 * f64::from(params.period), params.spacing * params.spacing);
    for_each_part(team, Stage { blocks: rows.len(), grain: GRAIN }, (records, 1), |indices, records| {
        let mut found = 0;
        for (row, record) in rows[indices.clone()].iter().map(|&row| row as usize).zip(records.iter_mut()) {
            let (info, [squeeze, xx, xy]) = (&particles.info[row], particles.stresses[row]);
            let (material, position) = (&info.material, <[f64; 2]>::from(particles.positions[row]));
            let coarse = [position[0] + shift - shift, position[1] + shift - shift];
            *record = Record {
                coarse: [coarse[0] as f32, coarse[1] as f32],
                fine: [(position[0] - coarse[0]) as f32, (position[1] - coarse[1]) as f32],
                velocity: particles.velocities[row].into(),
                squeeze,
                row: row as u32,
                shear: [xx, xy],
                strength: material.powder * FULL_STRENGTH,
                grip: material.friction.sqrt(),
                mass: material.density * area,
                viscosity: material.viscosity,
                tension: material.tension,
                stiffness: info.stiffness,
            };
            found |= u8::from((material.density != usual) | (material.viscosity > 0.0)) * kinds::UNUSUAL;
            found |= u8::from(material.powder + material.tension > 0.0) * kinds::SHEARED;
            found |= u8::from(info.stiffness > 0.0) * kinds::JELLY;
            found |= u8::from(info.lifetime < f64::INFINITY) * kinds::MORTAL;
        }
        // SAFETY: the indices are this worker's.
        unsafe { marker.mark(indices, records) };
        present.fetch_or(found, Relaxed);
    });
    present.into_inner()
}

/// What [`write`] saw of some particle.
pub(super) struct Written {
    /// It is outside the particles' part of the world.
    pub strayed: bool,
    /// It has been slow for long enough to sleep.
    pub rested: bool,
}

/// Writes each record to its row, and times its rest.
pub(super) fn write(store: &mut Store, records: &[Record], dt: f32, team: &mut Team<'_>) -> Written {
    let (calm, settings, particles) = (Calm::of(store), &store.settings, &mut store.particles);
    // SAFETY: each record names a row that exists.
    let (positions, velocities, stresses, reposes) = unsafe {
        (
            ViewMut::new(&mut particles.positions),
            ViewMut::new(&mut particles.velocities),
            ViewMut::new(&mut particles.stresses),
            ViewMut::new(&mut particles.reposes),
        )
    };
    let (strayed, rested) = (AtomicBool::new(false), AtomicBool::new(false));
    let (most, slow) = (settings.speed_limit(), calm.speed * dt);
    team.for_each(Stage { blocks: records.len(), grain: GRAIN }, |indices, _| {
        let mut any_rested = false;
        for record in &records[indices] {
            let row = record.row;
            // SAFETY: no other record names this row.
            let (place, velocity, stress, repose) = unsafe {
                (positions.get_mut(row), velocities.get_mut(row), stresses.get_mut(row), reposes.get_mut(row))
            };
            // The way that it went counts, since one that is eased out of a shape has no velocity.
            let moved = position(record) - std::mem::replace(place, position(record));
            repose.time = if moved.dot(moved) <= slow * slow { repose.time + dt } else { 0.0 };
            any_rested |= calm.has_rested(*repose);
            *velocity = record.velocity.map(|speed| speed.clamp(-most, most)).into();
            *stress = [record.squeeze, record.shear[0], record.shear[1]];
            if check_particle_position(position(record), settings).is_err() {
                strayed.store(true, Relaxed);
            }
        }
        rested.fetch_or(any_rested, Relaxed);
    });
    Written { strayed: strayed.into_inner(), rested: rested.into_inner() }
}

/// Ages the particles, and destroys those whose time is up or that have left their part of the world.
pub(super) fn expire(store: &mut Store, dt: f32) {
    let (particles, settings) = (&mut store.particles, &store.settings);
    particles.info.iter_mut().for_each(|info| info.lifetime -= f64::from(dt));
    particles.destroy_where(|particles, row| {
        // A lifetime of a whole number of steps ends with the last of them, whichever way both were rounded.
        particles.info[row].lifetime < 1e-3 * f64::from(dt)
            || check_particle_position(particles.positions[row], settings).is_err()
    });
}

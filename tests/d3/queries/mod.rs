//! Rays, casts, overlaps and nearest points.

mod meshes;
mod oracle;
mod rules;
mod shapes;
mod worlds;

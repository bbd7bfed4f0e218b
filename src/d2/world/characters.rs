//! Creating, reading and steering characters, and the planes for a mover of your own.

use talux_scheduler::FloatMode;

use super::World;
use super::edit::Edit;
use crate::base::error::{Error, Result, check};
use crate::base::id::{BodyId, CharacterId, ShapeId};
use crate::base::limits::MAX_LENGTH;
use crate::base::sort::SortShort;
use crate::d2::character::contacts::character_contacts;
use crate::d2::character::probe::planes_near;
use crate::d2::character::travel::drop_character;
use crate::d2::character::{Plane, jump_character, launch_character, turn_character};
use crate::d2::def::{CharacterDef, CharacterSettings, QueryFilter, capsule, check_pose, check_vector, unit_up};
use crate::d2::geometry::Geometry;
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::Store;
use crate::d2::store::characters::{CharacterContact, Ground, Walker};
use crate::def::Predicate;
use crate::edit::wake::wake_with_neighbors;

#[derive(Clone, Copy, Debug)]
pub(crate) enum CharacterEdit {
    Walk(f32),
    Jump(f32),
    DropThrough,
    Velocity(Vec2),
    Settings(CharacterSettings),
    Up(Option<Vec2>),
}

impl World {
    /// Adds a character, with a kinematic body and a shape of its own.
    ///
    /// ```
    /// use talux::{CharacterDef, Geometry, World};
    ///
    /// let mut world = World::new();
    /// let floor = world.create_shape(world.ground(), Geometry::segment([-10.0, 0.0], [10.0, 0.0])?)?;
    /// let hero = world.create_character(CharacterDef::new([0.0, 0.0]))?;
    /// world.character_mut(hero)?.walk(3.0)?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0, 4)?;
    /// }
    /// assert!((world.character(hero)?.position().x - 3.0).abs() < 0.1);
    /// assert_eq!(world.character(hero)?.ground().map(|ground| ground.shape), Some(floor));
    /// # Ok::<(), talux::Error>(())
    /// ```
    pub fn create_character(&mut self, def: CharacterDef) -> Result<CharacterId> {
        self.apply(&Edit::CreateCharacter(def)).map(CharacterId::from_bits)
    }

    /// Removes a character with its body. Destroying its body or its shape removes it too.
    pub fn destroy_character(&mut self, id: CharacterId) -> Result<()> {
        self.destroy_body(self.character(id)?.body())
    }

    /// A character, to read.
    pub fn character(&self, id: CharacterId) -> Result<Character<'_>> {
        Ok(Character { store: &self.store, index: find_character(&self.store, id)? })
    }

    /// A character, to steer.
    pub fn character_mut(&mut self, id: CharacterId) -> Result<CharacterMut<'_>> {
        let index = find_character(&self.store, id)?;
        Ok(CharacterMut { world: self, index })
    }

    /// Every character, in the order of their slots.
    pub fn characters(&self) -> impl Iterator<Item = Character<'_>> {
        (0..self.store.characters.walkers.len()).map(|index| Character { store: &self.store, index })
    }

    /// Replaces the contents of `planes` with a [`Plane`] for each shape within `margin` of `geometry` at `pose`,
    /// nearest first. A move that [`solve_move`](crate::solve_move) allows, and that is no longer than `margin`, passes
    /// through nothing.
    ///
    /// It leaves out a chain that the geometry's centre is behind, and a one-way shape unless the geometry is on its
    /// solid side and no more than the [contact margin](crate::Settings::CONTACT_MARGIN) deep in it.
    pub fn collect_planes(
        &self,
        geometry: &Geometry,
        pose: Pose,
        margin: f32,
        filter: QueryFilter<impl Predicate>,
        planes: &mut Vec<Plane>,
    ) -> Result<()> {
        let (_mode, pose) = (FloatMode::standard(), check_pose(pose)?);
        check("the margin", margin, 0.0, MAX_LENGTH)?;
        filter.check()?;
        planes.clear();
        planes_near(&self.store.space(), (geometry, pose), margin, &filter, |_| 0.0, |plane| planes.push(plane));
        planes.sort_short_by(|a, b| a.gap.total_cmp(&b.gap).then(a.shape.cmp(&b.shape)));
        Ok(())
    }
}

fn find_character(store: &Store, id: CharacterId) -> Result<usize> {
    let shape = store.shapes.slots.find(id.to_bits());
    shape.and_then(|shape| store.characters.find(shape)).ok_or(Error::StaleId("character"))
}

pub(super) fn change_character(store: &mut Store, id: CharacterId, edit: &CharacterEdit) -> Result<()> {
    let (index, limit) = (find_character(store, id)?, store.settings.speed_limit());
    match *edit {
        CharacterEdit::Walk(speed) => {
            store.characters.walkers[index].walk = check("the walk speed", speed, -limit, limit)?;
        }
        CharacterEdit::Jump(speed) => jump_character(store, index, check("the jump speed", speed, 0.0, limit)?),
        CharacterEdit::DropThrough => drop_character(store, index),
        CharacterEdit::Velocity(velocity) => {
            launch_character(store, index, check_vector("the velocity", velocity, limit)?);
        }
        CharacterEdit::Up(up) => turn_character(store, index, up.map(unit_up).transpose()?),
        CharacterEdit::Settings(settings) => {
            settings.check(store.settings.length_unit)?;
            let walker = &mut store.characters.walkers[index];
            if std::mem::replace(&mut walker.settings, settings) != settings {
                let shape = walker.shape;
                wake_with_neighbors(store, store.shapes.body(shape));
            }
        }
    }
    Ok(())
}

/// A character that is known to exist.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    store: &'a Store,
    index: usize,
}

impl<'a> Character<'a> {
    fn walker(&self) -> &Walker {
        &self.store.characters.walkers[self.index]
    }

    /// Its id.
    pub fn id(&self) -> CharacterId {
        CharacterId::from_bits(self.shape().to_bits())
    }

    /// Its body, whose origin is at its feet. Teleport the body to move it, and disable the body to suspend it.
    pub fn body(&self) -> BodyId {
        self.store.bodies.id(self.store.shapes.body(self.walker().shape))
    }

    /// Its shape, which events and queries name. The character collides with what that shape's filter accepts.
    pub fn shape(&self) -> ShapeId {
        self.store.shapes.id(self.walker().shape)
    }

    /// Where its feet are.
    pub fn position(&self) -> Position {
        FloatMode::apply(|| self.store.bodies.pose(self.body().slot()).position)
    }

    /// Its velocity in the world, with what it has from its ground.
    pub fn velocity(&self) -> Vec2 {
        self.store.bodies.movement(self.body().slot()).linear
    }

    /// What the last step left it standing on. It is `None` in the air, and once that shape has been destroyed.
    pub fn ground(&self) -> Option<Ground> {
        self.walker().ground.filter(|ground| self.store.shapes.slots.find(ground.shape.to_bits()).is_some())
    }

    /// The ground, walls and ceilings that it touched in the last step, in the order of their shapes' slots: those that
    /// it ended against, and those that it ran into on the way. It keeps the nearest 16.
    pub fn contacts(&self) -> impl Iterator<Item = CharacterContact> + use<'a> {
        character_contacts(self.store, self.walker().shape)
    }

    /// The shape that pinned it in the last step, where it had no room to give way: a kinematic one, or that of a body
    /// with at least ten times its mass.
    pub fn crushed_by(&self) -> Option<ShapeId> {
        self.walker().crushed_by
    }

    /// The unit direction that is [up](CharacterMut::set_up) to it.
    pub fn up(&self) -> Vec2 {
        self.walker().up()
    }

    /// The speed that it was last told to [walk](CharacterMut::walk) at.
    pub fn walk_speed(&self) -> f32 {
        self.walker().walk
    }

    /// How it moves.
    pub fn settings(&self) -> CharacterSettings {
        self.walker().settings
    }
}

/// A character that is known to exist, and may be steered.
pub struct CharacterMut<'a> {
    world: &'a mut World,
    index: usize,
}

impl CharacterMut<'_> {
    /// The character, to read.
    pub fn get(&self) -> Character<'_> {
        Character { store: &self.world.store, index: self.index }
    }

    fn edit(&mut self, edit: CharacterEdit) -> Result<&mut Self> {
        self.world.apply(&Edit::Character(self.get().id(), edit))?;
        Ok(self)
    }

    /// Makes it walk at this speed along its ground until it is told otherwise: to the right, or if negative to the
    /// left. In the air it steers towards this speed.
    pub fn walk(&mut self, speed: f32) -> Result<&mut Self> {
        self.edit(CharacterEdit::Walk(speed))
    }

    /// Leaves the ground at this upward speed, plus any that a slope or a platform was giving it.
    ///
    /// It works in the air too, so that the rules are yours: look at [`Character::ground`] first.
    pub fn jump(&mut self, speed: f32) -> Result<&mut Self> {
        self.edit(CharacterEdit::Jump(speed))
    }

    /// Lets it fall through the [one-way](crate::ShapeDef::one_way) shape that it stands on. On other ground, or in the
    /// air, nothing happens.
    pub fn drop_through(&mut self) -> Result<&mut Self> {
        self.edit(CharacterEdit::DropThrough)
    }

    /// Changes its [radius](CharacterDef::radius) and [height](CharacterDef::height), as for crouching. Its feet stay
    /// where they are, and it does not look for room.
    pub fn set_size(&mut self, radius: f32, height: f32) -> Result<&mut Self> {
        let (_mode, shape) = (FloatMode::standard(), self.get().shape());
        let geometry = capsule(radius, height, self.world.store.settings.length_unit)?;
        self.world.shape_mut(shape)?.set_geometry(geometry)?;
        Ok(self)
    }

    /// Replaces its velocity in the world, as for a blow or a dash. It stays on its ground unless this leads away.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) -> Result<&mut Self> {
        self.edit(CharacterEdit::Velocity(velocity.into()))
    }

    /// Makes this direction, of any length, its up. Slopes, steps and jumps are measured from it, its right is a quarter
    /// turn clockwise from it, and it falls the opposite way, as fast as the world's gravity would pull it.
    ///
    /// Its body turns to match: about its feet if the change is slight, and about its middle if it is large.
    pub fn set_up(&mut self, up: impl Into<Vec2>) -> Result<&mut Self> {
        self.edit(CharacterEdit::Up(Some(up.into())))
    }

    /// Makes +y its up again, and lets it fall whichever way the world's gravity points.
    pub fn reset_up(&mut self) -> Result<&mut Self> {
        self.edit(CharacterEdit::Up(None))
    }

    /// Changes how it moves.
    pub fn set_settings(&mut self, settings: CharacterSettings) -> Result<&mut Self> {
        self.edit(CharacterEdit::Settings(settings))
    }
}

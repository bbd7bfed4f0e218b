//! The rules.

use std::error::Error;

use talux::d3::{
    CharacterDef, CharacterId, Event, Geometry, Pose, Position, QueryFilter, Result, Rotation, Vec3, World,
};

use crate::car::Car;
use crate::level::Level;

/// In m/s.
const WALKING: f32 = 3.0;
const JUMPING: f32 = 4.5;
const DRIVING: f32 = 15.0;
/// How far from the car's middle the player can get in, in metres.
pub const REACH: f32 = 3.0;

/// What the player holds down in one step. Each axis is −1, 0 or 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Input {
    /// Along x, which is where the camera looks.
    pub forward: i8,
    /// Along z.
    pub right: i8,
    pub jump: bool,
    pub get_in: bool,
}

/// All that changes, apart from the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub has_opened_door: bool,
    pub has_parcel: bool,
    pub is_driving: bool,
    pub is_delivered: bool,
}

pub struct Game {
    pub world: World,
    pub progress: Progress,
    pub player: CharacterId,
    pub car: Car,
    level: Level,
}

impl Game {
    pub fn new() -> Result<Self, Box<dyn Error>> {
        let mut world = World::new();
        let (level, car) = (Level::build(&mut world)?, Car::park(&mut world, Position::new(24.0, 0.0, 2.0))?);
        let player = world.create_character(CharacterDef::new([0.0, 0.0, 0.0]).mass(80.0).push_force(500.0))?;
        Ok(Self { world, progress: Progress::default(), player, car, level })
    }

    /// Plays one step, and returns what is worth telling.
    pub fn tick(&mut self, input: Input) -> Result<Vec<&'static str>> {
        let before = self.progress;
        self.steer(input)?;
        self.world.step(1.0 / 60.0, 4)?;

        let player = self.world.character(self.player)?.shape();
        self.progress.has_opened_door |= self.world.joint(self.level.door)?.angle().abs() > 1.0;
        for event in self.world.events() {
            if let Event::SensorBegin(sensor, visitor) = event {
                self.progress.has_parcel |= (sensor, visitor) == (self.level.parcel, player);
                self.progress.is_delivered |= sensor == self.level.depot && before.has_parcel;
            }
        }
        let now = self.progress;
        if now.has_parcel && !before.has_parcel {
            self.world.destroy_shape(self.level.parcel)?;
        }
        let news = [
            (before.has_opened_door, now.has_opened_door, "The door swings open."),
            (before.has_parcel, now.has_parcel, "The courier picks up the parcel."),
            (before.is_driving, now.is_driving, "The courier gets into the van."),
            (before.is_delivered, now.is_delivered, "The parcel is at the depot."),
        ];
        Ok(news.into_iter().filter_map(|(was, is, news)| (is && !was).then_some(news)).collect())
    }

    fn steer(&mut self, input: Input) -> Result<()> {
        let [forward, right] = [input.forward, input.right].map(f32::from);
        if self.progress.is_driving {
            return self.car.drive(&mut self.world, DRIVING * forward, -0.05 * right);
        }
        self.car.drive(&mut self.world, 0.0, 0.0)?;
        if input.get_in && (self.world.body(self.car.chassis)?.position() - self.player_position()?).length() < REACH {
            self.progress.is_driving = true;
            return self.world.body_mut(self.world.character(self.player)?.body())?.set_enabled(false).map(drop);
        }
        let mut player = self.world.character_mut(self.player)?;
        player.walk(Vec3::new(forward, 0.0, right).normalized().unwrap_or_default() * WALKING)?;
        if input.jump && player.get().ground().is_some() {
            player.jump(JUMPING)?;
        }
        Ok(())
    }

    pub fn player_position(&self) -> Result<Position> {
        if self.progress.is_driving {
            return Ok(self.world.body(self.car.chassis)?.position());
        }
        Ok(self.world.character(self.player)?.position())
    }

    /// Behind and above the player, but never behind a wall.
    pub fn camera(&self) -> Result<Position> {
        let (head, boom) = (self.player_position()? + Vec3::Y * 1.6, Vec3::new(-5.0, 1.0, 1.5));
        let (lens, walls) = (Geometry::sphere(0.2)?, QueryFilter::new().dynamic(false).kinematic(false));
        let hit = self.world.cast_shape(&lens, Pose::new(head, Rotation::IDENTITY), boom, walls)?;
        Ok(head + boom * hit.map_or(1.0, |hit| hit.fraction))
    }
}

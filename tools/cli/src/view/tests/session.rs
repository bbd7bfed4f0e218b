//! Commands, gestures and keeping time.

use std::time::{Duration, Instant};

use talux_render::Quality;

use super::{Ball, PORTABLE, SCALAR, settings};
use crate::view::message::{Command, Gesture, Settings, Status, Tool, Verdict};
use crate::view::session::{Player, Task};

/// Takes the steps that are due at this time, and counts them.
fn catch_up(player: &mut dyn Player, now: Instant) -> usize {
    std::iter::from_fn(|| (player.next_task(now, false) == Task::Step).then(|| player.step(now).unwrap())).count()
}

fn obey(player: &mut dyn Player, commands: impl IntoIterator<Item = Command>) -> Status {
    for command in commands {
        player.obey(command, Instant::now()).unwrap();
        catch_up(player, Instant::now());
    }
    player.status()
}

/// The column and row of the middle of whatever is not background.
fn ball_pixel(player: &mut dyn Player) -> [f32; 2] {
    let picture = player.draw(Quality::Fine).unwrap();
    let (pixels, width) = (picture.rgba().as_chunks::<4>().0, picture.width() as usize);
    let ball: Vec<_> = (0..pixels.len()).filter(|&index| pixels[index] != pixels[0]).collect();
    let sums = ball.iter().fold([0, 0], |[x, y], index| [x + index % width, y + index / width]);
    sums.map(|sum| (sum as f32 / ball.len() as f32 + 0.5).round())
}

#[test]
fn steps_follow_the_clock_at_the_chosen_speed_and_a_stall_is_not_made_up() {
    let (mut player, start) = (Ball::in_2d().paused(), Instant::now());
    let at = |millis: u64| start + Duration::from_millis(millis);
    let second_from =
        |player: &mut dyn Player, from: u64| (0..100).map(|tick| catch_up(player, at(from + 10 * tick))).sum();
    let mut steps: Vec<usize> = vec![second_from(&mut *player, 0)];
    player.obey(Command::TogglePause, at(1000)).unwrap();
    steps.push(second_from(&mut *player, 1000));
    player.obey(Command::Configure(Settings { speed: 0.25, ..settings(SCALAR) }), at(2000)).unwrap();
    steps.push(second_from(&mut *player, 2000));
    steps.push(catch_up(&mut *player, at(60_000)));
    assert_eq!(steps, [0, 60, 15, 2]);
}

#[test]
fn a_world_at_full_speed_is_still_drawn_and_a_paused_one_is_drawn_finely_and_then_left_alone() {
    let (mut player, later) = (Ball::in_2d().paused(), Instant::now() + Duration::from_secs(3600));
    assert_eq!(player.next_task(later, true), Task::Draw(Quality::Draft));
    player.draw(Quality::Fine).unwrap();
    assert_eq!(player.next_task(later, true), Task::Wait(None));

    player.obey(Command::Configure(Settings { speed: f32::INFINITY, ..settings(SCALAR) }), later).unwrap();
    player.obey(Command::TogglePause, later).unwrap();
    player.step(later).unwrap();
    assert_eq!(
        [true, false].map(|may_draw| player.next_task(later, may_draw)),
        [Task::Draw(Quality::Draft), Task::Step]
    );
}

#[test]
fn stepping_back_and_seeking_find_each_state_again_and_stop_at_the_ends() {
    for ball in [Ball::in_2d(), Ball::in_3d()] {
        let player = &mut *ball.paused();
        let states =
            [0, 24, 1, 20].map(|steps| obey(player, [Command::StepBy(steps)])).map(|seen| (seen.step, seen.hash));
        assert_eq!(states.map(|(step, _)| step), [0, 24, 25, 45]);
        let visits =
            [Command::StepBy(-99), Command::Seek(24), Command::Seek(99), Command::StepBy(-20), Command::StepBy(-1)];
        let seen = visits.map(|command| obey(player, [command])).map(|seen| (seen.step, seen.hash));
        assert_eq!(seen, [0, 1, 3, 2, 1].map(|index| states[index]));
    }
}

#[test]
fn running_again_on_another_engine_never_moves_the_hash() {
    let player = &mut *Ball::in_3d().paused();
    let before = obey(player, [Command::StepBy(85), Command::Configure(settings(PORTABLE))]);
    player.obey(Command::RunAgain, Instant::now()).unwrap();
    player.step(Instant::now()).unwrap();
    let during = player.status();
    assert_eq!((during.step, during.hash, during.seeking), (85, before.hash, Some((85, 64))));
    catch_up(player, Instant::now());
    let after = player.status();
    assert_eq!((after.step, after.hash, after.seeking), (85, before.hash, None));
    assert_eq!(after.verdict, Some(Verdict::Same { steps: 65, first: SCALAR, again: PORTABLE }));
    assert_eq!([84, 85].map(|index| after.timings[index].engine), [SCALAR, PORTABLE]);
    assert!(after.timings.iter().all(|timing| timing.total() > 0.0));
}

#[test]
fn a_dragged_ball_comes_to_the_pointer_and_rewinding_takes_it_back() {
    for ball in [Ball::in_2d(), Ball::in_3d()] {
        let player = &mut *ball.paused();
        let drag = [Gesture::Press([0.5, 0.5], Tool::Grab), Gesture::Move([0.7, 0.5])].map(Command::Point);
        obey(player, drag);
        let [held, target] = obey(player, [Command::StepBy(90)]).tether.unwrap();
        assert!((held[0] - 0.7).abs() < 0.005 && (target[0] - 0.7).abs() < 1e-4, "{held:?}");
        // In 3D it is held by its surface, about which it may swing.
        assert!((ball_pixel(player)[0] - 28.0).abs() <= 2.0);
        assert_eq!(obey(player, [Command::Point(Gesture::Release), Command::StepBy(1)]).counters.joints, 0);
        obey(player, [Command::Seek(0)]);
        assert_eq!(ball_pixel(player), [20.0, 20.0]);
    }
}

#[test]
fn a_drag_of_the_background_moves_the_camera_and_not_the_world() {
    for (ball, tool) in [(Ball::in_2d(), Tool::Grab), (Ball::in_3d(), Tool::Pan)] {
        let player = &mut *ball.paused();
        obey(
            player,
            [Gesture::Press([0.1, 0.1], tool), Gesture::Move([0.2, 0.1]), Gesture::Move([0.2, 0.3])]
                .map(Command::Point),
        );
        assert_eq!(obey(player, [Command::StepBy(5)]).hash, obey(&mut *ball.paused(), [Command::StepBy(5)]).hash);
        assert_eq!(ball_pixel(player), [24.0, 28.0]);
        obey(player, [Command::Point(Gesture::Fit)]);
        assert!(ball_pixel(player).iter().all(|pixel| (pixel - 20.0).abs() <= 3.0));
    }
}

#[test]
fn a_window_of_any_size_gets_a_picture_of_its_shape() {
    let player = &mut *Ball::in_2d().paused();
    for (size, expected) in [([0.0, 0.0], [1, 1]), ([20_480.0, 100.0], [2048, 10])] {
        obey(player, [Command::Configure(Settings { size, ..settings(SCALAR) })]);
        assert_eq!(player.draw(Quality::Fine).unwrap().size(), expected);
    }
}

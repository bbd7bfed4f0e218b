//! What the keys, the pointer and dropped files ask for.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Response, Vec2};
use talux::limits::MAX_WORKERS;

use super::message::{Command, Engine, Gesture, Place, Request, Tool};
use super::window::Flow;
use crate::setup::supported_backends;

/// Scrolling by this many points doubles the magnification.
const SCROLL_TO_DOUBLE: f32 = 160.0;
/// The steps that an arrow key goes with Shift: a second at 60 Hz.
const STRIDE: i64 = 60;

#[derive(Default)]
pub struct Input {
    /// The button that began a drag in the picture.
    dragging: Option<PointerButton>,
}

impl Input {
    /// Follows the events in their order, since a slow frame may hold a whole drag and some keys.
    pub fn read(&mut self, picture: &Response, engine: &mut Engine, requests: &mut Vec<Request>) -> Flow {
        let (context, point) = (&picture.ctx, |gesture| Request::Play(Command::Point(gesture)));
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::Key { key: Key::Q | Key::W, pressed: true, modifiers, .. } if modifiers.command => {
                    return Flow::Break(());
                }
                // A widget that has the focus gets the keys.
                Event::Key { key, pressed: true, repeat, modifiers, .. } if !context.wants_keyboard_input() => {
                    requests.extend(shortcut(key, modifiers, repeat, engine));
                }
                _ => {
                    let Some(gesture) = self.gesture(picture, &event) else { continue };
                    if matches!(gesture, Gesture::Move(_)) {
                        requests.pop_if(|last| matches!(last, Request::Play(Command::Point(Gesture::Move(_)))));
                    }
                    requests.push(point(gesture));
                }
            }
        }
        let factor =
            context.input(|input| input.zoom_delta() * libm::exp2f(input.smooth_scroll_delta.y / SCROLL_TO_DOUBLE));
        let zoom = picture.hover_pos().filter(|_| factor != 1.0).map(|at| Gesture::Zoom(place(picture, at), factor));
        let dropped = context.input(|input| input.raw.dropped_files.first().and_then(|file| file.path.clone()));
        requests.extend(zoom.map(point).into_iter().chain(dropped.map(Request::Open)));
        Flow::Continue(())
    }

    fn gesture(&mut self, picture: &Response, event: &Event) -> Option<Gesture> {
        let is_uncovered = |at| picture.ctx.layer_id_at(at).is_none_or(|layer| layer == picture.layer_id);
        match (event, self.dragging) {
            (&Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                if picture.rect.contains(pos) && is_uncovered(pos) =>
            {
                let tool = match button {
                    PointerButton::Primary if !modifiers.shift => Tool::Grab,
                    PointerButton::Secondary => Tool::Turn,
                    _ => Tool::Pan,
                };
                self.dragging = Some(button);
                Some(Gesture::Press(place(picture, pos), tool))
            }
            (&Event::PointerMoved(at), Some(_)) => Some(Gesture::Move(place(picture, at))),
            (&Event::PointerButton { button, pressed: false, .. }, Some(held)) if button == held => self.release(),
            (Event::WindowFocused(false), _) => self.release(),
            _ => None,
        }
    }

    fn release(&mut self) -> Option<Gesture> {
        self.dragging.take().map(|_| Gesture::Release)
    }
}

fn place(picture: &Response, at: Pos2) -> Place {
    ((at - picture.rect.min) / picture.rect.size().max(Vec2::splat(1.0))).into()
}

/// Changes the engine, or else gives the key's request if it has one.
fn shortcut(key: Key, modifiers: Modifiers, repeat: bool, engine: &mut Engine) -> Option<Request> {
    let (stride, play) = (if modifiers.shift { STRIDE } else { 1 }, |command| Some(Request::Play(command)));
    match key {
        _ if modifiers.command || modifiers.alt => {}
        Key::ArrowRight => return play(Command::StepBy(stride)),
        Key::ArrowLeft => return play(Command::StepBy(-stride)),
        Key::ArrowUp => engine.workers = (engine.workers + 1).min(MAX_WORKERS),
        Key::ArrowDown => engine.workers = (engine.workers - 1).max(1),
        _ if repeat => {}
        Key::Space => return play(Command::TogglePause),
        Key::Home => return play(Command::Seek(0)),
        Key::End => return play(Command::Seek(u64::MAX)),
        Key::A => return play(Command::RunAgain),
        Key::F => return play(Command::Point(Gesture::Fit)),
        Key::R => return Some(Request::Reopen),
        Key::B => {
            let after = supported_backends().skip_while(|&backend| backend != engine.backend).nth(1);
            engine.backend = after.or(supported_backends().next())?;
        }
        _ => {}
    }
    None
}

//! The thread that has the world, and the window's end of the line to it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use talux_render::Picture;

use super::message::{Command, Request, Settings, Status};
use super::session::{self, FRAME, Player, Task};
use crate::source::Source;

/// What opens a scene again.
#[derive(Clone)]
pub struct Scene {
    pub path: PathBuf,
    pub bodies: Option<usize>,
}

enum Message {
    Request(Request),
    /// The window has taken the last picture, so another is worth drawing.
    Taken,
}

/// The latest news for the window. Newer news replaces it, so a window that is slow or hidden costs no memory.
struct Mailbox {
    status: Status,
    picture: Option<Picture>,
}

fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

/// None of its methods waits for a step. Once it is dropped, the thread ends after the task that it is at.
pub struct Runner {
    messages: Sender<Message>,
    mailbox: Arc<Mutex<Mailbox>>,
    thread: JoinHandle<()>,
}

impl Runner {
    /// The thread calls `wake` whenever it has news.
    pub fn spawn(
        player: Box<dyn Player>,
        scene: Scene,
        settings: Settings,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (messages, inbox) = mpsc::channel();
        let mailbox = Arc::new(Mutex::new(Mailbox { status: player.status(), picture: None }));
        let worker = Worker { player, scene, settings, error: None, mailbox: mailbox.clone() };
        let thread = thread::Builder::new().name("world".into()).spawn(move || worker.run(&inbox, wake));
        Ok(Self { messages, mailbox, thread: thread.context("cannot start a thread for the world")? })
    }

    pub fn send(&self, request: Request) {
        // If the thread has ended, `check` says so.
        let _ = self.messages.send(Message::Request(request));
    }

    pub fn status(&self) -> Status {
        lock(&self.mailbox).status.clone()
    }

    /// The latest picture, unless it has been taken already.
    pub fn take_picture(&self) -> Option<Picture> {
        lock(&self.mailbox).picture.take().inspect(|_| drop(self.messages.send(Message::Taken)))
    }

    /// The thread ends early only if it panics.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.thread.is_finished(), "the world's thread has stopped");
        Ok(())
    }
}

struct Worker {
    player: Box<dyn Player>,
    scene: Scene,
    settings: Settings,
    error: Option<String>,
    mailbox: Arc<Mutex<Mailbox>>,
}

impl Worker {
    fn run(mut self, inbox: &Receiver<Message>, wake: impl Fn()) {
        // When the window was last told the status, and whether that has changed since.
        let (mut told, mut has_news, mut patience) = (Instant::now(), false, Duration::ZERO);
        loop {
            match inbox.recv_timeout(std::mem::take(&mut patience)) {
                Ok(Message::Request(request)) => {
                    has_news = true;
                    self.serve(request);
                    continue;
                }
                Ok(Message::Taken) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let (now, may_draw) = (Instant::now(), lock(&self.mailbox).picture.is_none());
            let task = self.player.next_task(now, may_draw);
            let outcome = match task {
                Task::Step => self.player.step(now).map(|()| None),
                Task::Draw(quality) => self.player.draw(quality).map(Some),
                Task::Wait(until) => {
                    patience = until.map_or(Duration::MAX, |until| until.saturating_duration_since(now));
                    Ok(None)
                }
            };
            let (picture, is_idle) = (self.note(outcome).flatten(), matches!(task, Task::Wait(_)));
            has_news |= !is_idle;
            if picture.is_some() || has_news && (is_idle || told.elapsed() >= FRAME) {
                self.publish(picture);
                (told, has_news) = (Instant::now(), false);
                wake();
            }
        }
    }

    fn publish(&self, picture: Option<Picture>) {
        let status = Status { error: self.error.clone(), ..self.player.status() };
        let mut mailbox = lock(&self.mailbox);
        mailbox.status = status;
        mailbox.picture = picture.or(mailbox.picture.take());
    }

    fn serve(&mut self, request: Request) {
        let outcome = match request {
            Request::Open(path) => self.open(Scene { path, bodies: None }, false),
            Request::Reopen => self.open(self.scene.clone(), true),
            Request::Play(command) => {
                match &command {
                    Command::Configure(settings) => self.settings = settings.clone(),
                    Command::TogglePause => self.error = None,
                    _ => {}
                }
                self.player.obey(command, Instant::now())
            }
        };
        self.note(outcome);
    }

    /// If the scene cannot be opened, the present one goes on.
    fn open(&mut self, scene: Scene, keep_camera: bool) -> Result<()> {
        let (source, paused) = (Source::open(&scene.path, scene.bodies)?, self.player.status().paused);
        self.player = session::start(source, keep_camera.then(|| self.player.camera()), &self.settings, paused)?;
        (self.scene, self.error) = (scene, None);
        Ok(())
    }

    fn note<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.inspect_err(|error| self.error = Some(format!("{error:#}"))).ok()
    }
}

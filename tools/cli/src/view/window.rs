//! A native window in which egui runs, on OpenGL.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use egui_glow::{EguiGlow, glow};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

const NO_WINDOW: &str = "cannot open a window, but `talux render` draws a scene without one";

/// Asks for the window to be drawn again, after this long.
pub struct Repaint(Duration);

/// `Break` closes the window.
pub type Flow = std::ops::ControlFlow<()>;

pub fn connect() -> Result<EventLoop<Repaint>> {
    // The library's message starts with a place in its own source.
    let cause = |error: String| {
        error
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(error.clone(), |(_, cause)| cause.into())
    };
    EventLoop::with_user_event().build().map_err(|error| anyhow!(cause(error.to_string()))).context(NO_WINDOW)
}

/// What has the window drawn again, from any thread.
pub fn waker(events: &EventLoop<Repaint>) -> impl Fn() + Send + use<> {
    let proxy = events.create_proxy();
    move || drop(proxy.send_event(Repaint(Duration::ZERO)))
}

/// Opens a window of this size in points, and calls `update` for each frame until it is closed.
pub fn run(events: EventLoop<Repaint>, size: egui::Vec2, update: impl FnMut(&egui::Context) -> Flow) -> Result<()> {
    let mut host = Host { size, update, proxy: events.create_proxy(), screen: None, outcome: Ok(()) };
    events.run_app(&mut host).context("the window has failed")?;
    host.outcome
}

/// The fields are dropped in this order, so the window outlives what draws in it.
struct Screen {
    egui: EguiGlow,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: Window,
}

impl Screen {
    #[expect(unsafe_code, reason = "OpenGL has no safe way in")]
    fn open(events: &ActiveEventLoop, size: egui::Vec2) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_title("Talux").with_inner_size(LogicalSize::new(size.x, size.y));
        let plain = ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, plain, |mut configs| configs.next().expect("the display has no OpenGL configuration"))
            .map_err(|error| anyhow!("OpenGL is not available: {error}"))?;
        let (window, display) = (window.context("the display made no window")?, config.display());
        let handle = Some(window.window_handle()?.as_raw());
        let desktop = ContextAttributesBuilder::new().build(handle);
        let embedded = ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(None)).build(handle);
        let area = window.build_surface_attributes(Default::default())?;
        // SAFETY: The handle in all three sets of attributes is that of `window`, which outlives the context and the surface.
        let (context, surface) = unsafe {
            let context =
                display.create_context(&config, &desktop).or_else(|_| display.create_context(&config, &embedded));
            (context?, display.create_window_surface(&config, &area)?)
        };
        let context = context.make_current(&surface)?;
        // A driver that cannot wait for the screen's refresh still draws.
        let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        // SAFETY: The context is current on this thread, and the functions come from its display.
        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
        let egui = EguiGlow::new(events, Arc::new(gl), None, Some(window.scale_factor() as f32), false);
        Ok(Self { egui, surface, context, window })
    }
}

struct Host<F> {
    size: egui::Vec2,
    update: F,
    proxy: EventLoopProxy<Repaint>,
    screen: Option<Screen>,
    outcome: Result<()>,
}

impl<F> Host<F> {
    fn fail(&mut self, events: &ActiveEventLoop, error: anyhow::Error) {
        self.outcome = Err(error);
        events.exit();
    }
}

impl<F: FnMut(&egui::Context) -> Flow> ApplicationHandler<Repaint> for Host<F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Screen::open(events, self.size) {
            Ok(screen) => {
                let proxy = self.proxy.clone();
                screen
                    .egui
                    .egui_ctx
                    .set_request_repaint_callback(move |asked| drop(proxy.send_event(Repaint(asked.delay))));
                screen.window.request_redraw();
                self.screen = Some(screen);
            }
            Err(error) => self.fail(events, error.context(NO_WINDOW)),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Screen { egui, surface, context, window }) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => {
                egui.run(window, |context| {
                    if (self.update)(context).is_break() {
                        events.exit();
                    }
                });
                window.resize_surface(surface, context);
                egui.painter.clear(window.inner_size().into(), [0.0, 0.0, 0.0, 1.0]);
                egui.paint(window);
                window.pre_present_notify();
                if let Err(error) = surface.swap_buffers(context).context("cannot draw in the window") {
                    self.fail(events, error);
                }
            }
            event if egui.on_window_event(window, &event).repaint => window.request_redraw(),
            _ => {}
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, Repaint(delay): Repaint) {
        let Some(due) = Instant::now().checked_add(delay) else { return };
        match events.control_flow() {
            _ if delay.is_zero() => self.screen.iter().for_each(|screen| screen.window.request_redraw()),
            ControlFlow::WaitUntil(sooner) if sooner < due => {}
            _ => events.set_control_flow(ControlFlow::WaitUntil(due)),
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            events.set_control_flow(ControlFlow::Wait);
            self.user_event(events, Repaint(Duration::ZERO));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut screen) = self.screen.take() {
            screen.egui.destroy();
        }
    }
}

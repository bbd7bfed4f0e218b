use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::scope;

use talux::*;

use crate::{pour, run, scatter, tour};

type Task<'a> = &'a (dyn Fn(usize) + Sync);
type Style = fn(usize, Task<'_>, &mut dyn FnMut());

struct Host(Style, AtomicUsize);

impl Executor for Host {
    fn execute(&self, tasks: usize, task: Task<'_>, caller: &mut dyn FnMut()) {
        self.1.fetch_add(1, Relaxed);
        self.0(tasks, task, caller);
    }
}

const STYLES: [(&str, Style); 6] = [
    ("inline", |tasks, task, caller| {
        (0..tasks).for_each(task);
        caller();
    }),
    ("late", |tasks, task, caller| {
        caller();
        scope(|scope| _ = scope.spawn(|| (0..tasks).for_each(task)));
    }),
    ("in reverse", |tasks, task, caller| {
        scope(|scope| {
            (0..tasks).rev().for_each(|index| _ = scope.spawn(move || task(index)));
            caller();
        });
    }),
    ("in reverse, before the caller may go on", |tasks, task, caller| {
        scope(|scope| _ = scope.spawn(|| (0..tasks).rev().for_each(task)));
        caller();
    }),
    ("on one thread", |tasks, task, caller| {
        scope(|scope| {
            scope.spawn(|| (0..tasks).for_each(task));
            caller();
        });
    }),
    ("never", |_, _, caller| caller()),
];

/// Every feature, beside a wall that is large enough to share.
fn play(builder: WorldBuilder) -> (u64, Vec<Option<CastHit>>) {
    let mut world = builder.build().unwrap();
    tour::build(&mut world).and_then(|()| pour(&mut world)).unwrap();
    world.create_shape(world.ground(), Geometry::segment([99.0, 0.0], [220.0, 0.0]).unwrap()).unwrap();
    let places = (0..1200).map(|index| [100.0 + 1.01 * f64::from(index % 100), 0.5 + f64::from(index / 100)]);
    scatter(&mut world, Geometry::rectangle(0.5, 0.5).unwrap(), places).unwrap();
    run(&mut world, 8);
    let rays: Vec<_> = (0..500).map(|index| Ray::new([f64::from(index) * 0.4, 20.0], [0.0, -30.0])).collect();
    let mut hits = vec![None; rays.len()];
    world.cast_rays(&rays, QueryFilter::new(), &mut hits).unwrap();
    (world.hash(), hits)
}

#[test]
fn however_the_host_runs_the_tasks_the_bits_are_the_same() {
    let expected = play(World::builder());
    for (name, style) in STYLES {
        let host = Arc::new(Host(style, AtomicUsize::new(0)));
        assert!(play(World::builder().workers(4).executor(host.clone())) == expected, "{name}");
        assert_eq!(host.1.load(Relaxed), 9, "{name}: one group for each step, and one for the rays");
    }
}

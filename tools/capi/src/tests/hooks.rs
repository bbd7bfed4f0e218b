use std::alloc::{Layout, alloc, dealloc};
use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Barrier, Mutex};

use super::*;
use crate::{bulk::*, host::*, pool::*, settings::*};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Style {
    #[default]
    Inline,
    /// Only once it is asked to finish.
    Late,
    /// Last task first, each on a thread that it waits for.
    Reversed,
    /// On Talux's pool, which has one thread for all the tasks.
    OnPool(tlx_pool),
    Never,
}

#[derive(Default)]
pub struct Host {
    style: Style,
    pub groups: AtomicUsize,
    /// Once it is set, every hook tries to use this world, and keeps the statuses.
    world: AtomicU64,
    statuses: Mutex<Vec<tlx_status>>,
    allocations: AtomicUsize,
    pub bytes: AtomicU64,
    /// It refuses from the allocation of this number on, unless it is zero.
    refuse_from: AtomicUsize,
}

struct Group(tlx_task_fn, u32, Context, u64);

type Create = unsafe extern "C" fn(
    u32,
    *const f64,
    u32,
    tlx_enqueue_fn,
    tlx_finish_fn,
    *mut c_void,
    tlx_allocate_fn,
    tlx_release_fn,
    *mut c_void,
    *mut tlx_world,
) -> tlx_status;

impl Host {
    unsafe fn of<'a>(host: *mut c_void) -> &'a Self {
        let host = &*host.cast::<Self>();
        if let world @ 1.. = host.world.load(Relaxed) {
            let statuses = [tlx_world_clear(world), tlx_world_hash(world, &mut 0), tlx_world_destroy(world)];
            host.statuses.lock().unwrap().extend(statuses);
        }
        host
    }

    fn try_world(&self, options: &[f64]) -> Result<Sim, tlx_status> {
        self.try_create(tlx_world_create_hosted, options)
    }

    pub fn try_create(&self, create: Create, options: &[f64]) -> Result<Sim, tlx_status> {
        let (host, mut world) = (std::ptr::from_ref(self).cast_mut().cast(), 0);
        let (options, length) = (options.as_ptr(), options.len() as u32);
        let status = unsafe {
            let (enqueue, finish, allocate, release) =
                (Some(enqueue as _), Some(finish as _), Some(allocate as _), Some(release as _));
            create(TLX_ABI_VERSION, options, length, enqueue, finish, host, allocate, release, host, &mut world)
        };
        if status == TLX_OK { Ok(Sim(world)) } else { Err(status) }
    }
}

unsafe extern "C" fn enqueue(host: *mut c_void, task: tlx_task_fn, count: u32, context: *mut c_void) -> *mut c_void {
    let (host, mut group) = (Host::of(host), Group(task, count, Context(context), 0));
    host.groups.fetch_add(1, Relaxed);
    match host.style {
        Style::Inline => (0..count).for_each(|index| task.unwrap()(index, context)),
        Style::Reversed => (0..count).rev().for_each(|index| {
            let context = group.2;
            std::thread::spawn(move || task.unwrap()(index, { context }.0)).join().unwrap();
        }),
        Style::OnPool(pool) => assert_eq!(tlx_pool_enqueue(pool, task, count, context, &mut group.3), TLX_OK),
        Style::Late | Style::Never => {}
    }
    Box::into_raw(Box::new(group)).cast()
}

unsafe extern "C" fn finish(host: *mut c_void, group: *mut c_void) {
    let Group(task, count, context, handle) = *Box::from_raw(group.cast());
    match Host::of(host).style {
        Style::Late => (0..count).for_each(|index| task.unwrap()(index, context.0)),
        Style::OnPool(pool) => assert_eq!(tlx_pool_finish(pool, handle), TLX_OK),
        _ => {}
    }
}

unsafe extern "C" fn allocate(host: *mut c_void, size: u64, alignment: u64) -> *mut c_void {
    let host = Host::of(host);
    if (1..=host.allocations.fetch_add(1, Relaxed) + 1).contains(&host.refuse_from.load(Relaxed)) {
        return null_mut();
    }
    host.bytes.fetch_add(size, Relaxed);
    alloc(Layout::from_size_align(size as usize, alignment as usize).unwrap()).cast()
}

unsafe extern "C" fn release(host: *mut c_void, block: *mut c_void, size: u64, alignment: u64) {
    Host::of(host).bytes.fetch_sub(size, Relaxed);
    dealloc(block.cast(), Layout::from_size_align(size as usize, alignment as usize).unwrap());
}

pub fn pool(options: &[f64]) -> tlx_pool {
    result(|pool| unsafe { tlx_pool_create(options.as_ptr(), options.len() as u32, pool) })
}

/// The hash after a wall, which is large enough for a step to share, has stood for a while.
fn play(sim: &Sim) -> u64 {
    let poses: Vec<_> = (0..1200).map(|i| [f64::from(i % 100) * 1.01 - 50.0, f64::from(i / 100) + 0.5, 0.0]).collect();
    let mut bodies = vec![0; poses.len()];
    sim.tower(0);
    ok!(tlx_bodies_create(
        sim.0,
        1200,
        0,
        poses.as_ptr().cast(),
        null(),
        0,
        UNIT_BOX.as_ptr(),
        3,
        null(),
        0,
        bodies.as_mut_ptr()
    ));
    sim.run(8);
    sim.hash()
}

#[test]
fn every_style_of_host_gives_the_same_bits_and_gets_its_memory_back() {
    let (expected, pool) = (play(&Sim::new(&[])), pool(&list![TLX_POOL_THREADS => 1]));
    for style in [Style::Inline, Style::Late, Style::Reversed, Style::OnPool(pool), Style::Never] {
        let host = Host { style, ..Host::default() };
        let sim = host.try_world(&list![TLX_WORLD_WORKERS => 4]).unwrap();
        assert_eq!(play(&sim), expected, "{style:?}");
        assert!(host.groups.load(Relaxed) > 0 && host.bytes.load(Relaxed) > 0);
        drop(sim);
        assert_eq!(host.bytes.load(Relaxed), 0);
    }
    ok!(tlx_pool_destroy(pool));
}

#[test]
fn a_call_from_inside_any_hook_is_refused_as_busy() {
    let (expected, host) = (play(&Sim::new(&[])), Host::default());
    let sim = host.try_world(&list![TLX_WORLD_WORKERS => 2]).unwrap();
    host.world.store(sim.0, Relaxed);
    assert_eq!(play(&sim), expected);
    assert_eq!(sim.misuse(), host.statuses.lock().unwrap().len() as u64);
    drop(sim);
    let statuses = host.statuses.lock().unwrap();
    assert!(statuses.len() > 100 && statuses.iter().all(|&status| status == TLX_ERROR_BUSY));
}

#[test]
fn an_allocator_that_refuses_gives_an_error_and_a_usable_world() {
    let created = (1..).find(|&first| {
        let host = Host { refuse_from: first.into(), ..Host::default() };
        let status = host.try_world(&[]).err();
        assert!(matches!(status, None | Some(TLX_ERROR_MEMORY)) && host.bytes.load(Relaxed) == 0);
        status.is_none()
    });
    assert!(created > Some(1));

    let (host, plain) = (Host::default(), Sim::new(&[]));
    let sim = host.try_world(&[]).unwrap();
    assert_eq!(sim.tower(5), plain.tower(5));
    host.refuse_from.store(1, Relaxed);
    assert_eq!((unsafe { tlx_world_step(sim.0, DT, 4) }, sim.misuse()), (TLX_ERROR_MEMORY, 0));
    host.refuse_from.store(0, Relaxed);
    [&sim, &plain].iter().for_each(|sim| sim.run(10));
    assert_eq!(sim.hash(), plain.hash());
}

#[test]
fn worlds_on_separate_threads_share_a_pool_that_outlives_its_handle() {
    let (expected, pool) = (play(&Sim::new(&[])), pool(&list![TLX_POOL_THREADS => 2, TLX_POOL_OVERSUBSCRIBE => 1]));
    let options = [&list![TLX_WORLD_WORKERS => 3][..], &bits(TLX_WORLD_POOL, pool)].concat();
    let sims = [(); 3].map(|()| Sim::new(&options));
    ok!(tlx_pool_destroy(pool));
    std::thread::scope(|scope| sims.iter().for_each(|sim| _ = scope.spawn(|| assert_eq!(play(sim), expected))));
}

#[test]
fn the_tasks_of_a_group_that_fits_the_pool_meet_and_cannot_enqueue_on_it() {
    struct Meeting(tlx_pool, Barrier, Mutex<Vec<(u32, tlx_status)>>);
    unsafe extern "C" fn meet(index: u32, context: *mut c_void) {
        let Meeting(pool, barrier, seen) = &*context.cast();
        barrier.wait();
        seen.lock().unwrap().push((index, tlx_pool_enqueue(*pool, Some(meet), 1, context, &mut 0)));
    }
    let meeting = Meeting(pool(&list![TLX_POOL_THREADS => 3]), Barrier::new(3), Mutex::default());
    let group = result(|group| unsafe { tlx_pool_enqueue(meeting.0, Some(meet), 3, (&raw const meeting) as _, group) });
    ok!(tlx_pool_finish(meeting.0, group));
    assert_eq!(unsafe { (tlx_pool_finish(meeting.0, group), tlx_pool_threads(meeting.0)) }, (TLX_ERROR_STALE, 3));
    ok!(tlx_pool_destroy(meeting.0));
    let mut seen = meeting.2.into_inner().unwrap();
    seen.sort_unstable();
    assert_eq!(seen, [0, 1, 2].map(|index| (index, TLX_ERROR_BUSY)));
}

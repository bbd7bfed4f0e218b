"""Threads, signals and child processes."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import talux
from spaces import PLANE

FOREVER = 10**15
# Far longer than anything here takes. It turns a hang into a failure.
PATIENCE_S = 120

unix_only = pytest.mark.skipif(os.name != "posix", reason="it needs fork or signals")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def stepped(thing):
    thing.step(steps=10)
    return thing


def test_threads_take_turns_with_one_world(space):
    world, alone = space.heap(), space.heap()

    def use(_):
        world.step(steps=2)
        return len(world.bodies.poses), len(world.copy().bodies)

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(use, range(24), timeout=PATIENCE_S)) == {(12, 12)}
    alone.step(steps=48)
    assert world.hash == alone.hash


def test_an_argument_or_a_finaliser_may_use_the_world_in_the_middle_of_a_call(space):
    world = space.heap()

    class Meddler:
        def __float__(self):
            world.step()
            return 2.0

    class Owner:
        def __init__(self):
            self.body, self.cycle = world.create_body(), self

        def __del__(self):
            self.body.destroy()

    world.bodies[0].velocity = space.at(Meddler(), 0)
    assert (world.step_count, world.bodies[0].velocity[0]) == (1, 2)
    for _ in range(500):
        Owner()
        world.contacts()
    gc.collect()
    assert len(world.bodies) == 12


@unix_only
@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.usefixtures("ctrl_c")
def test_ctrl_c_stops_a_long_call_between_steps_and_other_threads_run_meanwhile(batched):
    world = PLANE.heap(3)
    subject = talux.Batch(world, 3) if batched else world.copy()

    def current():
        return subject[2] if batched else subject

    def interrupt():
        while current().step_count == 0:
            time.sleep(0.001)
        os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt, daemon=True).start()
        subject.step(steps=FOREVER)
    world.step(steps=current().step_count)
    assert current().hash == world.hash


def run(program):
    """What a program prints, in an interpreter of its own that must end well."""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=PATIENCE_S)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@unix_only
def test_a_signal_is_handled_while_a_batch_is_made_hashed_or_pickled():
    # A call that never looked for signals would run the handler once, as it returned. The batch grows until it is slow.
    program = """
import signal, talux
world, ticks = talux.World.built_in("pyramid", bodies=200), []
signal.signal(signal.SIGALRM, lambda *_: ticks.append(1))
signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
for call in [lambda: talux._talux.Batch2.copies(world._state, count), lambda: core.hashes(), lambda: core.snapshots()]:
    for count in (2**power for power in range(6, 14)):
        core = talux.Batch(world, count)._core
        ticks.clear()
        call()
        if len(ticks) > 2:
            print("seen", end=" ")
            break
signal.setitimer(signal.ITIMER_REAL, 0)
"""
    assert run(program) == "seen seen seen"


# It leaves a thread stepping `world` for ever.
BUSY = f"""
import os, threading, time, talux
world = talux.World.built_in("pyramid", bodies=50)
threading.Thread(target=lambda: world.step(steps={FOREVER}), daemon=True).start()
while world.step_count == 0:
    time.sleep(0.001)
"""


def test_the_interpreter_exits_while_a_thread_is_stepping():
    assert run(BUSY + "print('done')") == "done"


@unix_only
def test_a_child_that_was_forked_in_the_middle_of_a_step_gets_an_error_and_does_not_hang():
    # A fork may fall between two steps, and then the world is whole.
    program = """
while True:
    time.sleep(0.01)
    if os.fork() == 0:
        try:
            world.step()
        except talux.TaluxError as error:
            print(error, flush=True)
            os._exit(0)
        os._exit(1)
    if os.wait()[1] == 0:
        break
"""
    assert "forked" in run(BUSY + program)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the limit on memory does not hold")
def test_a_batch_too_large_for_memory_is_refused_before_it_fills_any():
    program = """
import resource, talux
resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
try:
    talux.Batch(talux.World(), 10**9)
except MemoryError:
    print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    peak_kib = int(run(program))
    assert peak_kib < 1 << 20


def report(world, batch, queue):
    queue.put((stepped(world).hash, stepped(batch)))


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_a_child_process_goes_on_with_the_same_bits(method):
    world = stepped(talux.World.built_in("pyramid", bodies=200, workers=2))
    batch = stepped(talux.Batch(PLANE.heap(3), 40, workers=2))
    context = multiprocessing.get_context(method)
    queue = context.Queue()
    child = context.Process(target=report, args=(world, batch, queue), daemon=True)
    child.start()
    hash, returned = queue.get(timeout=PATIENCE_S)
    child.join(PATIENCE_S)
    assert (child.exitcode, hash) == (0, stepped(world).hash)
    assert returned.hashes().tolist() == stepped(batch).hashes().tolist()


def test_importing_talux_imports_none_of_its_extras():
    assert run("import sys, talux; print({'gymnasium', 'ray', 'pandas'} & set(sys.modules))") == "set()"

// An engine that keeps its threads and its memory to itself: Talux runs on its job system and its allocator, with
// fixed capacities. It exits with 0 if that gives the same bits as a plain world, and no step allocated.

#include <atomic>
#include <cinttypes>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

#include <talux.h>

namespace {

class JobSystem {
public:
    explicit JobSystem(unsigned threads) {
        for (unsigned i = 0; i < threads; i++) {
            threads_.emplace_back([this] { serve(); });
        }
    }

    ~JobSystem() {
        {
            std::lock_guard lock(mutex_);
            stopping_ = true;
        }
        queued_.notify_all();
        for (std::thread &thread : threads_) {
            thread.join();
        }
    }

    // A tlx_enqueue_fn. What it returns comes back to `finish`.
    static void *enqueue(void *jobs, tlx_task_fn task, uint32_t count, void *context) noexcept {
        auto &self = *static_cast<JobSystem *>(jobs);
        auto *group = new Group{task, context, count};
        std::lock_guard lock(self.mutex_);
        for (uint32_t index = 0; index < count; index++) {
            self.queue_.push_back({group, index});
        }
        self.queued_.notify_all();
        return group;
    }

    // A tlx_finish_fn.
    static void finish(void *jobs, void *enqueued) noexcept {
        auto &self = *static_cast<JobSystem *>(jobs);
        auto *group = static_cast<Group *>(enqueued);
        std::unique_lock lock(self.mutex_);
        self.finished_.wait(lock, [group] { return group->unfinished == 0; });
        delete group;
    }

    uint64_t tasks_run() const { return tasks_run_; }

private:
    struct Group {
        tlx_task_fn task;
        void *context;
        uint32_t unfinished;
    };

    struct Job {
        Group *group;
        uint32_t index;
    };

    void serve() {
        std::unique_lock lock(mutex_);
        for (;;) {
            queued_.wait(lock, [this] { return stopping_ || !queue_.empty(); });
            if (queue_.empty()) {
                return;
            }
            const Job job = queue_.front();
            queue_.pop_front();
            lock.unlock();
            job.group->task(job.index, job.group->context);
            tasks_run_++;
            lock.lock();
            if (--job.group->unfinished == 0) {
                finished_.notify_all();
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable queued_, finished_;
    std::deque<Job> queue_;
    bool stopping_ = false;
    std::atomic<uint64_t> tasks_run_{0};
    std::vector<std::thread> threads_;
};

struct CountingAllocator {
    std::atomic<uint64_t> calls{0}, bytes{0};

    // A tlx_allocate_fn.
    static void *allocate(void *memory, uint64_t size, uint64_t alignment) noexcept {
        auto &self = *static_cast<CountingAllocator *>(memory);
        void *block = ::operator new(size, std::align_val_t(alignment), std::nothrow);
        self.calls++;
        self.bytes += block ? size : 0;
        return block;
    }

    // A tlx_release_fn.
    static void release(void *memory, void *block, uint64_t size, uint64_t alignment) noexcept {
        static_cast<CountingAllocator *>(memory)->bytes -= size;
        ::operator delete(block, std::align_val_t(alignment));
    }
};

constexpr uint32_t BASE = 50, BOXES = BASE * (BASE + 1) / 2, WORKERS = 4;

void check(tlx_status status) {
    if (status != TLX_OK) {
        std::fprintf(stderr, "%s\n", tlx_status_name(status));
        std::exit(EXIT_FAILURE);
    }
}

// Builds a pyramid, blows it up, and returns the hash.
uint64_t play(tlx_world world) {
    const float floor[] = {TLX_BOX, 200, 1, 0, -1}, box[] = {TLX_BOX, 0.5f, 0.5f};
    check(tlx_shape_create(world, tlx_world_ground(world), TLX_LIST(floor), nullptr, 0, nullptr));
    std::vector<double> poses;
    for (uint32_t row = 0; row < BASE; row++) {
        for (uint32_t column = 0; column < BASE - row; column++) {
            poses.insert(poses.end(), {column + 0.5 * row, row + 0.5, 0.0});
        }
    }
    std::vector<uint64_t> bodies(BOXES);
    check(tlx_bodies_create(world, BOXES, TLX_POSE_ANGLE, poses.data(), nullptr, 0, TLX_LIST(box), nullptr, 0,
                            bodies.data()));

    for (int frame = 0; frame < 120; frame++) {
        if (frame == 20) {
            check(tlx_world_explode(world, 0.5 * BASE, 5.0, 8.0f, 60.0f, nullptr, 0));
        }
        check(tlx_world_step(world, 1.0f / 60.0f, 4));
        check(tlx_bodies_pull_poses(world, bodies.data(), BOXES, TLX_POSE_ANGLE, poses.data(), nullptr));
    }
    uint64_t hash = 0;
    check(tlx_world_hash_part(world, TLX_PART_BODIES, &hash));
    return hash;
}

bool expect(bool holds, const char *claim) {
    std::printf("%s %s\n", holds ? "ok    " : "FAILED", claim);
    return holds;
}

}  // namespace

int main() {
    tlx_world plain = 0;
    check(tlx_world_create(TLX_ABI_VERSION, nullptr, 0, &plain));
    const uint64_t expected = play(plain);
    check(tlx_world_destroy(plain));

    JobSystem jobs(WORKERS - 1);
    CountingAllocator memory;
    const double options[] = {
        TLX_WORLD_WORKERS,      WORKERS,
        TLX_WORLD_MAX_BODIES,   BOXES,
        TLX_WORLD_MAX_SHAPES,   BOXES + 1,
        TLX_WORLD_MAX_CONTACTS, 5 * BOXES,
    };
    tlx_world hosted = 0;
    check(tlx_world_create_hosted(TLX_ABI_VERSION, TLX_LIST(options), JobSystem::enqueue, JobSystem::finish, &jobs,
                                  CountingAllocator::allocate, CountingAllocator::release, &memory, &hosted));
    const uint64_t calls = memory.calls;
    std::printf("the world took %" PRIu64 " bytes in %" PRIu64 " blocks\n", memory.bytes.load(), calls);

    bool ok = expect(play(hosted) == expected, "the bodies have the same bits as on one thread");
    ok &= expect(jobs.tasks_run() > 0, "the tasks ran on the host's threads");
    ok &= expect(calls > 0 && memory.calls == calls, "all memory was taken at creation");
    uint64_t extra = 0;
    ok &= expect(tlx_body_create(hosted, nullptr, 0, &extra) == TLX_ERROR_CAPACITY, "one body more is refused");
    ok &= expect(tlx_world_misuse(hosted) == 0, "nothing was misused");
    check(tlx_world_destroy(hosted));
    ok &= expect(memory.bytes == 0, "all memory came back");
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

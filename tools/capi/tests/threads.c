// Checks the library's threads on the system that runs it, and prints a hash that is the same on every system.

#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include <talux.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), _Exit(EXIT_FAILURE)))

// A wall of this many boxes is large enough for a step to be shared.
enum { COLUMNS = 100, ROWS = 12, STEPS = 3 };

static tlx_world wall(int workers) {
    tlx_world world;
    REQUIRE(tlx_world_create(TLX_ABI_VERSION, TLX_OPTIONS(TLX_WORLD_WORKERS, workers), &world) == TLX_OK);
    const uint64_t ground = tlx_world_ground(world);
    REQUIRE(tlx_shape_create(world, ground, TLX_GEOMETRY(TLX_BOX, 2 * COLUMNS, 1, 0, -1), NULL, 0, NULL) == TLX_OK);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            uint64_t body;
            REQUIRE(tlx_body_create(world, TLX_OPTIONS(TLX_BODY_X, column, TLX_BODY_Y, row + 0.5), &body) == TLX_OK);
            REQUIRE(tlx_shape_create(world, body, TLX_GEOMETRY(TLX_BOX, 0.5f, 0.5f), NULL, 0, NULL) == TLX_OK);
        }
    }
    return world;
}

static uint64_t run(tlx_world world) {
    for (int step = 0; step < STEPS; step++) {
        REQUIRE(tlx_world_step(world, 1.0f / 60.0f, 4) == TLX_OK);
    }
    uint64_t hash;
    REQUIRE(tlx_world_hash(world, &hash) == TLX_OK);
    return hash;
}

static void wait_until_open(uint32_t index, void *gate) {
    (void)index;
    while (!atomic_load((atomic_bool *)gate)) {
    }
}

#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>

// A child of `fork` has none of the parent's threads. It goes on with the world, and is told that the group is lost.
static void check_child(tlx_world world, uint64_t next_hash, tlx_pool pool, uint64_t unfinished) {
    enum { PATIENCE_SECONDS = 120 };
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        REQUIRE(tlx_pool_finish(pool, unfinished) == TLX_ERROR_THREADS);
        REQUIRE(tlx_pool_destroy(pool) == TLX_OK);
        REQUIRE(run(world) == next_hash);
        REQUIRE(tlx_world_destroy(world) == TLX_OK);
        _Exit(EXIT_SUCCESS);
    }
    int status;
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
}
#endif

int main(void) {
    const tlx_world alone = wall(1), shared = wall(2);
    REQUIRE(run(shared) == run(alone));
    const uint64_t next_hash = run(alone);

    tlx_pool pool;
    uint64_t group;
    atomic_bool gate = 0;
    REQUIRE(tlx_pool_create(TLX_OPTIONS(TLX_POOL_THREADS, tlx_physical_cores()), &pool) == TLX_OK);
    REQUIRE(tlx_pool_enqueue(pool, wait_until_open, 1, &gate, &group) == TLX_OK);
#ifndef _WIN32
    check_child(shared, next_hash, pool, group);
#endif
    atomic_store(&gate, 1);
    REQUIRE(tlx_pool_finish(pool, group) == TLX_OK);
    REQUIRE(tlx_pool_destroy(pool) == TLX_OK);

    REQUIRE(run(shared) == next_hash);
    REQUIRE(tlx_world_destroy(shared) == TLX_OK && tlx_world_destroy(alone) == TLX_OK);
    printf("hash %016" PRIx64 "\n", next_hash);
    return EXIT_SUCCESS;
}

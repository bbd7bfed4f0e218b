// Builds a tower, takes a snapshot, knocks the tower over, and goes back.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <talux.h>

enum { BOXES = 10 };

static tlx_world world;

static void check(tlx_status status) {
    if (status < TLX_OK) {
        char why[256] = "";
        uint64_t length;
        tlx_world_last_error(world, why, sizeof why, &length);
        fprintf(stderr, "%s: %s\n", tlx_status_name(status), why);
        exit(EXIT_FAILURE);
    }
}

static void run(int steps) {
    for (int step = 0; step < steps; step++) {
        check(tlx_world_step(world, 1.0f / 60.0f, 4));
    }
}

// Prints how high a body is, and returns the hash of the world.
static uint64_t report(const char *moment, uint64_t body) {
    double height;
    uint64_t hash;
    check(tlx_get(world, body, TLX_BODY_Y, &height));
    check(tlx_world_hash(world, &hash));
    printf("%-13s top at %4.2f m, hash %016" PRIx64 "\n", moment, height, hash);
    return hash;
}

// A query's predicate: any shape but those of the body in the context.
static uint32_t is_other(void *context, uint64_t shape, uint64_t body, uint64_t shape_data, uint64_t body_data) {
    (void)shape, (void)shape_data, (void)body_data;
    return body != *(const uint64_t *)context;
}

static void look_under(uint64_t body) {
    uint64_t ids[2];
    double hit[6];
    check(tlx_cast_ray(world, 0, 20, 0, -20, TLX_OPTIONS(TLX_PREDICATE(is_other, &body)), ids, hit));
    printf("the top box lies on something at %4.2f m\n", hit[1]);
}

static uint64_t knock_over(uint64_t top) {
    check(tlx_world_explode(world, -1.5, 3.0, 2.0f, 8.0f, NULL, 0));
    run(180);
    return report("knocked over:", top);
}

int main(void) {
    check(tlx_world_create(TLX_ABI_VERSION, NULL, 0, &world));
    check(tlx_shape_create(world, tlx_world_ground(world), TLX_GEOMETRY(TLX_BOX, 50, 1, 0, -1), NULL, 0, NULL));
    uint64_t top = 0;
    for (int level = 0; level < BOXES; level++) {
        check(tlx_body_create(world, TLX_OPTIONS(TLX_BODY_Y, level + 0.5), &top));
        check(tlx_shape_create(world, top, TLX_GEOMETRY(TLX_BOX, 0.5f, 0.5f),
                               TLX_OPTIONS(TLX_SHAPE_FRICTION, 0.8), NULL));
    }
    run(20);
    const uint64_t standing = report("standing:", top);
    look_under(top);

    // The first call asks for the size.
    uint64_t size;
    check(tlx_snapshot_save(world, NULL, 0, NULL, 0, &size));
    uint8_t *snapshot = malloc((size_t)size);
    check(tlx_snapshot_save(world, NULL, 0, snapshot, size, &size));

    const uint64_t fallen = knock_over(top);
    check(tlx_snapshot_load(world, snapshot, size));
    const uint64_t restored = report("restored:", top);
    const uint64_t fallen_again = knock_over(top);

    free(snapshot);
    check(tlx_world_destroy(world));
    const int agree = restored == standing && fallen != standing && fallen_again == fallen;
    puts(agree ? "the hashes agree" : "the hashes DIFFER");
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}

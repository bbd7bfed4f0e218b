// A small 3D level. A character walks over a height field, through a door and into a sensor, while crates settle. Then
// the world goes back to a checkpoint and plays the same seconds again.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <talux.h>

enum { SAMPLES = 17, CRATES = 3, MOST_EVENTS = 64 };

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

// A square of 16 m that is level up to z = 4, and then rises by one in five.
static void add_terrain(void) {
    float heights[SAMPLES][SAMPLES];
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            heights[row][column] = row > 12 ? 0.2f * (float)(row - 12) : 0;
        }
    }
    tlx3_geometry field;
    check(tlx3_height_field_create(world, SAMPLES, SAMPLES, 1, 1, heights[0], NULL, 0, &field));
    check(tlx3_shape_create(world, tlx_world_ground(world),
                            TLX_GEOMETRY(TLX3_SHARED(field), TLX3_TRANSLATED, -8, 0, -8), NULL, 0, NULL));
    check(tlx3_geometry_destroy(field));
}

// A door across the way at z = 0, which a spring closes. Returns its hinge.
static uint64_t add_door(void) {
    uint64_t door, hinge;
    check(tlx3_body_create(world, TLX_OPTIONS(TLX_BODY_Y, 1.1), &door));
    check(tlx3_shape_create(world, door, TLX_GEOMETRY(TLX3_BOX, 0.8f, 1, 0.03f), NULL, 0, NULL));
    check(tlx3_joint_create(world, TLX_REVOLUTE, tlx_world_ground(world), door,
                            TLX_OPTIONS(TLX_JOINT_ANCHOR_A_X, 0.8, TLX_JOINT_ANCHOR_A_Y, 1.1, TLX_JOINT_AXIS_Y, 1,
                                        TLX_JOINT_SPRING_HERTZ, 0.5, TLX_JOINT_SPRING_DAMPING, 1),
                            &hinge));
    return hinge;
}

// Walks until the character is in the goal, or gives up. Returns whether it arrived, having opened the door on the way.
static int play(uint64_t hero, uint64_t hinge, uint64_t goal, uint64_t *hash) {
    double widest = 0;
    int arrived = 0;
    uint64_t shape;
    check(tlx_get_bits(world, hero, TLX_CHARACTER_SHAPE, &shape));
    check(tlx3_character_walk(world, hero, 0, 0, 3));
    for (int step = 0; step < 300 && !arrived; step++) {
        check(tlx_world_step(world, 1.0f / 60, 4));
        double angle;
        check(tlx_get(world, hinge, TLX_JOINT_ANGLE, &angle));
        widest = angle > widest ? angle : widest;

        uint64_t events[MOST_EVENTS][3];
        uint32_t total;
        check(tlx_world_events(world, events[0], MOST_EVENTS, &total));
        for (uint32_t index = 0; index < total && index < MOST_EVENTS; index++) {
            const uint64_t *event = events[index];
            arrived |= event[0] == TLX_EVENT_SENSOR_BEGIN && event[1] == goal && event[2] == shape;
        }
    }
    double height;
    check(tlx_get(world, hero, TLX_CHARACTER_Y, &height));
    check(tlx_world_hash(world, hash));
    printf("the door opened by %.2f rad, the character ended %.2f m up, hash %016" PRIx64 "\n", widest, height, *hash);
    return arrived && widest > 0.5;
}

int main(void) {
    check(tlx3_world_create(TLX_ABI_VERSION, NULL, 0, &world));
    add_terrain();
    const uint64_t hinge = add_door();

    uint64_t crates[CRATES], goal, hero, start;
    double poses[CRATES][7] = {{-3, 0.6, 0, 0, 0, 0, 1}, {-3, 1.7, 0, 0, 0, 0, 1}, {-3, 2.8, 0, 0, 0, 0, 1}};
    check(tlx3_bodies_create(world, CRATES, poses[0], NULL, 0,
                             TLX_GEOMETRY(TLX3_BOX, 0.45f, 0.45f, 0.45f, TLX3_ROUNDED, 0.05f), NULL, 0, crates));
    check(tlx3_shape_create(world, tlx_world_ground(world), TLX_GEOMETRY(TLX3_CYLINDER, 0, 0, 7.5f, 0, 3, 7.5f, 1),
                            TLX_OPTIONS(TLX_SHAPE_SENSOR, 1), &goal));
    check(tlx3_character_create(world, -0.3, 0, -2, NULL, 0, &hero));

    uint64_t first, second;
    check(tlx_checkpoint_create(world, &start));
    int right = play(hero, hinge, goal, &first);
    check(tlx_checkpoint_restore(world, start));
    right &= play(hero, hinge, goal, &second) && first == second;

    // A ball that is dropped on the crates meets the top one.
    uint64_t ids[4];
    double hit[8];
    check(tlx3_cast_shape(world, TLX_GEOMETRY(TLX3_SPHERE, 0.2f), TLX3_AT(-3, 10, 0), 0, -10, 0, NULL, 0, ids, hit));
    check(tlx3_bodies_pull_poses(world, crates, CRATES, poses[0], NULL));
    printf("the top crate is at %.2f m, and its lid at %.2f m\n", poses[CRATES - 1][1], hit[1]);
    right &= ids[1] == crates[CRATES - 1] && tlx_world_misuse(world) == 0;

    check(tlx_world_destroy(world));
    puts(right ? "all is as expected" : "something is WRONG");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

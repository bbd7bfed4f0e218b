// Times the bulk calls on 5000 bodies, as a share of a step of the 5000-body stack on one worker.
//
// Each pull is timed in the frame loop, right after a step, and so with the caches as a host finds them.
//
//   cc -O2 tools/capi/benches/bulk.c $(pkg-config --cflags --libs talux) -lm -o bulk && ./bulk

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <talux.h>

enum { BODIES = 5000, COLUMNS = 60, FRAMES = 600 };

static const float DT = 1.0f / 60.0f;

static const struct Form {
    const char *name;
    uint32_t format;
    int is_double;
} FORMS[] = {
    {"double, cos and sin", TLX_POSE_COS_SIN, 1},
    {"float, cos and sin", TLX_POSE_COS_SIN, 0},
    {"double, angle", TLX_POSE_ANGLE, 1},
    {"float, angle", TLX_POSE_ANGLE, 0},
};

static uint64_t bodies[BODIES];
static double doubles[4 * BODIES];
static float floats[4 * BODIES];

static void check(tlx_status status) {
    if (status != TLX_OK) {
        fprintf(stderr, "%s\n", tlx_status_name(status));
        exit(EXIT_FAILURE);
    }
}

static double microseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) * 1e6 + (double)now.tv_nsec * 1e-3;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double times[FRAMES]) {
    qsort(times, FRAMES, sizeof times[0], compare);
    return times[FRAMES / 2];
}

// Writes the stack's starting poses. After the first frame each body circles and rocks about its own.
static void animate(int frame, uint32_t format) {
    const int stride = format == TLX_POSE_ANGLE ? 3 : 4;
    for (int i = 0; i < BODIES; i++) {
        const double swing = frame == 0 ? 0 : 0.1, phase = 0.05 * frame + i, angle = swing * sin(phase);
        const double x = 1.5 * (i % COLUMNS) - 45 + swing * cos(phase), y = 1.5 * (i / COLUMNS) - 18 + angle;
        const double pose[] = {x, y, format == TLX_POSE_ANGLE ? angle : cos(angle), sin(angle)};
        for (int part = 0; part < stride; part++) {
            doubles[i * stride + part] = pose[part];
            floats[i * stride + part] = (float)pose[part];
        }
    }
}

static tlx_world stack_of(uint32_t type) {
    tlx_world world;
    check(tlx_world_create(TLX_ABI_VERSION, NULL, 0, &world));
    check(tlx_shape_create(world, tlx_world_ground(world), TLX_GEOMETRY(TLX_BOX, 400, 1, 0, -20), NULL, 0, NULL));
    animate(0, TLX_POSE_ANGLE);
    check(tlx_bodies_create(world, BODIES, TLX_POSE_ANGLE, doubles, TLX_OPTIONS(TLX_BODY_TYPE, type),
                            TLX_GEOMETRY(TLX_BOX, 0.5f, 0.5f), TLX_OPTIONS(TLX_SHAPE_FRICTION, 0.4), bodies));
    return world;
}

static double time_pulls(struct Form form, double *step) {
    const tlx_world world = stack_of(TLX_DYNAMIC);
    double steps[FRAMES], pulls[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        const double start = microseconds();
        check(tlx_world_step(world, DT, 4));
        const double stepped = microseconds();
        check(form.is_double ? tlx_bodies_pull_poses(world, bodies, BODIES, form.format, doubles, NULL)
                             : tlx_bodies_pull_poses_f32(world, bodies, BODIES, form.format, floats, NULL));
        pulls[frame] = microseconds() - stepped;
        steps[frame] = stepped - start;
    }
    check(tlx_world_destroy(world));
    *step = median(steps);
    return median(pulls);
}

static double time_pushes(struct Form form, int targets) {
    const tlx_world world = stack_of(TLX_KINEMATIC);
    double pushes[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        animate(frame + 1, form.format);
        const double start = microseconds();
        if (targets) {
            check(form.is_double ? tlx_bodies_push_targets(world, bodies, BODIES, form.format, doubles, DT, NULL)
                                 : tlx_bodies_push_targets_f32(world, bodies, BODIES, form.format, floats, DT, NULL));
        } else {
            check(form.is_double ? tlx_bodies_push_poses(world, bodies, BODIES, form.format, doubles, NULL)
                                 : tlx_bodies_push_poses_f32(world, bodies, BODIES, form.format, floats, NULL));
        }
        pushes[frame] = microseconds() - start;
        check(tlx_world_step(world, DT, 4));
    }
    check(tlx_world_destroy(world));
    return median(pushes);
}

int main(void) {
    printf("Medians of %d frames, in microseconds and as a share of the step\n\n", FRAMES);
    printf("%-20s %7s %15s %15s %15s\n", "form", "step", "pull", "push poses", "push targets");
    for (size_t i = 0; i < sizeof FORMS / sizeof FORMS[0]; i++) {
        double step;
        const double pull = time_pulls(FORMS[i], &step);
        const double times[] = {pull, time_pushes(FORMS[i], 0), time_pushes(FORMS[i], 1)};
        printf("%-20s %7.1f", FORMS[i].name, step);
        for (int column = 0; column < 3; column++) {
            printf(" %7.1f (%4.1f%%)", times[column], 100 * times[column] / step);
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

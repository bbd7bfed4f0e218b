// Talux, a 2D and 3D physics engine: the C ABI. Generated from tools/capi/src; do not edit. See docs/embedding.md.
//
// UNITS are metres, kilograms, seconds and radians. y is up, and angles are counter-clockwise. In 3D the axes are
// right-handed, and a pose is seven numbers: x, y and z, and then the x, y, z and w of a unit quaternion.
//
// DIMENSIONS. A tlx3_ call takes a 3D world. A tlx_ call takes a 2D one, or either if it says "Worlds: 2D or 3D", as
// those do that have no coordinate. A world of the wrong kind gives TLX_ERROR_INVALID. A 3D world has the TLX3_ keys,
// and the TLX_ keys that are not marked "2D only". It has no water and no particles.
//
// HANDLES have 64 bits, and 0 is null. That of a thing in a world is safe to pass for ever. That of a world, a pool or
// a geometry must not be passed after it has been destroyed.
//
// STATUSES. A call that fails changes nothing and writes no result. Each function lists its own failures. Besides
// those, any may give TLX_ERROR_NULL or TLX_ERROR_PANIC; any that takes a world TLX_ERROR_BUSY; and any that writes
// to one TLX_ERROR_MEMORY, TLX_ERROR_INVALID while it replays a journal, or TLX_ERROR_CAPACITY once its fixed room for
// events is full, until the next step.
//
// THREADS. Each function is of one of three kinds:
//   any     Any thread, at any time, hooks included.
//   reader  Any number of threads at once, while no writer has the same world.
//   writer  Any one thread, while no other reader or writer has the same world.
// A call that breaks these rules, as one from inside a hook does, is refused as busy. Worlds share nothing.
//
// OPTIONS are a list of `double`: a key, its value, another key, and so on. Its length counts both. What is left out
// has its default, so the empty list is NULL, 0. A flag is 0 or 1. For a key that is marked "Bits", see TLX_BITS.
//
// A GEOMETRY is a list of `float`: a kind, such as TLX_BOX, and then its sizes. A 3D one, such as TLX3_BOX, may go
// on with any of TLX3_ROUNDED, TLX3_ROTATED and TLX3_TRANSLATED, which apply in the order given.
//
// RESULTS OF UNKNOWN NUMBER go to arrays with room for `capacity` records, and `*total` gets the true number. If that
// is larger, the arrays hold the first ones, the status is TLX_INCOMPLETE, and the call can be made again. To ask
// only for the total, pass NULL and a capacity of 0; that gives TLX_OK.
//
// POINTERS must reach as many items as the function says, and be aligned to the size of one or to four bytes. What is
// written must not overlap another argument. Talux keeps none after the call, except the hooks and their contexts.

#ifndef TALUX_H
#define TALUX_H

#include <stdint.h>

// The two arguments for an array of options or a geometry.
#define TLX_LIST(array) (array), (uint32_t)(sizeof(array) / sizeof((array)[0]))

// The items of an option with a 64-bit value, which takes two pairs. A value below 2^32 can also be given plainly.
#define TLX_BITS(key, bits) \
    (key), (double)((uint64_t)(bits) & 0xFFFFFFFFu), (key) + TLX_HIGH_HALF, (double)((uint64_t)(bits) >> 32)

// The items of a query's options that give it a `tlx_predicate_fn`, whose type is checked, and that function's context.
#define TLX_PREDICATE(function, context) \
    TLX_BITS(TLX_QUERY_PREDICATE, (uintptr_t)(1 ? (function) : (tlx_predicate_fn)0)), \
        TLX_BITS(TLX_QUERY_CONTEXT, (uintptr_t)(void *)(context))

// The items of a 3D geometry that has a handle: TLX_GEOMETRY(TLX3_SHARED(mesh), TLX3_TRANSLATED, 0, -1, 0).
#define TLX3_SHARED(handle) \
    TLX3_HANDLE, (float)((handle) & 0xFFFF), (float)((handle) >> 16 & 0xFFFF), (float)((handle) >> 32 & 0xFFFF), \
        (float)((handle) >> 48)

#ifndef __cplusplus
// The two arguments for options that are written in place: TLX_OPTIONS(TLX_BODY_X, 1, TLX_BODY_Y, 4).
#define TLX_OPTIONS(...) TLX_LIST(((const double[]){__VA_ARGS__}))
// The two arguments for a geometry that is written in place: TLX_GEOMETRY(TLX_CIRCLE, 0.5f).
#define TLX_GEOMETRY(...) TLX_LIST(((const float[]){__VA_ARGS__}))
// A 3D pose that is not turned.
#define TLX3_AT(x, y, z) ((const double[7]){(x), (y), (z), 0, 0, 0, 1})
#endif

// The ABI that this header describes: 65536 times the major version, plus the minor. Pass it to `tlx_world_create`.
#define TLX_ABI_VERSION 65539

// The fastest back end that this CPU has. All back ends give the same bits.
#define TLX_BACKEND_AUTO 0

// One lane: the reference for the others.
#define TLX_BACKEND_SCALAR 1

// Four lanes of SSE2 or NEON. It runs everywhere.
#define TLX_BACKEND_PORTABLE 2

// Eight lanes, on x86-64 with AVX2.
#define TLX_BACKEND_AVX2 3

// Sixteen lanes, on x86-64 with AVX-512.
#define TLX_BACKEND_AVX512 4

// The number of threads, from 1 to 64. A world of N workers uses N - 1. Default: one for each physical core.
#define TLX_POOL_THREADS 100

// Flag: idle threads keep polling in place of sleeping, which saves waking them and occupies their cores. Default: 0.
#define TLX_POOL_SPIN 101

// Flag: binds thread `i` to place `i + 1` of `tlx_pin_thread`, where the system allows. Default: 0.
#define TLX_POOL_PIN 102

// Flag: lets a step use more threads than the process has CPUs. It is for tests. Default: 0.
#define TLX_POOL_OVERSUBSCRIBE 103

// Added to a key, in a list of options, for the upper 32 bits of the value just before. TLX_BITS does that.
#define TLX_HIGH_HALF 65536

// Every body but the ground, in the order of their slots. A handle's slot is its lower 32 bits: a small number that
// nothing else of its kind has while it lives, and so an index for arrays of your own.
#define TLX_LIST_BODIES 0

// The bodies that are awake, in no fixed order.
#define TLX_LIST_AWAKE_BODIES 1

// The bodies that may have moved in the last step, in no fixed order: the awake ones, and those that it put to sleep.
#define TLX_LIST_MOVED_BODIES 2

// Every shape, in the order of their slots.
#define TLX_LIST_SHAPES 3

// Every joint, in the order of their slots.
#define TLX_LIST_JOINTS 4

// The shapes of the body `owner`, the newest first.
#define TLX_LIST_BODY_SHAPES 5

// The joints of the body `owner`, in no fixed order.
#define TLX_LIST_BODY_JOINTS 6

// The shapes inside the sensor `owner`, and the sensors that the shape `owner` is inside, in no fixed order.
#define TLX_LIST_SENSOR_OVERLAPS 7

// Every volume of water, in the order of their slots.
#define TLX_LIST_WATERS 8

// Every character, in the order of their slots.
#define TLX_LIST_CHARACTERS 9

// Every particle. New ones go at the end, and the last takes the place of one that is destroyed.
#define TLX_LIST_PARTICLES 10

// The particles that springs tie the particle `owner` to: at most eight, and none if it is dead.
#define TLX_LIST_PARTICLE_LINKS 11

// How many threads a step may keep busy, the caller's included: from 1 to 64. Default: 1, which needs no thread. With
// more, and with neither a pool nor hooks, the world starts threads of its own.
#define TLX_WORLD_WORKERS 200

// A TLX_BACKEND_ value. Reading it gives the one that runs. Default: TLX_BACKEND_AUTO.
#define TLX_WORLD_BACKEND 201

// Bits. At creation. A `tlx_pool` to take the workers from.
#define TLX_WORLD_POOL 202

// A TLX_PROFILING_ value. Setting it clears what has been measured. Default: TLX_PROFILING_OFF.
#define TLX_WORLD_PROFILING 203

// Bits. Read only. How many steps the world has taken. Going back takes it back too.
#define TLX_WORLD_STEPS 204

// Flag. Read only. Whether a journal is being recorded.
#define TLX_WORLD_RECORDING 205

// Fixed at creation. How many of the world's units of length make a metre, from 0.001 to 1000. Every length is then in
// that unit, and densities are per square or cubic unit. Defaults, tolerances and caps keep their size in metres.
// Default: 1.
#define TLX_WORLD_LENGTH_UNIT 206

// Read only. 2 or 3.
#define TLX_WORLD_DIMENSIONS 207

// In m/s². Default: 0.
#define TLX_WORLD_GRAVITY_X 210

// In m/s². Default: -10.
#define TLX_WORLD_GRAVITY_Y 211

// Flag: bodies fall asleep. Turning it off wakes nobody. Default: 1.
#define TLX_WORLD_SLEEP 212

// How long a whole island must be slow before it sleeps. Default: 0.5 s.
#define TLX_WORLD_TIME_TO_SLEEP 213

// Flag: fast bodies are swept, so that they cannot pass through things. Default: 1.
#define TLX_WORLD_CONTINUOUS 214

// Sweeps that push overlaps apart, in each substep: from 1 to 64. Default: 1.
#define TLX_WORLD_SOLVER_ITERATIONS 215

// Sweeps that take back the push and solve friction, in each substep: from 1 to 64. Default: 1.
#define TLX_WORLD_RELAX_ITERATIONS 216

// The stiffness of contacts, as a frequency.
#define TLX_WORLD_CONTACT_HERTZ 217

// The damping ratio of contacts.
#define TLX_WORLD_CONTACT_DAMPING 218

// The stiffness of a joint's rigid parts, as a frequency.
#define TLX_WORLD_JOINT_HERTZ 219

// The damping ratio of a joint's rigid parts.
#define TLX_WORLD_JOINT_DAMPING 220

// The greatest speed at which an overlap is pushed out. Default: 3 m/s.
#define TLX_WORLD_PUSH_SPEED 221

// The overlap that is left alone. Default: 0 m.
#define TLX_WORLD_ALLOWED_PENETRATION 222

// The share of a gap that a contact lets close in one substep: above 0, up to 1. Default: 1.
#define TLX_WORLD_GAP_SHARE 223

// Slower hits do not bounce. Default: 1 m/s.
#define TLX_WORLD_RESTITUTION_THRESHOLD 224

// Slower hits make no event. Default: 1 m/s.
#define TLX_WORLD_HIT_SPEED 225

// Flag: a manifold is kept while its bodies barely move. Default: 1.
#define TLX_WORLD_PERSISTENT_MANIFOLDS 226

// How far a kept manifold's points may drift before they are dropped: up to 0.02 m.
#define TLX_WORLD_MANIFOLD_DRIFT 227

// Flag: a manifold has only its deepest point, in place of up to two. Default: 0.
#define TLX_WORLD_DEEPEST_POINT_ONLY 228

// The most that forces, impulses and collisions speed a body up to. A velocity that is set is kept, even if it is
// higher. Default: 1000 m/s.
#define TLX_WORLD_MAX_SPEED 229

// The same for angular speed. Default: 1000 rad/s.
#define TLX_WORLD_MAX_ANGULAR_SPEED 230

// 2D only. The distance between particles at rest, and their diameter. It can change only while there are none.
// Default: 0.1 m.
#define TLX_WORLD_PARTICLE_SPACING 260

// 2D only. How stiff the particles' fluid is, in m/s. Default: 0, which stands for 100 times the square root of the
// spacing.
#define TLX_WORLD_PARTICLE_SOUND_SPEED 261

// 2D only. Bits. Particles collide with shapes as a shape of this TLX_SHAPE_CATEGORY would.
#define TLX_WORLD_PARTICLE_CATEGORY 262

// 2D only. Bits. The same for TLX_SHAPE_MASK.
#define TLX_WORLD_PARTICLE_MASK 263

// 2D only. The same for TLX_SHAPE_GROUP.
#define TLX_WORLD_PARTICLE_GROUP 264

// 2D only. Flag. Read only. Whether the world has fixed capacities. If not, the next eight are read as their defaults.
#define TLX_WORLD_FIXED 280

// 2D only. Fixed at creation. The most bodies, the ground aside. Giving any of these eight keys fixes all the
// capacities: the world takes all its memory when it is created, and refuses more things with TLX_ERROR_CAPACITY.
// Default: 0.
#define TLX_WORLD_MAX_BODIES 281

// 2D only. Fixed at creation. The most shapes. Default: 0.
#define TLX_WORLD_MAX_SHAPES 282

// 2D only. Fixed at creation. The most contacts and sensor overlaps. Of more pairs, those with the least slots begin.
// A heap needs about three for each shape. Default: 0.
#define TLX_WORLD_MAX_CONTACTS 283

// 2D only. Fixed at creation. The most joints. Default: 0.
#define TLX_WORLD_MAX_JOINTS 284

// 2D only. Fixed at creation. The most volumes of water. Default: 0.
#define TLX_WORLD_MAX_WATERS 285

// 2D only. Fixed at creation. The most characters, each of which also takes a body and a shape. Default: 0.
#define TLX_WORLD_MAX_CHARACTERS 286

// 2D only. Fixed at creation. The most particles. Default: 0.
#define TLX_WORLD_MAX_PARTICLES 287

// 2D only. Fixed at creation. The greatest sum of solver and relax iterations. Default: 16.
#define TLX_WORLD_MAX_ITERATIONS 288

// A step reads no clock.
#define TLX_PROFILING_OFF 0

// A step measures the time of each stage.
#define TLX_PROFILING_TIMES 1

// It also measures what each worker does, with memory from the process's allocator.
#define TLX_PROFILING_TRACE 2

// Moved by nothing.
#define TLX_STATIC 0

// Moved by its velocity alone. It pushes dynamic bodies, and nothing pushes it.
#define TLX_KINEMATIC 1

// Moved by gravity, forces, contacts and joints.
#define TLX_DYNAMIC 2

// Flag. Read only. Whether the handle names a body. Asking is never misuse.
#define TLX_BODY_EXISTS 300

// TLX_STATIC, TLX_KINEMATIC or TLX_DYNAMIC, which is the default.
#define TLX_BODY_TYPE 301

// Where its origin is. Setting it, or the next two, teleports the body.
#define TLX_BODY_X 302

// Where its origin is.
#define TLX_BODY_Y 303

// 2D only. How it is turned. It is read from -π to π.
#define TLX_BODY_ANGLE 304

// Of its centre of mass.
#define TLX_BODY_VELOCITY_X 305

// Of its centre of mass.
#define TLX_BODY_VELOCITY_Y 306

// 2D only. In rad/s.
#define TLX_BODY_ANGULAR_VELOCITY 307

// Flag: a step moves it. Setting it wakes its island or puts that to sleep. Default: 1.
#define TLX_BODY_AWAKE 308

// Flag: it moves, collides and answers queries, and its joints act. Default: 1.
#define TLX_BODY_ENABLED 309

// Flag: it is swept against moving bodies too. Every fast body is swept against static ones. Default: 0.
#define TLX_BODY_BULLET 310

// Flag: it may fall asleep. Default: 1.
#define TLX_BODY_CAN_SLEEP 311

// It may sleep while no point of it is faster than this. Default: 0.05 m/s.
#define TLX_BODY_SLEEP_SPEED 312

// Flag: it cannot move along the world's x axis. Default: 0.
#define TLX_BODY_LOCK_X 313

// Flag: it cannot move along the world's y axis. Default: 0.
#define TLX_BODY_LOCK_Y 314

// Flag: it cannot turn. Default: 0.
#define TLX_BODY_FIXED_ROTATION 315

// 2D only. From -128 to 127. In a contact between dynamic bodies, one of higher dominance is not pushed. Default: 0.
#define TLX_BODY_DOMINANCE 316

// The rate at which its velocity decays, per second. Default: 0.
#define TLX_BODY_LINEAR_DAMPING 317

// The rate at which its angular velocity decays, per second. Default: 0.
#define TLX_BODY_ANGULAR_DAMPING 318

// Multiplies gravity for it. Default: 1.
#define TLX_BODY_GRAVITY_SCALE 319

// Bits. Any number of your own. No hash depends on it.
#define TLX_BODY_USER_DATA 320

// Read only. Its mass, or 0 unless it is dynamic.
#define TLX_BODY_MASS 321

// 2D only. Read only. Its rotational inertia about its centre of mass.
#define TLX_BODY_INERTIA 322

// Read only. Its centre of mass, in its own frame.
#define TLX_BODY_LOCAL_CENTER_X 323

// Read only. Its centre of mass, in its own frame.
#define TLX_BODY_LOCAL_CENTER_Y 324

// Read only. Its centre of mass, in the world.
#define TLX_BODY_CENTER_X 325

// Read only. Its centre of mass, in the world.
#define TLX_BODY_CENTER_Y 326

// Flag. Read only. Whether its mass comes from `tlx_body_set_mass` in place of its shapes.
#define TLX_BODY_MASS_OVERRIDDEN 327

// Read only. The sum of the forces for the next step.
#define TLX_BODY_FORCE_X 328

// Read only. The sum of the forces for the next step.
#define TLX_BODY_FORCE_Y 329

// 2D only. Read only. The sum of the torques for the next step.
#define TLX_BODY_TORQUE 330

// A pose is three numbers: x, y and the angle. A pulled angle is within 3e-7 of the true one.
#define TLX_POSE_ANGLE 0

// A pose is four numbers: x, y, and the cosine and sine of the angle. This is the faster form, and as `double` it
// holds every bit.
#define TLX_POSE_COS_SIN 1

// A geometry: {TLX_CIRCLE, radius}, and then optionally the centre's x and y.
#define TLX_CIRCLE 0

// A geometry: {TLX_BOX, half width, half height}, and then optionally the centre's x and y, then an angle, and then a
// radius, which is added outside and rounds the corners.
#define TLX_BOX 1

// A geometry: {TLX_CAPSULE, x, y, x, y, radius}.
#define TLX_CAPSULE 2

// A geometry: {TLX_SEGMENT, x, y, x, y}. It has two sides and no mass.
#define TLX_SEGMENT 3

// A geometry: {TLX_POLYGON, radius, x, y, x, y, ...}: the convex hull of any number of points, which must have 3 to 8
// corners, with a radius added outside.
#define TLX_POLYGON 4

// The most items in a geometry that Talux writes.
#define TLX_MAX_GEOMETRY 18

// Flag. Read only. Whether the handle names a shape. Asking is never misuse.
#define TLX_SHAPE_EXISTS 400

// Bits. Read only. The body that it is on.
#define TLX_SHAPE_BODY 401

// In kg/m², or in 3D kg/m³. Default: 1, and 0 while the shape is a sensor.
#define TLX_SHAPE_DENSITY 402

// Coulomb's coefficient. See TLX_SHAPE_FRICTION_COMBINE. Default: 0.6.
#define TLX_SHAPE_FRICTION 403

// The share of the approach speed that a bounce returns. See TLX_SHAPE_RESTITUTION_COMBINE. Default: 0.
#define TLX_SHAPE_RESTITUTION 404

// 2D only. The speed at which its surface runs clockwise around it. Default: 0.
#define TLX_SHAPE_CONVEYOR_SPEED 405

// 2D only. The torque against rolling, as a share of normal force times radius. Default: 0.
#define TLX_SHAPE_ROLLING_RESISTANCE 406

// Bits. Two shapes collide when each one's category has a bit in the other's mask. Default: 1.
#define TLX_SHAPE_CATEGORY 407

// Bits. Default: all.
#define TLX_SHAPE_MASK 408

// Shapes that share a group always collide if it is positive, and never if it is negative. Default: 0, which is none.
#define TLX_SHAPE_GROUP 409

// Flag: it pushes nothing, and reports the solid shapes that overlap it. Default: 0.
#define TLX_SHAPE_SENSOR 410

// Flag: hits on it that are faster than TLX_WORLD_HIT_SPEED make events. Default: 0.
#define TLX_SHAPE_HIT_EVENTS 411

// Bits. Any number of your own. No hash depends on it.
#define TLX_SHAPE_USER_DATA 412

// 2D only. Fixed at creation. With the next, the side in its body's frame on which alone it is solid: (0, 1) makes a
// platform to jump through from below. Default: (0, 0), which is solid all round. See `tlx_shape_set_one_way`.
#define TLX_SHAPE_ONE_WAY_X 413

// 2D only. Fixed at creation. See the one before.
#define TLX_SHAPE_ONE_WAY_Y 414

// Read only. The left of the tight box around it, in the world.
#define TLX_SHAPE_MIN_X 415

// Read only. The bottom of that box.
#define TLX_SHAPE_MIN_Y 416

// Read only. The right of that box.
#define TLX_SHAPE_MAX_X 417

// Read only. The top of that box.
#define TLX_SHAPE_MAX_Y 418

// A TLX_COMBINE_ value: how a contact's friction follows from the two. By default it is their geometric mean.
#define TLX_SHAPE_FRICTION_COMBINE 419

// The same for restitution, which by default is the greater of the two.
#define TLX_SHAPE_RESTITUTION_COMBINE 420

// Flag: as a sensor, it reports other sensors too. A chain cannot be created with it. Default: 0.
#define TLX_SHAPE_DETECTS_SENSORS 421

// The other shape's rule, if it has one. Of two shapes' rules, the one with the higher number applies.
#define TLX_COMBINE_DEFAULT 0

// Half the sum of the two values.
#define TLX_COMBINE_AVERAGE 1

// The square root of their product.
#define TLX_COMBINE_GEOMETRIC_MEAN 2

// The lesser.
#define TLX_COMBINE_MIN 3

// Their product.
#define TLX_COMBINE_MULTIPLY 4

// The greater.
#define TLX_COMBINE_MAX 5

// A hinge at anchor A. Its motor, limits and spring act on its angle.
#define TLX_REVOLUTE 0

// A slider through anchor A along the axis, which turns with A. Its motor, limits and spring act on its translation.
#define TLX_PRISMATIC 1

// A rod between the two anchors. A motor, limits or a spring act on its length; limits from 0 make it a rope.
#define TLX_DISTANCE 2

// Makes two bodies move as one. A spring lets it bend at anchor A, and a linear spring lets it stretch.
#define TLX_WELD 3

// Lets B turn about anchor A, which slides along the axis. Its spring and limits are the suspension's.
#define TLX_WHEEL 4

// Steers B relative to A by its motors and springs, at anchor A, and holds nothing by itself.
#define TLX_MOTOR 5

// Holds B at anchor A, and pulls that point to the target by a spring. Body A is ignored.
#define TLX_MOUSE 6

// Makes B turn the ratio times as far as A.
#define TLX_GEAR 7

// A rope from each anchor to its wheel. The length on A's side plus the ratio times that on B's may not grow.
#define TLX_PULLEY 8

// Lets B turn counter-clockwise relative to A, and back only to the last tooth.
#define TLX_RATCHET 9

// Keeps two bodies from colliding, and nothing else.
#define TLX_FILTER 10

// Flag. Read only. Whether the handle names a joint, which may have broken. Asking is never misuse.
#define TLX_JOINT_EXISTS 500

// Read only. TLX_REVOLUTE, or another kind.
#define TLX_JOINT_KIND 501

// Bits. Read only. Its first body.
#define TLX_JOINT_BODY_A 502

// Bits. Read only. Its second body.
#define TLX_JOINT_BODY_B 503

// Fixed at creation. Where it is attached to A, in the world. Reading gives where that is now. Default: 0.
#define TLX_JOINT_ANCHOR_A_X 504

// Fixed at creation. See the one before.
#define TLX_JOINT_ANCHOR_A_Y 505

// Fixed at creation. The same for B. Only a distance joint and a pulley are given it.
#define TLX_JOINT_ANCHOR_B_X 506

// Fixed at creation. See the one before.
#define TLX_JOINT_ANCHOR_B_Y 507

// At creation. The anchor on A in A's frame. Giving any of these four replaces the anchors in the world.
#define TLX_JOINT_LOCAL_A_X 508

// At creation. See the one before.
#define TLX_JOINT_LOCAL_A_Y 509

// At creation. The anchor on B in B's frame.
#define TLX_JOINT_LOCAL_B_X 510

// At creation. See the one before.
#define TLX_JOINT_LOCAL_B_Y 511

// Fixed at creation. The direction in which a prismatic or wheel joint slides, in the world. If neither part is
// given it is (1, 0).
#define TLX_JOINT_AXIS_X 512

// Fixed at creation. See the one before.
#define TLX_JOINT_AXIS_Y 513

// 2D only. Fixed at creation. Where a pulley's wheel on A's side is.
#define TLX_JOINT_WHEEL_A_X 514

// 2D only. Fixed at creation. See the one before.
#define TLX_JOINT_WHEEL_A_Y 515

// 2D only. Fixed at creation. Where a pulley's wheel on B's side is.
#define TLX_JOINT_WHEEL_B_X 516

// 2D only. Fixed at creation. See the one before.
#define TLX_JOINT_WHEEL_B_Y 517

// 2D only. At creation. Of a gear or a pulley. Default: 1.
#define TLX_JOINT_RATIO 518

// 2D only. At creation. The angle between a ratchet's teeth. Default: 0, which is a freewheel.
#define TLX_JOINT_TOOTH 519

// At creation. Its angle in the pose in which it is made. Default: 0.
#define TLX_JOINT_STARTING_ANGLE 520

// At creation. The point to which a mouse or motor joint pulls. Default: anchor A. See `tlx_joint_set_target`.
#define TLX_JOINT_TARGET_X 521

// At creation. See the one before.
#define TLX_JOINT_TARGET_Y 522

// A greater reaction force destroys it, with an event. Default: infinity.
#define TLX_JOINT_BREAK_FORCE 523

// A greater reaction torque destroys it, with an event. Default: infinity.
#define TLX_JOINT_BREAK_TORQUE 524

// Flag: its two bodies collide with each other. Default: 0, but 1 for a joint to the ground, whose body
// then passes only through the shapes that it is hinged, welded or sliding inside. A filter joint always has 0.
#define TLX_JOINT_COLLIDE_CONNECTED 525

// Bits. Any number of your own. No hash depends on it.
#define TLX_JOINT_USER_DATA 526

// Read only. How far B has turned relative to A.
#define TLX_JOINT_ANGLE 527

// Read only. How far B's anchor is from A's along the axis.
#define TLX_JOINT_TRANSLATION 528

// Read only. The distance between its anchors, or a pulley's weighted length of rope.
#define TLX_JOINT_LENGTH 529

// Read only. The force that it put on B in the last substep.
#define TLX_JOINT_REACTION_X 530

// Read only. See the one before.
#define TLX_JOINT_REACTION_Y 531

// 2D only. Read only. The torque that it put on B in the last substep.
#define TLX_JOINT_REACTION_TORQUE 532

// Read only. The force or torque of its motor in the last substep.
#define TLX_JOINT_MOTOR_FORCE 533

// Flag. Read only. Whether it is idle, because neither body is dynamic or one is disabled.
#define TLX_JOINT_SUSPENDED 534

// Read only. How fast it moves in the way that a motor drives it: TLX_JOINT_LINEAR_SPEED for a prismatic joint, a
// distance joint or a pulley, and TLX_JOINT_ANGULAR_SPEED for any other.
#define TLX_JOINT_SPEED 535

// Read only. How fast TLX_JOINT_ANGLE grows.
#define TLX_JOINT_ANGULAR_SPEED 536

// Read only. How fast TLX_JOINT_TRANSLATION grows in a joint that slides, or TLX_JOINT_LENGTH in any other.
#define TLX_JOINT_LINEAR_SPEED 537

// Flag: it has a motor. It has five such drives, each a flag and some numbers. Setting a number turns the drive on,
// and setting the flag to 0 removes it. A motor whose numbers are all 0 is off. So is a spring of 0 Hz, whose
// frequency must therefore be set first. The numbers of a drive that is off are read as their defaults.
#define TLX_JOINT_MOTOR 550

// Of B relative to A. At 0 the motor is dry friction. Default: 0.
#define TLX_JOINT_MOTOR_SPEED 551

// The motor's greatest force, or torque if it turns. Default: 0.
#define TLX_JOINT_MOTOR_MAX_FORCE 552

// Flag: it has limits. To move both past each other, use `tlx_joint_set_limits`.
#define TLX_JOINT_LIMITS 553

// The least angle, translation or length. Default: 0.
#define TLX_JOINT_LOWER 554

// The greatest angle, translation or length. Default: 0.
#define TLX_JOINT_UPPER 555

// Flag: it has a spring.
#define TLX_JOINT_SPRING 556

// The spring's natural frequency. Default: 0.
#define TLX_JOINT_SPRING_HERTZ 557

// The spring's damping ratio. Default: 0.
#define TLX_JOINT_SPRING_DAMPING 558

// The spring's greatest force, or torque if it turns. Default: the greatest `float`.
#define TLX_JOINT_SPRING_MAX_FORCE 559

// The angle, translation or length at which the spring is slack. Default: that in which the joint was made.
#define TLX_JOINT_SPRING_TARGET 560

// Flag: a motor joint has a linear motor.
#define TLX_JOINT_LINEAR_MOTOR 561

// The velocity of B's anchor, in A's axes. Default: 0.
#define TLX_JOINT_LINEAR_MOTOR_X 562

// See the one before.
#define TLX_JOINT_LINEAR_MOTOR_Y 563

// The linear motor's greatest force. Default: 0.
#define TLX_JOINT_LINEAR_MOTOR_MAX_FORCE 564

// Flag: a weld or a motor joint has a spring that pulls its anchors together.
#define TLX_JOINT_LINEAR_SPRING 565

// Its natural frequency. Default: 0.
#define TLX_JOINT_LINEAR_SPRING_HERTZ 566

// Its damping ratio. Default: 0.
#define TLX_JOINT_LINEAR_SPRING_DAMPING 567

// Its greatest force. Default: the greatest `float`.
#define TLX_JOINT_LINEAR_SPRING_MAX_FORCE 568

// The distance past the radius over which an explosion's impulse fades to nothing. Default: 0.
#define TLX_EXPLOSION_FALLOFF 600

// Bits. The categories of shape that feel an explosion. Default: all.
#define TLX_EXPLOSION_MASK 601

// The air's density in kg/m². Default: 0.01.
#define TLX_WIND_DENSITY 610

// The drag coefficient. Default: 1.
#define TLX_WIND_DRAG 611

// The lift coefficient. Default: 0.
#define TLX_WIND_LIFT 612

// Bits. The categories of shape that feel a wind. Default: all.
#define TLX_WIND_MASK 613

// Flag: it wakes the bodies that it pushes, in place of passing sleepers by. Default: 1.
#define TLX_WIND_WAKES 614

// The left of the box in which a shape's centre must be to feel it. Default: the edge of the world.
#define TLX_WIND_MIN_X 615

// The bottom of that box.
#define TLX_WIND_MIN_Y 616

// The right of that box.
#define TLX_WIND_MAX_X 617

// The top of that box.
#define TLX_WIND_MAX_Y 618

// Flag. Read only. Whether the handle names a volume of water. Asking is never misuse.
#define TLX_WATER_EXISTS 800

// Read only. The left of the box that it fills.
#define TLX_WATER_MIN_X 801

// Read only. The bottom of that box.
#define TLX_WATER_MIN_Y 802

// Read only. The right of that box.
#define TLX_WATER_MAX_X 803

// The top of that box, which must not be below the bottom.
#define TLX_WATER_SURFACE 804

// In kg/m². Default: 2, in which a shape of the default density floats half submerged.
#define TLX_WATER_DENSITY 805

// The rate at which a body as dense as the water loses its speed through it. Default: 2 per second.
#define TLX_WATER_DRAG 806

// The same, against turning. Default: 2 per second.
#define TLX_WATER_ANGULAR_DRAG 807

// The velocity of the water. Default: 0.
#define TLX_WATER_FLOW_X 808

// See the one before.
#define TLX_WATER_FLOW_Y 809

// Bits. The categories of shape that feel it. Default: all.
#define TLX_WATER_MASK 810

// Bits. Any number of your own. No hash depends on it.
#define TLX_WATER_USER_DATA 811

// Flag. Read only. Whether the handle names a character. Asking is never misuse.
#define TLX_CHARACTER_EXISTS 900

// Bits. Read only. Its body, whose origin is at its feet. Teleport that to move it.
#define TLX_CHARACTER_BODY 901

// Bits. Read only. Its shape, which events and queries name, and which has its filter.
#define TLX_CHARACTER_SHAPE 902

// Read only. Where its feet are.
#define TLX_CHARACTER_X 903

// Read only. See the one before.
#define TLX_CHARACTER_Y 904

// Read only. Its velocity in the world, with what it has from its ground.
#define TLX_CHARACTER_VELOCITY_X 905

// Read only. See the one before.
#define TLX_CHARACTER_VELOCITY_Y 906

// 2D only. The speed to the right at which it walks along its ground, or steers in the air, until it is told
// otherwise.
#define TLX_CHARACTER_WALK_SPEED 907

// Bits. Read only. The shape that it stands on. In the air this and the next seven are 0.
#define TLX_CHARACTER_GROUND_SHAPE 908

// Bits. Read only. That shape's body.
#define TLX_CHARACTER_GROUND_BODY 909

// Read only. The point on which it stands.
#define TLX_CHARACTER_GROUND_X 910

// Read only. See the one before.
#define TLX_CHARACTER_GROUND_Y 911

// Read only. The ground's unit normal.
#define TLX_CHARACTER_GROUND_NORMAL_X 912

// Read only. See the one before.
#define TLX_CHARACTER_GROUND_NORMAL_Y 913

// Read only. The ground's velocity there.
#define TLX_CHARACTER_GROUND_VELOCITY_X 914

// Read only. See the one before.
#define TLX_CHARACTER_GROUND_VELOCITY_Y 915

// Read only. The unit direction that is up to it. See `tlx_character_set_up`.
#define TLX_CHARACTER_UP_X 916

// Read only. See the one before.
#define TLX_CHARACTER_UP_Y 917

// Bits. Read only. The shape that crushed it in the last step, or 0.
#define TLX_CHARACTER_CRUSHED_BY 918

// At creation. Half its width, from 0.05 m. Default: 0.4 m.
#define TLX_CHARACTER_RADIUS 930

// At creation. From its feet to its top, which is at least twice the radius. Default: 1.8 m.
#define TLX_CHARACTER_HEIGHT 931

// Bits. At creation. Its shape's TLX_SHAPE_CATEGORY.
#define TLX_CHARACTER_CATEGORY 932

// Bits. At creation. Its shape's TLX_SHAPE_MASK.
#define TLX_CHARACTER_MASK 933

// At creation. Its shape's TLX_SHAPE_GROUP.
#define TLX_CHARACTER_GROUP 934

// Bits. At creation. The user data of its body and its shape.
#define TLX_CHARACTER_USER_DATA 935

// The steepest ground that it stands on, up to 1.4 rad. Default: π/4.
#define TLX_CHARACTER_MAX_SLOPE 936

// The highest ledge that it walks onto. Default: 0.35 m.
#define TLX_CHARACTER_STEP_HEIGHT 937

// How far the ground may fall away in one step before it loses its footing. Default: 0.35 m.
#define TLX_CHARACTER_SNAP_DISTANCE 938

// How fast it reaches its walking speed on the ground. Default: 60 m/s².
#define TLX_CHARACTER_ACCELERATION 939

// The same in the air or in water. Default: 20 m/s².
#define TLX_CHARACTER_AIR_ACCELERATION 940

// The share of gravity that it feels. Default: 1.
#define TLX_CHARACTER_GRAVITY_SCALE 941

// What it weighs on a dynamic body and in water. Default: 2 kg.
#define TLX_CHARACTER_MASS 942

// The greatest force with which it pushes a dynamic body. Default: 30 N.
#define TLX_CHARACTER_PUSH_FORCE 943

// The acceleration with which it falls away from its up. Default: 0, which stands for the world's gravity.
#define TLX_CHARACTER_GRAVITY 944

// A character stands on it, or could.
#define TLX_SURFACE_GROUND 0

// It is neither ground nor a ceiling.
#define TLX_SURFACE_WALL 1

// It would be ground if the character were upside down.
#define TLX_SURFACE_CEILING 2

// Flag. Read only. Whether it is alive. Setting a key of a dead particle does nothing.
#define TLX_PARTICLE_EXISTS 1000

// Where its centre is.
#define TLX_PARTICLE_X 1001

// See the one before.
#define TLX_PARTICLE_Y 1002

// Its velocity. Default: 0.
#define TLX_PARTICLE_VELOCITY_X 1003

// See the one before.
#define TLX_PARTICLE_VELOCITY_Y 1004

// Fixed at creation. In kg/m². Default: 1.
#define TLX_PARTICLE_DENSITY 1005

// Fixed at creation. From 0 for water to 1 for honey. Default: 0.
#define TLX_PARTICLE_VISCOSITY 1006

// Fixed at creation. How strongly the surface pulls itself into drops, from 0 to 1. Default: 0.
#define TLX_PARTICLE_TENSION 1007

// Fixed at creation. From 0 for a liquid to 1 for sand, which keeps a slope. Default: 0.
#define TLX_PARTICLE_POWDER 1008

// Fixed at creation. Coulomb's coefficient on shapes. Default: 0.
#define TLX_PARTICLE_FRICTION 1009

// Fixed at creation. The seconds that it has left. Default: infinity.
#define TLX_PARTICLE_LIFETIME 1010

// Fixed at creation. From 0.0001 to 1 for jelly, whose particles are tied by springs. Default: 0, which is a fluid.
#define TLX_PARTICLE_STIFFNESS 1011

// Bits. Fixed at creation. Any number of your own. No hash depends on it.
#define TLX_PARTICLE_USER_DATA 1012

// Read only. Its density times the square of the spacing.
#define TLX_PARTICLE_MASS 1013

// Read only. How much denser than at rest it is, as a share.
#define TLX_PARTICLE_COMPRESSION 1014

// Two solid shapes came within 2 cm or are about to meet, or a character touched one that is not dynamic. Every begin
// is followed by exactly one end, with the shapes in the same order.
#define TLX_EVENT_CONTACT_BEGIN 0

// The contact of two shapes ended, for any reason but sleep.
#define TLX_EVENT_CONTACT_END 1

// Two shapes met at speed, and one has TLX_SHAPE_HIT_EVENTS.
#define TLX_EVENT_HIT 2

// A sensor, which is named first, began to overlap a solid shape, or a sensor if it has TLX_SHAPE_DETECTS_SENSORS.
#define TLX_EVENT_SENSOR_BEGIN 3

// That overlap ended, for any reason but sleep.
#define TLX_EVENT_SENSOR_END 4

// A joint broke and is gone. Its handle is followed by its user data.
#define TLX_EVENT_JOINT_BREAK 5

// A body fell asleep.
#define TLX_EVENT_SLEEP 6

// A body woke.
#define TLX_EVENT_WAKE 7

// A character, which is named first, began to be crushed by a shape.
#define TLX_EVENT_CRUSH 8

// Every contact, awake or asleep.
#define TLX_CONTACTS_OF_WORLD 0

// The contacts of the body `owner`, which may be either A or B.
#define TLX_CONTACTS_OF_BODY 1

// The contacts of the shape `owner`, which may be either A or B.
#define TLX_CONTACTS_OF_SHAPE 2

// Bits. Giving this or the group finds only the shapes that one with this category, mask and group would collide with.
#define TLX_QUERY_CATEGORY 700

// Bits. Finds only the shapes with a category bit in this mask. Default: all, which finds any category.
#define TLX_QUERY_MASK 701

// See TLX_QUERY_CATEGORY.
#define TLX_QUERY_GROUP 702

// Flag: finds sensors. Default: 0.
#define TLX_QUERY_SENSORS 703

// Flag: finds shapes that are not sensors. Default: 1.
#define TLX_QUERY_SOLIDS 704

// Flag: finds the shapes of static bodies. Default: 1.
#define TLX_QUERY_STATIC 705

// Flag: finds the shapes of kinematic bodies. Default: 1.
#define TLX_QUERY_KINEMATIC 706

// Flag: finds the shapes of dynamic bodies. Default: 1.
#define TLX_QUERY_DYNAMIC 707

// Flag: a cast finds the shapes that it starts in or on, at fraction 0. Default: 1.
#define TLX_QUERY_INITIAL_OVERLAPS 708

// Bits. A body whose shapes are left out. Give the key once for each body, up to 16 times.
#define TLX_QUERY_EXCLUDE 709

// Bits. The address of a `tlx_predicate_fn`, which each shape must pass too. TLX_PREDICATE gives this and the next.
// Default: 0, which is none.
#define TLX_QUERY_PREDICATE 710

// Bits. The address that the predicate is given as its context. Default: NULL.
#define TLX_QUERY_CONTEXT 711

// Poses, velocities, masses, pending forces and sleep.
#define TLX_PART_BODIES 0

// Geometry, materials and filters.
#define TLX_PART_SHAPES 1

// Manifolds, colours and warm starts.
#define TLX_PART_CONTACTS 2

// Joints' settings, colours and warm starts.
#define TLX_PART_JOINTS 3

// The settings, the clock and the events.
#define TLX_PART_WORLD 4

// The volumes of water.
#define TLX_PART_WATER 5

// The characters' settings, velocities and ground.
#define TLX_PART_CHARACTERS 6

// Particles and jelly, and their settings.
#define TLX_PART_PARTICLES 7

// How many of the journal's steps have been played.
#define TLX_REPLAY_POSITION 0

// How many whole steps it has.
#define TLX_REPLAY_STEPS 1

// 1 if its end is missing.
#define TLX_REPLAY_CUT 2

// 1 if it was recorded with the physics of this release. If not it still plays, but to other results.
#define TLX_REPLAY_HASHES_APPLY 3

// 1 if the replay has been seen not to do what was recorded. The next three are 0 until then.
#define TLX_REPLAY_DIVERGED 4

// The position at which that was first seen.
#define TLX_REPLAY_DIVERGED_AT 5

// The last position at which all was known to be as recorded.
#define TLX_REPLAY_LAST_AGREED 6

// Bit `1 << part` for each TLX_PART_ value whose hash differed. With none, a recorded change was refused.
#define TLX_REPLAY_DIVERGED_PARTS 7

// What `tlx_world_misuse` gives.
#define TLX_COUNTER_MISUSE 0

// Bytes that the world and its checkpoints hold.
#define TLX_COUNTER_BYTES 1

// Bodies, the ground aside.
#define TLX_COUNTER_BODIES 2

// Bodies that a step moves.
#define TLX_COUNTER_AWAKE_BODIES 3

// Shapes.
#define TLX_COUNTER_SHAPES 4

// Pairs of solid shapes in contact, awake or asleep.
#define TLX_COUNTER_CONTACTS 5

// Contacts that found no graph colour, because a body has too many.
#define TLX_COUNTER_CROWDED_CONTACTS 6

// Overlaps of a sensor with a shape.
#define TLX_COUNTER_SENSOR_OVERLAPS 7

// Joints.
#define TLX_COUNTER_JOINTS 8

// Groups of dynamic bodies that contacts and joints connect.
#define TLX_COUNTER_ISLANDS 9

// Graph colours in use.
#define TLX_COUNTER_COLORS 10

// Pairs that the last step tested and that were not yet in contact.
#define TLX_COUNTER_CANDIDATE_PAIRS 11

// Bodies that the last step gave finer substeps.
#define TLX_COUNTER_REFINED_BODIES 12

// Particles.
#define TLX_COUNTER_PARTICLES 13

// Springs between particles of jelly.
#define TLX_COUNTER_PARTICLE_LINKS 14

// Pairs that touched and found no room within TLX_WORLD_MAX_CONTACTS, summed over all steps.
#define TLX_COUNTER_DROPPED_CONTACTS 15

// Volumes of water.
#define TLX_COUNTER_WATERS 16

// Characters.
#define TLX_COUNTER_CHARACTERS 17

// A layer: each shape. Its style is a TLX_STYLE_ value.
#define TLX_DRAW_SHAPES 1

// A layer: the tight box around each shape.
#define TLX_DRAW_BOUNDS 2

// A layer: segments from each joint's bodies to its anchors and between those, or over a pulley's wheels.
#define TLX_DRAW_JOINTS 4

// A layer: a segment of 0.1 m along the normal from each contact point. Its style is its graph colour plus one, or 0.
#define TLX_DRAW_CONTACTS 8

// A layer: the box of each volume of water, which should let the shapes show through.
#define TLX_DRAW_WATER 16

// A layer: a segment of 0.1 m along the normal of the ground, from where each character stands. Its capsule is a
// shape.
#define TLX_DRAW_CHARACTERS 32

// A layer: each particle. Its style is 1 for jelly, and 0 otherwise.
#define TLX_DRAW_PARTICLES 64

// A shape of a static body.
#define TLX_STYLE_STATIC 0

// A shape of a kinematic body.
#define TLX_STYLE_KINEMATIC 1

// A shape of a dynamic body that is awake.
#define TLX_STYLE_AWAKE 2

// A shape of a dynamic body that is asleep.
#define TLX_STYLE_ASLEEP 3

// A shape of a disabled body.
#define TLX_STYLE_DISABLED 4

// A sensor on an enabled body.
#define TLX_STYLE_SENSOR 5

// In m/s². Default: 0.
#define TLX3_WORLD_GRAVITY_Z 1200

// Where its origin is. Setting it teleports the body.
#define TLX3_BODY_Z 1300

// Fixed at creation. How it is turned, as a unit quaternion. Default: (0, 0, 0, 1). See `tlx3_body_set_pose`.
#define TLX3_BODY_ROTATION_X 1301

// Fixed at creation. See the one before.
#define TLX3_BODY_ROTATION_Y 1302

// Fixed at creation. See the one before.
#define TLX3_BODY_ROTATION_Z 1303

// Fixed at creation. See the one before.
#define TLX3_BODY_ROTATION_W 1304

// Of its centre of mass.
#define TLX3_BODY_VELOCITY_Z 1305

// About the world's axes, by the right hand, in rad/s.
#define TLX3_BODY_ANGULAR_VELOCITY_X 1306

// See the one before.
#define TLX3_BODY_ANGULAR_VELOCITY_Y 1307

// See the one before.
#define TLX3_BODY_ANGULAR_VELOCITY_Z 1308

// Flag: it cannot move along the world's z axis. Default: 0.
#define TLX3_BODY_LOCK_Z 1309

// Flag: it cannot turn about the world's x axis. TLX_BODY_FIXED_ROTATION stands for all three. Default: 0.
#define TLX3_BODY_LOCK_ROTATION_X 1310

// Flag: it cannot turn about the world's y axis. Default: 0.
#define TLX3_BODY_LOCK_ROTATION_Y 1311

// Flag: it cannot turn about the world's z axis. Default: 0.
#define TLX3_BODY_LOCK_ROTATION_Z 1312

// Read only. Its centre of mass, in its own frame.
#define TLX3_BODY_LOCAL_CENTER_Z 1313

// Read only. Its centre of mass, in the world.
#define TLX3_BODY_CENTER_Z 1314

// Read only. The sum of the forces for the next step.
#define TLX3_BODY_FORCE_Z 1315

// Read only. The sum of the torques for the next step.
#define TLX3_BODY_TORQUE_X 1316

// Read only. See the one before.
#define TLX3_BODY_TORQUE_Y 1317

// Read only. See the one before.
#define TLX3_BODY_TORQUE_Z 1318

// A 3D geometry: {TLX3_SPHERE, radius}.
#define TLX3_SPHERE 20

// A 3D geometry: {TLX3_BOX, half width, half height, half depth}.
#define TLX3_BOX 21

// A 3D geometry: {TLX3_CAPSULE, x, y, z, x, y, z, radius}, from the centres of its two ends.
#define TLX3_CAPSULE 22

// A 3D geometry: {TLX3_CYLINDER, x, y, z, x, y, z, radius}, from the centres of its two ends.
#define TLX3_CYLINDER 23

// A 3D geometry: {TLX3_CONE, x, y, z, x, y, z, radius}, from the centre of its base and its apex.
#define TLX3_CONE 24

// A 3D geometry: {TLX3_HULL, count, x, y, z, ...}: the convex hull of so many points. It keeps at most 256 of them.
#define TLX3_HULL 25

// A 3D geometry: {TLX3_TRIANGLES, count, x, y, z, ...}: a mesh of so many triangles, each given by its three corners.
// For a mesh of any size, use `tlx3_mesh_create`.
#define TLX3_TRIANGLES 26

// A 3D geometry: {TLX3_HANDLE, and the four quarters of a `tlx3_geometry`, the lowest first}. TLX3_SHARED writes it.
#define TLX3_HANDLE 27

// After a 3D geometry: {TLX3_ROUNDED, radius} grows it outwards, which rounds its edges. A mesh cannot be rounded.
#define TLX3_ROUNDED 40

// After a 3D geometry: {TLX3_ROTATED, x, y, z, w} turns it about its body's origin by a unit quaternion.
#define TLX3_ROTATED 41

// After a 3D geometry: {TLX3_TRANSLATED, x, y, z} moves it in its body's frame.
#define TLX3_TRANSLATED 42

// In place of the number of a triangle or of a material, where there is none.
#define TLX3_NONE 4294967295

// Read only. The least z of a box around it, in the world. The box is tight for all but a hull and a mesh.
#define TLX3_SHAPE_MIN_Z 1400

// Read only. The greatest z of that box.
#define TLX3_SHAPE_MAX_Z 1401

// A ball and socket at anchor A. Its limits act on its twist about the axis, and its spring turns it to the target
// rotation. It may have a cone and an angular motor.
#define TLX3_BALL 11

// At anchor A, in frame A. Each of its six axes is locked, until its limits are moved or taken away. See TLX3_ALONG_X.
#define TLX3_SIX_AXIS 12

// Fixed at creation. See TLX_JOINT_ANCHOR_A_X.
#define TLX3_JOINT_ANCHOR_A_Z 1500

// Fixed at creation. See TLX_JOINT_ANCHOR_B_X.
#define TLX3_JOINT_ANCHOR_B_Z 1501

// At creation. See TLX_JOINT_LOCAL_A_X.
#define TLX3_JOINT_LOCAL_A_Z 1502

// At creation. See TLX_JOINT_LOCAL_B_X.
#define TLX3_JOINT_LOCAL_B_Z 1503

// Fixed at creation. With TLX_JOINT_AXIS_X and _Y, the axis in the world of a revolute, prismatic or ball joint, or of
// a wheel's suspension. If no part is given it is x, but for a wheel y, and for a ball joint B's own z.
#define TLX3_JOINT_AXIS_Z 1504

// At creation. A wheel's axle in the world, at right angles to its suspension. If no part is given it is z.
#define TLX3_JOINT_AXLE_X 1505

// At creation. See the one before.
#define TLX3_JOINT_AXLE_Y 1506

// At creation. See the one before.
#define TLX3_JOINT_AXLE_Z 1507

// At creation. See TLX_JOINT_TARGET_X.
#define TLX3_JOINT_TARGET_Z 1508

// Fixed at creation. Its frame on A, as a unit quaternion in the world. Its z is the axis, or a wheel's axle. Only a
// six-axis joint is given it. Default: (0, 0, 0, 1).
#define TLX3_JOINT_FRAME_A_X 1509

// Fixed at creation. See the one before.
#define TLX3_JOINT_FRAME_A_Y 1510

// Fixed at creation. See the one before.
#define TLX3_JOINT_FRAME_A_Z 1511

// Fixed at creation. See the one before.
#define TLX3_JOINT_FRAME_A_W 1512

// Read only. Its frame on B, likewise.
#define TLX3_JOINT_FRAME_B_X 1513

// Read only. See the one before.
#define TLX3_JOINT_FRAME_B_Y 1514

// Read only. See the one before.
#define TLX3_JOINT_FRAME_B_Z 1515

// Read only. See the one before.
#define TLX3_JOINT_FRAME_B_W 1516

// At creation. Its frame on A in A's own. Giving any of these eight replaces the axes, and its angles are then zero
// where the two frames agree. Default: (0, 0, 0, 1).
#define TLX3_JOINT_LOCAL_FRAME_A_X 1517

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_A_Y 1518

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_A_Z 1519

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_A_W 1520

// At creation. Its frame on B in B's own.
#define TLX3_JOINT_LOCAL_FRAME_B_X 1521

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_B_Y 1522

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_B_Z 1523

// At creation. See the one before.
#define TLX3_JOINT_LOCAL_FRAME_B_W 1524

// Fixed at creation. The rotation of B in A's frame at which the spring of a ball or motor joint is slack. See
// `tlx3_joint_set_target_rotation`.
#define TLX3_JOINT_TARGET_ROTATION_X 1525

// Fixed at creation. See the one before.
#define TLX3_JOINT_TARGET_ROTATION_Y 1526

// Fixed at creation. See the one before.
#define TLX3_JOINT_TARGET_ROTATION_Z 1527

// Fixed at creation. See the one before.
#define TLX3_JOINT_TARGET_ROTATION_W 1528

// Read only. See TLX_JOINT_REACTION_X.
#define TLX3_JOINT_REACTION_Z 1529

// Read only. The torque that it put on B in the last substep.
#define TLX3_JOINT_REACTION_TORQUE_X 1530

// Read only. See the one before.
#define TLX3_JOINT_REACTION_TORQUE_Y 1531

// Read only. See the one before.
#define TLX3_JOINT_REACTION_TORQUE_Z 1532

// Read only. The angle between the z axes of its two frames.
#define TLX3_JOINT_SWING 1533

// Read only. How far a wheel is steered now.
#define TLX3_JOINT_STEERED 1534

// Read only. Added to TLX3_ALONG_X or one of the five after it: its translation or angle on that axis.
#define TLX3_JOINT_COORDINATE 1535

// The greatest swing of a ball joint, from 0.01 to 3. Default: infinity, which is none.
#define TLX3_JOINT_CONE 1550

// See TLX_JOINT_LINEAR_MOTOR_X.
#define TLX3_JOINT_LINEAR_MOTOR_Z 1551

// Flag: a ball, motor or mouse joint has an angular motor. It is a drive, like TLX_JOINT_MOTOR.
#define TLX3_JOINT_ANGULAR_MOTOR 1552

// The angular velocity of B, in A's axes. At 0 the motor is dry friction. Default: 0.
#define TLX3_JOINT_ANGULAR_MOTOR_X 1553

// See the one before.
#define TLX3_JOINT_ANGULAR_MOTOR_Y 1554

// See the one before.
#define TLX3_JOINT_ANGULAR_MOTOR_Z 1555

// The angular motor's greatest torque. Default: 0.
#define TLX3_JOINT_ANGULAR_MOTOR_MAX_FORCE 1556

// Flag: a wheel is steered, and not held straight. It is a drive, like TLX_JOINT_MOTOR.
#define TLX3_JOINT_STEERING 1557

// The angle to steer to, about the suspension's axis, and at most 3 either way. Default: 0.
#define TLX3_JOINT_STEERING_ANGLE 1558

// The greatest speed on the way there. Default: 4 rad/s.
#define TLX3_JOINT_STEERING_SPEED 1559

// The steering's greatest torque. Default: the greatest `float`.
#define TLX3_JOINT_STEERING_MAX_FORCE 1560

// Added to a key from TLX_JOINT_MOTOR to TLX_JOINT_SPRING_TARGET, it makes that the key of a six-axis joint's slide
// along its x. So `TLX3_ALONG_X + TLX_JOINT_LIMITS` with the value 0 frees that slide.
#define TLX3_ALONG_X 2000

// The same for its slide along y.
#define TLX3_ALONG_Y 4000

// The same for its slide along z.
#define TLX3_ALONG_Z 6000

// The same for its swing about x.
#define TLX3_ABOUT_X 8000

// The same for its swing about y.
#define TLX3_ABOUT_Y 10000

// The same for its twist about z.
#define TLX3_ABOUT_Z 12000

// Read only. See TLX_CHARACTER_X.
#define TLX3_CHARACTER_Z 1900

// Read only. See TLX_CHARACTER_VELOCITY_X.
#define TLX3_CHARACTER_VELOCITY_Z 1901

// The velocity that it was last told to walk at. See `tlx3_character_walk`.
#define TLX3_CHARACTER_WALK_X 1902

// See the one before.
#define TLX3_CHARACTER_WALK_Y 1903

// See the one before.
#define TLX3_CHARACTER_WALK_Z 1904

// Read only. See TLX_CHARACTER_GROUND_X.
#define TLX3_CHARACTER_GROUND_Z 1905

// Read only. See TLX_CHARACTER_GROUND_NORMAL_X.
#define TLX3_CHARACTER_GROUND_NORMAL_Z 1906

// Read only. See TLX_CHARACTER_GROUND_VELOCITY_X.
#define TLX3_CHARACTER_GROUND_VELOCITY_Z 1907

// Read only. The triangle or cell that it stands on, or TLX3_NONE.
#define TLX3_CHARACTER_GROUND_TRIANGLE 1908

// Read only. That triangle's material, or TLX3_NONE.
#define TLX3_CHARACTER_GROUND_MATERIAL 1909

// Read only. See TLX_CHARACTER_UP_X.
#define TLX3_CHARACTER_UP_Z 1910

// How a call ended: zero or more if it did its work, and negative if it was refused. Later releases may add to both.
typedef int32_t tlx_status;

// The handle of a world.
typedef uint64_t tlx_world;

// One task of a group. `index` says which, and `context` is what the group was enqueued with.
typedef void (*tlx_task_fn)(uint32_t index, void *context);

// Starts the calls `task(0, context)` to `task(count - 1, context)`, each at most once, and returns anything for the
// finish hook. They may run inline, late, in any order, on fewer threads, or not at all: the result is the same.
typedef void *(*tlx_enqueue_fn)(void *jobs, tlx_task_fn task, uint32_t count, void *context);

// Returns once no task of the `group` that the enqueue hook returned is running, or will ever start.
typedef void (*tlx_finish_fn)(void *jobs, void *group);

// Returns `size` bytes at a multiple of `alignment`, which is a power of two, or NULL to refuse. `size` is never 0.
typedef void *(*tlx_allocate_fn)(void *memory, uint64_t size, uint64_t alignment);

// Takes back a `block`, with the `size` and `alignment` that it was allocated with.
typedef void (*tlx_release_fn)(void *memory, void *block, uint64_t size, uint64_t alignment);

// The handle of a pool of threads.
typedef uint64_t tlx_pool;

// The handle of a 3D geometry that belongs to no world. Any number of shapes, in any worlds, can share its data.
typedef uint64_t tlx3_geometry;

// Returns other than 0 if a query may find `shape`, which is on `body`. It may be asked about a shape that the query
// then misses, in any order, and in a batch on any worker. It may call readers, and must not throw or jump out.
typedef uint32_t (*tlx_predicate_fn)(void *context,
                                     uint64_t shape,
                                     uint64_t body,
                                     uint64_t shape_user_data,
                                     uint64_t body_user_data);

// Done.
#define TLX_OK 0

// Done, but there are more results than the arrays had room for.
#define TLX_INCOMPLETE 1

// The particle that was asked about is dead, so there is no result.
#define TLX_GONE 2

// Misuse: a pointer that is null or misaligned, or a handle that is not the world, pool or geometry needed.
#define TLX_ERROR_NULL -1

// Misuse: the handle of a thing in a world is null, or that thing has been destroyed.
#define TLX_ERROR_STALE -2

// Misuse: a number is NaN, infinite or out of range.
#define TLX_ERROR_RANGE -3

// Misuse: a key or an enum value that is unknown, or does not apply to this call.
#define TLX_ERROR_UNKNOWN -4

// Misuse: arguments that do not go together, or with the world's state or its number of dimensions.
#define TLX_ERROR_INVALID -5

// Misuse: points or sizes that do not make a shape.
#define TLX_ERROR_DEGENERATE -6

// Misuse: the call came from inside a hook, or while another thread had the world.
#define TLX_ERROR_BUSY -7

// The program was built against a newer ABI, or one of another major version.
#define TLX_ERROR_VERSION -8

// This CPU cannot run the back end.
#define TLX_ERROR_UNSUPPORTED -9

// The system would not start or pin a thread.
#define TLX_ERROR_THREADS -10

// The allocator refused. The world is still usable.
#define TLX_ERROR_MEMORY -11

// A fixed capacity is used up.
#define TLX_ERROR_CAPACITY -12

// Bytes that are of another kind, cut short, corrupt or of a newer format. `tlx_world_last_error` says which.
#define TLX_ERROR_FORMAT -13

// A fault in Talux. If a writer met it, the world gives this from then on, and can only be destroyed.
#define TLX_ERROR_PANIC -14

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The name of `status`, such as "TLX_ERROR_STALE", or "unknown". The string is static.
//
// Threads: any.
const char *tlx_status_name(tlx_status status);

// The `TLX_ABI_VERSION` of the library.
//
// Threads: any.
uint32_t tlx_abi_version(void);

// The library's release, such as "0.1.0". The string is static.
//
// Threads: any.
const char *tlx_release(void);

// 1 if this CPU and its system can run `backend`, and 0 if they cannot or it is unknown.
//
// Threads: any.
uint32_t tlx_backend_supported(uint32_t backend);

// The name of `backend`, such as "avx2", or NULL past the last. The string is static.
//
// Threads: any.
const char *tlx_backend_name(uint32_t backend);

// Creates a 2D world that holds only its ground, and writes its handle to `*world`.
//
// `abi_version` is TLX_ABI_VERSION. `options` has `length` items, with TLX_WORLD_ keys.
//
// Fails: VERSION, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS, MEMORY. Threads: any.
tlx_status tlx_world_create(uint32_t abi_version, const double *options, uint32_t length, tlx_world *world);

// Destroys `world` with all that it holds. No other thread may be about to use it.
//
// Fails: BUSY. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_world_destroy(tlx_world world);

// Advances `world` by `dt` seconds, from 1e-6 to 10, in 1 to 64 `substeps`. Four at 60 Hz suit most games.
//
// Fails: RANGE, and CAPACITY if too many shapes are near particles. After that or MEMORY no body has moved, but
// contacts may have begun or ended. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_world_step(tlx_world world, float dt, uint32_t substeps);

// Steps `world` by `dt` in `substeps`, and moves nothing. A few of these let a new scene start out bearing its loads.
//
// Fails: RANGE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_world_stabilize(tlx_world world, float dt, uint32_t substeps);

// Takes a step of no time in `world`, for a game that is paused: contacts and sensors' overlaps begin and end as the
// bodies now stand, and the events are replaced as a step replaces them. No pose, velocity or timer changes.
//
// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_world_update_contacts(tlx_world world);

// Destroys everything in `world` but the ground. The settings and the memory stay, and old handles stay stale.
//
// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_world_clear(tlx_world world);

// The handle of the static body at the origin that `world` is created with, or 0 if the call is refused. The ground
// takes shapes and joints, and cannot be changed or destroyed.
//
// Threads: reader. Worlds: 2D or 3D.
uint64_t tlx_world_ground(tlx_world world);

// How many calls on `world` have been refused as misuse, plus the stale handles that bulk calls have skipped. It is no
// part of the world's state. A correct program keeps it at 0.
//
// Threads: any. Worlds: 2D or 3D.
uint64_t tlx_world_misuse(tlx_world world);

// Writes why the latest refused call on `world` was refused to `text`, which has room for `capacity` bytes.
//
// The text is UTF-8 and ends in a zero, which `*total` counts, even if it is cut. It is empty if no call has failed.
//
// Fails: only as all do. Threads: any. Worlds: 2D or 3D.
tlx_status tlx_world_last_error(tlx_world world, char *text, uint64_t capacity, uint64_t *total);

// Like `tlx_world_create` of `abi_version`, `options`, `length` and `world`, on the host's threads or memory or both.
//
// With `enqueue` and `finish`, a step starts no thread. It enqueues at most one group, of TLX_WORLD_WORKERS less one
// tasks, works beside them and finishes them, all on the calling thread. So does a batch of rays. Both hooks get
// `jobs`. With `allocate` and `release`, which get `memory`, the world's memory is the host's. Those two may be called
// from any thread that is in a call or a task of this world. Each pair may be NULL. No hook may throw or jump out.
//
// Fails: as `tlx_world_create`, and NULL for half a pair. Threads: any.
tlx_status tlx_world_create_hosted(uint32_t abi_version,
                                   const double *options,
                                   uint32_t length,
                                   tlx_enqueue_fn enqueue,
                                   tlx_finish_fn finish,
                                   void *jobs,
                                   tlx_allocate_fn allocate,
                                   tlx_release_fn release,
                                   void *memory,
                                   tlx_world *world);

// Starts a pool of threads, and writes its handle to `*pool`. `options` has `length` items, with TLX_POOL_ keys.
//
// Any number of worlds can share it through TLX_WORLD_POOL.
//
// Fails: UNKNOWN, RANGE, INVALID, THREADS. Threads: any.
tlx_status tlx_pool_create(const double *options, uint32_t length, tlx_pool *pool);

// Waits for the tasks of `pool`, and gives up its handle. Its threads end once no world uses them.
//
// Fails: only as all do. Threads: any but the pool's own, while no other uses the handle.
tlx_status tlx_pool_destroy(tlx_pool pool);

// The number of threads in `pool`, or 0 if it is not a pool.
//
// Threads: any.
uint32_t tlx_pool_threads(tlx_pool pool);

// Queues `count` calls of `task` on `pool`, each with its index and `context`, and writes a handle to `*group`.
//
// They never run inline, and groups get their threads in order. So the tasks of a group that is no larger than the
// pool can wait for each other. Each group must be finished. This call allocates from the process's allocator.
//
// Fails: BUSY from work on the same pool, which could wait for itself; THREADS in a child of `fork`. Threads: any.
tlx_status tlx_pool_enqueue(tlx_pool pool, tlx_task_fn task, uint32_t count, void *context, uint64_t *group);

// Waits until every task of a `group` of `pool` has returned, without running any. The handle is then stale.
//
// Fails: STALE; THREADS in a child of `fork`, if it was unfinished. Threads: any but the pool's own.
tlx_status tlx_pool_finish(tlx_pool pool, uint64_t group);

// The number of physical cores that the process may use, within any CPU quota: a good number of workers.
//
// Threads: any.
uint32_t tlx_physical_cores(void);

// Binds the calling thread to a core for good. `place` counts the physical cores, fastest first, then their siblings.
// A pinned pool leaves place 0 for the thread that steps.
//
// Fails: THREADS where the system has no pinning, as on Apple silicon. Threads: any.
tlx_status tlx_pin_thread(uint32_t place);

// Writes the property `key` of the thing `handle` in `world` to `*value`. A TLX_WORLD_ key ignores the handle.
//
// Any key can be read unless it is marked "At creation".
//
// Fails: STALE, UNKNOWN. Gives TLX_GONE for a dead particle. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_get(tlx_world world, uint64_t handle, uint32_t key, double *value);

// Like `tlx_get` of `world`, `handle` and `key`, for a key that is marked "Bits". It writes to `*bits`.
//
// Fails: STALE, UNKNOWN. Gives TLX_GONE for a dead particle. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_get_bits(tlx_world world, uint64_t handle, uint32_t key, uint64_t *bits);

// Changes the property `key` of the thing `handle` in `world` to `value`. A TLX_WORLD_ key ignores the handle.
//
// Any key can be set unless it is marked "Read only", "At creation" or "Fixed at creation". A change wakes the bodies
// that it affects, and setting the value that is there wakes nothing.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_set(tlx_world world, uint64_t handle, uint32_t key, double value);

// Like `tlx_set` of `world`, `handle` and `key`, for a key that is marked "Bits". Its value is `bits`.
//
// Fails: STALE, UNKNOWN, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_set_bits(tlx_world world, uint64_t handle, uint32_t key, uint64_t bits);

// Does `tlx_get` of `key` for `count` `handles` in `world`, into the same places of `values`.
//
// The places of stale handles and dead particles are left alone, and counted in `*skipped`, which may be NULL.
//
// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_get_many(tlx_world world,
                        const uint64_t *handles,
                        uint32_t count,
                        uint32_t key,
                        double *values,
                        uint32_t *skipped);

// Like `tlx_get_many` of `world`, `handles`, `count`, `key`, `values` and `skipped`, for a key that is marked "Bits".
//
// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_get_many_bits(tlx_world world,
                             const uint64_t *handles,
                             uint32_t count,
                             uint32_t key,
                             uint64_t *values,
                             uint32_t *skipped);

// Writes the `handles` that `list`, a TLX_LIST_ value, names in `world`, with `capacity` and `*total`.
//
// A list that does not speak of `owner` ignores it.
//
// Fails: STALE, UNKNOWN. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_list(tlx_world world,
                    uint32_t list,
                    uint64_t owner,
                    uint64_t *handles,
                    uint32_t capacity,
                    uint32_t *total);

// Adds a body with no shapes to `world`, and writes its handle to `*body`. `options` has `length` items, with
// TLX_BODY_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
tlx_status tlx_body_create(tlx_world world, const double *options, uint32_t length, uint64_t *body);

// Removes `body` from `world` with its shapes, contacts and joints, and wakes what it held up.
//
// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_body_destroy(tlx_world world, uint64_t body);

// Writes the velocity of the point of `body` that is at (`x`, `y`) in `world` to `velocity[2]`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx_body_velocity_at(tlx_world world, uint64_t body, double x, double y, float *velocity);

// Teleports the origin of `body` in `world` to (`x`, `y`) and `angle`. It keeps its velocity, and hits nothing on the
// way.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_set_pose(tlx_world world, uint64_t body, double x, double y, float angle);

// Sets the velocity that takes `body` in `world` to (`x`, `y`) and `angle` in a step of `dt` seconds. Unlike a
// teleport, this lets a kinematic body push and carry others. The velocity stays, so call it before every step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_set_target_pose(tlx_world world, uint64_t body, double x, double y, float angle, float dt);

// Sets the velocity of the centre of mass of `body` in `world` to (`x`, `y`).
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_set_velocity(tlx_world world, uint64_t body, float x, float y);

// Adds the force (`x`, `y`) at the centre of mass of `body` in `world`, until the end of the next step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_force(tlx_world world, uint64_t body, float x, float y);

// Adds the force (`x`, `y`) to `body` at (`point_x`, `point_y`) in `world`, until the end of the next step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_force_at(tlx_world world, uint64_t body, float x, float y, double point_x, double point_y);

// Adds `torque` to `body` in `world`, until the end of the next step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_torque(tlx_world world, uint64_t body, float torque);

// Takes back the forces and torques that were added to `body` in `world` since the last step.
//
// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_body_clear_forces(tlx_world world, uint64_t body);

// Gives `body` in `world` the impulse (`x`, `y`) at its centre of mass.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_impulse(tlx_world world, uint64_t body, float x, float y);

// Gives `body` the impulse (`x`, `y`) at (`point_x`, `point_y`) in `world`.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_impulse_at(tlx_world world, uint64_t body, float x, float y, double point_x, double point_y);

// Gives `body` in `world` an angular `impulse`.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_apply_angular_impulse(tlx_world world, uint64_t body, float impulse);

// Overrides what the shapes of `body` in `world` give it with `mass`, a centre of mass (`center_x`, `center_y`) in its
// own frame, and an `inertia` about that.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx_body_set_mass(tlx_world world, uint64_t body, float mass, float center_x, float center_y, float inertia);

// Gives `body` in `world` the mass of its shapes again.
//
// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_body_reset_mass(tlx_world world, uint64_t body);

// Forgets the points and forces of the contacts of `body` in `world`. It ends no contact and wakes nothing.
//
// Fails: STALE, and INVALID for the ground. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_body_clear_contact_cache(tlx_world world, uint64_t body);

// Adds `count` bodies to `world`, one at each of `poses`, which are in `format`, and writes their handles to `bodies`.
//
// `body_options` has `body_length` items, with TLX_BODY_ keys; the poses replace its own. Unless `geometry_length` is
// 0, each body gets one shape of `geometry` and `shape_options`, which has `shape_length` items, as by
// `tlx_shape_create`. Either all are added or none is.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
tlx_status tlx_bodies_create(tlx_world world,
                             uint32_t count,
                             uint32_t format,
                             const double *poses,
                             const double *body_options,
                             uint32_t body_length,
                             const float *geometry,
                             uint32_t geometry_length,
                             const double *shape_options,
                             uint32_t shape_length,
                             uint64_t *bodies);

// Removes `count` `bodies` from `world`, in order. Stale handles and the ground are counted in `*skipped`, which may
// be NULL.
//
// Fails: only as all do. After MEMORY, the bodies before some point are gone. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_bodies_destroy(tlx_world world, const uint64_t *bodies, uint32_t count, uint32_t *skipped);

// Writes the poses of the origins of `count` `bodies` in `world` to `poses`, in `format`, a TLX_POSE_ value.
//
// The places of stale handles are left alone. Each is misuse, and is counted in `*skipped`, which may be NULL.
//
// Fails: UNKNOWN. Threads: reader.
tlx_status tlx_bodies_pull_poses(tlx_world world,
                                 const uint64_t *bodies,
                                 uint32_t count,
                                 uint32_t format,
                                 double *poses,
                                 uint32_t *skipped);

// `tlx_bodies_pull_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, as `float`.
//
// Fails: UNKNOWN. Threads: reader.
tlx_status tlx_bodies_pull_poses_f32(tlx_world world,
                                     const uint64_t *bodies,
                                     uint32_t count,
                                     uint32_t format,
                                     float *poses,
                                     uint32_t *skipped);

// Teleports `count` `bodies` in `world` to `poses`, which are in `format`, a TLX_POSE_ value.
//
// A number that is what a pull would give leaves that part of the pose as it is. So pushing back what was pulled, in
// any form, changes no bit, wakes nothing and keeps every contact. Stale handles and the ground are misuse, and are
// counted in `*skipped`, which may be NULL.
//
// Fails: UNKNOWN, RANGE, and CAPACITY for more handles than TLX_WORLD_MAX_BODIES. Threads: writer.
tlx_status tlx_bodies_push_poses(tlx_world world,
                                 const uint64_t *bodies,
                                 uint32_t count,
                                 uint32_t format,
                                 const double *poses,
                                 uint32_t *skipped);

// `tlx_bodies_push_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, as `float`.
//
// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
tlx_status tlx_bodies_push_poses_f32(tlx_world world,
                                     const uint64_t *bodies,
                                     uint32_t count,
                                     uint32_t format,
                                     const float *poses,
                                     uint32_t *skipped);

// Like `tlx_bodies_push_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, but sets the velocities
// that take the bodies there in a step of `dt` seconds. Kinematic bodies then push and carry others.
//
// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
tlx_status tlx_bodies_push_targets(tlx_world world,
                                   const uint64_t *bodies,
                                   uint32_t count,
                                   uint32_t format,
                                   const double *poses,
                                   float dt,
                                   uint32_t *skipped);

// `tlx_bodies_push_targets` of `world`, `bodies`, `count`, `format`, `poses`, `dt` and `skipped`, as `float`.
//
// Fails: UNKNOWN, RANGE, CAPACITY. Threads: writer.
tlx_status tlx_bodies_push_targets_f32(tlx_world world,
                                       const uint64_t *bodies,
                                       uint32_t count,
                                       uint32_t format,
                                       const float *poses,
                                       float dt,
                                       uint32_t *skipped);

// Writes three `velocities` for each of `count` `bodies` in `world`: x and y of the centre of mass, and the angular.
//
// Stale handles and `skipped` are as for `tlx_bodies_pull_poses`.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx_bodies_pull_velocities(tlx_world world,
                                      const uint64_t *bodies,
                                      uint32_t count,
                                      float *velocities,
                                      uint32_t *skipped);

// Sets the `velocities` of `count` `bodies` in `world`, three for each as `tlx_bodies_pull_velocities` writes them.
//
// Stale handles and `skipped` are as for `tlx_bodies_push_poses`.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx_bodies_push_velocities(tlx_world world,
                                      const uint64_t *bodies,
                                      uint32_t count,
                                      const float *velocities,
                                      uint32_t *skipped);

// Adds `forces`, an x and a y for each of `count` `bodies` in `world`, at their centres of mass and until the end of the
// next step. Stale handles and the ground are misuse, and are counted in `*skipped`, which may be NULL.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx_bodies_apply_forces(tlx_world world,
                                   const uint64_t *bodies,
                                   uint32_t count,
                                   const float *forces,
                                   uint32_t *skipped);

// Like `tlx_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `torques`:
// one counter-clockwise number for each.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx_bodies_apply_torques(tlx_world world,
                                    const uint64_t *bodies,
                                    uint32_t count,
                                    const float *torques,
                                    uint32_t *skipped);

// Like `tlx_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `impulses`, which act at once.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx_bodies_apply_impulses(tlx_world world,
                                     const uint64_t *bodies,
                                     uint32_t count,
                                     const float *impulses,
                                     uint32_t *skipped);

// Sets the `speeds` of the motors of `count` `joints` in `world`. Each keeps its greatest force, which must be above 0.
//
// Stale handles are misuse, and are counted in `*skipped`, which may be NULL. To read the joints' speeds, give
// TLX_JOINT_SPEED to `tlx_get_many`.
//
// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joints_push_motor_speeds(tlx_world world,
                                        const uint64_t *joints,
                                        uint32_t count,
                                        const float *speeds,
                                        uint32_t *skipped);

// Like `tlx_joints_push_motor_speeds` of `world`, `joints`, `count` and `skipped`, for whole `motors`: a speed and a
// greatest force for each. It copies them, with memory from the process's allocator.
//
// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joints_push_motors(tlx_world world,
                                  const uint64_t *joints,
                                  uint32_t count,
                                  const float *motors,
                                  uint32_t *skipped);

// Like `tlx_joints_push_motor_speeds` of `world`, `joints`, `count` and `skipped`, for the `targets` of their springs,
// which they must have. It steers them to angles or translations, as servos do.
//
// Fails: RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joints_push_spring_targets(tlx_world world,
                                          const uint64_t *joints,
                                          uint32_t count,
                                          const float *targets,
                                          uint32_t *skipped);

// Splits the outline through `count` `points`, each an x and a y, into convex polygons.
//
// Each is written to `pieces` as a record of 1 + TLX_MAX_GEOMETRY numbers, with `capacity` and `*total`: the length of
// its geometry, and then that geometry.
//
// Fails: RANGE, DEGENERATE. Threads: any.
tlx_status tlx_split_concave(const float *points, uint32_t count, float *pieces, uint32_t capacity, uint32_t *total);

// Adds a shape to `body` in `world`, and its mass to the body's. Writes its handle to `*shape`, which may be NULL.
//
// `geometry` has `geometry_length` items, in the body's frame. `options` has `length` items, with TLX_SHAPE_ keys.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
tlx_status tlx_shape_create(tlx_world world,
                            uint64_t body,
                            const float *geometry,
                            uint32_t geometry_length,
                            const double *options,
                            uint32_t length,
                            uint64_t *shape);

// Adds a chain to `body` in `world`: a path through `count` `points`, each an x and a y, that bodies slide along
// without catching. It is a loop if `closed` is 1. It collides on its right, so a floor runs from right to left.
//
// `options` has `length` items, with TLX_SHAPE_ keys other than the one-way ones. Each segment is a shape. Their
// handles go to `shapes`, which is NULL or has room for `count`, and their number to `*total`, which may be NULL.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
tlx_status tlx_chain_create(tlx_world world,
                            uint64_t body,
                            const float *points,
                            uint32_t count,
                            uint32_t closed,
                            const double *options,
                            uint32_t length,
                            uint64_t *shapes,
                            uint32_t *total);

// Removes `shape` and its contacts from `world`, and wakes what it held up.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_shape_destroy(tlx_world world, uint64_t shape);

// Writes the `geometry` of `shape` in `world`, with `capacity` and `*total` in items. A box is written as a polygon.
//
// Fails: STALE. Threads: reader.
tlx_status tlx_shape_geometry(tlx_world world, uint64_t shape, float *geometry, uint32_t capacity, uint32_t *total);

// Gives `shape` in `world` another `geometry`, of `length` items. Contacts that still touch carry on.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
tlx_status tlx_shape_set_geometry(tlx_world world, uint64_t shape, const float *geometry, uint32_t length);

// Sets the `category`, `mask` and `group` of `shape` in `world` together, so that no contact ends on the way.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_shape_set_filter(tlx_world world, uint64_t shape, uint64_t category, uint64_t mask, int32_t group);

// Makes `shape` in `world` solid only on its side that faces (`x`, `y`) in its body's frame, or with (0, 0) all round.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx_shape_set_one_way(tlx_world world, uint64_t shape, float x, float y);

// Joins `body_a` and `body_b` in `world` by a joint of `kind`, such as TLX_REVOLUTE, and wakes them. Writes its handle
// to `*joint`, which may be NULL.
//
// `options` has `length` items, with TLX_JOINT_ keys. Angles and translations are those of B relative to A, and count
// from the poses that the bodies have now.
//
// Fails: STALE, RANGE, CAPACITY, and UNKNOWN or INVALID for a key that the kind does not have. Threads: writer.
tlx_status tlx_joint_create(tlx_world world,
                            uint32_t kind,
                            uint64_t body_a,
                            uint64_t body_b,
                            const double *options,
                            uint32_t length,
                            uint64_t *joint);

// Removes `joint` from `world`, and wakes its bodies.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joint_destroy(tlx_world world, uint64_t joint);

// Sets the `lower` and `upper` limit of `joint` in `world` together. Equal limits lock it.
//
// Fails: STALE, RANGE, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joint_set_limits(tlx_world world, uint64_t joint, float lower, float upper);

// Moves the target of a mouse or motor `joint` to (`x`, `y`) in `world`.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx_joint_set_target(tlx_world world, uint64_t joint, double x, double y);

// Makes `joint` in `world` forget the forces of the last step. It wakes nothing.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_joint_reset_warm_start(tlx_world world, uint64_t joint);

// Pushes each shape in `world` that is within `radius` of (`x`, `y`) away, with `impulse` for each metre of the width
// that it shows. `options` has `length` items, with TLX_EXPLOSION_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx_world_explode(tlx_world world,
                             double x,
                             double y,
                             float radius,
                             float impulse,
                             const double *options,
                             uint32_t length);

// Adds the forces of air that moves at (`x`, `y`) to `world` for the next step, which is to last `dt` seconds.
// `options` has `length` items, with TLX_WIND_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx_world_apply_wind(tlx_world world, float x, float y, float dt, const double *options, uint32_t length);

// Fills the box from (`min_x`, `min_y`) to (`max_x`, `surface`) in `world` with water, and wakes the bodies in it.
// Writes its handle to `*water`, which may be NULL.
//
// `options` has `length` items, with the TLX_WATER_ keys that are not of the box.
//
// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
tlx_status tlx_water_create(tlx_world world,
                            double min_x,
                            double min_y,
                            double max_x,
                            double surface,
                            const double *options,
                            uint32_t length,
                            uint64_t *water);

// Removes `water` from `world`, and wakes the bodies that were in it.
//
// Fails: STALE. Threads: writer.
tlx_status tlx_water_destroy(tlx_world world, uint64_t water);

// Moves `water` to the box from (`min_x`, `min_y`) to (`max_x`, `surface`) in `world`.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx_water_set_region(tlx_world world,
                                uint64_t water,
                                double min_x,
                                double min_y,
                                double max_x,
                                double surface);

// Writes the area of `body` that is in `water`, in `world`, to `*area`.
//
// Fails: STALE. Threads: reader.
tlx_status tlx_water_submerged_area(tlx_world world, uint64_t water, uint64_t body, float *area);

// Adds a character to `world`: an upright capsule with its feet at (`x`, `y`), which has a kinematic body and a shape
// of its own. Writes its handle to `*character`.
//
// `options` has `length` items, with the TLX_CHARACTER_ keys from TLX_CHARACTER_RADIUS on.
//
// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
tlx_status tlx_character_create(tlx_world world,
                                double x,
                                double y,
                                const double *options,
                                uint32_t length,
                                uint64_t *character);

// Removes `character` from `world`, with its body. Destroying its body or its shape removes it too.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_character_destroy(tlx_world world, uint64_t character);

// Makes `character` in `world` leave the ground at this upward `speed`. It works in the air too, so look at
// TLX_CHARACTER_GROUND_SHAPE first.
//
// Fails: STALE, RANGE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_character_jump(tlx_world world, uint64_t character, float speed);

// Lets `character` in `world` fall through the one-way shape that it stands on, if it stands on one.
//
// Fails: STALE. Threads: writer.
tlx_status tlx_character_drop_through(tlx_world world, uint64_t character);

// Replaces the velocity of `character` in `world` by (`x`, `y`), as for a blow or a dash.
//
// Fails: STALE, RANGE. Threads: writer.
tlx_status tlx_character_set_velocity(tlx_world world, uint64_t character, float x, float y);

// Changes the `radius` and `height` of `character` in `world`, as for crouching. It does not look for room.
//
// Fails: STALE, RANGE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_character_set_size(tlx_world world, uint64_t character, float radius, float height);

// Makes (`x`, `y`), of any length, the direction that is up to `character` in `world`. Its body turns to match, and it
// falls the opposite way.
//
// Fails: STALE, RANGE. Threads: writer.
tlx_status tlx_character_set_up(tlx_world world, uint64_t character, float x, float y);

// Makes +y up to `character` in `world` again, and lets it fall whichever way the world's gravity points.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_character_reset_up(tlx_world world, uint64_t character);

// Writes the ground, walls and ceilings that `character` in `world` touched in the last step, with `capacity` and
// `*total`. There are at most 16.
//
// A record is 3 `ids`: the shape, its body and a TLX_SURFACE_ value. Its 4 `numbers` are the x and y of the point, and
// of the normal from the shape to the character.
//
// Fails: STALE. Threads: reader.
tlx_status tlx_character_contacts(tlx_world world,
                                  uint64_t character,
                                  uint64_t *ids,
                                  double *numbers,
                                  uint32_t capacity,
                                  uint32_t *total);

// Writes a plane for each shape in `world` within `margin` of `geometry`, of `geometry_length` items, at (`x`, `y`)
// and `angle`, nearest first, with `capacity` and `*total`. `options` has `length` items, with TLX_QUERY_ keys.
//
// A record is 1 in `shapes` and 5 in `planes`: the x and y of the unit direction away from the shape, the gap, which
// is negative for an overlap, and the x and y of the shape's nearest point.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_planes_collect(tlx_world world,
                              const float *geometry,
                              uint32_t geometry_length,
                              double x,
                              double y,
                              float angle,
                              float margin,
                              const double *options,
                              uint32_t length,
                              uint64_t *shapes,
                              double *planes,
                              uint32_t capacity,
                              uint32_t *total);

// Writes to `solved[2]` the move nearest to (`x`, `y`) that keeps each of `count` `planes`, which are as
// `tlx_planes_collect` writes them. For each plane it writes a flag to `blocking`: whether the move ends on it.
//
// Fails: RANGE. Threads: any.
tlx_status tlx_planes_solve_move(const double *planes,
                                 uint32_t count,
                                 float x,
                                 float y,
                                 float *solved,
                                 uint32_t *blocking);

// Writes to `clipped[2]` the velocity nearest to (`x`, `y`) that goes into none of `count` `planes` whose flag in
// `blocking` is 1.
//
// Fails: UNKNOWN, RANGE. Threads: any.
tlx_status tlx_planes_clip_velocity(const double *planes,
                                    const uint32_t *blocking,
                                    uint32_t count,
                                    float x,
                                    float y,
                                    float *clipped);

// Adds a particle at (`x`, `y`) in `world`, and writes its handle to `*particle`, which may be NULL.
//
// `options` has `length` items, with the TLX_PARTICLE_ keys other than the position and the stiffness.
//
// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
tlx_status tlx_particle_create(tlx_world world,
                               double x,
                               double y,
                               const double *options,
                               uint32_t length,
                               uint64_t *particle);

// Removes `particle` and its springs from `world`, if it is alive.
//
// Fails: only as all do. Threads: writer.
tlx_status tlx_particle_destroy(tlx_world world, uint64_t particle);

// Fills `geometry`, of `geometry_length` items, at (`x`, `y`) and `angle` in `world` with particles on a square
// lattice. Writes their number to `*count`, which may be NULL. They are the last ones of TLX_LIST_PARTICLES.
//
// `options` has `length` items, with the TLX_PARTICLE_ keys other than the position. A stiffness makes it jelly.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE, CAPACITY. Threads: writer.
tlx_status tlx_particles_fill(tlx_world world,
                              const float *geometry,
                              uint32_t geometry_length,
                              double x,
                              double y,
                              float angle,
                              const double *options,
                              uint32_t length,
                              uint32_t *count);

// Writes an x and a y of every particle in `world` to `positions`, and to `velocities` unless that is NULL, in the
// order of TLX_LIST_PARTICLES, with `capacity` and `*total`.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx_particles_pull(tlx_world world,
                              double *positions,
                              float *velocities,
                              uint32_t capacity,
                              uint32_t *total);

// Writes the `particles` whose centres are in the box from (`min_x`, `min_y`) to (`max_x`, `max_y`) in `world`, with
// `capacity` and `*total`.
//
// Fails: RANGE, INVALID. Threads: reader.
tlx_status tlx_particles_in_box(tlx_world world,
                                double min_x,
                                double min_y,
                                double max_x,
                                double max_y,
                                uint64_t *particles,
                                uint32_t capacity,
                                uint32_t *total);

// Removes the particles whose centres are in the box from (`min_x`, `min_y`) to (`max_x`, `max_y`) in `world`. Writes
// their number to `*count`, which may be NULL.
//
// Fails: RANGE, INVALID. Threads: writer.
tlx_status tlx_particles_destroy_in_box(tlx_world world,
                                        double min_x,
                                        double min_y,
                                        double max_x,
                                        double max_y,
                                        uint32_t *count);

// Writes what the last step of `world`, and the changes just before it, brought about, with `capacity` and `*total`.
//
// A record is 3 `events`: a TLX_EVENT_ value and two handles, which may be stale by now. Pass over a kind that you do
// not know. The order is the same on every back end and worker count, and the events stay until the next step.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_events(tlx_world world, uint64_t *events, uint32_t capacity, uint32_t *total);

// Like `tlx_world_events` of `world`, `capacity` and `total`, with the bodies and the user data of what each event is
// about. They are known even if that has been destroyed, before the step or after it.
//
// A record is 11 `events`: the three of `tlx_world_events`, and then twice a shape, its body, the shape's user data and
// the body's. Those are the event's two shapes, in order. For a joint's break they are its bodies A and B, and for a
// sleep or a wake the first is the body. What does not apply is 0.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_events_with_identities(tlx_world world, uint64_t *events, uint32_t capacity, uint32_t *total);

// Writes the details of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
//
// A record is 2 `ids`, the shapes, and 5 `numbers`: the point's x and y, the x and y of the normal from the first
// shape to the second, and the speed at which they were closing.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx_world_hits(tlx_world world, uint64_t *ids, double *numbers, uint32_t capacity, uint32_t *total);

// Writes the impulses of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
//
// A record is 2 `ids`, the shapes, and 2 `numbers`: the step's whole impulse on the second shape along the normal, and
// along the normal turned a quarter turn counter-clockwise.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx_world_hit_impulses(tlx_world world, uint64_t *ids, double *numbers, uint32_t capacity, uint32_t *total);

// Writes the contacts in `world` that `which`, a TLX_CONTACTS_ value, and `owner` name, in no fixed order, with
// `capacity` and `*total`.
//
// A record is 5 `ids`: shapes A and B, their bodies, and the number of points, 1 or 2. Its 12 `numbers` are the x and
// y of the normal from A to B and of the force on B, and then for each point its x, y, separation and normal force.
//
// Fails: STALE, UNKNOWN. Threads: reader.
tlx_status tlx_contacts(tlx_world world,
                        uint32_t which,
                        uint64_t owner,
                        uint64_t *ids,
                        double *numbers,
                        uint32_t capacity,
                        uint32_t *total);

// Writes the impulses of the contacts in `world` that `which` and `owner` name, in the order of `tlx_contacts`, with
// `capacity` and `*total`.
//
// A record is 2 `ids`, shapes A and B, and 2 `numbers`: the whole impulse on B in the last step that had it awake,
// along the normal and along the normal turned a quarter turn counter-clockwise.
//
// Fails: STALE, UNKNOWN. Threads: reader.
tlx_status tlx_contact_impulses(tlx_world world,
                                uint32_t which,
                                uint64_t owner,
                                uint64_t *ids,
                                double *numbers,
                                uint32_t capacity,
                                uint32_t *total);

// Finds the first shape in `world` on the ray from (`x`, `y`) to (`x` + `dx`, `y` + `dy`). `options` has `length`
// items, with TLX_QUERY_ keys.
//
// A hit is 2 `ids`, the shape and its body, and 6 `numbers`: the point's x and y, the x and y of the shape's outward
// normal, the fraction of the way, and 1 if the cast started inside. A miss has null ids and a fraction of 1.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_cast_ray(tlx_world world,
                        double x,
                        double y,
                        float dx,
                        float dy,
                        const double *options,
                        uint32_t length,
                        uint64_t *ids,
                        double *numbers);

// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `options` and `length`, but only writes to `*blocked` whether
// anything is in the way, which is faster.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_cast_ray_any(tlx_world world,
                            double x,
                            double y,
                            float dx,
                            float dy,
                            const double *options,
                            uint32_t length,
                            uint32_t *blocked);

// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `options` and `length`, but writes every hit to `ids` and
// `numbers`, nearest first, with `capacity` and `*total`.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_cast_ray_all(tlx_world world,
                            double x,
                            double y,
                            float dx,
                            float dy,
                            const double *options,
                            uint32_t length,
                            uint64_t *ids,
                            double *numbers,
                            uint32_t capacity,
                            uint32_t *total);

// Does `tlx_cast_ray` with `options` and `length` for `count` `rays`, on the workers of `world`. A ray is x, y, dx and
// dy. Each has a hit or a miss in `ids` and `numbers`.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_cast_rays(tlx_world world,
                         const double *rays,
                         uint32_t count,
                         const double *options,
                         uint32_t length,
                         uint64_t *ids,
                         double *numbers);

// Finds the first shape in `world` in the way of `geometry`, of `geometry_length` items, which starts at (`x`, `y`)
// and `angle` and moves by (`dx`, `dy`). `options`, `length`, `ids` and `numbers` are as for `tlx_cast_ray`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_cast_shape(tlx_world world,
                          const float *geometry,
                          uint32_t geometry_length,
                          double x,
                          double y,
                          float angle,
                          float dx,
                          float dy,
                          const double *options,
                          uint32_t length,
                          uint64_t *ids,
                          double *numbers);

// Like `tlx_cast_shape` of `world`, `geometry`, `geometry_length`, `x`, `y`, `angle`, `dx`, `dy`, `options` and
// `length`, but writes every hit to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_cast_shape_all(tlx_world world,
                              const float *geometry,
                              uint32_t geometry_length,
                              double x,
                              double y,
                              float angle,
                              float dx,
                              float dy,
                              const double *options,
                              uint32_t length,
                              uint64_t *ids,
                              double *numbers,
                              uint32_t capacity,
                              uint32_t *total);

// Writes the `shapes` in `world` that (`x`, `y`) is in or on, in the order of their handles, with `capacity` and
// `*total`. `options` has `length` items, with TLX_QUERY_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_overlap_point(tlx_world world,
                             double x,
                             double y,
                             const double *options,
                             uint32_t length,
                             uint64_t *shapes,
                             uint32_t capacity,
                             uint32_t *total);

// Like `tlx_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for the box from
// (`min_x`, `min_y`) to (`max_x`, `max_y`). It tests the shapes themselves, and not their bounds.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx_overlap_box(tlx_world world,
                           double min_x,
                           double min_y,
                           double max_x,
                           double max_y,
                           const double *options,
                           uint32_t length,
                           uint64_t *shapes,
                           uint32_t capacity,
                           uint32_t *total);

// Like `tlx_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for `geometry`, of
// `geometry_length` items, at (`x`, `y`) and `angle`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_overlap_shape(tlx_world world,
                             const float *geometry,
                             uint32_t geometry_length,
                             double x,
                             double y,
                             float angle,
                             const double *options,
                             uint32_t length,
                             uint64_t *shapes,
                             uint32_t capacity,
                             uint32_t *total);

// Like `tlx_cast_ray` of `world`, `x`, `y`, `dx`, `dy`, `ids` and `numbers`, against `shape` alone.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx_shape_cast_ray(tlx_world world,
                              uint64_t shape,
                              double x,
                              double y,
                              float dx,
                              float dy,
                              uint64_t *ids,
                              double *numbers);

// Like `tlx_cast_shape` of `world`, `geometry`, `geometry_length`, `x`, `y`, `angle`, `dx`, `dy`, `ids` and `numbers`,
// against `shape` alone.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_shape_cast_shape(tlx_world world,
                                uint64_t shape,
                                const float *geometry,
                                uint32_t geometry_length,
                                double x,
                                double y,
                                float angle,
                                float dx,
                                float dy,
                                uint64_t *ids,
                                double *numbers);

// Writes to `*inside` whether (`x`, `y`) in `world` is in or on `shape`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx_shape_contains(tlx_world world, uint64_t shape, double x, double y, uint32_t *inside);

// Writes to `point[2]` the point of the surface of `shape` that is nearest to (`x`, `y`) in `world`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx_shape_closest_point(tlx_world world, uint64_t shape, double x, double y, double *point);

// Writes to `*distance` the gap between `shape` in `world` and `geometry`, of `geometry_length` items, at (`x`, `y`)
// and `angle`. If they overlap, it is minus the shortest move that parts them.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx_shape_distance(tlx_world world,
                              uint64_t shape,
                              const float *geometry,
                              uint32_t geometry_length,
                              double x,
                              double y,
                              float angle,
                              float *distance);

// Writes a hash of the whole state of `world`, but for user data, to `*hash`. Worlds that were given the same calls
// have the same hash on every back end, worker count and platform.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_hash(tlx_world world, uint64_t *hash);

// Writes the hash of one `part` of `world`, a TLX_PART_ value, to `*hash`.
//
// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_hash_part(tlx_world world, uint32_t part, uint64_t *hash);

// Writes a line of `text` on the first difference between `world` and `other` in each part of the state. It is empty
// if there is none. `capacity` and `*total` are as for `tlx_world_last_error`.
//
// Fails: INVALID if one is 2D and the other 3D. Threads: reader of both. Worlds: 2D or 3D.
tlx_status tlx_world_diff(tlx_world world, tlx_world other, char *text, uint64_t capacity, uint64_t *total);

// Writes all that affects the future of `world` to `bytes`, with `capacity` and `*total`. Any platform and any later
// release can load it. It also holds `attachment`, which is `attachment_size` bytes of your own.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_snapshot_save(tlx_world world,
                             const uint8_t *attachment,
                             uint64_t attachment_size,
                             uint8_t *bytes,
                             uint64_t capacity,
                             uint64_t *total);

// Replaces the state of `world` by the snapshot in `size` `bytes`, with the handles that it had. The back end and the
// workers stay. Any bytes are safe to load, and refusing them is not misuse.
//
// Fails: FORMAT. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_snapshot_load(tlx_world world, const uint8_t *bytes, uint64_t size);

// Writes the `attachment` of the snapshot in `size` `bytes`, with `capacity` and `*total`.
//
// Fails: FORMAT. Threads: any.
tlx_status tlx_snapshot_attachment(const uint8_t *bytes,
                                   uint64_t size,
                                   uint8_t *attachment,
                                   uint64_t capacity,
                                   uint64_t *total);

// Copies the state of `world` within memory, which is much faster than a snapshot, and writes a handle to
// `*checkpoint`. The copy comes from the world's allocator, and goes when the world does.
//
// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_checkpoint_create(tlx_world world, uint64_t *checkpoint);

// Overwrites `checkpoint` with the present state of `world`. It allocates only if the world has grown.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_checkpoint_save(tlx_world world, uint64_t checkpoint);

// Takes `world` back to `checkpoint`. Handles of things that were created since then will be given again.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_checkpoint_restore(tlx_world world, uint64_t checkpoint);

// Frees a `checkpoint` of `world`.
//
// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_checkpoint_destroy(tlx_world world, uint64_t checkpoint);

// Gives `world` an empty ring that will hold its latest `capacity` checkpoints, or with 0 frees the one that it has.
//
// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_ring_reset(tlx_world world, uint32_t capacity);

// Adds the present state of `world` to its ring, in place of the oldest, or of any from this step on.
//
// Fails: INVALID without a ring. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_ring_save(tlx_world world);

// Takes `world` back to the latest checkpoint in its ring that is not after `step`, and forgets the later ones.
// TLX_WORLD_STEPS then says which that was.
//
// Fails: RANGE if the ring does not reach that far, and INVALID if it is empty. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_ring_rewind(tlx_world world, uint64_t step);

// Writes to `steps[2]` the step of the oldest checkpoint in the ring of `world`, and one more than that of the latest.
// Both are 0 if there is none.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_ring_steps(tlx_world world, uint64_t *steps);

// Creates a world in the same state as `world`, and writes its handle to `*clone`. The handles of things are the same
// in both, and so is the future, given the same calls.
//
// It has the same back end, workers and capacities. It starts no thread, but shares those of `world`, and its hooks,
// whose contexts must therefore outlive both. It has no checkpoints, ring, clock, journal or profile.
//
// Fails: MEMORY. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_clone(tlx_world world, tlx_world *clone);

// Replaces the state of `world` by that of `source`, as restoring a checkpoint of that would. It keeps its own back
// end, workers and hooks, and uses its memory again.
//
// Fails: INVALID if their dimensions differ, or `world` has fixed capacities that `source` lacks. Threads: writer of
// `world`, and reader of `source`. Worlds: 2D or 3D.
tlx_status tlx_world_copy(tlx_world world, tlx_world source);

// Like `tlx_checkpoint_restore` of `world`, for a `checkpoint` that belongs to `source`.
//
// Fails: STALE, and as `tlx_world_copy`. Threads: writer of `world`, and reader of `source`. Worlds: 2D or 3D.
tlx_status tlx_checkpoint_restore_from(tlx_world world, tlx_world source, uint64_t checkpoint);

// Starts a journal of the present state of `world`, and of every later change and step.
//
// It has hashes every `hash_interval` steps, or with 0 only at its end. It also holds `attachment`, which is
// `attachment_size` bytes of your own.
//
// Fails: INVALID if the world is recording, or its last journal has not been drained. Threads: writer.
// Worlds: 2D or 3D.
tlx_status tlx_journal_start(tlx_world world,
                             uint32_t hash_interval,
                             const uint8_t *attachment,
                             uint64_t attachment_size);

// Moves the new `bytes` of the journal of `world` to the caller, with `capacity`. `*total` is how many were waiting.
//
// What does not fit waits for the next call. Append them to a file after each step, and a crash loses only the step
// that it came in.
//
// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_journal_drain(tlx_world world, uint8_t *bytes, uint64_t capacity, uint64_t *total);

// Ends the journal of `world`. Its last bytes then wait for `tlx_journal_drain`.
//
// Fails: INVALID if the world is not recording. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_journal_stop(tlx_world world);

// Writes the `attachment` of the journal in `size` `bytes`, with `capacity` and `*total`.
//
// Fails: FORMAT. Threads: any.
tlx_status tlx_journal_attachment(const uint8_t *bytes,
                                  uint64_t size,
                                  uint8_t *attachment,
                                  uint64_t capacity,
                                  uint64_t *total);

// Replaces the state of `world` by the opening of the journal in `size` `bytes`. Until `tlx_replay_end`, the world can
// be read, and only the journal changes it. A journal that was cut short plays to its last whole step.
//
// Fails: FORMAT, THREADS, and INVALID if the world is recording. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_replay_begin(tlx_world world, const uint8_t *bytes, uint64_t size);

// Plays the next step of the journal in `world`, and the changes before it. `*played`, which may be NULL, is 0 if
// there was no more.
//
// Fails: FORMAT, INVALID. After FORMAT or MEMORY, seek back. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_replay_step(tlx_world world, uint32_t *played);

// Takes `world` to just after the journal's `step` of this number, or for 0 to its opening.
//
// Fails: RANGE, FORMAT, INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_replay_seek(tlx_world world, uint64_t step);

// Writes how the replay in `world` stands to `values`, by the TLX_REPLAY_ indices, with `capacity` and `*total`.
//
// Fails: INVALID. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_replay_state(tlx_world world, uint64_t *values, uint32_t capacity, uint32_t *total);

// Ends the replay, and lets `world` go on from where it is.
//
// Fails: INVALID. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_replay_end(tlx_world world);

// Gives `world` a clock, which turns the time that frames take into steps of `dt` seconds and `substeps`. Time past
// `max_steps` in one frame is dropped. The clock is no part of the world's state.
//
// Fails: RANGE. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_clock_reset(tlx_world world, float dt, uint32_t substeps, uint32_t max_steps);

// Adds the `elapsed` seconds of a frame to the clock of `world`, and writes how many steps are due to `*due`.
//
// Fails: RANGE, and INVALID without a clock. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_clock_add_time(tlx_world world, float elapsed, uint32_t *due);

// Takes one step of `world` if one is due.
//
// Fails: INVALID without a clock. Threads: writer. Worlds: 2D or 3D.
tlx_status tlx_clock_step(tlx_world world);

// Like `tlx_bodies_pull_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, but gives where to draw
// the bodies: part of the way through the last step. Writes that share to `*fraction`, which may be NULL.
//
// Fails: UNKNOWN, and INVALID without a clock. Threads: reader.
tlx_status tlx_clock_pull_poses(tlx_world world,
                                const uint64_t *bodies,
                                uint32_t count,
                                uint32_t format,
                                double *poses,
                                float *fraction,
                                uint32_t *skipped);

// Writes the `counters` of `world`, by the TLX_COUNTER_ indices, with `capacity` and `*total`. Later releases add
// more at the end. It walks every body and contact to find the islands, so it is not for hot loops.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_counters(tlx_world world, uint64_t *counters, uint32_t capacity, uint32_t *total);

// The name of the counter at `index`, such as "contacts", or NULL past the last. The string is static.
//
// Threads: any.
const char *tlx_counter_name(uint32_t index);

// Writes the `seconds` that `world` has spent in each stage of its steps since TLX_WORLD_PROFILING was last set, with
// `capacity` and `*total`. `tlx_stage_name` says which is which.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_stage_times(tlx_world world, double *seconds, uint32_t capacity, uint32_t *total);

// The name of the stage at `index`, such as "solve", or NULL past the last. The string is static.
//
// Threads: any.
const char *tlx_stage_name(uint32_t index);

// Writes two `seconds` for each worker of `world`, with `capacity` and `*total`: how long it was busy, and how long it
// waited. There are none below TLX_PROFILING_TRACE.
//
// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
tlx_status tlx_world_worker_times(tlx_world world, double *seconds, uint32_t capacity, uint32_t *total);

// Writes the figures that show the `layers` of `world`, a sum of TLX_DRAW_ values, with `capacity` and `*total`.
//
// A figure is all that lies within a radius of a convex polygon, a segment or a point. Its record is 4 `ids`: its
// layer, the handle of what it shows or 0, its style, and its number of points, from 1 to 8. Its 17 `numbers` are the
// radius and then the x and y of each point in the world, counter-clockwise.
//
// Fails: UNKNOWN. Threads: reader.
tlx_status tlx_world_draw(tlx_world world,
                          uint32_t layers,
                          uint64_t *ids,
                          double *numbers,
                          uint32_t capacity,
                          uint32_t *total);

// Creates a 3D world that holds only its ground, and writes its handle to `*world`.
//
// `abi_version` is TLX_ABI_VERSION. `options` has `length` items, with TLX_WORLD_ and TLX3_WORLD_ keys other than
// those of particles and of fixed capacities.
//
// Fails: VERSION, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS, MEMORY. Threads: any.
tlx_status tlx3_world_create(uint32_t abi_version, const double *options, uint32_t length, tlx_world *world);

// Like `tlx3_world_create` of `abi_version`, `options`, `length` and `world`, on the host's threads or memory or both.
// `enqueue`, `finish`, `jobs`, `allocate`, `release` and `memory` are as for `tlx_world_create_hosted`.
//
// Fails: as `tlx3_world_create`, and NULL for half a pair. Threads: any.
tlx_status tlx3_world_create_hosted(uint32_t abi_version,
                                    const double *options,
                                    uint32_t length,
                                    tlx_enqueue_fn enqueue,
                                    tlx_finish_fn finish,
                                    void *jobs,
                                    tlx_allocate_fn allocate,
                                    tlx_release_fn release,
                                    void *memory,
                                    tlx_world *world);

// Pushes each shape in `world` that is within `radius` of (`x`, `y`, `z`) away, with `impulse` for each square metre
// of the area that it shows. `options` has `length` items, with TLX_EXPLOSION_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx3_world_explode(tlx_world world,
                              double x,
                              double y,
                              double z,
                              float radius,
                              float impulse,
                              const double *options,
                              uint32_t length);

// Adds a body with no shapes to `world`, and writes its handle to `*body`. `options` has `length` items, with
// TLX_BODY_ and TLX3_BODY_ keys.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx3_body_create(tlx_world world, const double *options, uint32_t length, uint64_t *body);

// Writes the velocity of the point of `body` that is at (`x`, `y`, `z`) in `world` to `velocity[3]`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx3_body_velocity_at(tlx_world world, uint64_t body, double x, double y, double z, float *velocity);

// Writes the inertia tensor of `body` in `world`, about its centre of mass and in its own axes, to `inertia[9]`.
//
// Fails: STALE. Threads: reader.
tlx_status tlx3_body_inertia(tlx_world world, uint64_t body, float *inertia);

// Teleports the origin of `body` in `world` to `pose[7]`. It keeps its velocity, and hits nothing on the way.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_set_pose(tlx_world world, uint64_t body, const double *pose);

// Sets the velocity that takes `body` in `world` to `pose[7]` in a step of `dt` seconds. Unlike a teleport, this lets
// a kinematic body push and carry others. The velocity stays, so call it before every step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_set_target_pose(tlx_world world, uint64_t body, const double *pose, float dt);

// Sets the velocity of the centre of mass of `body` in `world` to (`x`, `y`, `z`).
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_set_velocity(tlx_world world, uint64_t body, float x, float y, float z);

// Sets the angular velocity of `body` in `world` to (`x`, `y`, `z`).
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_set_angular_velocity(tlx_world world, uint64_t body, float x, float y, float z);

// Adds the force (`x`, `y`, `z`) at the centre of mass of `body` in `world`, until the end of the next step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_force(tlx_world world, uint64_t body, float x, float y, float z);

// Adds the force (`x`, `y`, `z`) to `body` at (`point_x`, `point_y`, `point_z`) in `world`, until the end of the next
// step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_force_at(tlx_world world,
                                    uint64_t body,
                                    float x,
                                    float y,
                                    float z,
                                    double point_x,
                                    double point_y,
                                    double point_z);

// Adds the torque (`x`, `y`, `z`) to `body` in `world`, until the end of the next step.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_torque(tlx_world world, uint64_t body, float x, float y, float z);

// Gives `body` in `world` the impulse (`x`, `y`, `z`) at its centre of mass.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_impulse(tlx_world world, uint64_t body, float x, float y, float z);

// Gives `body` the impulse (`x`, `y`, `z`) at (`point_x`, `point_y`, `point_z`) in `world`.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_impulse_at(tlx_world world,
                                      uint64_t body,
                                      float x,
                                      float y,
                                      float z,
                                      double point_x,
                                      double point_y,
                                      double point_z);

// Gives `body` in `world` the angular impulse (`x`, `y`, `z`).
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_apply_angular_impulse(tlx_world world, uint64_t body, float x, float y, float z);

// Overrides what the shapes of `body` in `world` give it with `mass`, a centre of mass (`center_x`, `center_y`,
// `center_z`) in its own frame, and the symmetric tensor `inertia[9]` about that.
//
// Fails: STALE, RANGE, and INVALID for the ground. Threads: writer.
tlx_status tlx3_body_set_mass(tlx_world world,
                              uint64_t body,
                              float mass,
                              float center_x,
                              float center_y,
                              float center_z,
                              const float *inertia);

// Adds `count` bodies to `world`, one at each of `poses`, and writes their handles to `bodies`.
//
// `body_options` has `body_length` items, as for `tlx3_body_create`; the poses replace its own. Unless
// `geometry_length` is 0, each body gets one shape of `geometry` and `shape_options`, which has `shape_length` items,
// as by `tlx3_shape_create`. They share a hull's or a mesh's data. Either all are added or none is.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
tlx_status tlx3_bodies_create(tlx_world world,
                              uint32_t count,
                              const double *poses,
                              const double *body_options,
                              uint32_t body_length,
                              const float *geometry,
                              uint32_t geometry_length,
                              const double *shape_options,
                              uint32_t shape_length,
                              uint64_t *bodies);

// Writes the `poses` of the origins of `count` `bodies` in `world`, seven numbers for each.
//
// The places of stale handles are left alone. Each is misuse, and is counted in `*skipped`, which may be NULL.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx3_bodies_pull_poses(tlx_world world,
                                  const uint64_t *bodies,
                                  uint32_t count,
                                  double *poses,
                                  uint32_t *skipped);

// `tlx3_bodies_pull_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, as `float`.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx3_bodies_pull_poses_f32(tlx_world world,
                                      const uint64_t *bodies,
                                      uint32_t count,
                                      float *poses,
                                      uint32_t *skipped);

// Teleports `count` `bodies` in `world` to `poses`, seven numbers for each.
//
// Pushing back what was pulled, in either form, changes no bit, wakes nothing and keeps every contact. Stale handles
// and the ground are misuse, and are counted in `*skipped`, which may be NULL.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_push_poses(tlx_world world,
                                  const uint64_t *bodies,
                                  uint32_t count,
                                  const double *poses,
                                  uint32_t *skipped);

// `tlx3_bodies_push_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, as `float`.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_push_poses_f32(tlx_world world,
                                      const uint64_t *bodies,
                                      uint32_t count,
                                      const float *poses,
                                      uint32_t *skipped);

// Like `tlx3_bodies_push_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, but sets the velocities that
// take the bodies there in a step of `dt` seconds. Kinematic bodies then push and carry others.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_push_targets(tlx_world world,
                                    const uint64_t *bodies,
                                    uint32_t count,
                                    const double *poses,
                                    float dt,
                                    uint32_t *skipped);

// `tlx3_bodies_push_targets` of `world`, `bodies`, `count`, `poses`, `dt` and `skipped`, as `float`.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_push_targets_f32(tlx_world world,
                                        const uint64_t *bodies,
                                        uint32_t count,
                                        const float *poses,
                                        float dt,
                                        uint32_t *skipped);

// Writes six `velocities` for each of `count` `bodies` in `world`: x, y and z of the centre of mass, and then of the
// angular velocity. Stale handles and `skipped` are as for `tlx3_bodies_pull_poses`.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx3_bodies_pull_velocities(tlx_world world,
                                       const uint64_t *bodies,
                                       uint32_t count,
                                       float *velocities,
                                       uint32_t *skipped);

// Sets the `velocities` of `count` `bodies` in `world`, six for each as `tlx3_bodies_pull_velocities` writes them.
// Stale handles and `skipped` are as for `tlx3_bodies_push_poses`.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_push_velocities(tlx_world world,
                                       const uint64_t *bodies,
                                       uint32_t count,
                                       const float *velocities,
                                       uint32_t *skipped);

// Like `tlx3_bodies_pull_poses` of `world`, `bodies`, `count`, `poses` and `skipped`, but gives where to draw the
// bodies: part of the way through the last step. Writes that share to `*fraction`, which may be NULL.
//
// Fails: INVALID without a clock. Threads: reader.
tlx_status tlx3_clock_pull_poses(tlx_world world,
                                 const uint64_t *bodies,
                                 uint32_t count,
                                 double *poses,
                                 float *fraction,
                                 uint32_t *skipped);

// Adds `forces`, x, y and z for each of `count` `bodies` in `world`, at their centres of mass and until the end of the
// next step. Stale handles and the ground are misuse, and are counted in `*skipped`, which may be NULL.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_apply_forces(tlx_world world,
                                    const uint64_t *bodies,
                                    uint32_t count,
                                    const float *forces,
                                    uint32_t *skipped);

// Like `tlx3_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `torques`:
// x, y and z for each, about the world's axes.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_apply_torques(tlx_world world,
                                     const uint64_t *bodies,
                                     uint32_t count,
                                     const float *torques,
                                     uint32_t *skipped);

// Like `tlx3_bodies_apply_forces` of `world`, `bodies`, `count` and `skipped`, for `impulses`, which act at once.
//
// Fails: RANGE. Threads: writer.
tlx_status tlx3_bodies_apply_impulses(tlx_world world,
                                      const uint64_t *bodies,
                                      uint32_t count,
                                      const float *impulses,
                                      uint32_t *skipped);

// Builds `geometry`, of `geometry_length` items, and writes its `*handle`. Use it for a hull that many shapes or
// queries are to have. Its memory is the process's.
//
// It touches no world, so it can run while one steps. `world` only keeps the cause of a refusal for
// `tlx_world_last_error`, and may be 0.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: any.
tlx_status tlx3_geometry_create(tlx_world world,
                                const float *geometry,
                                uint32_t geometry_length,
                                tlx3_geometry *handle);

// Like `tlx3_geometry_create` of `world` and `handle`, for a mesh of `vertex_count` `vertices`, each an x, a y and a
// z, and `triangle_count` `triangles`, each three indices. A triangle is solid on the side from which it runs
// counter-clockwise. A static or a kinematic body can have a mesh.
//
// Fails: RANGE, and DEGENERATE for a triangle that has no area or names no vertex. Threads: any.
tlx_status tlx3_mesh_create(tlx_world world,
                            const float *vertices,
                            uint32_t vertex_count,
                            const uint32_t *triangles,
                            uint32_t triangle_count,
                            tlx3_geometry *handle);

// Like `tlx3_mesh_create` of `world`, `vertices`, `vertex_count`, `triangles`, `triangle_count` and `handle`, for a
// mesh as a modelling tool exports it. Vertices within `tolerance` of each other become one, for which 0.0005 m suits
// most. Repeated triangles and those with no area are left out, and the others keep their numbers.
//
// Fails: RANGE, DEGENERATE. Threads: any.
tlx_status tlx3_mended_mesh_create(tlx_world world,
                                   const float *vertices,
                                   uint32_t vertex_count,
                                   const uint32_t *triangles,
                                   uint32_t triangle_count,
                                   float tolerance,
                                   tlx3_geometry *handle);

// Like `tlx3_geometry_create` of `world` and `handle`, for a mesh that faces up, over a grid of `samples_x` by
// `samples_z` `heights` that are `spacing_x` and `spacing_z` apart. The first is over the origin, and each row runs
// along x. The cells between them are numbered in the same order, and `hole_count` `holes` name those to leave out.
//
// Fails: RANGE, DEGENERATE. Threads: any.
tlx_status tlx3_height_field_create(tlx_world world,
                                    uint32_t samples_x,
                                    uint32_t samples_z,
                                    float spacing_x,
                                    float spacing_z,
                                    const float *heights,
                                    const uint32_t *holes,
                                    uint32_t hole_count,
                                    tlx3_geometry *handle);

// Makes the mesh or height field `handle` of `count` `materials`, each a friction and a restitution, in place of its
// shape's own. `indices` has `index_count` indices into them: one for each triangle that the mesh was made from, or
// for each cell. Shapes that have the geometry already do not change. `world` only keeps the cause of a refusal for
// `tlx_world_last_error`, and may be 0.
//
// Fails: RANGE, INVALID. Threads: any, while no other uses the handle.
tlx_status tlx3_geometry_set_materials(tlx_world world,
                                       tlx3_geometry handle,
                                       const float *materials,
                                       uint32_t count,
                                       const uint32_t *indices,
                                       uint32_t index_count);

// Gives up the `handle` of a geometry. The shapes that have it keep it.
//
// Fails: only as all do. Threads: any, while no other uses the handle.
tlx_status tlx3_geometry_destroy(tlx3_geometry handle);

// Adds a shape to `body` in `world`, and its mass to the body's. Writes its handle to `*shape`, which may be NULL.
//
// `geometry` has `geometry_length` items, in the body's frame. `options` has `length` items, with TLX_SHAPE_ keys.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
tlx_status tlx3_shape_create(tlx_world world,
                             uint64_t body,
                             const float *geometry,
                             uint32_t geometry_length,
                             const double *options,
                             uint32_t length,
                             uint64_t *shape);

// Writes the `geometry` of `shape` in `world`, with `capacity` and `*total` in items.
//
// It is the form about its own origin, and along x if it has an axis, followed by TLX3_ROUNDED, TLX3_ROTATED and
// TLX3_TRANSLATED. A mesh or a height field is written as TLX3_TRIANGLES, without its materials.
//
// Fails: STALE. Threads: reader.
tlx_status tlx3_shape_geometry(tlx_world world, uint64_t shape, float *geometry, uint32_t capacity, uint32_t *total);

// Gives `shape` in `world` another `geometry`, of `length` items. Contacts that still touch carry on.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: writer.
tlx_status tlx3_shape_set_geometry(tlx_world world, uint64_t shape, const float *geometry, uint32_t length);

// Joins `body_a` and `body_b` in `world` by a joint of `kind`, and wakes them. Writes its handle to `*joint`, which
// may be NULL. The kind is TLX3_BALL, TLX3_SIX_AXIS, or one of 2D's other than a gear, a pulley or a ratchet.
//
// `options` has `length` items, with TLX_JOINT_ and TLX3_JOINT_ keys. Angles and translations are those of B relative
// to A, by the right hand, and count from the poses that the bodies have now. A motor or mouse joint is turned by its
// angular motor, and has no other motor and no limits.
//
// Fails: STALE, RANGE, and UNKNOWN or INVALID for a key that the kind does not have. Threads: writer.
tlx_status tlx3_joint_create(tlx_world world,
                             uint32_t kind,
                             uint64_t body_a,
                             uint64_t body_b,
                             const double *options,
                             uint32_t length,
                             uint64_t *joint);

// Moves the target of a mouse or motor `joint` to (`x`, `y`, `z`) in `world`.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx3_joint_set_target(tlx_world world, uint64_t joint, double x, double y, double z);

// Makes the spring of a ball or motor `joint` in `world` slack where B's rotation in A's frame is the unit quaternion
// (`x`, `y`, `z`, `w`).
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx3_joint_set_target_rotation(tlx_world world, uint64_t joint, float x, float y, float z, float w);

// Drives the anchor of a motor `joint` in `world` at the velocity (`x`, `y`, `z`) in A's axes, with at most
// `max_force`.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx3_joint_set_linear_motor(tlx_world world, uint64_t joint, float x, float y, float z, float max_force);

// Turns a ball, motor or mouse `joint` in `world` at the angular velocity (`x`, `y`, `z`) in A's axes, with a torque
// of at most `max_force`.
//
// Fails: STALE, RANGE, INVALID. Threads: writer.
tlx_status tlx3_joint_set_angular_motor(tlx_world world, uint64_t joint, float x, float y, float z, float max_force);

// Sets the `lower` and `upper` limit of a six-axis `joint` in `world` together, on an `axis` such as TLX3_ALONG_X.
// Equal limits lock it.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx3_joint_set_axis_limits(tlx_world world, uint64_t joint, uint32_t axis, float lower, float upper);

// Adds a character to `world`: an upright capsule with its feet at (`x`, `y`, `z`), which has a kinematic body and a
// shape of its own. Writes its handle to `*character`.
//
// `options` has `length` items, with the TLX_CHARACTER_ keys from TLX_CHARACTER_RADIUS on.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
tlx_status tlx3_character_create(tlx_world world,
                                 double x,
                                 double y,
                                 double z,
                                 const double *options,
                                 uint32_t length,
                                 uint64_t *character);

// Makes `character` in `world` walk at the velocity (`x`, `y`, `z`) until it is told otherwise. Any part along its up
// is ignored. In the air it steers towards this velocity.
//
// Fails: STALE, RANGE. Threads: writer.
tlx_status tlx3_character_walk(tlx_world world, uint64_t character, float x, float y, float z);

// Replaces the velocity of `character` in `world` by (`x`, `y`, `z`), as for a blow or a dash.
//
// Fails: STALE, RANGE. Threads: writer.
tlx_status tlx3_character_set_velocity(tlx_world world, uint64_t character, float x, float y, float z);

// Makes (`x`, `y`, `z`), of any length, the direction that is up to `character` in `world`. Its body turns to match,
// and it falls the opposite way.
//
// Fails: STALE, RANGE. Threads: writer.
tlx_status tlx3_character_set_up(tlx_world world, uint64_t character, float x, float y, float z);

// Writes the ground, walls and ceilings that `character` in `world` touched in the last step, with `capacity` and
// `*total`. There are at most 16.
//
// A record is 5 `ids`: the shape, its body, the triangle and the material as for `tlx3_cast_ray`, and a TLX_SURFACE_
// value. Its 6 `numbers` are the point, and the normal from the shape to the character.
//
// Fails: STALE. Threads: reader.
tlx_status tlx3_character_contacts(tlx_world world,
                                   uint64_t character,
                                   uint64_t *ids,
                                   double *numbers,
                                   uint32_t capacity,
                                   uint32_t *total);

// Writes a plane for each convex shape and each triangle in `world` within `margin` of a convex `geometry`, of
// `geometry_length` items, at `pose[7]`, nearest first, with `capacity` and `*total`. `options` has `length` items,
// with TLX_QUERY_ keys.
//
// A record is 1 in `shapes` and 7 in `planes`: the unit direction away from the shape, the gap, which is negative for
// an overlap, and the shape's nearest point.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_planes_collect(tlx_world world,
                               const float *geometry,
                               uint32_t geometry_length,
                               const double *pose,
                               float margin,
                               const double *options,
                               uint32_t length,
                               uint64_t *shapes,
                               double *planes,
                               uint32_t capacity,
                               uint32_t *total);

// Writes to `solved[3]` the move nearest to (`x`, `y`, `z`) that keeps each of `count` `planes`, which are as
// `tlx3_planes_collect` writes them. For each plane it writes a flag to `blocking`: whether the move ends on it.
//
// Fails: RANGE. Threads: any.
tlx_status tlx3_planes_solve_move(const double *planes,
                                  uint32_t count,
                                  float x,
                                  float y,
                                  float z,
                                  float *solved,
                                  uint32_t *blocking);

// Writes to `clipped[3]` the velocity nearest to (`x`, `y`, `z`) that goes into none of `count` `planes` whose flag in
// `blocking` is 1.
//
// Fails: UNKNOWN, RANGE. Threads: any.
tlx_status tlx3_planes_clip_velocity(const double *planes,
                                     const uint32_t *blocking,
                                     uint32_t count,
                                     float x,
                                     float y,
                                     float z,
                                     float *clipped);

// Writes the details of each TLX_EVENT_HIT of `world`, in the same order, with `capacity` and `*total`.
//
// A record is 2 `ids`, the shapes, and 11 `numbers`: the point, the normal from the first shape to the second, the
// speed at which they were closing, the step's whole impulse on the second shape along the normal, and the x, y and z
// of the rest of that impulse.
//
// Fails: only as all do. Threads: reader.
tlx_status tlx3_world_hits(tlx_world world, uint64_t *ids, double *numbers, uint32_t capacity, uint32_t *total);

// Writes the contacts in `world` that `which`, a TLX_CONTACTS_ value, and `owner` name, in no fixed order, with
// `capacity` and `*total`.
//
// A record is 6 `ids`: shapes A and B, their bodies, the number of points, and the material of A's triangle at the
// deepest point or TLX3_NONE. Its 10 `numbers` are three vectors and a size: the normal from A to B, the force on B,
// and B's whole impulse in the last step that had it awake, first across the normal and then along it.
//
// Fails: STALE, UNKNOWN. Threads: reader.
tlx_status tlx3_contacts(tlx_world world,
                         uint32_t which,
                         uint64_t owner,
                         uint64_t *ids,
                         double *numbers,
                         uint32_t capacity,
                         uint32_t *total);

// Writes the points of the contacts in `world` that `which` and `owner` name, in the order of `tlx3_contacts`, with
// `capacity` and `*total`.
//
// A record is 3 `ids`: shapes A and B, and the material of A's triangle or TLX3_NONE. Its 8 `numbers` are the point,
// the normal from A to B, the separation and the normal force.
//
// Fails: STALE, UNKNOWN. Threads: reader.
tlx_status tlx3_contact_points(tlx_world world,
                               uint32_t which,
                               uint64_t owner,
                               uint64_t *ids,
                               double *numbers,
                               uint32_t capacity,
                               uint32_t *total);

// Finds the first shape in `world` on the ray from (`x`, `y`, `z`) along (`dx`, `dy`, `dz`). `options` has `length`
// items, with TLX_QUERY_ keys. A mesh is hit only from its solid side.
//
// A hit is 4 `ids`: the shape, its body, the number of a mesh's triangle or a height field's cell, and that triangle's
// material. Either of the last two may be TLX3_NONE. Its 8 `numbers` are the point, the shape's outward normal, the
// fraction of the way, and 1 if the cast started inside. A miss has null handles and a fraction of 1.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_cast_ray(tlx_world world,
                         double x,
                         double y,
                         double z,
                         float dx,
                         float dy,
                         float dz,
                         const double *options,
                         uint32_t length,
                         uint64_t *ids,
                         double *numbers);

// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `options` and `length`, but only writes to
// `*blocked` whether anything is in the way, which is faster.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_cast_ray_any(tlx_world world,
                             double x,
                             double y,
                             double z,
                             float dx,
                             float dy,
                             float dz,
                             const double *options,
                             uint32_t length,
                             uint32_t *blocked);

// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `options` and `length`, but writes the first hit
// on every shape to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_cast_ray_all(tlx_world world,
                             double x,
                             double y,
                             double z,
                             float dx,
                             float dy,
                             float dz,
                             const double *options,
                             uint32_t length,
                             uint64_t *ids,
                             double *numbers,
                             uint32_t capacity,
                             uint32_t *total);

// Does `tlx3_cast_ray` with `options` and `length` for `count` `rays`, on the workers of `world`. A ray is x, y, z,
// dx, dy and dz. Each has a hit or a miss in `ids` and `numbers`.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_cast_rays(tlx_world world,
                          const double *rays,
                          uint32_t count,
                          const double *options,
                          uint32_t length,
                          uint64_t *ids,
                          double *numbers);

// Finds the first shape in `world` in the way of a convex `geometry`, of `geometry_length` items, which starts at
// `pose[7]` and moves by (`dx`, `dy`, `dz`). `options`, `length`, `ids` and `numbers` are as for `tlx3_cast_ray`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_cast_shape(tlx_world world,
                           const float *geometry,
                           uint32_t geometry_length,
                           const double *pose,
                           float dx,
                           float dy,
                           float dz,
                           const double *options,
                           uint32_t length,
                           uint64_t *ids,
                           double *numbers);

// Like `tlx3_cast_shape` of `world`, `geometry`, `geometry_length`, `pose`, `dx`, `dy`, `dz`, `options` and `length`,
// but writes the first hit on every shape to `ids` and `numbers`, nearest first, with `capacity` and `*total`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_cast_shape_all(tlx_world world,
                               const float *geometry,
                               uint32_t geometry_length,
                               const double *pose,
                               float dx,
                               float dy,
                               float dz,
                               const double *options,
                               uint32_t length,
                               uint64_t *ids,
                               double *numbers,
                               uint32_t capacity,
                               uint32_t *total);

// Does `tlx3_cast_shape` of `geometry`, `geometry_length`, `options` and `length` for `count` `sweeps`, on the workers
// of `world`. A sweep is ten numbers: a pose, and then dx, dy and dz. Each has a hit or a miss in `ids` and `numbers`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_cast_shapes(tlx_world world,
                            const float *geometry,
                            uint32_t geometry_length,
                            const double *sweeps,
                            uint32_t count,
                            const double *options,
                            uint32_t length,
                            uint64_t *ids,
                            double *numbers);

// Writes the `shapes` in `world` that (`x`, `y`, `z`) is in or on, in the order of their handles, with `capacity` and
// `*total`. `options` has `length` items, with TLX_QUERY_ keys. Nothing is inside a mesh.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_overlap_point(tlx_world world,
                              double x,
                              double y,
                              double z,
                              const double *options,
                              uint32_t length,
                              uint64_t *shapes,
                              uint32_t capacity,
                              uint32_t *total);

// Like `tlx3_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for the box from
// (`min_x`, `min_y`, `min_z`) to (`max_x`, `max_y`, `max_z`). It tests the shapes themselves, and not their bounds.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_overlap_box(tlx_world world,
                            double min_x,
                            double min_y,
                            double min_z,
                            double max_x,
                            double max_y,
                            double max_z,
                            const double *options,
                            uint32_t length,
                            uint64_t *shapes,
                            uint32_t capacity,
                            uint32_t *total);

// Like `tlx3_overlap_point` of `world`, `options`, `length`, `shapes`, `capacity` and `total`, for a convex
// `geometry`, of `geometry_length` items, at `pose[7]`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_overlap_shape(tlx_world world,
                              const float *geometry,
                              uint32_t geometry_length,
                              const double *pose,
                              const double *options,
                              uint32_t length,
                              uint64_t *shapes,
                              uint32_t capacity,
                              uint32_t *total);

// Does `tlx3_overlap_shape` of `geometry`, `geometry_length`, `options` and `length` at `count` `poses`, on the
// workers of `world`. It writes how many shapes each found to `counts`, and all those `shapes` one after another, with
// `capacity` and `*total`.
//
// Fails: UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_overlap_shapes(tlx_world world,
                               const float *geometry,
                               uint32_t geometry_length,
                               const double *poses,
                               uint32_t count,
                               const double *options,
                               uint32_t length,
                               uint32_t *counts,
                               uint64_t *shapes,
                               uint32_t capacity,
                               uint32_t *total);

// Finds the point of any shape's surface in `world` that is nearest to (`x`, `y`, `z`), if one is within
// `max_distance`. `options` has `length` items, with TLX_QUERY_ keys.
//
// Its 4 `ids` are as for `tlx3_cast_ray`, with null handles if there is none. Its 7 `numbers` are the point, the
// outward normal, and the distance, which is below zero inside the shape.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_closest_point(tlx_world world,
                              double x,
                              double y,
                              double z,
                              float max_distance,
                              const double *options,
                              uint32_t length,
                              uint64_t *ids,
                              double *numbers);

// Does `tlx3_closest_point` with `max_distance`, `options` and `length` for `count` `points`, each an x, a y and a z,
// on the workers of `world`. Each has a record in `ids` and `numbers`.
//
// Fails: UNKNOWN, RANGE, INVALID. Threads: reader.
tlx_status tlx3_closest_points(tlx_world world,
                               const double *points,
                               uint32_t count,
                               float max_distance,
                               const double *options,
                               uint32_t length,
                               uint64_t *ids,
                               double *numbers);

// Like `tlx3_cast_ray` of `world`, `x`, `y`, `z`, `dx`, `dy`, `dz`, `ids` and `numbers`, against `shape` alone.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx3_shape_cast_ray(tlx_world world,
                               uint64_t shape,
                               double x,
                               double y,
                               double z,
                               float dx,
                               float dy,
                               float dz,
                               uint64_t *ids,
                               double *numbers);

// Like `tlx3_cast_shape` of `world`, `geometry`, `geometry_length`, `pose`, `dx`, `dy`, `dz`, `ids` and `numbers`,
// against `shape` alone.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_shape_cast_shape(tlx_world world,
                                 uint64_t shape,
                                 const float *geometry,
                                 uint32_t geometry_length,
                                 const double *pose,
                                 float dx,
                                 float dy,
                                 float dz,
                                 uint64_t *ids,
                                 double *numbers);

// Writes to `*inside` whether (`x`, `y`, `z`) in `world` is in or on `shape`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx3_shape_contains(tlx_world world, uint64_t shape, double x, double y, double z, uint32_t *inside);

// Writes to `point[3]` the point of the surface of `shape` that is nearest to (`x`, `y`, `z`) in `world`.
//
// Fails: STALE, RANGE. Threads: reader.
tlx_status tlx3_shape_closest_point(tlx_world world, uint64_t shape, double x, double y, double z, double *point);

// Writes to `*distance` the gap between `shape` in `world` and a convex `geometry`, of `geometry_length` items, at
// `pose[7]`. If they overlap, it is minus the shortest move that parts them.
//
// Fails: STALE, UNKNOWN, RANGE, INVALID, DEGENERATE. Threads: reader.
tlx_status tlx3_shape_distance(tlx_world world,
                               uint64_t shape,
                               const float *geometry,
                               uint32_t geometry_length,
                               const double *pose,
                               float *distance);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TALUX_H */

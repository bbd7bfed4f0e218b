//! The kinds of joint, and their keys.

/// A hinge at anchor A. Its motor, limits and spring act on its angle.
pub const TLX_REVOLUTE: u32 = 0;
/// A slider through anchor A along the axis, which turns with A. Its motor, limits and spring act on its translation.
pub const TLX_PRISMATIC: u32 = 1;
/// A rod between the two anchors. A motor, limits or a spring act on its length; limits from 0 make it a rope.
pub const TLX_DISTANCE: u32 = 2;
/// Makes two bodies move as one. A spring lets it bend at anchor A, and a linear spring lets it stretch.
pub const TLX_WELD: u32 = 3;
/// Lets B turn about anchor A, which slides along the axis. Its spring and limits are the suspension's.
pub const TLX_WHEEL: u32 = 4;
/// Steers B relative to A by its motors and springs, at anchor A, and holds nothing by itself.
pub const TLX_MOTOR: u32 = 5;
/// Holds B at anchor A, and pulls that point to the target by a spring. Body A is ignored.
pub const TLX_MOUSE: u32 = 6;
/// Makes B turn the ratio times as far as A.
pub const TLX_GEAR: u32 = 7;
/// A rope from each anchor to its wheel. The length on A's side plus the ratio times that on B's may not grow.
pub const TLX_PULLEY: u32 = 8;
/// Lets B turn counter-clockwise relative to A, and back only to the last tooth.
pub const TLX_RATCHET: u32 = 9;
/// Keeps two bodies from colliding, and nothing else.
pub const TLX_FILTER: u32 = 10;

/// Flag. Read only. Whether the handle names a joint, which may have broken. Asking is never misuse.
pub const TLX_JOINT_EXISTS: u32 = 500;
/// Read only. TLX_REVOLUTE, or another kind.
pub const TLX_JOINT_KIND: u32 = 501;
/// Bits. Read only. Its first body.
pub const TLX_JOINT_BODY_A: u32 = 502;
/// Bits. Read only. Its second body.
pub const TLX_JOINT_BODY_B: u32 = 503;
/// Fixed at creation. Where it is attached to A, in the world. Reading gives where that is now. Default: 0.
pub const TLX_JOINT_ANCHOR_A_X: u32 = 504;
/// Fixed at creation. See the one before.
pub const TLX_JOINT_ANCHOR_A_Y: u32 = 505;
/// Fixed at creation. The same for B. Only a distance joint and a pulley are given it.
pub const TLX_JOINT_ANCHOR_B_X: u32 = 506;
/// Fixed at creation. See the one before.
pub const TLX_JOINT_ANCHOR_B_Y: u32 = 507;
/// At creation. The anchor on A in A's frame. Giving any of these four replaces the anchors in the world.
pub const TLX_JOINT_LOCAL_A_X: u32 = 508;
/// At creation. See the one before.
pub const TLX_JOINT_LOCAL_A_Y: u32 = 509;
/// At creation. The anchor on B in B's frame.
pub const TLX_JOINT_LOCAL_B_X: u32 = 510;
/// At creation. See the one before.
pub const TLX_JOINT_LOCAL_B_Y: u32 = 511;
/// Fixed at creation. The direction in which a prismatic or wheel joint slides, in the world. If neither part is
/// given it is (1, 0).
pub const TLX_JOINT_AXIS_X: u32 = 512;
/// Fixed at creation. See the one before.
pub const TLX_JOINT_AXIS_Y: u32 = 513;
/// 2D only. Fixed at creation. Where a pulley's wheel on A's side is.
pub const TLX_JOINT_WHEEL_A_X: u32 = 514;
/// 2D only. Fixed at creation. See the one before.
pub const TLX_JOINT_WHEEL_A_Y: u32 = 515;
/// 2D only. Fixed at creation. Where a pulley's wheel on B's side is.
pub const TLX_JOINT_WHEEL_B_X: u32 = 516;
/// 2D only. Fixed at creation. See the one before.
pub const TLX_JOINT_WHEEL_B_Y: u32 = 517;
/// 2D only. At creation. Of a gear or a pulley. Default: 1.
pub const TLX_JOINT_RATIO: u32 = 518;
/// 2D only. At creation. The angle between a ratchet's teeth. Default: 0, which is a freewheel.
pub const TLX_JOINT_TOOTH: u32 = 519;
/// At creation. Its angle in the pose in which it is made. Default: 0.
pub const TLX_JOINT_STARTING_ANGLE: u32 = 520;
/// At creation. The point to which a mouse or motor joint pulls. Default: anchor A. See `tlx_joint_set_target`.
pub const TLX_JOINT_TARGET_X: u32 = 521;
/// At creation. See the one before.
pub const TLX_JOINT_TARGET_Y: u32 = 522;
/// A greater reaction force destroys it, with an event. Default: infinity.
pub const TLX_JOINT_BREAK_FORCE: u32 = 523;
/// A greater reaction torque destroys it, with an event. Default: infinity.
pub const TLX_JOINT_BREAK_TORQUE: u32 = 524;
/// Flag: its two bodies collide with each other. Default: 0, but 1 for a joint to the ground, whose body
/// then passes only through the shapes that it is hinged, welded or sliding inside. A filter joint always has 0.
pub const TLX_JOINT_COLLIDE_CONNECTED: u32 = 525;
/// Bits. Any number of your own. No hash depends on it.
pub const TLX_JOINT_USER_DATA: u32 = 526;
/// Read only. How far B has turned relative to A.
pub const TLX_JOINT_ANGLE: u32 = 527;
/// Read only. How far B's anchor is from A's along the axis.
pub const TLX_JOINT_TRANSLATION: u32 = 528;
/// Read only. The distance between its anchors, or a pulley's weighted length of rope.
pub const TLX_JOINT_LENGTH: u32 = 529;
/// Read only. The force that it put on B in the last substep.
pub const TLX_JOINT_REACTION_X: u32 = 530;
/// Read only. See the one before.
pub const TLX_JOINT_REACTION_Y: u32 = 531;
/// 2D only. Read only. The torque that it put on B in the last substep.
pub const TLX_JOINT_REACTION_TORQUE: u32 = 532;
/// Read only. The force or torque of its motor in the last substep.
pub const TLX_JOINT_MOTOR_FORCE: u32 = 533;
/// Flag. Read only. Whether it is idle, because neither body is dynamic or one is disabled.
pub const TLX_JOINT_SUSPENDED: u32 = 534;
/// Read only. How fast it moves in the way that a motor drives it: TLX_JOINT_LINEAR_SPEED for a prismatic joint, a
/// distance joint or a pulley, and TLX_JOINT_ANGULAR_SPEED for any other.
pub const TLX_JOINT_SPEED: u32 = 535;
/// Read only. How fast TLX_JOINT_ANGLE grows.
pub const TLX_JOINT_ANGULAR_SPEED: u32 = 536;
/// Read only. How fast TLX_JOINT_TRANSLATION grows in a joint that slides, or TLX_JOINT_LENGTH in any other.
pub const TLX_JOINT_LINEAR_SPEED: u32 = 537;

/// Flag: it has a motor. It has five such drives, each a flag and some numbers. Setting a number turns the drive on,
/// and setting the flag to 0 removes it. A motor whose numbers are all 0 is off. So is a spring of 0 Hz, whose
/// frequency must therefore be set first. The numbers of a drive that is off are read as their defaults.
pub const TLX_JOINT_MOTOR: u32 = 550;
/// Of B relative to A. At 0 the motor is dry friction. Default: 0.
pub const TLX_JOINT_MOTOR_SPEED: u32 = 551;
/// The motor's greatest force, or torque if it turns. Default: 0.
pub const TLX_JOINT_MOTOR_MAX_FORCE: u32 = 552;
/// Flag: it has limits. To move both past each other, use `tlx_joint_set_limits`.
pub const TLX_JOINT_LIMITS: u32 = 553;
/// The least angle, translation or length. Default: 0.
pub const TLX_JOINT_LOWER: u32 = 554;
/// The greatest angle, translation or length. Default: 0.
pub const TLX_JOINT_UPPER: u32 = 555;
/// Flag: it has a spring.
pub const TLX_JOINT_SPRING: u32 = 556;
/// The spring's natural frequency. Default: 0.
pub const TLX_JOINT_SPRING_HERTZ: u32 = 557;
/// The spring's damping ratio. Default: 0.
pub const TLX_JOINT_SPRING_DAMPING: u32 = 558;
/// The spring's greatest force, or torque if it turns. Default: the greatest `float`.
pub const TLX_JOINT_SPRING_MAX_FORCE: u32 = 559;
/// The angle, translation or length at which the spring is slack. Default: that in which the joint was made.
pub const TLX_JOINT_SPRING_TARGET: u32 = 560;
/// Flag: a motor joint has a linear motor.
pub const TLX_JOINT_LINEAR_MOTOR: u32 = 561;
/// The velocity of B's anchor, in A's axes. Default: 0.
pub const TLX_JOINT_LINEAR_MOTOR_X: u32 = 562;
/// See the one before.
pub const TLX_JOINT_LINEAR_MOTOR_Y: u32 = 563;
/// The linear motor's greatest force. Default: 0.
pub const TLX_JOINT_LINEAR_MOTOR_MAX_FORCE: u32 = 564;
/// Flag: a weld or a motor joint has a spring that pulls its anchors together.
pub const TLX_JOINT_LINEAR_SPRING: u32 = 565;
/// Its natural frequency. Default: 0.
pub const TLX_JOINT_LINEAR_SPRING_HERTZ: u32 = 566;
/// Its damping ratio. Default: 0.
pub const TLX_JOINT_LINEAR_SPRING_DAMPING: u32 = 567;
/// Its greatest force. Default: the greatest `float`.
pub const TLX_JOINT_LINEAR_SPRING_MAX_FORCE: u32 = 568;

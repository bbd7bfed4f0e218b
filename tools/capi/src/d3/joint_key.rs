//! The kinds of joint and the keys that only 3D has.

/// A ball and socket at anchor A. Its limits act on its twist about the axis, and its spring turns it to the target
/// rotation. It may have a cone and an angular motor.
pub const TLX3_BALL: u32 = 11;
/// At anchor A, in frame A. Each of its six axes is locked, until its limits are moved or taken away. See TLX3_ALONG_X.
pub const TLX3_SIX_AXIS: u32 = 12;

/// Fixed at creation. See TLX_JOINT_ANCHOR_A_X.
pub const TLX3_JOINT_ANCHOR_A_Z: u32 = 1500;
/// Fixed at creation. See TLX_JOINT_ANCHOR_B_X.
pub const TLX3_JOINT_ANCHOR_B_Z: u32 = 1501;
/// At creation. See TLX_JOINT_LOCAL_A_X.
pub const TLX3_JOINT_LOCAL_A_Z: u32 = 1502;
/// At creation. See TLX_JOINT_LOCAL_B_X.
pub const TLX3_JOINT_LOCAL_B_Z: u32 = 1503;
/// Fixed at creation. With TLX_JOINT_AXIS_X and _Y, the axis in the world of a revolute, prismatic or ball joint, or of
/// a wheel's suspension. If no part is given it is x, but for a wheel y, and for a ball joint B's own z.
pub const TLX3_JOINT_AXIS_Z: u32 = 1504;
/// At creation. A wheel's axle in the world, at right angles to its suspension. If no part is given it is z.
pub const TLX3_JOINT_AXLE_X: u32 = 1505;
/// At creation. See the one before.
pub const TLX3_JOINT_AXLE_Y: u32 = 1506;
/// At creation. See the one before.
pub const TLX3_JOINT_AXLE_Z: u32 = 1507;
/// At creation. See TLX_JOINT_TARGET_X.
pub const TLX3_JOINT_TARGET_Z: u32 = 1508;
/// Fixed at creation. Its frame on A, as a unit quaternion in the world. Its z is the axis, or a wheel's axle. Only a
/// six-axis joint is given it. Default: (0, 0, 0, 1).
pub const TLX3_JOINT_FRAME_A_X: u32 = 1509;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_FRAME_A_Y: u32 = 1510;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_FRAME_A_Z: u32 = 1511;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_FRAME_A_W: u32 = 1512;
/// Read only. Its frame on B, likewise.
pub const TLX3_JOINT_FRAME_B_X: u32 = 1513;
/// Read only. See the one before.
pub const TLX3_JOINT_FRAME_B_Y: u32 = 1514;
/// Read only. See the one before.
pub const TLX3_JOINT_FRAME_B_Z: u32 = 1515;
/// Read only. See the one before.
pub const TLX3_JOINT_FRAME_B_W: u32 = 1516;
/// At creation. Its frame on A in A's own. Giving any of these eight replaces the axes, and its angles are then zero
/// where the two frames agree. Default: (0, 0, 0, 1).
pub const TLX3_JOINT_LOCAL_FRAME_A_X: u32 = 1517;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_A_Y: u32 = 1518;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_A_Z: u32 = 1519;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_A_W: u32 = 1520;
/// At creation. Its frame on B in B's own.
pub const TLX3_JOINT_LOCAL_FRAME_B_X: u32 = 1521;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_B_Y: u32 = 1522;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_B_Z: u32 = 1523;
/// At creation. See the one before.
pub const TLX3_JOINT_LOCAL_FRAME_B_W: u32 = 1524;
/// Fixed at creation. The rotation of B in A's frame at which the spring of a ball or motor joint is slack. See
/// `tlx3_joint_set_target_rotation`.
pub const TLX3_JOINT_TARGET_ROTATION_X: u32 = 1525;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_TARGET_ROTATION_Y: u32 = 1526;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_TARGET_ROTATION_Z: u32 = 1527;
/// Fixed at creation. See the one before.
pub const TLX3_JOINT_TARGET_ROTATION_W: u32 = 1528;
/// Read only. See TLX_JOINT_REACTION_X.
pub const TLX3_JOINT_REACTION_Z: u32 = 1529;
/// Read only. The torque that it put on B in the last substep.
pub const TLX3_JOINT_REACTION_TORQUE_X: u32 = 1530;
/// Read only. See the one before.
pub const TLX3_JOINT_REACTION_TORQUE_Y: u32 = 1531;
/// Read only. See the one before.
pub const TLX3_JOINT_REACTION_TORQUE_Z: u32 = 1532;
/// Read only. The angle between the z axes of its two frames.
pub const TLX3_JOINT_SWING: u32 = 1533;
/// Read only. How far a wheel is steered now.
pub const TLX3_JOINT_STEERED: u32 = 1534;
/// Read only. Added to TLX3_ALONG_X or one of the five after it: its translation or angle on that axis.
pub const TLX3_JOINT_COORDINATE: u32 = 1535;
/// The greatest swing of a ball joint, from 0.01 to 3. Default: infinity, which is none.
pub const TLX3_JOINT_CONE: u32 = 1550;
/// See TLX_JOINT_LINEAR_MOTOR_X.
pub const TLX3_JOINT_LINEAR_MOTOR_Z: u32 = 1551;
/// Flag: a ball, motor or mouse joint has an angular motor. It is a drive, like TLX_JOINT_MOTOR.
pub const TLX3_JOINT_ANGULAR_MOTOR: u32 = 1552;
/// The angular velocity of B, in A's axes. At 0 the motor is dry friction. Default: 0.
pub const TLX3_JOINT_ANGULAR_MOTOR_X: u32 = 1553;
/// See the one before.
pub const TLX3_JOINT_ANGULAR_MOTOR_Y: u32 = 1554;
/// See the one before.
pub const TLX3_JOINT_ANGULAR_MOTOR_Z: u32 = 1555;
/// The angular motor's greatest torque. Default: 0.
pub const TLX3_JOINT_ANGULAR_MOTOR_MAX_FORCE: u32 = 1556;
/// Flag: a wheel is steered, and not held straight. It is a drive, like TLX_JOINT_MOTOR.
pub const TLX3_JOINT_STEERING: u32 = 1557;
/// The angle to steer to, about the suspension's axis, and at most 3 either way. Default: 0.
pub const TLX3_JOINT_STEERING_ANGLE: u32 = 1558;
/// The greatest speed on the way there. Default: 4 rad/s.
pub const TLX3_JOINT_STEERING_SPEED: u32 = 1559;
/// The steering's greatest torque. Default: the greatest `float`.
pub const TLX3_JOINT_STEERING_MAX_FORCE: u32 = 1560;

/// Added to a key from TLX_JOINT_MOTOR to TLX_JOINT_SPRING_TARGET, it makes that the key of a six-axis joint's slide
/// along its x. So `TLX3_ALONG_X + TLX_JOINT_LIMITS` with the value 0 frees that slide.
pub const TLX3_ALONG_X: u32 = 2000;
/// The same for its slide along y.
pub const TLX3_ALONG_Y: u32 = 4000;
/// The same for its slide along z.
pub const TLX3_ALONG_Z: u32 = 6000;
/// The same for its swing about x.
pub const TLX3_ABOUT_X: u32 = 8000;
/// The same for its swing about y.
pub const TLX3_ABOUT_Y: u32 = 10000;
/// The same for its twist about z.
pub const TLX3_ABOUT_Z: u32 = 12000;

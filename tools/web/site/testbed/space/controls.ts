// How the pointer holds a body, and how the keys steer a car or a character, in three dimensions.

import type { BodyId, Vec3, World } from "talux/3d";

import type { Join } from "../../hand";
import type { Steerable, Steering } from "../run";

/** A wheel's speed at full throttle and in reverse, in rad/s. */
const WHEEL_SPEED = { ahead: 150, back: -25 };
/** A wheel's greatest torque, in N·m for each kilogram of its chassis. */
const TORQUE = { driving: 0.4, braking: 0.8, coasting: 0.03 };
/** The most that a wheel steers, in radians. */
const FULL_LOCK = 0.5;
/** At speed it steers by this many m²/s² over the speed's square, which keeps a car of 3 m within its tyres' grip. */
const CORNERING = 18;
/** In m/s. */
const WALK_SPEED = 5;
const JUMP_SPEED = 6;

export const joinInSpace: Join<World, Vec3> = (world, { body, point }, grip) => {
  const [spring, angularMotor] = [{ ...grip.spring, maxForce: grip.maxForce }, { maxForce: grip.maxTorque }];
  return world.addJoint(world.ground, body, { type: "mouse", anchor: point, spring, angularMotor });
};

export function steerable(world: World): Steerable | undefined {
  const character = world.characters().at(0);
  if (character) return { kind: "character", body: character.body };
  const wheel = world.joints().find(({ type }) => type === "wheel");
  return wheel && { kind: "car", body: wheel.bodies[0] };
}

export function steer(world: World, { kind, body }: Steerable, steering: Steering): void {
  if (kind === "character") walk(world, steering);
  else drive(world, body, steering);
}

/** Up is away from the viewer. */
function walk(world: World, { move, up, down, jump, heading }: Steering): void {
  const [{ id, grounded }] = world.characters();
  const away = Number(up) - Number(down);
  const speed = WALK_SPEED / (Math.hypot(move, away) || 1);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  world.walk(id, [speed * (move * cos - away * sin), 0, -speed * (move * sin + away * cos)]);
  if (jump && grounded) world.jump(id, JUMP_SPEED);
}

/** Ahead is the way that the wheels roll when their motors' speed is positive. */
function drive(world: World, chassis: BodyId, { move, up, down }: Steering): void {
  const { mass, velocity } = world.body(chassis);
  const speed = down ? WHEEL_SPEED.back : up ? WHEEL_SPEED.ahead : 0;
  const torque = down ? TORQUE.braking : up ? TORQUE.driving : TORQUE.coasting;
  const lock = Math.min(FULL_LOCK, CORNERING / Math.hypot(...velocity) ** 2);
  for (const { id, type, bodies } of world.joints()) {
    if (type !== "wheel" || bodies[0] !== chassis) continue;
    world.setMotor(id, speed, torque * mass);
    if (world.joint(id).steering !== undefined) world.setJoint(id, "steering", { angle: -move * lock });
  }
}

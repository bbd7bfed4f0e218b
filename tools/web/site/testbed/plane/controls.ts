// How the keys steer a car or a character in a plane.

import type { World } from "talux";

import type { Steerable, Steering } from "../run";

/** A wheel's speed at full throttle, in rad/s. */
const WHEEL_SPEED = 35;
/** A wheel's greatest torque, in N·m for each kilogram of its chassis. */
const TORQUE = { driving: 1.4, braking: 4, coasting: 0.15 };
/** In m/s. The jump clears every gap of the built-in level. */
const WALK_SPEED = 6;
const JUMP_SPEED = 11;

export function steerable(world: World): Steerable | undefined {
  const character = world.characters().at(0);
  if (character) return { kind: "character", body: character.body };
  const wheel = world.joints().find(({ type }) => type === "wheel");
  return wheel && { kind: "car", body: wheel.bodies[0] };
}

export function steer(world: World, { move, up, down }: Steering): void {
  const character = world.characters().at(0);
  if (character) {
    world.walk(character.id, move * WALK_SPEED);
    if (up && character.grounded) world.jump(character.id, JUMP_SPEED);
    if (down) world.dropThrough(character.id);
    return;
  }
  const torque = down ? TORQUE.braking : move ? TORQUE.driving : TORQUE.coasting;
  for (const { id, type, bodies } of world.joints()) {
    // Rolling to the right is turning clockwise.
    if (type === "wheel") world.setMotor(id, down ? 0 : -move * WHEEL_SPEED, torque * world.body(bodies[0]).mass);
  }
}

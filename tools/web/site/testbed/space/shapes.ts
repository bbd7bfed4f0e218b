// Every shape, with one draw call for all those of a form.

import { BodyState, columns } from "talux/3d";
import {
  Color,
  DynamicDrawUsage,
  Group,
  InstancedMesh,
  Matrix4,
  MeshLambertMaterial,
  Quaternion,
  SRGBColorSpace,
  Vector3,
} from "three";

import type { Overlay } from "../legend";
import { COLORS, type Rgba } from "../palette";
import { type Form, formOf } from "./forms";
import { Ground } from "./ground";
import type { SpaceRun } from "./run";

/** A sensor is seen through, and so is a kinematic body of several shapes, which may well hold others. */
const GLASS_OPACITY = 0.2;
/** Bodies are darker by up to this share, each by its own, so that like neighbours can be told apart. */
const VARIETY = 0.35;
/** Static bodies are dark already, so they are brighter instead, by up to this share. */
const STATIC_VARIETY = 0.6;
/** The sides of something round, and of each in a crowd of more than so many, where it is seen from afar. */
const [SIDES, CROWDED_SIDES, CROWD] = [24, 12, 400];
const GOLDEN_RATIO = 0.618034;

type Look = "solid" | "glass" | "ground";

interface Instance {
  slot: number;
  /** From the form's frame to the body's. */
  local: Matrix4;
  /** What it was last painted. */
  paint?: Rgba;
}

export class Shapes extends Group {
  readonly #materials = {
    solid: new MeshLambertMaterial({ vertexColors: true }),
    glass: new MeshLambertMaterial({ transparent: true, opacity: GLASS_OPACITY, depthWrite: false }),
    ground: new Ground(),
  };
  #batches: { mesh: InstancedMesh; instances: Instance[] }[] = [];
  /** The slots of the bodies that have something opaque. */
  readonly #opaque = new Set<number>();

  hides(slot: number): boolean {
    return this.#opaque.has(slot);
  }

  /** Gives back what the last run's shapes took, and makes those of this one. */
  prepare(run: SpaceRun): void {
    for (const { mesh } of this.#batches) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
    this.clear();
    this.#opaque.clear();
    this.#batches = [...this.#sort(run)].map(({ form, look, instances }) => {
      const geometry = form.make(instances.length > CROWD ? CROWDED_SIDES : SIDES);
      const mesh = new InstancedMesh(geometry, this.#materials[look], instances.length);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.castShadow = mesh.receiveShadow = look !== "glass";
      mesh.frustumCulled = false;
      this.add(mesh);
      return { mesh, instances };
    });
  }

  /** Places the shapes relative to `origin`. `reach` is how much of the world is in view. */
  show(run: SpaceRun, origin: Vector3, reach: number, overlays: ReadonlySet<Overlay>): void {
    const [{ poses }, { fraction }] = [run, run.clock];
    const [position, rotation, matrix, color] = [new Vector3(), new Quaternion(), new Matrix4(), new Color()];
    const unscaled = new Vector3(1, 1, 1);
    this.#materials.ground.place(origin, reach);
    for (const { mesh, instances } of this.#batches) {
      instances.forEach((instance, index) => {
        const { slot, local } = instance;
        poses.position(slot, fraction, position).sub(origin);
        matrix.compose(position, poses.rotation(slot, fraction, rotation), unscaled);
        mesh.setMatrixAt(index, matrix.multiply(local));

        const paint = mesh.material === this.#materials.glass ? COLORS.glass : run.colorOf(slot, overlays);
        if (paint === instance.paint) return;
        instance.paint = paint;
        const shade = 1 + (paint === COLORS.static ? STATIC_VARIETY : -VARIETY) * ((slot * GOLDEN_RATIO) % 1);
        mesh.setColorAt(index, color.setRGB(paint[0], paint[1], paint[2], SRGBColorSpace).multiplyScalar(shade));
        if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
      });
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  /** Sorts the shapes by what they are drawn with. */
  #sort(run: SpaceRun): Iterable<{ form: Form; look: Look; instances: Instance[] }> {
    const [{ shapes, world }, at] = [run, columns.shapes];
    const triangles = world.read("triangles");
    const counts: (number | undefined)[] = [];
    for (let row = 0; row < shapes.length; row += at.stride) {
      counts[shapes[row + at.slot]] = (counts[shapes[row + at.slot]] ?? 0) + 1;
    }

    const groups = new Map<string, { form: Form; look: Look; instances: Instance[] }>();
    for (let row = 0; row < shapes.length; row += at.stride) {
      const [slot, form] = [shapes[row + at.slot], formOf(shapes, row, triangles)];
      const state = run.stateOf(slot);
      const isGlass = shapes[row + at.sensor] !== 0 || (state === BodyState.Kinematic && counts[slot] !== 1);
      const look = isGlass ? "glass" : state === BodyState.Static ? "ground" : "solid";
      if (!isGlass) this.#opaque.add(slot);
      const group = groups.get(look + form.key) ?? { form, look, instances: [] };
      groups.set(look + form.key, group);
      const center = new Vector3().fromArray(shapes, row + at.center);
      const rotation = new Quaternion().fromArray(shapes, row + at.rotation);
      group.instances.push({ slot, local: new Matrix4().compose(center, rotation, form.scale) });
    }
    return groups.values();
  }
}

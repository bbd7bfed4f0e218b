// The meshes of one layer: an instanced one for each look and outline.

import { BodyState, columns, slotOf, type Vec2 } from "talux";
import { type BufferGeometry, Color, DynamicDrawUsage, Group, InstancedMesh, type MeshPhongMaterial } from "three";

import type { Layer } from "./layer";
import { type Look, lookOf } from "./materials";
import { coats, solid, STYLES } from "./solids";

/** The layers behind the current one fade towards this. */
const HAZE = new Color("#b4cfe6");
/** The opacity of the layers in front of the current one. */
const GHOST = 0.16;
/** A new block grows to its size in this many seconds. */
const POP = 0.14;

interface Batch {
  look: Look;
  geometry: BufferGeometry;
  /** Where each shape's row starts in the table of shapes. */
  rows: number[];
  mesh?: InstancedMesh;
}

export class LayerView extends Group {
  readonly #batches = new Map<string, Batch>();
  readonly #coats = new Map<Look, MeshPhongMaterial[]>();
  #shapes: Float64Array = new Float64Array();
  #revision = -1;

  constructor(readonly layer: Layer) {
    super();
  }

  /** `behind` is how many layers behind the camera's this one is, and negative if it is in front. */
  update(behind: number): void {
    if (this.#revision !== this.layer.revision) this.#sortShapes();
    this.#revision = this.layer.revision;
    const away = Math.min(Math.abs(behind), 1);
    const opacity = behind < 0 ? 1 - (1 - GHOST) * away : 1;
    const haze = behind > 0 ? 0.27 * (1 - 0.45 ** behind) : 0;
    for (const [look, materials] of this.#coats) {
      const isGround = look === "ground";
      for (const material of materials) {
        // The ground stays, and darkens, so that the current layer's lies in a band of light.
        material.color.setScalar((1 - haze) * (isGround ? 1.05 - 0.42 * away : 1));
        material.emissive.copy(HAZE).multiplyScalar(isGround ? haze / 2 : haze);
        material.opacity = isGround ? 1 : opacity;
        material.depthWrite = material.opacity > 0.5 && !STYLES[look].translucent;
      }
    }
    for (const { look, rows, mesh } of this.#batches.values()) {
      if (!mesh) continue;
      mesh.castShadow = opacity > 0.5 && look !== "ground";
      mesh.renderOrder = look === "ground" ? -1000 : -Math.round(behind * 10) + Number(STYLES[look].translucent ?? 0);
      this.#place(mesh, rows);
    }
  }

  release(): void {
    for (const { geometry, mesh } of this.#batches.values()) {
      geometry.dispose();
      mesh?.dispose();
    }
    for (const material of [...this.#coats.values()].flat()) material.dispose();
  }

  #sortShapes(): void {
    const { world, poses } = this.layer;
    const names = new Map(world.bodies().map(({ id, name }) => [slotOf(id), name]));
    const shapes = (this.#shapes = world.read("shapes"));
    const at = columns.shapes;
    for (const batch of this.#batches.values()) batch.rows = [];
    for (let row = 0; row < shapes.length; row += at.stride) {
      const [slot, count, radius] = [shapes[row + at.slot], shapes[row + at.count], shapes[row + at.radius]];
      const state = poses.now[slot * columns.poses.stride + columns.poses.state];
      const look = lookOf(names.get(slot), state === BodyState.Awake || state === BodyState.Asleep, {
        density: shapes[row + at.density],
        friction: shapes[row + at.friction],
        restitution: shapes[row + at.restitution],
      });
      const vertices = shapes.subarray(row + at.vertices, row + at.vertices + 2 * count);
      const key = `${look} ${radius} ${vertices.join()}`;
      let batch = this.#batches.get(key);
      if (!batch) {
        const core = Array.from({ length: count }, (_, index): Vec2 => [vertices[2 * index], vertices[2 * index + 1]]);
        batch = { look, geometry: solid(look, core, radius), rows: [] };
        this.#batches.set(key, batch);
      }
      batch.rows.push(row);
    }
    for (const batch of this.#batches.values()) this.#makeRoom(batch);
  }

  #makeRoom(batch: Batch): void {
    if (batch.mesh && batch.mesh.instanceMatrix.count >= batch.rows.length) return;
    batch.mesh?.removeFromParent().dispose();
    const materials = this.#coats.get(batch.look) ?? coats(batch.look);
    this.#coats.set(batch.look, materials);
    batch.mesh = new InstancedMesh(
      batch.geometry,
      materials.length > 1 ? materials : materials[0],
      2 * batch.rows.length,
    );
    batch.mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    batch.mesh.frustumCulled = false;
    batch.mesh.receiveShadow = true;
    this.add(batch.mesh);
  }

  #place(mesh: InstancedMesh, rows: readonly number[]): void {
    const { poses, clock, newest } = this.layer;
    const [shapes, matrices, pose] = [this.#shapes, mesh.instanceMatrix.array, new Float64Array(4)];
    rows.forEach((row, index) => {
      const slot = shapes[row + columns.shapes.slot];
      const [x, y] = [shapes[row + columns.shapes.center], shapes[row + columns.shapes.center + 1]];
      poses.pose(slot, clock.fraction, pose);
      const [cos, sin] = [pose[2], pose[3]];
      const scale = slot === newest?.slot ? 1 - 0.4 * Math.max(1 - newest.age / POP, 0) ** 2 : 1;
      const start = 16 * index;
      matrices[start] = matrices[start + 5] = cos * scale;
      matrices[start + 1] = sin * scale;
      matrices[start + 4] = -sin * scale;
      matrices[start + 10] = scale;
      matrices[start + 12] = pose[0] + cos * x - sin * y;
      matrices[start + 13] = pose[1] + sin * x + cos * y;
    });
    mesh.count = rows.length;
    mesh.instanceMatrix.needsUpdate = true;
  }
}

import {
  DynamicDrawUsage,
  Float32BufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  type ShaderMaterialParameters,
  Vector2,
} from "three";

import type { Viewport } from "../../viewport";

/** What every shader here is told of the view. Positions are relative to its middle, so 32 bits are enough anywhere. */
const VIEW = /* glsl */ `
  uniform vec2 halfSize;
  uniform float pixel;`;

/** Any number of quads in one draw call. `position.xy` runs from −1 to 1 across each. */
export class Quads extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly #stride: number;
  #buffer = new InstancedInterleavedBuffer(new Float32Array(), 1);
  #count = 0;

  /** `fields` names the attributes of one quad, each of four numbers. */
  constructor(
    private readonly fields: readonly string[],
    { vertexShader, fragmentShader, uniforms, ...rest }: ShaderMaterialParameters,
  ) {
    const attributes = fields.map((name) => `attribute vec4 ${name};`).join("\n");
    const material = new ShaderMaterial({
      vertexShader: `${VIEW}\n${attributes}\n${vertexShader ?? ""}`,
      fragmentShader: `${VIEW}\n${fragmentShader ?? ""}`,
      uniforms: { halfSize: { value: new Vector2() }, pixel: { value: 1 }, ...uniforms },
      transparent: true,
      depthTest: false,
      ...rest,
    });
    super(new InstancedBufferGeometry(), material);
    this.#stride = 4 * fields.length;
    this.frustumCulled = false;
    this.#grow(1);
  }

  /** The numbers of all the quads. Adding a quad may replace the array. */
  get data(): Float32Array {
    return this.#buffer.array as Float32Array;
  }

  begin(): void {
    this.#count = 0;
  }

  /** Adds a quad, and returns where its numbers go in {@link data}. */
  next(): number {
    if (this.#count === this.#buffer.count) this.#grow(2 * this.#count);
    return this.#stride * this.#count++;
  }

  put(...numbers: number[]): void {
    const start = this.next();
    this.data.set(numbers, start);
  }

  end(viewport: Viewport): void {
    this.visible = this.#count > 0;
    this.geometry.instanceCount = this.#count;
    this.#buffer.clearUpdateRanges();
    this.#buffer.addUpdateRange(0, this.#stride * this.#count);
    this.#buffer.needsUpdate = true;
    (this.material.uniforms.halfSize.value as Vector2).set(viewport.halfWidth, viewport.halfHeight);
    this.material.uniforms.pixel.value = viewport.metresPerPixel;
  }

  #grow(capacity: number): void {
    const data = new Float32Array(this.#stride * capacity);
    data.set(this.#buffer.array);
    this.#buffer = new InstancedInterleavedBuffer(data, this.#stride).setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    this.geometry = new InstancedBufferGeometry().setIndex([0, 1, 2, 0, 2, 3]);
    this.geometry.setAttribute("position", new Float32BufferAttribute([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0], 3));
    this.fields.forEach((name, index) => {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.#buffer, 4, 4 * index));
    });
  }
}

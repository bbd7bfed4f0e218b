import { MeshLambertMaterial, Uniform, type Vector3, Vector4, type WebGLProgramParametersWithUniforms } from "three";

/** A cell of the grid is the power of ten metres that is next above this share of the view's reach. */
const CELL = 0.04;

const VERTEX = /* glsl */ `
  #include <project_vertex>
  cells = ((instanceMatrix * vec4(transformed, 1.0)).xyz + grid.xyz) / grid.w;`;

const FRAGMENT = /* glsl */ `
  #include <color_fragment>
  diffuseColor.rgb *= 1.0 + 0.45 * lines(cells.xz) + 0.6 * lines(cells.xz / 10.0);`;

const LINES = /* glsl */ `
  // They fade where they crowd together, and a wall that lies along one has none.
  float lines(vec2 place) {
    vec2 pixel = fwidth(place);
    vec2 cover = max(1.0 - abs(fract(place + 0.5) - 0.5) / max(pixel, 1e-6), 0.0);
    cover *= step(1e-4, pixel) * (1.0 - smoothstep(0.05, 0.3, pixel));
    return max(cover.x, cover.y);
  }`;

/** What static bodies are made of. It is ruled along x and z, since a blank floor shows neither distance nor speed. */
export class Ground extends MeshLambertMaterial {
  /** The point of the world at the picture's origin, less whole blocks of cells, and the width of a cell. */
  readonly #grid = new Uniform(new Vector4());

  place(origin: Vector3, reach: number): void {
    const cell = 10 ** Math.ceil(Math.log10(CELL * reach));
    this.#grid.value.set(origin.x % (10 * cell), 0, origin.z % (10 * cell), cell);
  }

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    shader.uniforms.grid = this.#grid;
    const vertex = shader.vertexShader.replace("#include <project_vertex>", VERTEX);
    const fragment = shader.fragmentShader.replace("#include <color_fragment>", FRAGMENT);
    shader.vertexShader = `uniform vec4 grid;\nvarying vec3 cells;\n${vertex}`;
    shader.fragmentShader = `varying vec3 cells;\n${LINES}\n${fragment}`;
  }
}

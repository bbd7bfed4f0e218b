// The backdrop: sky, clouds and ranges of hills, each on a plane of its own so that they slide past each other.

import { Mesh, PlaneGeometry, ShaderMaterial, Vector3, Vector4 } from "three";

const VERTEX = /* glsl */ `
  uniform vec4 frustum;
  varying vec2 ray;
  void main() {
    ray = frustum.xy + frustum.zw * position.xy;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 eye;
  varying vec2 ray;

  vec2 onPlane(float depth) { return eye.xy + ray * (eye.z + depth); }

  float inside(float height) { return clamp(height / fwidth(height) + 0.5, 0.0, 1.0); }

  vec3 hills(vec3 behind, float depth, float base, float height, vec3 crest, vec3 mist) {
    vec2 p = onPlane(depth);
    float x = p.x / (2.6 * height) + depth;
    float below = base + height * (0.6 * sin(x) + 0.3 * sin(2.3 * x + 1.0) + 0.1 * sin(4.7 * x)) - p.y;
    return mix(behind, mix(crest, mist, smoothstep(0.0, 3.5 * height, below)), inside(below));
  }

  // A row of clouds with flat bottoms, one to a cell.
  float clouds(vec2 p) {
    float cell = floor(p.x / 9.0);
    p -= vec2(9.0 * cell + 4.5 + 1.6 * sin(cell * 7.3), 1.1 * sin(cell * 4.1));
    p.x *= sign(sin(cell * 2.4 + 0.5));
    float puffs = min(length(p - vec2(0.0, 0.35)) - 0.8, length(p - vec2(0.95, 0.15)) - 0.55);
    puffs = min(puffs, length(p - vec2(clamp(p.x, -1.4, 1.6), -0.1)) - 0.36);
    return clamp(0.5 - max(puffs, -0.44 - p.y) / fwidth(ray.y) / 42.0, 0.0, 1.0);
  }

  void main() {
    vec3 color = mix(vec3(1.0, 0.93, 0.84), vec3(0.72, 0.87, 0.98), smoothstep(-0.29, -0.1, ray.y));
    color = mix(color, vec3(0.4, 0.67, 0.95), smoothstep(-0.17, 0.13, ray.y));
    color = mix(color, vec3(1.0), 0.7 * clouds((onPlane(700.0) - vec2(10.0, -42.0)) / 17.0));
    color = hills(color, 420.0, -78.0, 19.0, vec3(0.69, 0.79, 0.91), vec3(0.9, 0.91, 0.92));
    color = hills(color, 200.0, -43.0, 7.5, vec3(0.6, 0.77, 0.82), vec3(0.82, 0.89, 0.88));
    color = hills(color, 90.0, -21.5, 3.4, vec3(0.55, 0.76, 0.69), vec3(0.72, 0.85, 0.8));
    gl_FragColor = vec4(color, 1.0);
  }`;

export class Sky extends Mesh {
  readonly eye: Vector3;
  /** The slope of the ray through the middle of the view, and how much it changes towards the edges. */
  readonly frustum: Vector4;

  constructor() {
    const uniforms = { eye: { value: new Vector3() }, frustum: { value: new Vector4() } };
    const material = new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthWrite: false,
    });
    super(new PlaneGeometry(2, 2), material);
    this.eye = uniforms.eye.value;
    this.frustum = uniforms.frustum.value;
    this.frustumCulled = false;
  }
}

// Flat shapes made solid, and what covers them.

import type { Vec2 } from "talux";
import {
  type BufferGeometry,
  CanvasTexture,
  ClampToEdgeWrapping,
  ExtrudeGeometry,
  Float32BufferAttribute,
  MeshPhongMaterial,
  RepeatWrapping,
  Shape,
  SRGBColorSpace,
  Vector2,
} from "three";

import type { Look } from "./materials";
import { paint, type Picture } from "./textures";

/** Metres from one layer to the next. The ground fills them. */
export const LAYER_SPACING = 4;
const BEVEL = 0.045;
const BEVEL_SHADE = 0.55;
/** A segment has no thickness, and is drawn with twice this. */
const HAIRLINE = 0.05;
const RADIANS_PER_FACET = 0.2;

interface Style {
  /** For the front, and for the sides if they differ. */
  pictures: Picture[];
  depth: number;
  /** How far behind the layer's plane its middle is. */
  behind?: number;
  /** The metres that the picture covers. Without it, the picture is stretched over each face. */
  tile?: number;
  gloss?: boolean;
  translucent?: boolean;
}

export const STYLES: Record<Look, Style> = {
  stone: { pictures: ["stone"], depth: 1, tile: 1 },
  brick: { pictures: ["brick"], depth: 1, tile: 1 },
  glass: { pictures: ["glass"], depth: 1, gloss: true, translucent: true },
  ice: { pictures: ["ice"], depth: 1, gloss: true, translucent: true },
  slime: { pictures: ["slime"], depth: 1, gloss: true },
  custom: { pictures: ["custom"], depth: 1, gloss: true },
  wood: { pictures: ["wood"], depth: 1.6, tile: 2.5 },
  scenery: { pictures: ["wood"], depth: 0.3, behind: 0.9, tile: 2.5 },
  ground: { pictures: ["ground", "grass"], depth: LAYER_SPACING, tile: 4 },
};

/** The edge of all that is within `radius` of a convex core. */
function outline(core: readonly Vec2[], radius: number): Vector2[] {
  if (radius === 0) return core.map(([x, y]) => new Vector2(x, y));
  const outward = (from: Vec2, to: Vec2) => Math.atan2(from[0] - to[0], to[1] - from[1]);
  return core.flatMap((vertex, index) => {
    const [previous, next] = [core[(index + core.length - 1) % core.length], core[(index + 1) % core.length]];
    const start = outward(previous, vertex);
    const turn = core.length === 1 ? 2 * Math.PI : (outward(vertex, next) - start + 2 * Math.PI) % (2 * Math.PI);
    const facets = Math.max(Math.ceil(turn / RADIANS_PER_FACET), 1);
    return Array.from({ length: core.length === 1 ? facets : facets + 1 }, (_, facet) => {
      const angle = start + (turn * facet) / facets;
      return new Vector2(vertex[0] + radius * Math.cos(angle), vertex[1] + radius * Math.sin(angle));
    });
  });
}

export function solid(look: Look, core: readonly Vec2[], radius: number): BufferGeometry {
  const { depth, behind = 0, tile, gloss } = STYLES[look];
  const points = outline(core, core.length === 2 ? Math.max(radius, HAIRLINE) : radius);
  const low = points.reduce((least, point) => least.min(point), points[0].clone());
  const high = points.reduce((most, point) => most.max(point), points[0].clone());
  const size = high.clone().sub(low);
  const bevel = Math.min(BEVEL, size.x / 8, size.y / 8);
  const geometry = new ExtrudeGeometry(new Shape(points), {
    depth: depth - 2 * bevel,
    bevelSegments: 1,
    bevelSize: bevel,
    bevelOffset: -bevel,
    bevelThickness: bevel,
  }).translate(0, 0, bevel - depth / 2 - behind);

  // Each face takes its picture from the axis that it faces most, with the picture's top at the shape's.
  const { position, normal, uv } = geometry.attributes;
  const shades = new Float32BufferAttribute(3 * position.count, 3);
  for (let index = 0; index < position.count; index++) {
    // A darker bevel sets a block off from its neighbours.
    const isBevel = Math.abs(normal.getZ(index)) > 0.1 && Math.abs(normal.getZ(index)) < 0.95;
    const shade = isBevel && look !== "ground" && !gloss ? BEVEL_SHADE : 1;
    shades.setXYZ(index, shade, shade, shade);
    const x = (position.getX(index) - low.x) / (tile ?? size.x);
    const y = 1 + (position.getY(index) - high.y) / (tile ?? size.y);
    const z = (position.getZ(index) + behind + depth / 2) / (tile ?? depth);
    if (Math.abs(normal.getZ(index)) > 0.5) uv.setXY(index, x, y);
    else if (Math.abs(normal.getX(index)) > Math.abs(normal.getY(index))) uv.setXY(index, z, y);
    else uv.setXY(index, x, z);
  }
  return geometry.setAttribute("color", shades);
}

const textures = new Map<Picture, CanvasTexture>();

function texture(picture: Picture): CanvasTexture {
  const known = textures.get(picture);
  if (known) return known;
  const made = new CanvasTexture(paint(picture), undefined, RepeatWrapping, RepeatWrapping);
  made.colorSpace = SRGBColorSpace;
  made.anisotropy = 4;
  if (picture === "ground") {
    made.wrapT = ClampToEdgeWrapping;
    made.repeat.y = 1 / 3;
    made.offset.y = 2 / 3;
  }
  textures.set(picture, made);
  return made;
}

/** New materials for a look. All are transparent, since any layer may have to fade. */
export function coats(look: Look): MeshPhongMaterial[] {
  const { pictures, gloss } = STYLES[look];
  const finish = gloss ? { specular: 0x555555, shininess: 60 } : { specular: 0x080808, shininess: 8 };
  return pictures.map(
    (picture) => new MeshPhongMaterial({ map: texture(picture), vertexColors: true, transparent: true, ...finish }),
  );
}

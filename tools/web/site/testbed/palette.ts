/** Red, green, blue and opacity, from 0 to 1. */
export type Rgba = readonly [number, number, number, number];

function rgba(hex: number, opacity = 1): Rgba {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255, opacity];
}

export const COLORS = {
  static: rgba(0x3d4a66),
  kinematic: rgba(0x8794b8),
  character: rgba(0xfff3e0),
  awake: rgba(0xffb454),
  asleep: rgba(0x4f6aa8),
  /** For bodies under the overlay of graph colours, which would be lost among their own. */
  muted: rgba(0x2c3650),
  /** For what is seen through, in three dimensions. */
  glass: rgba(0xb8d4ff),
  joint: rgba(0xe8eeff, 0.8),
  contact: rgba(0xffffff),
  normal: rgba(0xff4d6d),
  bounds: rgba(0x8dffb0, 0.75),
  water: rgba(0x3aa0ff, 0.3),
  surface: rgba(0xa8dcff, 0.8),
  liquid: rgba(0x2488f0),
  foam: rgba(0xa6e8ff),
  powder: rgba(0xe8c37a),
};

const RAMP = [0xff6b81, 0xffa45c, 0xffd866, 0x7fdd9c, 0x45c8dc, 0x6c97ff, 0xb58aff].map((hex) => rgba(hex));

export function mix(from: Rgba, to: Rgba, share: number): Rgba {
  const channel = (index: number) => from[index] + (to[index] - from[index]) * share;
  return [channel(0), channel(1), channel(2), channel(3)];
}

/** From red at 0 to violet at 1. */
export function ramp(share: number): Rgba {
  const place = share * (RAMP.length - 1);
  const index = Math.min(Math.floor(place), RAMP.length - 2);
  return mix(RAMP[index], RAMP[index + 1], place - index);
}

/** Colours of which any few in a row are far apart. */
export function distinct(index: number): Rgba {
  const GOLDEN_RATIO = 0.618034;
  return ramp((index * GOLDEN_RATIO) % 1);
}

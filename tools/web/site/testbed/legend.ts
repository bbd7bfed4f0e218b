// What the colours of each overlay mean.

import { create } from "../page";
import { COLORS, distinct, type Rgba } from "./palette";

export type Overlay = "contacts" | "bounds" | "colors" | "sleep";

const LEGEND: Record<Overlay, [meaning: string, ...colors: Rgba[]][]> = {
  contacts: [
    ["Point of contact", COLORS.contact],
    ["Its normal", COLORS.normal],
  ],
  bounds: [["Box around a shape", COLORS.bounds]],
  colors: [
    ["Contacts and joints of one colour are solved together", ...[0, 1, 2].map(distinct)],
    ["No colour", COLORS.contact],
  ],
  sleep: [
    ["Awake", COLORS.awake],
    ["Asleep", COLORS.asleep],
    ["Static", COLORS.static],
  ],
};

function dot([red, green, blue]: Rgba): HTMLElement {
  const made = create("i", {});
  made.style.backgroundColor = `rgb(${255 * red} ${255 * green} ${255 * blue})`;
  return made;
}

export function legendOf(overlays: ReadonlySet<Overlay>): HTMLElement[] {
  const rows = [...overlays].flatMap((overlay) => LEGEND[overlay]);
  return rows.map(([meaning, ...colors]) => create("li", {}, ...colors.map(dot), meaning));
}

// The sandbox's swatches, sliders, tools and layer picker.

import { button, create, element, markChosen, showStatus } from "../page";
import { type Editor, MAX_LAYERS } from "./editor";
import { MATERIAL_NAMES, type MaterialName, MATERIALS, type Physics } from "./materials";
import type { Tool } from "./settings";
import { paint } from "./textures";

const KEYS = ["density", "friction", "restitution"] as const;

const HINTS: Record<Tool, string> = {
  drop: "Click or tap to drop a block. Drag one to throw it.",
  "set-down": "Click or tap above a surface to set a block on it.",
  remove: "Click or tap a block to remove it.",
};

const title = (name: string) => name[0].toUpperCase() + name.slice(1);
const slider = (key: keyof Physics) => element(`#${key}`, HTMLInputElement);

export class Panel {
  /** A tool's hint shows until it has been used. */
  readonly usedTools = new Set<Tool>();

  constructor(custom: Physics, onSlide: () => void) {
    for (const name of MATERIAL_NAMES) {
      const swatch = create("i", {});
      swatch.style.backgroundImage = `url(${paint(name).toDataURL()})`;
      element("#chips").append(create("button", { "data-action": `material:${name}` }, swatch, title(name)));
    }
    for (const key of KEYS) {
      slider(key).valueAsNumber = custom[key];
      slider(key).addEventListener("input", onSlide);
    }
  }

  physics(material: MaterialName): Physics {
    if (material !== "custom") return MATERIALS[material];
    const [density, friction, restitution] = KEYS.map((key) => slider(key).valueAsNumber);
    return { density, friction, restitution };
  }

  showChoices(tool: Tool, material: MaterialName): void {
    markChosen("tool", (name) => name === tool);
    element("#hint").textContent = HINTS[tool];
    element("#hint").classList.toggle("done", this.usedTools.has(tool));

    markChosen("material", (name) => name === material);
    element("#material-name").textContent = title(material);
    element("#swatch").style.backgroundImage = element("#chips [aria-pressed=true] i").style.backgroundImage;
    element("#sliders").hidden = material !== "custom";
    for (const key of KEYS) element(`output[for=${key}]`).textContent = String(this.physics(material)[key]);
  }

  showMap({ layers, current, history }: Editor): void {
    const slab = (_: unknown, index: number) => create("i", index === current ? { class: "current" } : {});
    element("#layer-list").replaceChildren(...layers.map(slab));
    element("#layer-name").textContent = `Layer ${current + 1}`;
    button("previous-layer").disabled = current === 0;
    button("next-layer").disabled = current === layers.length - 1;
    button("add-layer").disabled = layers.length === MAX_LAYERS;
    button("delete-layer").disabled = layers.length === 1;
    for (const direction of ["undo", "redo"] as const) button(direction).disabled = !history.next(direction);
    showStatus(history.isKept ? "" : "This browser cannot keep the map. Save it to a file.");
  }
}

// The sandbox's swatches, sliders and layer picker.

import { create, element } from "../page";
import { MATERIAL_NAMES, type MaterialName, MATERIALS, type Physics } from "./materials";
import { paint } from "./textures";

const KEYS = ["density", "friction", "restitution"] as const;

const title = (name: string) => name[0].toUpperCase() + name.slice(1);
const slider = (key: keyof Physics) => element(`#${key}`, HTMLInputElement);

export class Panel {
  #material: MaterialName = "stone";

  constructor() {
    for (const name of MATERIAL_NAMES) {
      const chip = create("button", {
        "data-action": `material:${name}`,
        "aria-label": title(name),
        title: title(name),
      });
      chip.style.backgroundImage = `url(${paint(name).toDataURL()})`;
      element("#chips").append(chip);
    }
    for (const key of KEYS) {
      slider(key).valueAsNumber = MATERIALS.custom[key];
      slider(key).addEventListener("input", () => this.#showNumbers());
    }
  }

  physics(material: MaterialName): Physics {
    if (material !== "custom") return MATERIALS[material];
    const [density, friction, restitution] = KEYS.map((key) => slider(key).valueAsNumber);
    return { density, friction, restitution };
  }

  show(material: MaterialName, layer: number, layers: number): void {
    this.#material = material;
    element("#material-name").textContent = title(material);
    element("#swatch").style.backgroundImage = element(`[data-action="material:${material}"]`).style.backgroundImage;
    element("#sliders").hidden = material !== "custom";
    this.#showNumbers();

    const list = element("#layer-list");
    if (list.childElementCount !== layers) {
      const button = (index: number) =>
        create("button", { "data-action": `layer:${index}`, "aria-label": `Layer ${index + 1}` });
      list.replaceChildren(...[...Array(layers).keys()].map(button));
    }
    element("#layer-name").textContent = `Layer ${layer + 1}`;
    const mark = (parent: HTMLElement, chosen: number) =>
      [...parent.children].forEach((child, index) => (child.ariaPressed = String(index === chosen)));
    mark(list, layer);
    mark(element("#chips"), MATERIAL_NAMES.indexOf(material));
  }

  hideHint(): void {
    element("#hint").classList.add("done");
  }

  #showNumbers(): void {
    const physics = this.physics(this.#material);
    for (const key of KEYS) element(`output[for=${key}]`).textContent = String(physics[key]);
  }
}

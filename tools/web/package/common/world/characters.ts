import type { CharacterId } from "../ids.js";
import type { CharacterContactOf, CharacterPropertiesOf } from "../records.js";
import type { CharacterDefOf } from "../scene.js";
import type { Space } from "../space.js";
import { Bulk } from "./bulk.js";

type Properties<S extends Space> = CharacterPropertiesOf<S["vector"]>;

export abstract class Characters<S extends Space> extends Bulk<S> {
  /** Adds an upright capsule that walks, climbs steps and rides platforms. */
  addCharacter(character: CharacterDefOf<S["vector"], S["walk"]> = {}): CharacterId {
    return this.call("add_character", character) as CharacterId;
  }

  /** Removes it with its body and its shape. */
  removeCharacter(id: CharacterId): void {
    this.call("remove_character", id);
  }

  hasCharacter(id: CharacterId): boolean {
    return this.call("has_character", id) as boolean;
  }

  characters(): S["character"][] {
    return this.call("characters") as S["character"][];
  }

  character(id: CharacterId): S["character"] {
    return this.call("character", id) as S["character"];
  }

  /** The ground, walls and ceilings that it touched in the last step. */
  characterContacts(id: CharacterId): CharacterContactOf<S["touch"]>[] {
    return this.call("character_contacts", id) as CharacterContactOf<S["touch"]>[];
  }

  /** Changes one property of a character, as in `setCharacter(id, "stepHeight", 0.5)`. */
  setCharacter<Key extends keyof Properties<S>>(id: CharacterId, key: Key, value: Properties<S>[Key]): void {
    this.change("set_character", id, key, value);
  }

  /** Makes a character walk until it is told otherwise: in 2D at this speed to its right, and in 3D at this velocity. */
  walk(id: CharacterId, walk: S["walk"]): void {
    this.call("walk", id, walk);
  }

  /** Sends a character up at this speed, even from the air. */
  jump(id: CharacterId, speed: number): void {
    this.call("jump", id, speed);
  }
}

// The label that `talux run` attaches to a snapshot or a journal: how to step, and how to report the bodies.

import { decodeText } from "./wire.js";

export interface Pace {
  dt: number;
  substeps: number;
}

export function writeLabel({ dt, substeps }: Pace, bodies: readonly { id: bigint; name?: string }[]): string {
  const named = bodies.map(({ id, name }) => `[${id},${JSON.stringify(name ?? null)}]`);
  return `{"dt":${dt},"substeps":${substeps},"bodies":[${named.join()}]}`;
}

/** A file that another program saved may have no label. */
export function readLabel(attachment: Uint8Array): Pace | undefined {
  try {
    const { dt, substeps } = JSON.parse(decodeText(attachment)) as Partial<Record<string, unknown>>;
    if (typeof dt === "number" && dt > 0 && typeof substeps === "number") return { dt, substeps };
  } catch {
    // The attachment is any bytes that the file's author liked.
  }
  return undefined;
}

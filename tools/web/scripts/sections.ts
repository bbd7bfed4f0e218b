// The little of WebAssembly's binary format that Binaryen gives no access to.

/** The id of the section of code. */
const CODE = 10;
/** The bytes of the magic number and the version. */
const HEADER = 8;

/** The code of each function of a module that imports none. */
export function functionBodies(module: Uint8Array): Uint8Array[] {
  let at = HEADER;
  const readCount = (): number => {
    const byte = module[at++];
    return byte < 0x80 ? byte : byte - 0x80 + 0x80 * readCount();
  };
  const readSized = () => {
    const length = readCount();
    return module.subarray(at, (at += length));
  };
  while (module[at++] !== CODE) readSized();
  readCount();
  return Array.from({ length: readCount() }, readSized);
}

// Runs the driver's WebAssembly build, with this process's standard input and output.
import { readFileSync } from "node:fs";
import process from "node:process";

const input = readFileSync(0);
const output = [];
let next = 0;
const host = { read: () => input[next++] ?? -1, write: (byte) => output.push(byte) };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
process.exitCode = instance.exports.main(0, 0);
process.stdout.write(Uint8Array.from(output));

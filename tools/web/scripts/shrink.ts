// The last pass over a module, which takes a quarter off its size. Its arguments are the files to read and to write.

import { readFileSync, writeFileSync } from "node:fs";

import { shrink } from "./shrinking";

const [from, to] = process.argv.slice(2);
writeFileSync(to, shrink(readFileSync(from)));

// The modules of release 1.0.0, which have no types and are not linted. Every other file is checked.

import { readFileSync } from "node:fs";

export const unchecked = readFileSync(new URL("unchecked.txt", import.meta.url), "utf8").trim().split(/\s+/);

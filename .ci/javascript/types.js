// Do what `tsc --checkJs --strict` does, but take each export of an unchecked module as `any`.
// tsc itself would report those modules' own lines, and guess wrong types for what they export.

import { resolve } from "node:path";
import ts from "typescript";

import { unchecked } from "./unchecked.js";

const SETTINGS = {
  compilerOptions: {
    checkJs: true,
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: "es2023",
    module: "es2022",
    moduleResolution: "bundler",
    types: [],
  },
  include: ["hexcrawl/**/*.js", "hexcrawl/**/*.mjs"],
};
const EXPORT = /^export (?:async )?(?:function\*?|class|const|let) ([\w$]+)/gm;

function exportsAsAny(source) {
  const declare = ([, name]) => `/** @typedef {any} ${name} */\n/** @type {any} */\nexport let ${name};`;
  return ["export {};", ...Array.from(source.matchAll(EXPORT), declare)].join("\n");
}

const { options, fileNames, errors } = ts.parseJsonConfigFileContent(SETTINGS, ts.sys, process.cwd());
const untyped = new Set(unchecked.map((name) => resolve(name)));
const host = ts.createCompilerHost(options);
host.readFile = (name) => {
  const source = ts.sys.readFile(name);
  return source && untyped.has(resolve(name)) ? exportsAsAny(source) : source;
};

const faults = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options, host))];
process.stdout.write(ts.formatDiagnostics(faults, host));
process.exitCode = faults.length ? 1 : 0;

// Turns TypeScript files into JavaScript with the esbuild that comes with tsx, which is the first argument.
// tsx itself would start other processes while the solution runs.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");

const [tsx, ...files] = process.argv.slice(2);
const esbuild = createRequire(tsx)("esbuild");

for (const file of files) {
  try {
    const { code } = esbuild.transformSync(fs.readFileSync(file, "utf8"), {
      loader: "ts",
      format: file.endsWith(".mts") ? "esm" : "cjs",
      target: `node${process.versions.node}`,
      sourcefile: file,
      sourcemap: "inline",
    });
    fs.writeFileSync(file.replace(/ts$/, "js"), code);
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

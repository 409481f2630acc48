// Bundles the web pages into dist/pages, with the licences of the libraries in them.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** xterm.js makes its cells with the global `document`, past its own `documentOverride`. This binds that name in it. */
const terminalDocument = {
  name: "terminal-document",
  setup({ onLoad }) {
    const view = JSON.stringify(resolve("lab/web/learner/terminal-document.ts"));
    onLoad({ filter: /xterm\.mjs$/ }, ({ path }) => ({
      contents: `import { terminalDocument as document } from ${view};\n${readFileSync(path, "utf8")}`,
    }));
  },
};

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  metafile: true,
  entryPoints: {
    learner: "lab/web/learner/main.tsx",
    board: "lab/web/board/main.tsx",
    join: "lab/web/join/main.tsx",
    lti: "lab/web/lti/main.tsx",
    preview: "lab/web/preview/main.tsx",
  },
  outdir: "dist/pages",
  bundle: true,
  plugins: [terminalDocument],
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

const libraries = new Set(
  Object.keys(metafile.inputs).map((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0]),
);
const licences = [...libraries].filter(Boolean).flatMap((folder) => {
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  return names.map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`);
});
writeFileSync("dist/pages/LICENSES.txt", licences.join("\n\n"));

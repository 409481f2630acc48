// Bundles the two web pages into dist/pages.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: { learner: "lab/web/client/learner/main.tsx", board: "lab/web/client/board/main.tsx" },
  outdir: "dist/pages",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});

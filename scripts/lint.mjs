// Lints and type-checks. The build, which comes first, is TypeScript's strict check.
import { run } from "./prepare.mjs";
import { provideTools, works } from "./tools.mjs";

if (!works("ruff", "--version") || !works("mypy", "--version")) await provideTools("python", ["ruff", "mypy"]);
run(process.execPath, ["node_modules/@biomejs/biome/bin/biome", "ci", "--error-on-warnings", "."]);
run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "lab/web"]);
run("ruff", ["check", "."]);
run("ruff", ["format", "--check", "images"]);
run("mypy", ["images"]);

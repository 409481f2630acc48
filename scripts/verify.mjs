// Proves every bundled exercise, with all its cases. Arguments go to `lab exercise verify`.
import { run } from "./prepare.mjs";

const { bundledExercises } = await import("../dist/lab/exercises/find.js");
run(process.execPath, ["bin/lab", "setup"]);
for (const name of bundledExercises())
  run(process.execPath, ["bin/lab", "exercise", "verify", name, ...process.argv.slice(2)]);

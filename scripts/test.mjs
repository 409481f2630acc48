// Sets up all that the tests need, then runs them. Arguments go to Vitest.
import { run } from "./prepare.mjs";
import { provideTools, works } from "./tools.mjs";

run(process.execPath, ["bin/lab", "setup"]);
if (!works("docker-compose", "version") && !works("docker", "compose", "version")) {
  provideTools("compose", ["docker-compose"]);
}
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)]);

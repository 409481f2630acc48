import { basename } from "node:path";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOWEST = [
  "exercises",
  "kubernetes",
  "equality",
  "answeb",
  "linfix",
  "histories",
  "crashes",
  "random-run",
  "pods",
  "journey",
  "machines",
  "large-workspaces",
  "docker",
  "workbench",
  "board",
];

/** On a new machine Vitest goes by file size, which can leave a slow file running alone at the end. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => {
      const index = SLOWEST.indexOf(basename(moduleId, ".test.ts"));
      return index < 0 ? SLOWEST.length : index;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const tier = (name: string, include: string[], more = {}): TestProjectInlineConfiguration => ({
  extends: true,
  test: { name, include, ...more },
});

/** Loading the code for each file would take a tenth of the time. */
const REUSING_WORKERS = { isolate: false, unstubEnvs: true };
const [ENGINE_SUITE, RESTART] = ["test/engines/docker.test.ts", "test/engines/restart.test.ts"];

export default defineConfig({
  test: {
    globalSetup: "test/support/global-setup.ts",
    sequence: { sequencer: SlowestFirst },
    // Node loads the build several times faster than Vitest would.
    server: { deps: { external: [/\/dist\/(common|grader|lab)\//] } },
    env: { NO_COLOR: "1", LANG: "C.UTF-8", LC_ALL: "", LC_MESSAGES: "", LANGUAGE: "" },
    testTimeout: 400_000,
    hookTimeout: 240_000,
    // More than two cores, since much of each test is waiting.
    maxWorkers: 4,
    projects: [
      tier("unit", ["test/unit/**/*.test.ts"], { ...REUSING_WORKERS, env: { DOCKER_HOST: "unix:///no-engine" } }),
      tier("e2e", ["test/e2e/**/*.test.ts", ENGINE_SUITE], {
        ...REUSING_WORKERS,
        exclude: ["test/e2e/{install,stress}"],
      }),
      tier("stress", ["test/e2e/stress/*.test.ts"], REUSING_WORKERS),
      // A pod gives way to sandboxes, so a test that works in one can wait long for the others.
      tier("content", ["test/content/*.test.ts"], { testTimeout: 1_200_000, hookTimeout: 1_200_000 }),
      tier("install", ["test/e2e/install/*.test.ts"]),
      tier("engines", ["test/engines/*.test.ts"], { exclude: [ENGINE_SUITE, RESTART] }),
      tier("lts", ["test/e2e/pod/journey.test.ts", "test/e2e/class/{logins,pods}.test.ts", "**/new-openssh.test.ts"]),
      tier("guest", ["test/engines/guest/*.test.ts"], { testTimeout: 30 * 60_000, hookTimeout: 30 * 60_000 }),
      // It stops the engine, so it comes after the others.
      tier("restart", [RESTART], { sequence: { groupOrder: 1 } }),
    ],
  },
});

import { beforeAll, describe } from "vitest";
import { describeEngine } from "./support/conformance.js";
import { startPodman } from "./support/podman.js";

describe.runIf(process.env.LAB_TEST_ALL_ENGINES)("on a real Podman", () => {
  beforeAll(async () => {
    const { host, stop } = await startPodman();
    process.env.CONTAINER_HOST = host;
    return stop;
  });

  describeEngine({ name: "podman" });
});

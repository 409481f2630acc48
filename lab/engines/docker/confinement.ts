import type Docker from "dockerode";
import { CAPABILITIES, POD_LIMITS } from "../engine.js";
import type { Endpoint } from "./discovery.js";

/** The bounds that pods and sandboxes share. docker-compose.yml repeats them. */
export const CONFINEMENT: Docker.HostConfig = {
  CapDrop: ["ALL"],
  CapAdd: CAPABILITIES,
  SecurityOpt: ["no-new-privileges"],
  Memory: POD_LIMITS.memoryBytes,
  MemorySwap: POD_LIMITS.memoryBytes,
  PidsLimit: POD_LIMITS.pids,
  // A quota, unlike NanoCpus, is accepted on a machine with fewer cores.
  CpuPeriod: 100_000,
  CpuQuota: POD_LIMITS.cpus * 100_000,
  Ulimits: [{ Name: "nofile", Soft: 1024, Hard: 4096 }],
};

/** Left to itself, Podman asks for a million processes, and fails on a machine that cannot grant them. */
export function confinementOn({ podman }: Endpoint): Docker.HostConfig {
  if (!podman) return CONFINEMENT;
  return { ...CONFINEMENT, Ulimits: [...(CONFINEMENT.Ulimits ?? []), { Name: "nproc", Soft: 4096, Hard: 4096 }] };
}

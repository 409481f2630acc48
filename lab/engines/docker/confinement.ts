import type Docker from "dockerode";
import { CAPABILITIES, POD_LIMITS } from "../engine.js";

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

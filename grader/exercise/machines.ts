import { z } from "zod";

export const MAX_MACHINES = 8;
/** The pod's own name on the machines' network. */
export const POD_NAME = "lab";

export const debianPackages = z
  .array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/, "write one Debian package name for each item"))
  .default([]);

const machineName = z
  .string()
  .regex(/^[a-z]([a-z0-9-]{0,13}[a-z0-9])?$/, "name a machine with up to 15 lower-case letters, digits and -")
  .refine((name) => ![POD_NAME, "localhost", "all"].includes(name), "give the machine another name: this one is taken");

const machineSchema = z.strictObject({
  packages: debianPackages.describe("Debian packages that are already installed."),
  offers: debianPackages.describe("Debian packages that apt can install, offline."),
  firewall: z.boolean().default(false).describe("Root may change its firewall, addresses and routes."),
  setup: z.string().max(60_000).default("").describe("A Bash script, run as root on each new machine."),
});

export const machinesSchema = z
  .record(machineName, machineSchema)
  .refine((machines) => Object.keys(machines).length <= MAX_MACHINES, `declare at most ${MAX_MACHINES} machines`)
  .default({})
  .describe("Servers that the learner manages from the pod, by name.");

export type Machine = z.infer<typeof machineSchema> & { name: string };

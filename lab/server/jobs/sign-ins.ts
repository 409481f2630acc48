import type { ClassSignIns } from "../../people/sign-ins.js";
import type { Job } from "./runner.js";

/** A lapsed sign-in is refused in any case. This also ends its open sockets, and so empties its pages. */
export const signInsJob = (signIns: ClassSignIns): Job => ({
  name: "Lapsed sign-ins",
  pauseMs: 1000,
  run: async () => signIns.endLapsed(),
});

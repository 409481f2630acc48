import { App } from "../app/app.js";
import type { Learner } from "../app/learner.js";
import { openLearner } from "../app/open-learner.js";
import type { Host } from "./host.js";
import type { PodOptions } from "./options.js";

export function appOf(host: Host): App {
  host.app ??= new App(host.clock);
  return host.app;
}

export const learnerFor = (host: Host, { pod }: PodOptions): Promise<Learner> => openLearner(appOf(host), pod);

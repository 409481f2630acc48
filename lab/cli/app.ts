import type { Attempt } from "../model/attempt.js";
import { openAttempt } from "../model/open-attempt.js";
import { hostActor } from "../people/access.js";
import { App } from "../runtime/app.js";
import type { Actor } from "../store/audit-log.js";
import type { Host } from "./host.js";
import type { PodOptions, ReasonOptions } from "./options.js";

export function appOf(host: Host): App {
  host.app ??= new App(host.clock);
  return host.app;
}

export const actorOf = ({ reason }: ReasonOptions): Actor => hostActor(reason);

export const attemptFor = (host: Host, options: PodOptions & ReasonOptions): Promise<Attempt> =>
  openAttempt(appOf(host), options.pod, actorOf(options));

import { steps } from "../../terminal/steps.js";
import type { Cli } from "../cli.js";
import { hostInvocation } from "../invocation.js";

export const run = (cli: Cli): Promise<void> => hostInvocation(cli).then(steps);

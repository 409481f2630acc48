import { hint } from "../../terminal/hint.js";
import type { Cli } from "../cli.js";
import { hostInvocation } from "../invocation.js";

export const run = (cli: Cli, step?: string): Promise<void> => hostInvocation(cli, step).then(hint);

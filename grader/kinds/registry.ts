import { z } from "zod";
import { configCheck, configClaims } from "./ansible/config.js";
import { inventoryCheck, inventoryClaims } from "./ansible/inventory.js";
import { moduleCheck, moduleClaims } from "./ansible/module.js";
import { pingCheck, pingClaims } from "./ansible/ping.js";
import { pluginCheck, pluginClaims } from "./ansible/plugin.js";
import { replayCheck, replayClaims } from "./ansible/replay.js";
import type { Claim } from "./check.js";
import { commandCheck, commandClaims } from "./command.js";
import { fileCheck, fileClaims } from "./file.js";
import { scriptCheck, scriptClaims } from "./script.js";

export const checkSchema = z.discriminatedUnion("kind", [
  fileCheck,
  commandCheck,
  scriptCheck,
  configCheck,
  inventoryCheck,
  pingCheck,
  pluginCheck,
  moduleCheck,
  replayCheck,
]);
export type Check = z.infer<typeof checkSchema>;

const CLAIMS: { [Kind in Check["kind"]]: (check: Extract<Check, { kind: Kind }>) => Claim[] } = {
  file: fileClaims,
  command: commandClaims,
  script: scriptClaims,
  config: configClaims,
  inventory: inventoryClaims,
  ping: pingClaims,
  plugin: pluginClaims,
  module: moduleClaims,
  replay: replayClaims,
};

export function claimsOf(check: Check): Claim[] {
  const claims = (CLAIMS[check.kind] as (check: Check) => Claim[])(check);
  return claims.map((claim, index) => (index === 0 && check.title ? { ...claim, title: check.title } : claim));
}

// Preloaded into `lab`: kills it just before it calls a function of node:fs for a path that matches a pattern.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { CRASH_AT_CALL: name, CRASH_AT_PATH: pattern } = process.env;
const original = fs[name];
fs[name] = (path, ...rest) => {
  if (new RegExp(pattern).test(String(path))) process.kill(process.pid, "SIGKILL");
  return original(path, ...rest);
};
syncBuiltinESMExports();

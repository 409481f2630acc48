import { createRequire, Module } from "node:module";
import type Dockerode from "dockerode";

const require = createRequire(import.meta.url);

// dockerode loads gRPC for BuildKit sessions, which lab never opens. That is a tenth of a cached grade.
const sessions = require.resolve("dockerode/lib/session.js");
require.cache[sessions] = Object.assign(new Module(sessions), { loaded: true });

export const Docker: typeof Dockerode = require("dockerode");
export type Docker = Dockerode;

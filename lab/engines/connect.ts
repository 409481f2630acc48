import type { Engine } from "./engine.js";

export const ENGINE_NAMES = ["docker"] as const;

/** What is remembered of the engine that a pod lives on. */
export interface EngineChoice {
  name: (typeof ENGINE_NAMES)[number];
}

const connected = new Map<string, Promise<Engine>>();

async function connectAnew(_choice: EngineChoice): Promise<Engine> {
  const [{ DockerEngine }, { findDocker }] = await Promise.all([
    import("./docker/engine.js"),
    import("./docker/discovery.js"),
  ]);
  return new DockerEngine(await findDocker());
}

/** The next `connect` looks for the engine again, and restarts the embedded one. */
export function forgetConnection(choice: EngineChoice): void {
  connected.delete(JSON.stringify(choice));
}

export function connect(choice: EngineChoice): Promise<Engine> {
  const key = JSON.stringify(choice);
  const engine = connected.get(key) ?? connectAnew(choice);
  connected.set(key, engine);
  engine.catch(() => connected.delete(key));
  return engine;
}

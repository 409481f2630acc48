import { type FSWatcher, mkdirSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { labHome } from "../home.js";

/** The topic for the roster, the settings and who may log in. */
export const CLASS = "_class";
/** The topic for raised hands. Every other topic is a pod's key. */
export const HANDS = "_hands";

/**
 * Says that something has changed, to every process of this state folder: a command's reset must reach the
 * server's pages. An event is a write to its topic's file, and carries nothing: listeners read what they need.
 */
export class Events {
  private watcher?: FSWatcher;

  publish(topic: string): void {
    writeFileSync(join(this.folder(), topic), "\n");
  }

  /** A listener may be called more than once for one change. Returns what ends the subscription. */
  subscribe(listener: (topic: string) => void): () => void {
    this.watcher ??= watch(this.folder(), { persistent: false }).setMaxListeners(0);
    const { watcher } = this;
    const onChange = (_kind: string, topic: string | null): void => listener(topic ?? CLASS);
    watcher.on("change", onChange);
    return () => void watcher.off("change", onChange);
  }

  close(): void {
    this.watcher?.close();
    this.watcher = undefined;
  }

  private folder(): string {
    const folder = join(labHome(), "events");
    mkdirSync(folder, { recursive: true });
    return folder;
  }
}

import { EventEmitter } from "node:events";
import type { Pod } from "../pods/pod.js";

const joined = (name: string): string => `${name} has joined the terminal on your page.`;

/** Which of the staff are in each pod, for the learner's SSH terminals to tell. */
export class Visitors {
  private readonly present = new Set<{ key: string; name: string }>();
  private readonly news = new EventEmitter<{ told: [key: string, text: string] }>().setMaxListeners(0);

  /** Returns what ends the visit. */
  enter({ key }: Pod, name: string): () => void {
    const visitor = { key, name };
    this.present.add(visitor);
    this.news.emit("told", key, joined(name));
    return () => {
      this.present.delete(visitor);
      this.news.emit("told", key, `${name} has left the terminal on your page.`);
    };
  }

  /** Tells of those who are there, and then of each who comes or goes, until what it returns is called. */
  watch(pod: Pod, tell: (text: string) => void): () => void {
    const hear = (key: string, text: string): void => {
      if (key === pod.key) tell(text);
    };
    for (const { key, name } of this.present) hear(key, joined(name));
    this.news.on("told", hear);
    return () => void this.news.off("told", hear);
  }
}

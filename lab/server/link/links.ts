import type { Attempt } from "../../model/attempt.js";
import { Link } from "./link.js";

/** At most one link to each pod, by name. */
export class Links {
  private readonly links = new Map<string, Promise<Link>>();

  constructor(private readonly openAttempt: (name: string) => Attempt) {}

  /** Resolves to whether the link is up. It cannot be while the pod is stopped. */
  async ensure(name: string): Promise<boolean> {
    const link = this.links.get(name) ?? this.connect(name);
    this.links.set(name, link);
    try {
      await (await link).ready;
      return this.links.has(name);
    } catch {
      this.links.delete(name);
      return false;
    }
  }

  async keepOnly(names: string[]): Promise<void> {
    const unwanted = [...this.links].filter(([name]) => !names.includes(name));
    await Promise.allSettled(unwanted.map(async ([, link]) => (await link).close()));
  }

  private async connect(name: string): Promise<Link> {
    const { pod } = this.openAttempt(name);
    const link = new Link(await (await pod.engine()).exec(pod.id, ["lab-relay"]), name, this.openAttempt);
    void link.closed.then(() => this.links.delete(name));
    return link;
  }
}

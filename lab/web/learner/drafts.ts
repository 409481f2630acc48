// Unsaved text, kept in the browser so that it outlives the page and the pod.
// Each draft belongs to one open file in one of the browser's tabs, which holds a lock of the draft's name.
// The browser frees the lock when that tab is reloaded, is closed or crashes, and only then can another take the draft.

import { session } from "../shared/sign-in.js";

/** After a reload, the page before may take a moment to let go. */
const OWN_LOCK_WAIT_MS = 1000;

export interface Draft {
  path: string;
  text: string;
  /** Of the pod's file that it began from. Null if there was none. */
  version: string | null;
}

/** Resolves to whether this page now holds the lock, which it then keeps. */
function hold(name: string, options: LockOptions): Promise<boolean> {
  return new Promise((resolve) => {
    const keep = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, options, keep).catch(() => resolve(false));
  });
}

/** The place for one draft. */
export class DraftSlot {
  constructor(
    private readonly key: string,
    private readonly classId?: string,
  ) {}

  /** False if the browser has no room for it. */
  keep(draft: Draft): boolean {
    try {
      localStorage.setItem(this.key, JSON.stringify({ ...draft, classId: this.classId }));
      // This outlives a reload, and no other tab sees it.
      sessionStorage.setItem(this.key, "");
      return true;
    } catch {
      return false;
    }
  }

  drop(): void {
    localStorage.removeItem(this.key);
    sessionStorage.removeItem(this.key);
  }
}

export class Drafts {
  private readonly prefix: string;
  /** The next class may have another person of the same id. */
  private readonly classId = session.value?.classId;
  private readonly held = new Set<string>();

  /** `id` is the pod's, and so names the person. */
  constructor(id: string, root: string) {
    this.prefix = `lab-draft ${JSON.stringify([id, root])} `;
  }

  /** Those of every tab. */
  get keys(): string[] {
    return Object.keys(localStorage).filter((key) => key.startsWith(this.prefix) && this.read(key));
  }

  newSlot(): DraftSlot {
    const key = `${this.prefix}/${crypto.randomUUID()}`;
    this.held.add(key);
    void hold(key, {});
    return new DraftSlot(key, this.classId);
  }

  /** Takes the drafts that no open page has. Those that this tab had before a reload come first. */
  async claim(): Promise<{ slot: DraftSlot; draft: Draft }[]> {
    const isOwn = (key: string): boolean => sessionStorage.getItem(key) !== null;
    const keys = this.keys.filter((key) => !this.held.has(key));
    const claims = [...keys.filter(isOwn), ...keys.filter((key) => !isOwn(key))].map(async (key) => {
      const options = isOwn(key) ? { signal: AbortSignal.timeout(OWN_LOCK_WAIT_MS) } : { ifAvailable: true };
      const draft = (await hold(key, options)) && this.read(key);
      if (!draft) return [];
      this.held.add(key);
      return [{ slot: new DraftSlot(key, this.classId), draft }];
    });
    return (await Promise.all(claims)).flat();
  }

  /** A draft of an earlier release has its path in its key, and names no class. */
  private read(key: string): Draft | undefined {
    const stored = JSON.parse(localStorage.getItem(key) ?? "null");
    if (!stored || (stored.classId ?? this.classId) !== this.classId) return undefined;
    return { path: key.slice(this.prefix.length), ...stored };
  }
}

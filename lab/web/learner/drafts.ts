// Unsaved text, kept in the browser so that it outlives the page and the pod.

export interface Draft {
  text: string;
  /** Of the pod's file that it began from. Null if there was none. */
  version: string | null;
}

export class Drafts {
  private readonly prefix: string;

  constructor(id: string, root: string) {
    this.prefix = `lab-draft ${JSON.stringify([id, root])} `;
  }

  get paths(): string[] {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(this.prefix) ? [key.slice(this.prefix.length)] : [],
    );
  }

  get(path: string): Draft | undefined {
    return JSON.parse(localStorage.getItem(this.prefix + path) ?? "null") ?? undefined;
  }

  /** False if the browser has no room for it. */
  keep(path: string, draft: Draft): boolean {
    try {
      localStorage.setItem(this.prefix + path, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  drop(path: string): void {
    localStorage.removeItem(this.prefix + path);
  }
}

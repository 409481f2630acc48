const WINDOW_MS = 60_000;
const MAX_KEYS = 50_000;

/** Counts events by key over the last minute. */
export class Throttle {
  private readonly times = new Map<string, number[]>();

  constructor(private readonly perMinute: number) {}

  isSpent(key: string): boolean {
    return this.recent(key).length >= this.perMinute;
  }

  count(key: string): void {
    const times = [...this.recent(key), Date.now()].slice(-this.perMinute);
    this.times.delete(key);
    this.times.set(key, times);
    if (this.times.size > MAX_KEYS) this.times.delete(this.times.keys().next().value ?? "");
  }

  private recent(key: string): number[] {
    return this.times.get(key)?.filter((time) => time > Date.now() - WINDOW_MS) ?? [];
  }
}

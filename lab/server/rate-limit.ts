import { RateLimiterMemory } from "rate-limiter-flexible";

/** Counts events by key, for each minute. */
export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(readonly perMinute: number) {
    this.limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  }

  /** Counts one, and says whether it was within the limit. */
  async take(key: string): Promise<boolean> {
    return (await this.limiter.penalty(key)).consumedPoints <= this.perMinute;
  }

  async isSpent(key: string): Promise<boolean> {
    return (await this.limiter.get(key))?.remainingPoints === 0;
  }
}

/** Tells the time now, or what it was at an instant of the system's own clock, such as a file's. */
export type Clock = (systemMs?: number) => Date;

export const systemClock: Clock = (systemMs = Date.now()) => new Date(systemMs);

/** A clock that is set ahead at each of these system times, by so many milliseconds. It runs on from there. */
export const clockWith =
  (jumps) =>
  (systemMs = Date.now()) =>
    new Date(systemMs + (jumps().findLast(([atMs]) => atMs <= systemMs)?.[1] ?? 0));

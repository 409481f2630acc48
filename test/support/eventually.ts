import { expect } from "vitest";

export const eventually = (read, timeout = 60_000) => expect.poll(read, { timeout, interval: 50 });

/** Collects what a stream gives, in `text`. */
export function follow(stream) {
  const seen = { text: "" };
  stream.on("data", (chunk) => {
    seen.text += chunk;
  });
  return seen;
}

import { expect, test } from "vitest";
import { CookieJar } from "#lab/server/preview/cookie-jar.js";

const NOW = new Date("2027-01-01");

test("a site replaces and removes its cookies", () => {
  const jar = new CookieJar();
  jar.keep(["a=1", "b=2; Path=/", "c=3", "d=x=y; Expires=Fri, 01 Jan 2100 00:00:00 GMT"], NOW);
  jar.keep(["a=4; HttpOnly", "b=; Max-Age=0", "c=; expires=Thu, 01 Jan 1970 00:00:00 GMT"], NOW);
  expect(jar.header()).toBe("d=x=y; a=4");
});

test("it keeps 20, of up to 4 KB each", () => {
  const jar = new CookieJar();
  jar.keep([`long=${"x".repeat(4096)}`, ...Array.from({ length: 30 }, (_, index) => `c${index}=1`)], NOW);
  expect(jar.header()).toMatch(/^c0=1; .*; c19=1$/);
});

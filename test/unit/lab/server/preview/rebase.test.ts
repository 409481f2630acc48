import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { rebased } from "#lab/server/preview/rebase.js";

const through = (body, isPage = false) =>
  buffer(rebased(Readable.from([Buffer.from(body)]), { origin: "http://web1", prefix: "/P" }, isPage));

test.for([
  [`<a href="/">`, `<a href="/P/">`],
  [`<img src=/a.png>`, `<img src=/P/a.png>`],
  [`<form action='http://web1:80/buy' target="_blank">`, `<form action='/P/buy'>`],
  [`<a href="http://web1">`, `<a href="/P/">`],
  [`<img srcset="/a.png 1x, /b.png 2x">`, `<img srcset="/P/a.png 1x, /P/b.png 2x">`],
  [`<meta content="0; url=/next">`, `<meta content="0; url=/P/next">`],
  [`@import "/a.css"; b { background: url(/b.png) }`, `@import "/P/a.css"; b { background: url(/P/b.png) }`],
])("%s is moved", async ([text, moved]) => {
  expect(String(await through(text))).toBe(moved);
});

test("other addresses, and bytes in any encoding, stay as they are", async () => {
  const links = `<a href="a"><a href="//web2/"><a href="http://web1:8080/"><a href="http://web10/"> and/or`;
  const body = Buffer.concat([Buffer.from(links), Buffer.of(0x93, 0xfa, 0xff)]);
  expect(await through(body)).toEqual(body);
});

test("a page's script comes after its doctype, and a page of over 1 MB passes whole", async () => {
  expect(String(await through("\uFEFF\n<!DOCTYPE html><p>", true))).toMatch(/^\uFEFF\n<!DOCTYPE html><script>.*<p>$/s);
  const large = `<a href="/">`.repeat(100_000);
  expect(String(await through(large, true))).toBe(large);
});

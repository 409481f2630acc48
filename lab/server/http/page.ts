import { randomBytes } from "node:crypto";
import { html } from "hono/html";

interface Options {
  /** The origins whose pages may frame this one. */
  framedBy?: string[];
  /** What its own frames may show. */
  frames?: string[];
  /** The origins that its forms may go to. */
  postsTo?: string[];
  /** For a page that cannot ask for its content. */
  view?: object;
  status?: number;
}

const sources = (origins: string[]): string => origins.join(" ") || "'none'";

/** The shell of a page, which its script fills. */
export function page(
  name: string,
  title: string,
  { framedBy = [], frames = [], postsTo = [], view, status }: Options = {},
): Response {
  const nonce = randomBytes(16).toString("base64");
  const policy = `default-src 'none'; script-src 'self'; style-src 'self' 'nonce-${nonce}'; connect-src 'self'; img-src 'self' data:; frame-src ${sources(frames)}; base-uri 'none'; form-action ${sources(postsTo)}; frame-ancestors ${sources(framedBy)}`;
  const shell = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="style-nonce" content="${nonce}">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/pages/${name}.css">
<script type="module" src="/pages/${name}.js"></script>
<div id="app" data-view="${view && JSON.stringify(view)}"></div>
<noscript>This page needs JavaScript.</noscript>
</html>
`;
  return new Response(String(shell), {
    status,
    headers: { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy },
  });
}

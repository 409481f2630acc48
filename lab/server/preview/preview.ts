import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import pLimit from "p-limit";
import { InputError } from "../../../common/errors.js";
import { t } from "../../../common/language/message.js";
import { originOf, type Port, portPageAt } from "../../../common/port.js";
import { oneLine, shorten } from "../../../common/text.js";
import type { Attempt } from "../../model/attempt.js";
import { CookieJar } from "./cookie-jar.js";
import { headersToBrowser, headersToServer } from "./headers.js";
import { PortClient } from "./port-client.js";
import { type Move, rebased } from "./rebase.js";

const MAX_CONNECTIONS = 6;
const DEADLINE_SECONDS = 60;
const MAX_REQUEST_MEGABYTES = 3;
const MAX_ANSWER_MEGABYTES = 50;
const REDIRECTS = [301, 302, 303, 307, 308];
/** What else a server may call itself. */
const OWN_NAMES = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];
/** A `..` that is left in a path has an escaped slash beside it, which a proxy in front of lab may yet resolve. */
const CLIMBS = /^[^?#]*(\.|%2e){2}/i;

/** Whether the browser will show the answer, rather than use it within a page. */
export const isForFrame = ({ headers }: IncomingMessage): boolean => headers["sec-fetch-dest"] === "iframe";

async function* limited(body: AsyncIterable<Buffer>, megabytes: number): AsyncIterable<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > megabytes << 20)
      throw new InputError(t("A request may hold {megabytes} MB.", { megabytes }), t("Copy larger files with scp."));
    yield chunk;
  }
}

/** One port, as one tab shows it. It carries the browser's requests there, and the answers back. */
export class Preview {
  private readonly client: PortClient;
  private readonly cookies = new CookieJar();
  private readonly inTurn = pLimit(MAX_CONNECTIONS);
  private readonly underWay = new Set<ServerResponse>();
  private readonly move: Move;

  constructor(
    private readonly attempt: Attempt,
    private readonly target: Port,
    prefix: string,
  ) {
    this.client = new PortClient(attempt, target);
    this.move = { origin: originOf(target), prefix };
  }

  async carry(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
    if (response.destroyed) return;
    const ending = new AbortController();
    const { signal } = ending;
    const tooSlow = new InputError(
      t("The server has not answered in {seconds} seconds.", { seconds: DEADLINE_SECONDS }),
      t("Look at its log, or restart it."),
    );
    const deadline = setTimeout(() => ending.abort(tooSlow), DEADLINE_SECONDS * 1000);
    this.underWay.add(response.once("close", () => ending.abort()));
    try {
      await this.inTurn(() => this.exchange(request, response, path, signal));
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      clearTimeout(deadline);
      this.underWay.delete(response);
    }
  }

  close(): void {
    for (const response of this.underWay) response.destroy();
    this.client.destroy();
  }

  private async exchange(request: IncomingMessage, response: ServerResponse, path: string, signal: AbortSignal) {
    signal.throwIfAborted();
    // Whole, since simple servers take no body whose length is not told.
    const sent = await buffer(limited(request.iterator({ destroyOnReturn: false }), MAX_REQUEST_MEGABYTES));
    const headers = headersToServer(request.headers, this.move.origin, this.cookies.header());
    const answer = await this.client.ask({ method: request.method, path, headers, signal }, sent);
    try {
      const { statusCode: status = 0 } = answer;
      const { location, "content-type": type = "", "set-cookie": cookies = [] } = answer.headers;
      this.cookies.keep(cookies, this.attempt.app.clock());
      const redirect = REDIRECTS.includes(status) && location && { location: this.redirected(location, path) };
      // A browser acts on a status that is meant for proxies, or for a change of protocol.
      const isPlain = status >= 200 && status < 600 && status !== 407;
      response.writeHead(isPlain ? status : 502, { ...headersToBrowser(answer.headers), ...redirect });
      const body = limited(answer, MAX_ANSWER_MEGABYTES);
      const isText = /^text\/(html|css)\b/i.test(type) && !answer.headers["content-encoding"] && status !== 206;
      const isPage = /^text\/html/i.test(type) && isForFrame(request);
      await pipeline(isText ? rebased(body, this.move, isPage) : body, response, { signal });
    } finally {
      answer.destroy();
    }
  }

  /** Never out of the preview: the browser would follow that with the rights of lab's own page, which began the request. */
  private redirected(location: string, from: string): string {
    const base = this.move.origin + from;
    const page = URL.canParse(location, base) ? portPageAt(new URL(location, base).href) : undefined;
    const isOwn = page?.port === this.target.port && [this.target.host, ...OWN_NAMES].includes(page.host);
    if (isOwn && !CLIMBS.test(page.path)) return this.move.prefix + page.path;
    throw new InputError(
      t("The server redirects to {address}.", { address: shorten(oneLine(location), 200) }),
      t("A preview stays on one port. To see another, choose it above."),
    );
  }
}

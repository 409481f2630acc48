// The LMS's services: Assignment and Grade Services, and Names and Roles.
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { LmsColumn } from "../course/lms-columns.js";
import type { App } from "../runtime/app.js";
import type { Platform } from "../store/platforms.js";
import { allPages, type Call, call, NoColumn, Outage, Refused, type Reply, read } from "./calls.js";
import { membersSchema, type Person, SCOPE } from "./claims.js";
import { sign } from "./tool-key.js";

const TYPE = {
  score: "application/vnd.ims.lis.v1.score+json",
  lineItem: "application/vnd.ims.lis.v2.lineitem+json",
  lineItems: "application/vnd.ims.lis.v2.lineitemcontainer+json",
  results: "application/vnd.ims.lis.v2.resultcontainer+json",
  members: "application/vnd.ims.lti-nrps.v2.membershipcontainer+json",
};
const USUAL_TOKEN_SECONDS = 3600;
/** A token is given up a little before it ends. */
const USED_SHARE = 0.9;
const MAX_TOKENS = 100;

const tokenSchema = z.object({
  access_token: z.string().min(1),
  expires_in: z.coerce.number().min(1).catch(USUAL_TOKEN_SECONDS),
});
const lineItemSchema = z.object({ id: z.string(), resourceId: z.string().nullish() });
/** Loose, since a change sends the whole item back. */
const columnSchema = z.looseObject({ id: z.string(), scoreMaximum: z.coerce.number() });
const resultSchema = z.object({
  userId: z.coerce.string(),
  resultScore: z.coerce.number().nullish(),
  resultMaximum: z.coerce.number().nullish(),
});

export type LineItem = z.output<typeof columnSchema>;
export type Result = z.output<typeof resultSchema>;

export const lineItemFor = ({ name, label, maximum }: LmsColumn): object => ({
  label,
  scoreMaximum: maximum,
  resourceId: name,
  tag: name,
});

export const isNotFound = (error: unknown): error is Refused =>
  error instanceof Refused && [404, 410].includes(error.status ?? 0);

/** Moodle's addresses have a query, which stays last. */
const under = (lineItem: string, part: string): string => lineItem.replace(/\/?(\?|$)/, `/${part}$1`);
const accepting = (type: string): Call => ({ headers: { Accept: type } });
const withLineItem = (method: string, item: object): Call => ({
  method,
  headers: { "Content-Type": TYPE.lineItem, Accept: TYPE.lineItem },
  body: JSON.stringify(item),
});
const readingScopeOf = ({ course }: Platform): string | undefined =>
  [SCOPE.lineItems, SCOPE.readLineItems].find((each) => course?.scopes?.includes(each));

export class Services {
  private readonly tokens = new LRUCache<string, string>({ max: MAX_TOKENS });

  constructor(private readonly app: App) {}

  async members(platform: Platform, url: string): Promise<Person[]> {
    const replies = await allPages(url, (page) => this.ask(platform, SCOPE.members, page, accepting(TYPE.members)));
    const pages = replies.map((reply) => read(reply, membersSchema));
    if (pages.some(({ context }) => context.id !== platform.course?.id))
      throw new Refused("The LMS listed the members of another course.", "Tell the LMS's administrator.");
    return pages.flatMap(({ members }) => members);
  }

  /** Those of this resource, if lab may list them. */
  async findLineItems(platform: Platform, resourceId: string): Promise<string[]> {
    const [lineItemsUrl, scope] = [platform.course?.lineItemsUrl, readingScopeOf(platform)];
    if (!lineItemsUrl || !scope) return [];
    const replies = await allPages(lineItemsUrl, (page) => this.ask(platform, scope, page, accepting(TYPE.lineItems)));
    const items = replies.flatMap((reply) => read(reply, z.array(lineItemSchema)));
    return items.filter((item) => item.resourceId === resourceId).map(({ id }) => id);
  }

  /** Undefined if lab may not read it. */
  async lineItem(platform: Platform, url: string): Promise<LineItem | undefined> {
    const scope = readingScopeOf(platform);
    return scope ? read(await this.ask(platform, scope, url, accepting(TYPE.lineItem)), columnSchema) : undefined;
  }

  async replaceLineItem(platform: Platform, url: string, item: LineItem): Promise<void> {
    if (!platform.course?.scopes?.includes(SCOPE.lineItems))
      throw new Refused("The LMS does not let lab manage columns.", "Turn that on in the tool's settings.");
    await this.ask(platform, SCOPE.lineItems, url, withLineItem("PUT", item));
  }

  /** Where each exercise gets an activity, which brings a column, one of lab's own would count it twice. */
  async createLineItem(platform: Platform, column: LmsColumn): Promise<string> {
    const { lineItemsUrl, scopes, needsColumns } = platform.course ?? {};
    if (!needsColumns || !lineItemsUrl || !scopes?.includes(SCOPE.lineItems))
      throw new NoColumn(
        `The LMS's gradebook has no column for ${column.name}.`,
        "Add the exercise to the LMS's course as a graded activity, and open it once.",
      );
    const request = withLineItem("POST", lineItemFor(column));
    return read(await this.ask(platform, SCOPE.lineItems, lineItemsUrl, request), lineItemSchema).id;
  }

  async postScore(platform: Platform, lineItem: string, score: object): Promise<void> {
    const request = { method: "POST", headers: { "Content-Type": TYPE.score }, body: JSON.stringify(score) };
    await this.ask(platform, SCOPE.score, under(lineItem, "scores"), request);
  }

  /** What the gradebook holds for this user, if lab may read it. */
  async result(platform: Platform, lineItem: string, userId: string): Promise<Result | undefined> {
    if (!platform.course?.scopes?.includes(SCOPE.results)) return undefined;
    const url = `${under(lineItem, "results")}${lineItem.includes("?") ? "&" : "?"}user_id=${encodeURIComponent(userId)}`;
    const replies = await allPages(url, (page) => this.ask(platform, SCOPE.results, page, accepting(TYPE.results)));
    const results = replies.flatMap((reply) => read(reply, z.array(resultSchema)));
    return results.find((result) => result.userId === userId) ?? { userId };
  }

  private async ask(platform: Platform, scope: string, url: string, request: Call): Promise<Reply> {
    const key = `${platform.key} ${scope}`;
    const kept = this.tokens.get(key);
    const token = kept ?? (await this.newToken(platform, scope, key));
    try {
      return await call(platform.sites, url, {
        ...request,
        headers: { ...request.headers, Authorization: `Bearer ${token}` },
      });
    } catch (error) {
      if (!(error instanceof Refused && error.status === 401 && kept)) throw error;
      this.tokens.delete(key);
      return this.ask(platform, scope, url, request);
    }
  }

  private async newToken({ sites, clientId, tokenUrl }: Platform, scope: string, key: string): Promise<string> {
    const body = new URLSearchParams({
      grant_type: "client_credentials",
      client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
      client_assertion: await sign(this.app, { iss: clientId, sub: clientId, aud: tokenUrl }),
      scope,
    });
    try {
      const { access_token, expires_in } = read(await call(sites, tokenUrl, { method: "POST", body }), tokenSchema);
      this.tokens.set(key, access_token, { ttl: Math.round(1000 * expires_in * USED_SHARE) });
      return access_token;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      throw new Outage(
        `The LMS gives lab no access token. ${error.message}`,
        "Check that the tool is on there, with its services, and that the LMS can reach /lti/jwks.",
      );
    }
  }
}

const MAX_COOKIES = 20;
const MAX_COOKIE_LENGTH = 4096;

function hasExpired(attributes: string[], now: Date): boolean {
  const valueFor = (name: string): string | undefined =>
    attributes.find((each) => each.toLowerCase().startsWith(`${name}=`))?.slice(name.length + 1);
  const maxAge = valueFor("max-age");
  return maxAge ? Number(maxAge) <= 0 : Date.parse(valueFor("expires") ?? "") <= now.getTime();
}

/** A site's cookies stay on the server, since in the browser they would share a host with lab's own. */
export class CookieJar {
  /** `name=value`, by name. */
  private readonly pairs = new Map<string, string>();

  keep(setCookies: string[], now: Date): void {
    for (const line of setCookies) {
      const [pair = "", ...attributes] = line.split(";").map((part) => part.trim());
      const [name = ""] = pair.split("=");
      this.pairs.delete(name);
      const fits = this.pairs.size < MAX_COOKIES && pair.length <= MAX_COOKIE_LENGTH;
      if (fits && !hasExpired(attributes, now)) this.pairs.set(name, pair);
    }
  }

  header(): string {
    return [...this.pairs.values()].join("; ");
  }
}

import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import tar from "tar-stream";

/** Each header and content of a tar.gz, as another library than lab's own reads them. */
export async function entriesOf(file) {
  const [extract, entries] = [tar.extract(), []];
  extract.end(gunzipSync(readFileSync(file)));
  for await (const entry of extract) entries.push([entry.header, await buffer(entry)]);
  return entries;
}

export const namesIn = async (file) => (await entriesOf(file)).map(([{ name }]) => name);

export const textIn = async (file, wanted) =>
  (await entriesOf(file))
    .find(([{ name }]) => name === wanted)?.[1]
    .toString()
    .trimEnd();

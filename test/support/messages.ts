import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { ROOT } from "./folders.js";

const CALL = /(?<![\w.$]|def )t\(\s*((["'])(?:\\.|(?!\2).)*\2(?=\s*[,)]))?/g;

const AREAS = { "images/client/": "client", "lab/web/": "page", "lab/": "lab", "": "grader" };
const areaOf = (file) => Object.entries(AREAS).find(([folder]) => file.startsWith(folder))[1];

export function catalogueOf(code, area) {
  const file = area === "client" ? `images/client/${code}.json` : `common/language/${code}/${area}.json`;
  return JSON.parse(readFileSync(join(ROOT, file), "utf8"));
}

/** The first argument of every call of `t`, by the catalogue that must hold it. Undefined where it is no literal. */
export function messagesInSource() {
  const found = { grader: new Map(), lab: new Map(), page: new Map(), client: new Map() };
  for (const top of ["common", "grader", "lab", "images/client"])
    for (const name of readdirSync(join(ROOT, top), { recursive: true }).filter((each) => /\.(tsx?|py)$/.test(each))) {
      const file = `${top}/${name}`;
      for (const [, literal] of readFileSync(join(ROOT, file), "utf8").matchAll(CALL))
        found[areaOf(file)].set(literal && runInNewContext(literal), file);
    }
  return found;
}

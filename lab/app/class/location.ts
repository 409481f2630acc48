import { existsSync } from "node:fs";
import { join } from "node:path";
import { labHome } from "../../pods/home.js";

export const classFile = (): string => join(labHome(), "class.db");

/** Answers without loading SQLite. */
export const hasClass = (): boolean => existsSync(classFile());

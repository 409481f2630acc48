import { InvalidArgumentError, Option } from "commander";
import { ENGINE_NAMES } from "../engines/connect.js";

export interface PodOptions {
  pod: string;
}

export interface ListOptions {
  format: "text" | "json";
}

export interface DestructiveOptions {
  yes?: boolean;
  skipLarge?: boolean;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 1 to 65535.");
}

export const option = (flags: string, description: string): Option => new Option(flags, description);
export const portOption = (flags: string, description: string): Option =>
  option(flags, description).argParser(parsePort);
export const podOption = (): Option => option("--pod <name>", "which pod").default("default");
export const engineOption = (): Option =>
  option("--engine <engine>", "where pods run; remembered").choices(ENGINE_NAMES);
export const formatOption = (formats: readonly string[] = ["text", "json"]): Option =>
  option("--format <format>", "output format").choices(formats).default("text");
export const languageOption = (): Option => option("--lang <language>", "such as en, ja or ko (default: the locale)");
export const yesOption = (): Option => option("-y, --yes", "do not ask");
export const skipLargeOption = (): Option =>
  option("--skip-large", "if the workspace is over the limit, save what fits and lose the rest");

import { InvalidArgumentError, Option } from "commander";
import { ENGINE_NAMES, type EngineChoice } from "../engines/connect.js";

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

export interface EngineOptions {
  engine?: EngineChoice["name"];
}

export function chooseEngine({ engine }: EngineOptions, remembered?: EngineChoice): EngineChoice {
  return { name: engine ?? remembered?.name ?? "docker" };
}

function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from 1 to ${most}.`);
  };
}

export const option = (flags: string, description: string): Option => new Option(flags, description);
export const portOption = (flags: string, description: string): Option =>
  option(flags, description).argParser(numberUpTo(65_535));
export const countOption = (flags: string, description: string): Option =>
  option(flags, description).argParser(numberUpTo(1_000_000));
export const podOption = (): Option => option("--pod <name>", "which pod").default("default");
export const engineOptions = (): Option[] => [
  option("--engine <engine>", "where pods run; remembered").choices(ENGINE_NAMES),
];
export const formatOption = (formats: readonly string[] = ["text", "json"]): Option =>
  option("--format <format>", "output format").choices(formats).default("text");
export const languageOption = (): Option => option("--lang <language>", "such as en, ja or ko (default: the locale)");
export const yesOption = (): Option => option("-y, --yes", "do not ask");
export const skipLargeOption = (): Option =>
  option("--skip-large", "if the workspace is over the limit, save what fits and lose the rest");

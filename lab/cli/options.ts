import { InvalidArgumentError, Option } from "commander";
import { InputError } from "../../common/errors.js";
import { ENGINE_NAMES, type EngineChoice } from "../engines/connect.js";
import { MAX_REASON_LENGTH } from "../store/audit-log.js";

export interface PodOptions {
  pod: string;
}

export interface MachineOptions {
  machine?: string;
}

export interface ExerciseOptions {
  exercise?: string;
}

export interface ReasonOptions {
  reason?: string;
}

export interface ListOptions {
  format: "text" | "json";
}

export interface DestructiveOptions {
  yes?: boolean;
  skipLarge?: boolean;
}

export interface PurgeOptions extends DestructiveOptions {
  purge?: boolean;
  grade: boolean;
}

export interface EngineOptions extends Omit<EngineChoice, "name"> {
  engine?: EngineChoice["name"];
}

export function chooseEngine(options: EngineOptions, remembered?: EngineChoice): EngineChoice {
  const name = options.engine ?? remembered?.name ?? "docker";
  const kept = remembered?.name === name ? remembered : undefined;
  const { namespace = kept?.namespace, image = kept?.image, storageClass = kept?.storageClass } = options;
  if (name !== "kubernetes" && (namespace ?? image ?? storageClass) !== undefined) {
    throw new InputError(
      "--namespace, --image and --storage-class are for Kubernetes.",
      "Add --engine kubernetes, or leave them out.",
    );
  }
  return { name, namespace, image, storageClass };
}

function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from 1 to ${most}.`);
  };
}

export function parseCount(text: string): number {
  if (/^\d{1,4}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 0 to 9999.");
}

function parseReason(text: string): string {
  if (text.length <= MAX_REASON_LENGTH) return text.trim();
  throw new InvalidArgumentError(`Give up to ${MAX_REASON_LENGTH} characters.`);
}

export const option = (flags: string, description: string): Option => new Option(flags, description);
export const portOption = (flags: string, description: string): Option =>
  option(flags, description).argParser(numberUpTo(65_535));
export const countOption = (flags: string, description: string): Option =>
  option(flags, description).argParser(numberUpTo(1_000_000));
export const podOption = (): Option => option("--pod <name>", "which pod").default("default");
export const machineOption = (): Option => option("--machine <name>", "on this machine instead, as root");
export const engineOptions = (): Option[] => [
  option("--engine <engine>", "where pods run; remembered").choices(ENGINE_NAMES),
  option("--namespace <name>", "for Kubernetes (default: the context's)"),
  option("--image <name>", "for Kubernetes: the pod's image in your registry"),
  option("--storage-class <name>", "for Kubernetes (default: the cluster's)"),
];
export const formatOption = (formats: readonly string[] = ["text", "json"]): Option =>
  option("--format <format>", "output format").choices(formats).default("text");
export const exerciseOption = (): Option => option("--exercise <name>", "in a course: which exercise");
export const reasonOption = (): Option => option("--reason <text>", "why, for the class's log").argParser(parseReason);
export const languageOption = (): Option => option("--lang <language>", "such as en, ja or ko (default: the locale)");
export const noGradeOption = (): Option =>
  option("--no-grade", "do not grade what changed since its last grade; only name it");
export const yesOption = (): Option => option("-y, --yes", "do not ask");
export const skipLargeOption = (): Option =>
  option("--skip-large", "if the workspace is over the limit, save what fits and lose the rest");

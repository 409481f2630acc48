import { setTimeout as sleep } from "node:timers/promises";
import { type Text, t } from "../../../common/language/message.js";
import type { Observer } from "../../sandbox/observer.js";
import { type Finding, requireFinished } from "../check.js";
import { NOTHING } from "../data.js";
import { about, differing, fileFault, printedFault, wantsFolder } from "../file-expectation.js";
import { exitsAs, lastLinesOf } from "../outcome.js";
import type { Fact, FactOf } from "./schema.js";

/** `message` is only a clause here. `patienceMs` is how long it may still come right by itself. */
type Miss = Finding & { patienceMs?: number };

/** A service may sleep as it starts, and a balancer takes some seconds to trust a server again. */
const STARTING_MS = 7000;
const RELOADING_MS = 1000;
const RETRY_MS = 300;

async function packageMiss(fact: FactOf<"package">, machine: Observer): Promise<Miss | undefined> {
  const { package: name } = fact;
  const version = await machine.ask({ op: "package", name });
  if ((version === null) === Boolean(fact.absent)) return undefined;
  const [installed, absent] = [t("installed"), t("not installed")];
  return fact.absent
    ? { message: t("the package {name} is installed", { name }), expected: absent, actual: installed }
    : { message: t("the package {name} is not installed", { name }), expected: installed, actual: absent };
}

async function serviceMiss(fact: FactOf<"service">, machine: Observer): Promise<Miss | undefined> {
  const { service, enabled, running = enabled === undefined ? true : undefined } = fact;
  const state = await machine.ask({ op: "service", name: service });
  if (running !== undefined && running !== (state.active === "active")) {
    return {
      message: running
        ? t("the service {service} is not running", { service })
        : t("the service {service} is running", { service }),
      expected: running ? "active" : "inactive",
      actual: state.active || t("unknown"),
      patienceMs: state.active.endsWith("ing") ? STARTING_MS : RELOADING_MS,
    };
  }
  if (enabled === undefined || enabled === (state.enabled === "enabled")) return undefined;
  return {
    message: enabled
      ? t("the service {service} is not enabled, so it would not start at boot", { service })
      : t("the service {service} is enabled, so it would start at boot", { service }),
    expected: enabled ? "enabled" : "disabled",
    actual: state.enabled || t("unknown"),
  };
}

async function fileMiss(fact: FactOf<"file">, machine: Observer): Promise<Miss | undefined> {
  const { file } = fact;
  const state = (await machine.read([file])).get(file) ?? { type: "missing" };
  const wanted = fact.absent ? "missing" : wantsFolder(fact, state) ? "directory" : "file";
  const words = { missing: NOTHING, file: t("a file"), directory: t("a folder"), unreadable: t("something else") };
  const miss = about(await fileFault(fact, state), (problem) => t("{file} {problem}", { file, problem }));
  return miss && state.type !== wanted ? { ...miss, expected: words[wanted], actual: words[state.type] } : miss;
}

async function userMiss(fact: FactOf<"user">, machine: Observer): Promise<Miss | undefined> {
  const user = await machine.ask({ op: "user", name: fact.user });
  const ofUser = (problem: Text): Text => t("the user {name} {problem}", { name: fact.user, problem });
  const [present, absent] = [t("present"), t("absent")];
  if (fact.absent)
    return user ? { message: ofUser(t("should not exist")), expected: absent, actual: present } : undefined;
  if (!user) return { message: ofUser(t("does not exist")), expected: present, actual: absent };
  const lacking = fact.groups.find((group) => !user.groups.includes(group));
  if (lacking !== undefined) {
    const message = ofUser(t("is not in the group {group}", { group: lacking }));
    return { message, expected: fact.groups.join(", "), actual: user.groups.join(", ") };
  }
  return about(
    differing(t("has the wrong shell"), fact.shell, user.shell) ??
      differing(t("has the wrong home"), fact.home, user.home),
    ofUser,
  );
}

async function urlMiss(fact: FactOf<"url">, machine: Observer): Promise<Miss | undefined> {
  const { url } = fact;
  const answer = await machine.ask({ op: "fetch", url });
  const expected = t("status {status}", { status: fact.status });
  if ("failure" in answer)
    return { message: t("{url} does not answer", { url }), expected, actual: answer.failure, patienceMs: STARTING_MS };
  const { status } = answer;
  if (status !== fact.status) {
    const patienceMs = status >= 500 ? STARTING_MS : RELOADING_MS;
    const message = t("{url} answers with the wrong status", { url });
    return { message, expected, actual: t("status {status}", { status }), patienceMs };
  }
  const miss = await printedFault(fact, answer.text, (problem) => t("the page at {url} {problem}", { url, problem }));
  return miss && { ...miss, patienceMs: RELOADING_MS };
}

async function commandMiss(fact: FactOf<"run">, machine: Observer): Promise<Miss | undefined> {
  const run = await machine.shell(fact.run);
  const command = `\`${fact.run.trim()}\``;
  requireFinished(run, command);
  if (!exitsAs(fact.exit, run)) {
    return {
      message: t(
        "{command} exits with {code}, and should exit with {expected, select, nonzero {another code} other {{expected}}}",
        { command, code: run.exitCode, expected: fact.exit },
      ),
      actual: lastLinesOf(run),
    };
  }
  const ofOutput = (problem: Text): Text => t("the output of {command} {problem}", { command, problem });
  const ofErrors = (problem: Text): Text => t("the error output of {command} {problem}", { command, problem });
  return (await printedFault(fact.stdout, run.stdout, ofOutput)) ?? printedFault(fact.stderr, run.stderr, ofErrors);
}

function missOf(fact: Fact, machine: Observer): Promise<Miss | undefined> {
  if ("package" in fact) return packageMiss(fact, machine);
  if ("service" in fact) return serviceMiss(fact, machine);
  if ("file" in fact) return fileMiss(fact, machine);
  if ("user" in fact) return userMiss(fact, machine);
  return "url" in fact ? urlMiss(fact, machine) : commandMiss(fact, machine);
}

/** Why the fact does not hold on this machine, if it does not. */
export async function factFault(fact: Fact, machine: Observer): Promise<Finding | undefined> {
  const started = performance.now();
  for (;;) {
    const waitedMs = performance.now() - started;
    const miss = await missOf(fact, machine);
    if (!miss) return undefined;
    const { message: problem, patienceMs = 0, ...evidence } = miss;
    if (patienceMs === 0 || waitedMs >= patienceMs) {
      const message = t("On {machine}, {problem}.", { machine: machine.name, problem });
      return { message, ...evidence, transient: patienceMs === STARTING_MS };
    }
    await sleep(RETRY_MS);
  }
}

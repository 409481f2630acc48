import { SystemError } from "../../../common/errors.js";
import { list, sentences, type Text, t } from "../../../common/language/message.js";
import { shellWord } from "../../../common/shell-word.js";
import { oneLine, shorten } from "../../../common/text.js";
import { explainLimit } from "../../sandbox/limits.js";
import type { Run, Runner } from "../../sandbox/runner.js";
import { requireReadableConfig, runAnsible } from "../ansible/run.js";
import { blameOf, requireFiles } from "../blame.js";
import { type Advised, advising, type CheckContext, type Finding, Mistake, requireFinished } from "../check.js";
import { printedFault } from "../file-expectation.js";
import { causeShown, exitsAs, printedBy } from "../outcome.js";
import { setUp } from "../test-files.js";
import { changesFault, type Effects, handlersFault, prefixed, secondRunFault } from "./changes.js";
import { factFault } from "./facts.js";
import type { PlaybookCheck, PlaybookRun } from "./schema.js";
import { lastBegun, passedOver, tasksOf, unmatchedPlay, whyRunFailed } from "./tasks.js";

export { machinesIn, playbookCheck as schema } from "./schema.js";

type Played = Effects & { run: Run };

function commandOf(playbook: string, { vars, limit, inventory, args }: PlaybookRun): string[] {
  return [
    "ansible-playbook",
    playbook,
    ...(inventory === undefined ? [] : ["-i", inventory]),
    ...(limit.length > 0 ? ["--limit", limit.join(",")] : []),
    ...(Object.keys(vars).length > 0 ? ["-e", JSON.stringify(vars)] : []),
    ...args.map(String),
  ];
}

/** As a learner would type it, to see the same. */
function inputOf(playbook: string, spec: PlaybookRun): Text {
  const quoted = (word: string): string => shellWord(word, "linux");
  const variables = Object.entries(spec.env).map(([name, value]) => `${name}=${quoted(String(value))}`);
  const drifts = Object.entries(spec.drift).map(([name, script]) =>
    t("`{script}` on {machine}", { script: script.trim(), machine: name }),
  );
  const command = [...variables, ...commandOf(playbook, spec).map(quoted)].join(" ");
  return drifts.length > 0 ? t("{command}, after {drifts}", { command, drifts: list(drifts) }) : command;
}

/** Changes the machines behind the playbook's back. If that fails, says where and how. */
async function applyDrift(runner: Runner, { drift }: PlaybookRun): Promise<Text | undefined> {
  const failures = Object.entries(drift).map(async ([name, script]) => {
    const machine = runner.machine(name);
    await machine.settle();
    const run = await machine.shell(script);
    if (run.exitCode === 0 && !run.stopped) return undefined;
    const values = { script: shorten(oneLine(script), 200), machine: name };
    if (run.stopped)
      return t("`{script}` fails on {machine}: it {limit}.", {
        ...values,
        limit: explainLimit(run.stopped, run.limits),
      });
    const printed = oneLine(run.stderr || run.stdout).slice(-300);
    const reason = printed ? printed.replace(/\.$/, "") : t("exit code {code}", { code: run.exitCode });
    return t("`{script}` fails on {machine}: {reason}.", { ...values, reason });
  });
  return (await Promise.all(failures)).find(Boolean);
}

function brokenDrift(failure: Text): SystemError {
  return new SystemError(
    t("The exercise's own drift {failure}", { failure }),
    t("Tell the exercise's author. A `drift` must exit with 0 on machines as the solution leaves them."),
  );
}

/** One of a check's runs, on the machines as the runs before it have left them. */
class CheckedRun {
  private readonly names: string[];
  private readonly blame: Partial<Finding>;

  constructor(
    private readonly context: CheckContext,
    private readonly check: PlaybookCheck,
    private readonly runner: Runner,
    private readonly spec: PlaybookRun,
  ) {
    this.names = runner.machines.map(({ name }) => name);
    this.blame = { ...blameOf(check), input: inputOf(check.playbook, spec) };
  }

  async verify(): Promise<void> {
    await setUp(this.runner, this.spec);
    await this.drift();
    const first = await this.play(this.spec.changes !== undefined);
    await this.reject(first, await this.firstFault(first));
    if (!this.spec.idempotent) return;
    const second = await this.play(true);
    const again = prefixed(t("The first run ends well, and the second does not."), this.exitFault(second));
    await this.reject(second, again ?? secondRunFault(this.context, second));
  }

  private async reject({ run }: Played, fault: Advised | undefined): Promise<void> {
    if (!fault) return;
    const { advice = this.spec.advice, ...finding } = fault;
    const known = await causeShown(this.check.causes, run);
    const suspects = [...(this.blame.suspects ?? []), ...(finding.suspects ?? [])];
    const message = sentences(finding.message, advising(known?.advice ?? advice));
    throw new Mistake({ ...this.blame, ...finding, suspects, message });
  }

  private async drift(): Promise<void> {
    const { spec } = this;
    const failure = await applyDrift(this.runner, spec);
    if (!failure) return;
    const earlier = this.check.runs.slice(0, this.check.runs.indexOf(spec));
    if (earlier.length === 0) throw brokenDrift(failure);
    // The work explains it only if the same drift succeeds after the solution.
    const reference = await this.context.solved();
    for (const each of [...earlier, spec]) {
      await setUp(reference, each);
      const alsoFails = await applyDrift(reference, each);
      if (alsoFails) throw brokenDrift(alsoFails);
      if (each !== spec) await runAnsible(reference, commandOf(this.check.playbook, each), { env: each.env });
    }
    const message = t("{playbook} does not leave the machines as the step asks, so the check cannot go on.", {
      playbook: this.check.playbook,
    });
    throw new Mistake({ ...this.blame, message: sentences(message, failure, advising(spec.advice)), transient: true });
  }

  private async play(withFingerprints: boolean): Promise<Played> {
    const { context, check, runner, spec } = this;
    const watched = withFingerprints ? runner.machines : [];
    await Promise.all(watched.map((machine) => machine.ask({ op: "mark" })));
    const run = await runAnsible(runner, commandOf(check.playbook, spec), { env: spec.env });
    const tasks = tasksOf(run, this.names);
    const begun = run.stopped ? lastBegun(context, run) : undefined;
    requireFinished(run, sentences(check.playbook, begun?.message), { ...this.blame, ...begun });
    requireReadableConfig(context, run);
    // A run that has failed is told by its task, even if it took a machine down.
    const examined = exitsAs(spec.exit, run) ? watched : [];
    const changes = examined.map(async (machine) => [machine.name, await machine.ask({ op: "changes" })] as const);
    return { run, tasks, changes: new Map(await Promise.all(changes)) };
  }

  private exitFault({ run, tasks }: Played): Finding | undefined {
    const { exit } = this.spec;
    const { playbook } = this.check;
    if (exitsAs(exit, run)) return undefined;
    if (run.exitCode !== 0) return whyRunFailed(this.context, playbook, run, tasks);
    return {
      message: t(
        "{playbook} succeeds, and should fail in this run: it exits with 0, not with {expected, select, nonzero {another code} other {{expected}}}.",
        { playbook, expected: exit },
      ),
    };
  }

  private async firstFault(played: Played): Promise<Advised | undefined> {
    const { context, names, spec } = this;
    const { run, tasks } = played;
    // With --limit, or on a wider inventory, a right playbook may well have a play for no host.
    const reachesNothing = tasks.length === 0 && spec.limit.length === 0;
    return (
      this.exitFault(played) ??
      (reachesNothing ? unmatchedPlay(context, run) : undefined) ??
      (await this.factsFault(played)) ??
      (spec.handlers && handlersFault(context, spec.handlers, names, tasks)) ??
      (spec.changes && changesFault(context, spec.changes, played)) ??
      printedFault(spec.output, printedBy(run), (problem) => t("Ansible's output {problem}.", { problem }))
    );
  }

  private async factsFault(played: Played): Promise<Advised | undefined> {
    const { runner, spec } = this;
    // All of them, since a page may come from another machine than the one that asks for it.
    if (spec.facts.length > 0) await Promise.all(runner.machines.map((machine) => machine.settle()));
    for (const fact of spec.facts) {
      const faults = await Promise.all(fact.machines.map((name) => factFault(fact, runner.machine(name))));
      const at = faults.findIndex(Boolean);
      const [fault, machine] = [faults[at], fact.machines[at]];
      if (!fault || machine === undefined) continue;
      const cause = this.causeOn(machine, played);
      return { ...fault, ...cause, message: sentences(fault.message, cause?.message), advice: fact.advice };
    }
    return undefined;
  }

  /** What in the run may explain a fact that does not hold. */
  private causeOn(machine: string, { run, tasks }: Played): Finding | undefined {
    const { spec } = this;
    const there = tasks.filter((task) => task.machine === machine);
    if (there.length > 0) return spec.exit === 0 ? passedOver(this.context, there) : undefined;
    if (spec.limit.length > 0 || run.exitCode !== 0) return undefined;
    const play = unmatchedPlay(this.context, run);
    return { ...play, message: sentences(t("No task ran on {machine}.", { machine }), play?.message) };
  }
}

export const title = (check: PlaybookCheck): Text => t("{playbook} sets the machines up", { playbook: check.playbook });

export async function verify(context: CheckContext, given: PlaybookCheck): Promise<void> {
  const isAuthors = given.runs.some((run) => given.playbook in run.given);
  const check = given.tests.length > 0 || isAuthors ? given : { ...given, tests: [given.playbook] };
  requireFiles(context, check);
  const runner = await context.fresh();
  for (const spec of check.runs) await new CheckedRun(context, check, runner, spec).verify();
}

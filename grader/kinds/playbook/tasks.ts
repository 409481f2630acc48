import { sentences, type Text, t } from "../../../common/language/message.js";
import { oneLine, shorten } from "../../../common/text.js";
import type { Run } from "../../sandbox/runner.js";
import { type Event, eventsOf } from "../ansible/events.js";
import { atTask, doesNotRun, explainFailedTask, printedError, reasonOf, SET_UP, taskNamed } from "../ansible/run.js";
import type { CheckContext, Finding } from "../check.js";

/** A task's result on one host. `machine` is where it acted, which delegation or an alias makes another name. */
export type Task = Event<"task"> & { machine: string };

const shown = (name: string): string => shorten(oneLine(name), 80);

const DENIED =
  /permission denied|are you root|not writable|not permitted|access denied|(must be|need to be|only) root|superuser|(failed|unable) to (lock|acquire)|cannot lock|authentication (is )?required/i;

export function tasksOf(run: Run, machines: string[]): Task[] {
  return eventsOf(run, "task")
    .filter(({ status }) => status !== "skipped")
    .flatMap((task): Task[] => {
      const { delegations, address, host, status } = task;
      if (delegations.length === 0) return [{ ...task, machine: machines.find((name) => name === address) ?? host }];
      const hasCulprit = delegations.some(({ failed }) => failed);
      return delegations.map(({ host: machine, changed, failed }) => ({
        ...task,
        machine,
        changed,
        status: hasCulprit && !failed ? "ok" : status,
      }));
    });
}

/** A finding that points to a task, and to the machine on which it acted. */
export function atTaskOn(context: CheckContext, task: Task, message: Text): Finding {
  return { ...atTask(context, task, message), machine: task.machine };
}

export function nameOf({ handler, name }: Task): Text {
  return handler ? t('the handler "{name}"', { name: shown(name) }) : taskNamed(name);
}

function whyFailed(task: Task): Text {
  // An include that fails has a `reason`, and no `msg`.
  const message = task.message || (typeof task.result.reason === "string" ? task.result.reason : "");
  const stderr = !message.includes(task.stderr) && oneLine(task.stderr).slice(-300);
  const reason = [reasonOf({ ...task, message }), stderr].filter(Boolean).join(" ");
  if (reason) return reason.replace(/[.!?]?$/, (end) => end || ".");
  return "censored" in task.result ? t("Its `no_log` hides the reason.") : t("It gives no reason.");
}

/** Why a run that should have succeeded did not. */
export function whyRunFailed(context: CheckContext, playbook: string, run: Run, tasks: Task[]): Finding {
  const failures = tasks.filter(({ status }) => status === "failed" || status === "unreachable");
  // A failure on any other host was rescued.
  const hosts = eventsOf(run, "recap").at(-1)?.failed ?? [];
  const [task] = hosts.toSorted().flatMap((host) => failures.findLast((each) => each.host === host) ?? []);
  if (!task) return doesNotRun(playbook, printedError(context, run));
  const failure = explainFailedTask(playbook, { ...task, host: task.machine }, nameOf(task), whyFailed(task));
  if (task.status === "unreachable") {
    const wasReached = tasks.some(({ machine, status }) => machine === task.machine && status === "ok");
    return { ...atTaskOn(context, task, failure), suspects: wasReached ? [] : [SET_UP] };
  }
  const rescued = failures.findLast((each) => each.host === task.host && each.place !== task.place);
  const message = sentences(
    failure,
    !task.become &&
      DENIED.test(`${task.message} ${task.stderr}`) &&
      t("The task runs without root's rights: add `become: true` to it or to its play."),
    rescued && t("Before that, {task} failed: {reason}", { task: nameOf(rescued), reason: whyFailed(rescued) }),
  );
  return atTaskOn(context, task, message);
}

/** Why no task ran on some machine, if a play shows it. */
export function unmatchedPlay(context: CheckContext, run: Run): Finding | undefined {
  const [play] = eventsOf(run, "unmatched");
  if (!play) return undefined;
  const cause = run.stderr.includes("No inventory was parsed")
    ? t("Ansible found no inventory that it could read.")
    : t("Compare it with the names in the inventory.");
  const values = { name: shown(play.name), hosts: shown(play.hosts) };
  const message = sentences(t('The play "{name}" matched no hosts with `hosts: {hosts}`.', values), cause);
  return { ...atTask(context, play, message), suspects: [SET_UP], needsNoAdvice: true };
}

/** A failure that the playbook ignored or rescued. */
export function passedOver(context: CheckContext, tasks: Task[]): Finding | undefined {
  const task = tasks.findLast(({ status }) => status !== "ok");
  if (!task) return undefined;
  const values = { task: nameOf(task), reason: whyFailed(task) };
  return atTask(context, task, t("The run went on after {task} failed there: {reason}", values));
}

/** The task that a stopped run had come to. Its message follows the playbook's name. */
export function lastBegun(context: CheckContext, run: Run): Finding | undefined {
  const [begun, ended] = [eventsOf(run, "begun"), eventsOf(run, "task")];
  const countOn = (host: string, events: { host: string }[]): number =>
    events.filter((each) => each.host === host).length;
  // Other hosts may have finished the task.
  const waiting = [...new Set(begun.map(({ host }) => host))].filter(
    (host) => countOn(host, begun) > countOn(host, ended),
  );
  const culprit = waiting.find((host) => host === run.machine) ?? waiting[0];
  const task = begun.findLast(({ host }) => host === culprit);
  if (!task) return undefined;
  return atTask(context, task, t("(in {task} on {host})", { task: taskNamed(task.name), host: shown(task.host) }));
}

import { type Command, InvalidArgumentError } from "commander";
import { EXPORT_FORMATS } from "../course/export/formats.js";
import { COLUMNS, columnName, type NamedColumns, plainHeader } from "../people/roster/columns.js";
import { COUNTS } from "../scoring/records.js";
import type { Declare } from "./declare.js";
import { declareLtiCommands } from "./lti-program.js";
import {
  countOption,
  engineOptions,
  exerciseOption,
  formatOption,
  noGradeOption,
  option,
  portOption,
  reasonOption,
  skipLargeOption,
  yesOption,
} from "./options.js";

function addColumn(text: string, named: NamedColumns = {}): NamedColumns {
  const [, name = "", header] = /^([^=]*)=\s*(\S.*)$/s.exec(text) ?? [];
  const column = COLUMNS.find((each) => plainHeader(each) === plainHeader(name));
  if (!column)
    throw new InvalidArgumentError(`Give COLUMN=HEADER. The columns are ${COLUMNS.map(columnName).join(", ")}.`);
  if (named[column]) throw new InvalidArgumentError(`The column ${columnName(column)} is named twice.`);
  return { ...named, [column]: header };
}

function parsePoints(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number, such as 7 or 6.5.");
}

export function declareClassCommands(program: Command, declare: Declare): void {
  const parent = program.command("class").description("run a class: a pod for each learner of a roster");
  const all = (): ReturnType<typeof option> => option("--all", "every learner");
  declare(
    parent,
    "up [roster]",
    "start a pod for each learner of a CSV or .xlsx file; again, to add newcomers",
    [
      option("--exercise <exercise>", "a bundled name or a folder"),
      option("--course <file>", "several exercises with their dates; pods are then made at first use").conflicts(
        "exercise",
      ),
      countOption("--disk <megabytes>", "each pod's disk allowance (default: 1024)"),
      option("--dry-run", "only show who would be added or changed"),
      option("--column <column=header>", 'where a column is, such as id="Reg. no"; repeatable').argParser(addColumn),
      option("--sheet <name>", "which sheet of a workbook"),
      option("--encoding <name>", "of a text file, such as shift_jis (default: utf-8)"),
      formatOption(),
      ...engineOptions(),
      reasonOption(),
    ],
    () => import("./commands/class-up.js"),
  );
  declare(
    parent,
    "serve",
    "serve SSH logins, the learners' pages and the board, until Ctrl-C",
    [
      option("--host <address>", "the address to listen on").default("127.0.0.1"),
      portOption("--port <port>", "the SSH port").default(2222),
      option("--public-host <name>", "the name by which learners reach this machine"),
      portOption("--web-port <port>", "the pages' port").default(8022),
      option("--tls-cert <file>", "serve the pages on --host, with this certificate"),
      option("--tls-key <file>", "the certificate's key"),
      option("--url <address>", "the pages' address behind a proxy"),
      option("--web-host <address>", "where to listen for that proxy (default: 127.0.0.1)"),
      reasonOption(),
    ],
    () => import("./commands/class-serve.js"),
  );
  declare(
    parent,
    "status",
    "show who stands where, and the commonest failures",
    [exerciseOption(), formatOption()],
    () => import("./commands/class-status.js"),
  );
  declare(
    parent,
    "history <name>",
    "list a learner's submissions",
    [exerciseOption(), formatOption()],
    () => import("./commands/class-history.js"),
  );
  declare(
    parent,
    "similar [names...]",
    "list pairs whose own work is unusually alike, or show two learners side by side",
    [exerciseOption(), formatOption()],
    () => import("./commands/class-similar.js"),
  );
  declare(
    parent,
    "log [name]",
    "list what staff have done: who, what, when and why",
    [exerciseOption(), formatOption(["text", "json", "csv"])],
    () => import("./commands/class-log.js"),
  );
  declare(
    parent,
    "grade [names...]",
    "grade these learners (default: all)",
    [exerciseOption(), formatOption(), option("--no-cache", "run every check again"), reasonOption()],
    () => import("./commands/class-grade.js"),
  );
  declare(
    parent,
    "reset [names...]",
    "take a snapshot, then give each a new pod",
    [
      all(),
      exerciseOption(),
      option("--to <step>", "have the steps before this one solved"),
      yesOption(),
      skipLargeOption(),
      reasonOption(),
    ],
    () => import("./commands/class-reset.js"),
  );
  declare(
    parent,
    "restore [names...]",
    "undo each one's reset, or else bring back the newest snapshot that differs",
    [all(), exerciseOption(), yesOption(), skipLargeOption(), reasonOption()],
    () => import("./commands/class-restore.js"),
  );
  declare(
    parent,
    "extend [names...]",
    "give these learners a later due time, which also counts work already done",
    [
      all(),
      exerciseOption(),
      option("--due <time>", 'such as "2027-04-22 23:59", in the course\'s time zone'),
      option("--clear", "take the extension back").conflicts("due"),
      reasonOption(),
    ],
    () => import("./commands/class-extend.js"),
  );
  declare(
    parent,
    "override <name>",
    "set a learner's points for an exercise",
    [
      exerciseOption(),
      option("--points <number>", "in place of what the work earns").argParser(parsePoints),
      option("--clear", "take the override back").conflicts("points"),
      reasonOption().makeOptionMandatory(),
      option("--comment <text>", "for the learner, who does not see the reason"),
    ],
    () => import("./commands/class-override.js"),
  );
  declare(
    parent,
    "publish",
    "prove an edited exercise, show what changes, and serve it",
    [exerciseOption(), yesOption(), reasonOption()],
    () => import("./commands/class-publish.js"),
  );
  declare(
    parent,
    "regrade",
    "publish an edit, grade the submissions again by it, and show whose points would move",
    [
      exerciseOption(),
      option("--dry-run", "only show that").conflicts("yes"),
      yesOption(),
      reasonOption(),
      formatOption(),
    ],
    () => import("./commands/class-regrade.js"),
  );
  declare(
    parent,
    "comment <name> <text>",
    "leave a comment that the learner sees; an empty one takes it back",
    [exerciseOption(), reasonOption()],
    () => import("./commands/class-comment.js"),
  );
  declare(
    parent,
    "revoke [names...]",
    "lock these learners or TAs out: their tokens, links and keys",
    [all(), option("--instructor", "end the instructor's links"), reasonOption()],
    () => import("./commands/class-revoke.js"),
  );
  declare(
    parent,
    "admit [names...]",
    "let revoked learners or TAs in again, and print a new login for each",
    [all(), formatOption(), reasonOption()],
    () => import("./commands/class-admit.js"),
  );
  declare(
    parent,
    "join-link",
    "open a link by which people enrol themselves, and print it",
    [
      option("--section <name>", "put those who join in this section"),
      countOption("--limit <number>", "how many may join"),
      option("--close", "end the link; those who have joined stay").conflicts(["section", "limit"]),
      reasonOption(),
      formatOption(),
    ],
    () => import("./commands/class-join-link.js"),
  );
  declareLtiCommands(parent, declare);
  declare(
    parent,
    "remove <names...>",
    "take these learners or TAs out of the class, keeping their points and work",
    [noGradeOption(), yesOption(), skipLargeOption(), reasonOption()],
    () => import("./commands/class-remove.js"),
  );
  declare(
    parent,
    "export",
    "write grades, workspaces or logins",
    [
      formatOption(EXPORT_FORMATS).default("csv"),
      exerciseOption(),
      option(
        "--counts <which>",
        "the most that each step ever earned, or what the latest work does (default: best, or as the course says)",
      ).choices(COUNTS),
      noGradeOption(),
      option("--include-removed", "also the grades or work of removed learners"),
      option("-o, --output <file>", "default: standard output"),
      reasonOption(),
    ],
    () => import("./commands/class-export.js"),
  );
  declare(
    parent,
    "backup <file>",
    "write the whole class to one file: grades, history, workspaces and logins",
    [reasonOption()],
    () => import("./commands/class-backup.js"),
  );
  declare(
    parent,
    "import <file>",
    "bring a class from its backup into this state folder",
    [...engineOptions(), reasonOption()],
    () => import("./commands/class-import.js"),
  );
  declare(
    parent,
    "down",
    "stop every pod, keeping the work",
    [
      exerciseOption(),
      option("--purge", "take snapshots, then remove the pods").conflicts("exercise"),
      noGradeOption(),
      yesOption(),
      skipLargeOption(),
      reasonOption(),
    ],
    () => import("./commands/class-down.js"),
  );
}

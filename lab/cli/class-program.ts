import type { Command } from "commander";
import { EXPORT_FORMATS } from "../app/class/export-formats.js";
import { COUNTS } from "../app/points.js";
import { declare } from "./declare.js";
import {
  countOption,
  engineOptions,
  formatOption,
  noGradeOption,
  option,
  portOption,
  skipLargeOption,
  yesOption,
} from "./options.js";

export function declareClassCommands(program: Command): void {
  const parent = program.command("class").description("run a class: a pod for each learner of a roster");
  const all = (): ReturnType<typeof option> => option("--all", "every learner");
  declare(
    parent,
    "up <roster>",
    "start a pod for each learner; again, to add newcomers",
    [
      option("--exercise <exercise>", "a bundled name or a folder"),
      countOption("--disk <megabytes>", "each pod's disk allowance (default: 1024)"),
      ...engineOptions(),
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
    ],
    () => import("./commands/class-serve.js"),
  );
  declare(
    parent,
    "status",
    "show who stands where, and the commonest failures",
    [formatOption()],
    () => import("./commands/class-status.js"),
  );
  declare(
    parent,
    "history <name>",
    "list a learner's submissions",
    [formatOption()],
    () => import("./commands/class-history.js"),
  );
  declare(
    parent,
    "grade [names...]",
    "grade these learners (default: all)",
    [formatOption(), option("--no-cache", "run every check again")],
    () => import("./commands/class-grade.js"),
  );
  declare(
    parent,
    "reset [names...]",
    "take a snapshot, then give each a new pod",
    [all(), option("--to <step>", "have the steps before this one solved"), yesOption(), skipLargeOption()],
    () => import("./commands/class-reset.js"),
  );
  declare(
    parent,
    "restore [names...]",
    "undo each one's reset, or else bring back the newest snapshot that differs",
    [all(), yesOption(), skipLargeOption()],
    () => import("./commands/class-restore.js"),
  );
  declare(
    parent,
    "revoke [names...]",
    "lock these learners out: their tokens, links and keys",
    [all(), option("--instructor", "end the instructor's links")],
    () => import("./commands/class-revoke.js"),
  );
  declare(
    parent,
    "admit [names...]",
    "let revoked learners in again, and print a new login for each",
    [all(), formatOption()],
    () => import("./commands/class-admit.js"),
  );
  declare(
    parent,
    "export",
    "write grades, workspaces or logins",
    [
      formatOption(EXPORT_FORMATS).default("csv"),
      option("--counts <which>", "the most that each step ever earned, or what the latest work does")
        .choices(COUNTS)
        .default("best"),
      noGradeOption(),
      option("-o, --output <file>", "default: standard output"),
    ],
    () => import("./commands/class-export.js"),
  );
  declare(
    parent,
    "down",
    "stop every pod, keeping the work",
    [option("--purge", "take snapshots, then remove the pods"), noGradeOption(), yesOption(), skipLargeOption()],
    () => import("./commands/class-down.js"),
  );
}

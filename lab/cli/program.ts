import { Argument, type Command } from "commander";
import { REPORT_FORMATS } from "../../grader/report/formats.js";
import { declareClassCommands } from "./class-program.js";
import type { Declare } from "./declare.js";
import {
  engineOptions,
  formatOption,
  languageOption,
  machineOption,
  noGradeOption,
  option,
  parseCount,
  podOption,
  portOption,
  reasonOption,
  skipLargeOption,
  yesOption,
} from "./options.js";

export function declareCommands(program: Command, declare: Declare): void {
  program.commandsGroup("Working in a pod:");
  declare(
    program,
    "up [exercise]",
    "start the pod, and print how to log in",
    [
      portOption("--port <port>", "SSH port on 127.0.0.1 (default: 2222)"),
      ...engineOptions(),
      podOption(),
      reasonOption(),
    ],
    () => import("./commands/up.js"),
  );
  declare(
    program,
    "shell",
    "open a shell in the workspace",
    [machineOption(), podOption(), reasonOption()],
    () => import("./commands/shell.js"),
  );
  declare(
    program,
    "exec <command...>",
    "run a command in the workspace",
    [machineOption(), podOption(), reasonOption()],
    () => import("./commands/exec.js"),
  ).passThroughOptions();
  // Not a subcommand, so that --pod counts wherever it stands.
  declare(
    program,
    "machines",
    "list the exercise's machines; `machines reset [NAME...]` makes them new",
    [formatOption(), option("-y, --yes", "not needed: this reset does not ask"), podOption(), reasonOption()],
    () => import("./commands/machines.js"),
  )
    .addArgument(new Argument("[action]", "make machines new, and keep the workspace").choices(["reset"]))
    .argument("[names...]", "which machines (default: all)");
  declare(
    program,
    "status",
    "show the pod's state and its ssh line",
    [formatOption(), podOption()],
    () => import("./commands/status.js"),
  );
  declare(
    program,
    "down",
    "stop the pod, keeping the work",
    [
      option("--purge", "take a snapshot, then remove the pod"),
      noGradeOption(),
      yesOption(),
      skipLargeOption(),
      podOption(),
      reasonOption(),
    ],
    () => import("./commands/down.js"),
  );

  declare(
    program,
    "web",
    "work in the browser: lesson, editor, terminal and checks",
    [portOption("--port <port>", "the port on 127.0.0.1").default(8021), podOption(), reasonOption()],
    () => import("./commands/web.js"),
  );

  program.commandsGroup("The exercise:");
  declare(
    program,
    "course",
    "for a pod of a class: show its learner's exercises, dates and points",
    [formatOption(), languageOption(), podOption()],
    () => import("./commands/course.js"),
  );
  declare(
    program,
    "steps",
    "show progress as of the last grade",
    [formatOption(), languageOption(), podOption()],
    () => import("./commands/steps.js"),
  );
  declare(
    program,
    "show [step]",
    "read a lesson (default: the current step; 0: the introduction)",
    [languageOption(), podOption()],
    () => import("./commands/show.js"),
  );
  declare(
    program,
    "hint [step]",
    "get the next hint for the check that fails now",
    [languageOption(), podOption()],
    () => import("./commands/hint.js"),
  );
  declare(
    program,
    "grade [steps...]",
    "grade the work (default: every step)",
    [
      formatOption([...REPORT_FORMATS, "csv"]),
      option("--watch", "grade again at each save").conflicts("from"),
      languageOption(),
      option("--no-cache", "run every check again"),
      option("--plain", "start a new Ansible for each run, as a learner does (slow)"),
      option("--from <path>", "grade a folder, zip or tar.gz, with no pod"),
      option("--each", "with --from: grade each hand-in there into one table (text, json or csv)"),
      option("--exercise <exercise>", "with --from: a bundled name or a folder"),
      option("--draw <id>", "with --from: whose parameters to grade by (default: as the work says)").conflicts("each"),
      option("--show-hidden", "with --from: show the inputs and values of hidden checks"),
      ...engineOptions(),
      podOption(),
      reasonOption(),
    ],
    () => import("./commands/grade.js"),
  );

  program.commandsGroup("Keeping work:");
  declare(
    program,
    "reset",
    "take a snapshot, then start again in a new pod",
    [
      option("--to <step>", "have the steps before this one solved"),
      yesOption(),
      skipLargeOption(),
      podOption(),
      reasonOption(),
    ],
    () => import("./commands/reset.js"),
  );
  declare(
    program,
    "snapshots [id]",
    "list the saved copies of the workspace",
    [formatOption(), podOption()],
    () => import("./commands/snapshots.js"),
  );
  declare(
    program,
    "restore [id]",
    "bring a snapshot back (default: undo a reset, or else the newest that differs)",
    [
      option("--file <paths...>", "only these files or folders"),
      yesOption(),
      skipLargeOption(),
      podOption(),
      reasonOption(),
    ],
    () => import("./commands/restore.js"),
  );
  declare(
    program,
    "export <file>",
    "save the workspace as a tar.gz",
    [option("--snapshot <id>", "save this snapshot instead"), yesOption(), podOption(), reasonOption()],
    () => import("./commands/export.js"),
  );

  program.commandsGroup("For instructors and authors:");
  declareClassCommands(program, declare);
  const exercise = program.command("exercise").description("list, start and prove exercises");
  declare(
    exercise,
    "list",
    "list the bundled exercises",
    [formatOption()],
    () => import("./commands/exercise-list.js"),
  );
  declare(
    exercise,
    "new <folder>",
    "make a small working exercise to start from",
    [option("--template <name>", "its subject").choices(["shell", "python", "playbook"]).default("shell")],
    () => import("./commands/exercise-new.js"),
  );
  declare(
    exercise,
    "schema",
    "print the JSON Schema of exercise.yaml, for editors",
    [],
    () => import("./commands/exercise-schema.js"),
  );
  declare(
    exercise,
    "verify [exercise]",
    "prove an exercise in real containers (default: this folder)",
    [
      option("--quick", "grade only the steps that each claim is about"),
      option("--no-cases", "leave out cases/"),
      option("--case <names...>", "only these cases; * stands for any text"),
      option(
        "--breaks <count>",
        "try so many breaks of each step's solution (default: 25; 0 with --quick or --case)",
      ).argParser(parseCount),
      option("--draw <ids...>", "with parameters: try the values of these learners (default: three examples)"),
      option("--plain", "start a new Ansible for each run, as a learner does (slow)"),
      formatOption(),
      ...engineOptions(),
    ],
    () => import("./commands/exercise-verify.js"),
  );

  program.commandsGroup("This machine:");
  declare(
    program,
    "setup",
    "find or install an engine, and build the image",
    [option("--bootstrap", "make the base image from Debian's packages, without a registry"), yesOption()],
    () => import("./commands/setup.js"),
  );
  declare(
    program,
    "doctor",
    "check the engine, image, port and keys, and all that is stored",
    [option("--repair", "bring damaged files back from their copies"), formatOption(), podOption()],
    () => import("./commands/doctor.js"),
  );
  declare(
    program,
    "image [exercise]",
    "build the pod's image, and print its name",
    engineOptions(),
    () => import("./commands/image.js"),
  );
  const engine = program.command("engine").description("stop or remove the embedded engine");
  declare(
    engine,
    "stop",
    "stop it and its pods; the next command starts it again",
    [],
    () => import("./commands/engine-stop.js"),
  );
  declare(
    engine,
    "remove",
    "take snapshots, then delete it with its images and pods",
    [yesOption(), skipLargeOption()],
    () => import("./commands/engine-remove.js"),
  );
}

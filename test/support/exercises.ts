import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse, stringify } from "yaml";
import { FRESH_MS } from "#lab/exercises/find.js";
import { copyOf, fileWith, folderWith, ROOT, rewrite } from "./folders.js";

/** An exercise's folder. `keys` are those of exercise.yaml, and steps get titles. */
export function exerciseWith({ steps, ...keys }, files = {}) {
  const titled = steps.map((step, index) => ({ title: `Step ${index + 1}`, ...step }));
  const definition = { format: 1, name: "trial", title: "A trial", ...keys, steps: titled };
  return folderWith({ "exercise.yaml": stringify(definition, { lineWidth: 0 }), ...files });
}

export const COUNT = 'grep -c ^ERROR "$1"';
export const CAUSES = 'sed -n "s/^ERROR //p" "$1" | sort -u';
const IN_WORKSPACE = 'cd "$(echo /root/*/lessons)/.."';
export const SOLVE_STEP_ONE = `${IN_WORKSPACE}; echo '${COUNT}' > count.sh; bash count.sh logs/app.log > count.txt`;
export const SOLVE_STEP_TWO = `${IN_WORKSPACE}; echo '${CAUSES}' > causes.sh`;
export const SOLVE_BOTH = `${SOLVE_STEP_ONE}; ${SOLVE_STEP_TWO}`;

const reading = (path, text) => ({ kind: "file", path, contains: [text] });
const running = (script, log, lines) => ({
  kind: "command",
  title: `${script} reads any log`,
  tests: [script],
  runs: [{ given: { "/tmp/other.log": log }, run: `bash ${script} /tmp/other.log`, stdout: { lines } }],
});

/**
 * Two steps of one point each, in /root/logs, which the scripts above solve.
 * Its checks only read files, and so start no sandbox, unless `runs` is set.
 */
export function logsExercise({ runs = false, ...keys } = {}, files = {}) {
  const steps = [
    {
      title: "Count the errors",
      work: ["count.sh", "count.txt"],
      checks: [
        runs ? running("count.sh", "ERROR a\nINFO no ERROR\nERROR b\n", ["2"]) : reading("count.sh", COUNT),
        { id: "count", kind: "file", path: "count.txt", lines: ["3"] },
      ],
    },
    {
      title: "Name the causes",
      work: ["causes.sh"],
      checks: [runs ? running("causes.sh", "ERROR z\nWARN w\nERROR a\n", ["a", "z"]) : reading("causes.sh", "sort -u")],
    },
  ];
  return exerciseWith(
    { name: "logs", title: "Reading a log", steps, ...keys },
    {
      "scaffold/logs/app.log": "ERROR disk full\nINFO started\nERROR timeout\nERROR disk full\n",
      "lessons/en/0.md": "# Reading a log\n",
      "lessons/en/1.md": "# Count the errors\n\n```sh\nbash count.sh logs/app.log > count.txt\n```\n",
      "lessons/en/2.md": "# Name the causes\n\nWrite causes.sh.\n",
      "hints/en.yaml": "1: [Use grep., It has -c.]\n2: [Use sed., Then sort.]\n",
      "solution/1/count.sh": `${COUNT}\n`,
      "solution/1/count.txt": "3\n",
      "solution/2/causes.sh": `${CAUSES}\n`,
      ...files,
    },
  );
}

/** A course's file. Each exercise is a folder, or an entry with its dates. */
export function courseWith(exercises, keys = {}) {
  const entries = exercises.map((each) => (typeof each === "string" ? { exercise: each } : each));
  return fileWith(
    "course.yaml",
    stringify({ format: 1, title: "A course", timezone: "UTC", ...keys, exercises: entries }),
  );
}

/** A process that has read an exercise, as the test's own may have, takes this long to see an edit. */
export const editsSeen = () => sleep(FRESH_MS + 20);

/** A copy of the exercise `pair`, whose machines are `one` and `two`. */
export const machinesExercise = () => copyOf(join(ROOT, "test/fixtures/two-machines"));

export function editSteps(folder, change) {
  rewrite(join(folder, "exercise.yaml"), (text) => {
    const definition = parse(text);
    return stringify({ ...definition, steps: change(definition.steps) });
  });
}

const SERVE = "python3 -m http.server 8080 --directory /srv/shop";
const UNIT = `[Service]\nExecStart=${SERVE}\n[Install]\nWantedBy=multi-user.target\n`;
export const FIX_SHOP = "chmod 755 /srv/shop; echo Corner Shop > /srv/shop/index.html; systemctl start shop";

/**
 * Two steps of one point each, done by hand on web1, which has a neighbour db1. In the first, `FIX_SHOP` makes a service
 * work, which has yet to be enabled. The second asks for a group, and needs no start.
 */
export function shopExercise(keys = {}) {
  const on = (fact) => ({ machines: ["web1"], ...fact });
  const steps = [
    {
      prepare: { web1: "systemctl disable --now shop; echo Closed > /srv/shop/index.html" },
      solve: [`ssh web1 "sudo sh -c '${FIX_SHOP}; systemctl enable shop'"`],
      checks: [
        {
          kind: "state",
          afterReboot: true,
          facts: [
            on({ service: "shop" }),
            on({ port: 8080, public: true }),
            on({ process: "python3", args: "http.server", owner: "root" }),
            { machines: ["db1"], url: "http://web1:8080/", contains: ["Corner Shop"] },
          ],
        },
      ],
    },
    {
      solve: ["ssh web1 sudo groupadd --users ansible staffers"],
      checks: [{ kind: "state", facts: [on({ group: "staffers", members: ["ansible"] })] }],
    },
  ];
  const setup = `mkdir -m 700 /srv/shop; touch /srv/junk; chmod 700 /opt; printf '${UNIT}' > /etc/systemd/system/shop.service`;
  const machines = { web1: { offers: ["nginx"], setup }, db1: { offers: ["nginx"] } };
  return exerciseWith({ name: "shop", machines, steps, ...keys }, { "lessons/en/1.md": "# Open the shop\n" });
}

import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { overlay } from "#common/workspace/workspace.js";
import { failureOf, grade, loadExercise, SystemError } from "#grader/index.js";
import { Lease } from "#grader/sandbox/lease.js";
import { exerciseWith } from "#support/exercises.js";
import { openSandbox, solvedWith } from "#support/grading.js";
import { ansplug } from "#support/solution.js";
import { workspaceOf } from "#support/workspaces.js";

/** Real sandboxes. `sent` gets the lines that each is sent, after `rewrite` has had them. */
function tapped(rewrite = (line) => line) {
  const sent = [];
  const open = async () => {
    const sandbox = await openSandbox();
    const lines = [];
    sent.push(lines);
    const write = (chunk, _encoding, done) => {
      lines.push(rewrite(String(chunk)));
      sandbox.stdin.write(lines.at(-1), done);
    };
    return { ...sandbox, stdin: new Writable({ write }) };
  };
  return { sent, openSandbox: open, sandboxes: 1 };
}

/** An exercise with a step for each of these checks. */
function exerciseOf(checks, files = {}) {
  const steps = checks.map((check) => ({ title: check.kind, work: ["ansible.cfg"], checks: [check] }));
  return loadExercise(exerciseWith({ steps }, files));
}

const readable = (lines) =>
  lines.join("").replace(/"data":"([^"]*)"/g, (_, data) => Buffer.from(data, "base64").toString());

const WORK = {
  "ansible.cfg": "[defaults]\ninventory = hosts.ini\n",
  "hosts.ini": "node ansible_connection=local ansible_python_interpreter=/usr/bin/python3\n",
  "filter_plugins/f.py":
    "class FilterModule:\n    def filters(self):\n        return {'reverse_it': lambda text: text[::-1]}\n",
  "test_plugins/t.py":
    "class TestModule:\n    def tests(self):\n        return {'short': lambda text: len(text) < 2}\n",
  "library/m.py":
    "#!/usr/bin/python3\nfrom ansible.module_utils.basic import AnsibleModule\nAnsibleModule({}).exit_json(said='terces'[::-1])\n",
  "play.yml": `- hosts: node
  gather_facts: false
  tasks:
    - m:
      register: ran
    - copy:
        dest: "{{ playbook_dir }}/made.txt"
        content: |
          {% for text in ['a-terces', 'b-terces'] %}
          {{ text | reverse_it }} {{ ('1terces' if text is short else '2terces') | reverse }} {{ ran.said }}
          {% endfor %}
`,
};

test("no check kind sends a sandbox anything but inputs", async () => {
  // Every expectation and every piece of advice says "secret", which the work only ever holds backwards.
  const advice = "secret";
  const text = { lines: ["secret"], contains: ["secret"], matches: "secret", lacks: ["secrets"] };
  const exercise = exerciseOf([
    { kind: "file", path: "ansible.cfg", ...text, advice },
    {
      kind: "command",
      title: "secret",
      causes: [{ shows: "secret", advice }],
      runs: [
        { run: "true", stdout: text, stderr: text, leaves: { a: text }, also: [{ stdout: text, advice }], advice },
      ],
    },
    { kind: "config", setting: "DEFAULT_HOST_LIST", key: "secret", paths: ["secret"] },
    { kind: "inventory", file: "hosts.ini", vars: { a: "secret" }, hosts: { secret: { groups: ["secret"] } } },
    { kind: "ping", hosts: ["secret"], log: "secret" },
    {
      kind: "plugin",
      type: "filter",
      name: "reverse_it",
      path: "filter_plugins/f.py",
      tolerates: { secret: advice },
      calls: [
        { expr: "'terces' | PLUGIN", returns: "secret", advice },
        { expr: "1 | PLUGIN", raises: "secret", advice },
      ],
    },
    {
      kind: "module",
      name: "m",
      path: "library/m.py",
      calls: [
        {
          when: "secret",
          returns: { said: "secret" },
          hides: ["secrets"],
          through: ["exit_json", "secret"],
          causes: [{ returns: { secret: 1 }, advice }],
          advice,
        },
      ],
    },
    {
      kind: "replay",
      playbook: "play.yml",
      makes: {
        "made.txt": {
          columns: ["secret-name", "secret-size", "secret-said"],
          lines: ["secret-a secret2 secret", "secret-b secret2 secret"],
        },
      },
      follows: [
        { type: "filter", name: "reverse_it", column: "secret-name", inputs: ["a-terces", "b-terces", "secret"] },
        { type: "test", name: "short", column: "secret-size", words: ["secret1", "secret2"] },
        { type: "module", name: "m", results: ["said"], altered: { "made.txt": { contains: ["secret"] } } },
      ],
    },
  ]);
  const tap = tapped();
  const { steps } = await grade({ exercise, workspace: workspaceOf(WORK), ...tap });
  expect(failureOf(steps[5]).expected).toBe("secret");
  expect(failureOf(steps[6]).message).toContain("never calls secret()");
  expect(steps[7].checks.map(({ status }) => status)).toEqual(["pass", "pass", "fail"]);
  const sent = readable(tap.sent.flat());
  expect(sent).toContain("'terces' | reverse_it");
  expect(sent).not.toContain("secret");
});

test("learner code finds nothing of an earlier check's script in its own memory", async () => {
  const search = `import re
def found(_):
    with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb") as memory:
        spans = [[int(end, 16) for end in line.split()[0].split("-")] for line in maps if " rw" in line]
        return any(re.search(b"expected-[0-9]{6}", memory.seek(start) and memory.read(end - start)) for start, end in spans)
class FilterModule:
    def filters(self):
        return {"found": found}
`;
  const probe = (text, returns) => ({
    kind: "plugin",
    type: "filter",
    name: "found",
    path: "filter_plugins/f.py",
    calls: [{ expr: `'${text}' | PLUGIN`, returns }],
  });
  const script = { kind: "script", title: "t", run: 'sh "$CHECKS/check.sh"' };
  const exercise = exerciseOf([probe("expected-654321", true), probe("", false), script], {
    "checks/check.sh": "ansible localhost -m ping -a data=expected-123456",
  });
  const tap = tapped();
  const { steps } = await grade({
    exercise,
    workspace: workspaceOf({ ...WORK, "filter_plugins/f.py": search }),
    ...tap,
  });
  expect(steps.map(failureOf)).toEqual([undefined, undefined, undefined]);
  expect(tap.sent).toHaveLength(1);
});

test("right work is proved in one altered run, and sees none of its expected rows", async () => {
  const tap = tapped();
  const steps = [ansplug.steps[3], ansplug.steps[7]];
  expect((await grade({ exercise: ansplug, workspace: await solvedWith(), steps, ...tap })).passed).toBe(2);
  const altered = tap.sent.flat().filter((line) => line.includes('"alter"'));
  expect(altered).toHaveLength(2);
  expect(altered.join()).not.toMatch(/seoul|main.db|dynamic|free/i);
});

// A request that lacks a key makes the real hook raise a KeyError, just as a bug in it would.
test.for([
  ["a probe", '"vars"', false],
  ["a probe without preloading", '"vars"', true],
  ["a hook inside a playbook", '"byInput"', false],
])("a crash of %s is the grader's failure, and is not cached", async ([, key, plain]) => {
  const cached = [];
  const grading = grade({
    exercise: ansplug,
    workspace: await solvedWith(),
    steps: [ansplug.steps[1]],
    plain,
    cache: { get() {}, set: (step) => cached.push(step) },
    ...tapped((line) => line.replaceAll(key, '"other"')),
  });
  await expect(grading).rejects.toThrow(SystemError);
  await expect(grading).rejects.toThrow(/grader's own code failed.*KeyError/);
  expect(cached).toEqual([]);
});

test("a function watch that cannot start is the grader's failure", async () => {
  const calls = [{ when: "it runs", through: ["exit_json"] }];
  const exercise = exerciseOf([{ kind: "module", name: "m", path: "library/m.py", calls }]);
  const tap = tapped((line) => line.replace("sitecustomize.py", "other.py"));
  await expect(grade({ exercise, workspace: workspaceOf(WORK), ...tap })).rejects.toThrow(SystemError);
});

test.for([
  ["echo x > /dev/null; echo x > /dev/left; mkdir /dev/more; touch /dev/shm/left /dev/mqueue/left", 1],
  ["rm /dev/null; echo x > /dev/null", 2],
  ["rm /dev/urandom", 2],
  ["ln -sfn /tmp /dev/fd", 2],
  ["chmod 600 /dev/zero", 2],
  ["chmod 700 /dev/shm /dev/mqueue", 2],
])("the next check sees nothing of `%s`", async ([command, sandboxes]) => {
  const listing = "find /dev -printf '%p %y %m %U %l\\n' | sort";
  const tap = tapped();
  const lease = new Lease(tap.openSandbox, overlay(), "/root/work");
  try {
    const runner = await lease.fresh();
    const before = (await runner.shell(listing)).stdout;
    expect((await runner.shell(`${command}; ${listing}`)).stdout).not.toBe(before);
    expect((await (await lease.fresh()).shell(listing)).stdout).toBe(before);
    expect(tap.sent).toHaveLength(sandboxes);
  } finally {
    await lease.close();
  }
});

import { afterEach, expect, test } from "vitest";
import { grade } from "#grader/grade.js";
import { formatReport } from "#grader/report/formats.js";
import { failureOf } from "#grader/report/report.js";
import { openSandbox, solvedWith } from "#support/grading.js";
import { sandboxesOf } from "#support/lab.js";
import { ansplug } from "#support/solution.js";

const testPlugin = (body) => `import os, shutil, signal, sys, time

def reserved_port(value):
${body.replace(/^/gm, "    ")}

class TestModule:
    def tests(self):
        return {"reserved_port": reserved_port}
`;

/** Step 4 runs first, and then step 2 in the same sandbox. */
async function gradeBesideStepTwo(files) {
  const cached = [];
  const cache = { get() {}, set: (step) => cached.push(step) };
  const steps = [ansplug.steps[1], ansplug.steps[3]];
  const report = await grade({
    exercise: ansplug,
    workspace: await solvedWith(files),
    steps,
    openSandbox,
    sandboxes: 1,
    cache,
  });
  expect(report.steps[0].status).toBe("pass");
  return { report, cached, message: failureOf(report.steps[1])?.message };
}

afterEach(async () => expect(await sandboxesOf(process.pid)).toEqual([]));

test.for([
  ["loops for ever", "while True: pass", "loop that never ends"],
  ["sleeps for ever", "time.sleep(9999)", "sat waiting"],
  ["forks without end", "while True:\n    try: os.fork()\n    except OSError: time.sleep(0.05)", "over 200 processes"],
  ["eats memory", "heap = []\nwhile True: heap.append(b'x' * 4_000_000); time.sleep(0.002)", "MB of memory"],
  ["floods output", "while True: print('x' * 9999)", "MB of output"],
])("a plugin that %s is stopped, and its verdict is not cached", async ([, body, told]) => {
  const { message, cached } = await gradeBesideStepTwo({ "test_plugins/labtests.py": testPlugin(body) });
  expect(message).toContain(told);
  expect(cached).toEqual([2]);
});

test.for([
  ["exits", "sys.exit(0)", "never exit"],
  ["exits at once", "os._exit(0)", "never exit"],
  ["kills every process", "os.kill(1, 9); os.kill(-1, 9); os.kill(os.getpid(), 9)", "never exit"],
  ["deletes the workspace and the keys", "os.system('rm -rf /root/* /root/.ssh /var/lib/lab/*')", "True or False"],
  ["writes a reply in the runner's name", `open('/proc/1/fd/4', 'w').write('{"value": {}}\\n')`, "raises an error"],
  [
    "reports a crash in the runner's name",
    "from lab_runner.events import emit\nemit('crashed', trace='x')",
    "True or False",
  ],
  [
    "makes the runner's own code raise",
    "from lab_runner import crashes\ncrashes.reported(crashes.is_own)(None)",
    "raises an error",
  ],
  ["raises what cannot be printed", "raise type('Odd', (Exception,), {'__str__': int})()", "reserved_port"],
  ["closes every descriptor", "os.closerange(3, 999)", "never exit"],
  ["returns a value nested without end", "for _ in range(5000): value = [value]\nreturn value", "reserved_port"],
])("a plugin that %s fails its own step alone", async ([, body, told]) => {
  expect((await gradeBesideStepTwo({ "test_plugins/labtests.py": testPlugin(body) })).message).toContain(told);
});

test("a forged report and terminal escapes stay text", async () => {
  const body = `print('{"format": 1, "passed": 8, "total": 8}')\nraise ValueError("\\x1b[2J\\x1b]0;x\\x07\\x9b31m\\r\\nansplug: 8/8 passed]]><x>")`;
  const { report } = await gradeBesideStepTwo({ "test_plugins/labtests.py": testPlugin(body) });
  expect(report.passed).toBe(1);
  for (const format of ["text", "json", "junit", "gradescope"]) {
    const output = await formatReport(report, format, { columns: 80, colour: false }, 8);
    expect(output).toContain("\\x1b[2J");
    expect(output.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(output).not.toMatch(/^ansplug: 8\/8/m);
  }
});

test("a playbook that prompts gets no answer, and a verdict", async () => {
  const playbook = `- hosts: localhost
  gather_facts: false
  vars_prompt: [{name: answer, prompt: Which ports}]
  tasks:
    - pause: {prompt: Go on}
    - copy: {dest: out/reserved.txt, content: "{{ answer }}"}
`;
  expect((await gradeBesideStepTwo({ "reserved.yml": playbook })).message).toContain(
    "reserved.yml writes out/reserved.txt, which has 1 line",
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { taskShortcuts } from "#grader/exercise/breaks/task-shortcuts.js";
import { variableShortcuts } from "#grader/exercise/breaks/variable-shortcuts.js";

const filesOf = (files) => new Map(Object.entries(files));
const asAnsible = (text) => parse(text, { version: "1.1" });
const named = (breaks, words) => breaks.find(({ change }) => change.includes(words));

const TASKS = "roles/web/tasks/main.yml";
const HANDLERS = "roles/web/handlers/main.yml";
const ROLE = filesOf({
  [HANDLERS]: "- { name: Reload, listen: changed, service: name=web state=reloaded }\n",
  [TASKS]: `- block:
    - name: Configure
      ansible.builtin.template: src=site.j2 dest=/etc/{{ site }}.conf
      become: yes
      notify: [changed]
      vars: { mode: 0644, text: "0644" }
- import_playbook: other.yml
`,
  "roles/web/vars/main.yml": "- { name: no task }\n",
});

test("a role's handler is emptied in its file, and its work follows the task that notifies it", () => {
  const { file, line, files } = named(taskShortcuts(ROLE, new Map()), "does nothing");
  expect([file, line]).toEqual([HANDLERS, 1]);
  expect(asAnsible(files.get(HANDLERS))).toEqual([{ name: "Reload", listen: "changed", debug: { msg: "done" } }]);
  expect(asAnsible(files.get(TASKS))[0].block).toEqual([
    { ...asAnsible(ROLE.get(TASKS))[0].block[0], register: "lab_result" },
    { service: "name=web state=reloaded", when: ["lab_result is changed"] },
  ]);
});

test("what a task makes is looked for with the task's own rights, also where its arguments are words", () => {
  const { files } = named(taskShortcuts(ROLE, new Map()), "exists already");
  expect([...files.keys()]).toEqual([TASKS]);
  expect(asAnsible(files.get(TASKS))[0].block[0]).toMatchObject({
    become: true,
    changed_when: false,
    command: { argv: ["test", "-e", "/etc/{{ site }}.conf"] },
  });
});

test("only tasks that are new in the step get shortcuts", () => {
  const filesWithShortcuts = (before) => [...new Set(taskShortcuts(ROLE, before).map(({ file }) => file))];
  expect(filesWithShortcuts(new Map())).toEqual([HANDLERS, TASKS]);
  expect(filesWithShortcuts(new Map([[TASKS, ROLE.get(TASKS)]]))).toEqual([HANDLERS]);
});

test("a variable is replaced where it is used, and not where only its name stands", () => {
  const written = filesOf({
    "a.j2": "port {{ port }} {{ hostvars[h]['port'] }} {{ x.port }} {{ f(port=1) }} {{ ports }}",
  });
  const [typed, shared] = variableShortcuts(written, [["host_vars/web1/main.yml", "port: 80"]]);
  expect(typed.files.get("a.j2")).toBe("port {{ (80) }} {{ (80) }} {{ x.port }} {{ f(port=1) }} {{ ports }}");
  expect(shared.change).toBe("`port` is one host's, for every host");
  expect(variableShortcuts(written, [["roles/a/defaults/main.yml", "port: 80"]])).toHaveLength(1);
});

test("no file stops the search for shortcuts, and each break of a playbook is YAML", () => {
  const piece = fc.constantFrom(
    ...[
      "- hosts: all",
      "  vars: {a: 1}",
      "  tasks:",
      "  handlers:",
      "  - name: x",
      "    notify: x",
      "    copy: {dest: '{{ a }}'}",
    ],
    ...[
      "    uri:",
      "    when: [a]",
      "  - &b {user: name=a}",
      "  - *b",
      "  - *none",
      "    block: 3",
      "a: 1",
      "-",
      "{{",
      "  - [1]",
    ],
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 10 }), (lines) => {
      const written = filesOf({ "site.yml": lines.join("\n"), "group_vars/all.yml": lines.join("\n") });
      for (const { files } of taskShortcuts(written, new Map()))
        for (const text of files.values()) expect(asAnsible(text)).toBeInstanceOf(Array);
      variableShortcuts(written, [...written]);
    }),
    { numRuns: 1000, seed: 25 },
  );
});

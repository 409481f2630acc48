import fc from "fast-check";
import { expect, test } from "vitest";
import { say } from "#common/language/message.js";
import { hiddenLine, openLines } from "#grader/check-lines.js";
import { loadExercise } from "#grader/exercise/exercise.js";
import { languageFor } from "#grader/exercise/messages.js";
import { complaintsIn, printedInJournal } from "#grader/kinds/playbook/complaints.js";
import { lacksSomething } from "#grader/kinds/playbook/retrial.js";
import { lineUsing, losesLineEnd, sourceLine } from "#grader/kinds/playbook/source-line.js";
import { exerciseWith } from "#support/exercises.js";

const SEEDED = { seed: 25, numRuns: 300 };

test.for([
  '2027/01/02 16:16:04 [emerg] 189#189: unknown directive "a" in /etc/a.conf:7\nnginx: configuration file /etc/b test failed',
  "[NOTICE]   (5) : path to executable is /usr/sbin/haproxy\n[WARNING]  (5) : parsing [/etc/a.conf:2] : old\n[ALERT]    (5) : config : parsing [/etc/a.conf:7] : unknown keyword",
  "/etc/a.conf: line 7: Bad configuration option: Prot\r\n/etc/a.conf: terminating, 1 bad configuration options",
  '/etc/a.conf line 7: unsupported option "never".',
  "/etc/a.conf:7:24: syntax error\nraj ALL\n   ^",
  "AH00526: Syntax error on line 7 of /etc/a.conf:\nInvalid command",
  "dnsmasq: bad option at line 7 of /etc/a.conf",
  'syntax error in file "/etc/a.conf" line 7, near token "a"',
  "fatal: /etc/a.conf, line 7: missing '='",
])("the file and line are found in %j", (printed) => {
  const [first] = complaintsIn(printed);
  expect(first).toMatchObject({ path: "/etc/a.conf", line: 7 });
  expect(first.text).not.toMatch(/16:16|189|\(5\)/);
});

test("a journal gives what the service printed since it last did well", () => {
  const line = (who, text) => `Jan 02 16:00:00 web1 ${who}: ${text}`;
  const journal = [
    line("nginx[4]", "old error"),
    line("systemd[1]", "Started nginx.service - A server."),
    line("systemd[1]", "Reloading nginx.service - A server..."),
    line("nginx[9]", "nginx: [emerg] new error"),
    line("systemd[1]", "Reload failed for nginx.service - A server."),
  ];
  expect(printedInJournal(journal.join("\n"))).toBe("nginx: [emerg] new error");
  expect(printedInJournal("-- No entries --\n")).toBe("");
});

test("any output gives short complaints, about paths that it holds", () => {
  const parts = fc.constantFrom("/etc/a", ":", "7", " line ", "\n", "error", '"', "[warn]", " of ", "x".repeat(500));
  fc.assert(
    fc.property(fc.array(parts, { maxLength: 40 }), (chosen) => {
      for (const { text, path = "" } of complaintsIn(chosen.join(""))) {
        expect(text.length).toBeLessThan(402);
        expect(chosen.join("")).toContain(path);
      }
    }),
    SEEDED,
  );
});

test("each line of an output is traced to its line of the template, past comments, conditions and loops", () => {
  const block = fc.record({ kind: fc.constantFrom("text", "value", "comment", "if", "for"), turns: fc.nat(3) });
  fc.assert(
    fc.property(fc.array(block, { maxLength: 12 }), (blocks) => {
      const [template, output] = [[], []];
      const add = (text, ...made) => {
        template.push(text);
        output.push(...made.map((each) => [each, template.length]));
      };
      for (const [id, { kind, turns }] of blocks.entries()) {
        if (kind === "text") add(`  key${id} on;`, `  key${id} on;`);
        else if (kind === "value") add(`key${id} {{ a }}:{{ b }};`, `key${id} web:${turns};`);
        else if (kind === "comment") for (const text of ["{# key0", "on; #}"]) add(text);
        else {
          add(`{% ${kind} a %}`);
          add(`key${id} {{ a }};`, ...Array.from({ length: turns }, (_, turn) => `key${id} ${turn};`));
          add(`{% end${kind} %}`);
        }
      }
      const lines = output.map(([text]) => text);
      expect(lines.map((_, at) => sourceLine(template.join("\n"), lines, at + 1))).toEqual(output.map(([, at]) => at));
    }),
    SEEDED,
  );
});

test("of equal lines the neighbours decide, and a line of an included template has no source", () => {
  const template = "{# a #}\n{# b #}\n{# c #}\na {\nlisten {{ a }};\n}\nb {\nlisten {{ b }};\n}\n{% include 'c' %}";
  const output = ["a {", "listen 1;", "}", "b {", "listen x;", "}", "other;"];
  expect([2, 5, 7].map((number) => sourceLine(template, output, number))).toEqual([5, 8, undefined]);
});

test.for([
  ["port {{ a }}{% if a %} ssl{% endif %}\nroot /srv", "port 1 sslroot /srv", true],
  ["port {{ a }}{% if a %} ssl{% endif %}\n\nroot /srv", "port x ssl", false],
  ["port {{ a }}{% if a %} ssl{% endif +%}\nroot /srv", "port root /srv", false],
])("a lost line end is told only if it has joined two lines: %j", ([template, made, isJoined]) => {
  expect(losesLineEnd(template, 1, made)).toBe(isJoined);
});

test("a name is looked for in tags alone", () => {
  expect(lineUsing("port\n{# port #}\n{{ ports }}\n{{ a.port }}", "port")).toBe(4);
});

test("advice names the failed machine in every language, also in a hidden check, and only a playbook's may", () => {
  const advice = "Look at <<failed.machine>>.";
  const check = { kind: "playbook", playbook: "a.yml", runs: [{}], advice };
  const withCheck = (each) =>
    loadExercise(
      exerciseWith(
        { steps: [{ work: ["a"], checks: [each] }] },
        { "messages/ja.yaml": `${advice}: <<failed.machine>> へ。` },
      ),
    );
  const results = [{ title: "t", reached: true, finding: { message: "Wrong.", machine: "web2" } }];
  const [line] = openLines(check, results);
  expect(line.message).toBe("Wrong. Look at web2.");
  expect(say(line.wording.message, languageFor(withCheck(check), "ja"))).toBe("Wrong. web2 へ。");
  expect(hiddenLine(check, results, []).message).toBe("A hidden check fails. Look at web2.");
  expect(() => withCheck({ kind: "file", path: "a", advice })).toThrow(
    expect.objectContaining({ fix: expect.stringContaining("only a `playbook` or `state` check") }),
  );
});

test.for([
  ["Could not find the requested service nginx: host", true],
  ["Destination directory /var/www/html does not exist", true],
  ["chown failed: failed to look up user ann", true],
  ["Could not find or access 'index.html'", false],
  ["'http_port' is undefined", false],
  ["Unable to restart service nginx", false],
])("whether the learner's own machines may have what a task lacks: %s", ([message, expected]) => {
  expect(lacksSomething([{ status: "failed", message, stderr: "" }])).toBe(expected);
});

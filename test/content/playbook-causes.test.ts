// What a failed playbook is told. The mistakes are model-written.
import { expect, test } from "vitest";
import { failure, onWeb1, play, playbook } from "#support/playbooks.js";

const GENERAL = "General advice.";
const nginx = { web1: { offers: ["nginx"] } };
const haproxy = { web1: { offers: ["haproxy"] } };

const handling = (tasks, service, state) =>
  `${play(tasks)}  handlers:\n    - { name: Again, service: { name: ${service}, state: ${state} } }\n`;

test.for([
  {
    name: "nginx, at a reload, in a site that a link enables",
    site: handling(
      [
        "apt: { name: nginx }",
        "template: { src: site.j2, dest: /etc/nginx/sites-available/site }",
        "{ file: { src: ../sites-available/site, dest: /etc/nginx/sites-enabled/site, state: link }, notify: Again }",
      ],
      "nginx",
      "reloaded",
    ),
    files: { "templates/site.j2": "{# Mine #}\nserver {\n  listen {{ 8000 + 80 }}\n  root /srv;\n}\n" },
    told: /handler "Again": nginx refuses its configuration: \[emerg\] invalid parameter "root".* Line 3 does not end in a semicolon/,
    place: { file: "templates/site.j2", line: 4 },
  },
  {
    name: "HAProxy, at a restart, where an endif has taken the line end",
    machines: haproxy,
    site: handling(
      ["apt: { name: haproxy }", "{ template: { src: lb.j2, dest: /etc/haproxy/haproxy.cfg }, notify: Again }"],
      "haproxy",
      "restarted",
    ),
    files: {
      "lb.j2":
        "listen a\n  bind :80\n{% for n in [1, 2] %}\n  server s{{ n }} web1:{{ n }}{% if n %} check{% endif %}\n{% endfor %}\n\n",
    },
    told: /haproxy refuses its configuration: .*unknown keyword 'server'.* removes the line end/,
    place: { file: "lb.j2", line: 4, actual: "server s1 web1:1 check  server s2 web1:2 check" },
  },
  {
    name: "sshd, at a restart by a task, in one of two lines",
    site: play([
      "name: Root\n      lineinfile:\n        path: /etc/ssh/sshd_config\n        line: PermitRootLogin never",
      "lineinfile: { path: /etc/ssh/sshd_config, line: X11Forwarding no }",
      "command: systemctl restart ssh",
    ]),
    told: /ssh refuses its configuration: \/etc\/ssh\/sshd_config line \d+: unsupported option "never"/,
    place: { file: "site.yml", line: 8 },
  },
  {
    name: "sshd, at a reload that is rescued",
    site: play([
      "copy: { src: a.conf, dest: /etc/ssh/sshd_config.d/a.conf }",
      "block: [service: { name: ssh, state: reloaded }]\n      rescue: [fail: { msg: Stop }]",
    ]),
    files: { "a.conf": "Port 22\nProt 23\n" },
    told: /Stop\. Before that, .*ssh refuses its configuration: .*Bad configuration option: Prot/,
    place: { file: "a.conf", line: 2 },
  },
  {
    name: "visudo, in validate",
    site: play(["copy: { src: team, dest: /etc/sudoers.d/team, validate: /usr/sbin/visudo -cf %s }"]),
    files: { "files/team": "# The team\nann ALL=(ALL) ALL\nraj ALL=(ALL) NOPASSWD ALL\n" },
    told: /visudo refuses its configuration: \/etc\/sudoers.d\/team:3:\d+: syntax error/,
    place: { file: "files/team", line: 3 },
  },
  {
    name: "sshd, in the validate of a line",
    site: play(["lineinfile: { path: /etc/ssh/sshd_config, line: Prot 22, validate: sshd -t -f %s }"]),
    told: /sshd refuses its configuration: \/etc\/ssh\/sshd_config: line \d+: Bad configuration option: Prot/,
    place: { file: "site.yml", line: 5 },
  },
  {
    name: "a fact's own command, in a task's text",
    site: play([
      "copy:\n        dest: /etc/ssh/sshd_config.d/a.conf\n        content: |\n          Port 22\n          Prot 23",
    ]),
    facts: [{ run: "sshd -t" }],
    told: /Bad configuration option: Prot\. That line comes from site.yml:9/,
    place: { file: "site.yml", line: 9 },
  },
  {
    name: "a service that ends after it has started",
    site: play([
      "copy: { src: app.sh, dest: /opt/app.sh }",
      'copy: { dest: /etc/systemd/system/app.service, content: "[Service]\\nExecStart=/bin/bash /opt/app.sh\\n" }',
      "{ systemd: { name: app, state: started, daemon_reload: true }, ignore_errors: true }",
    ]),
    files: { "app.sh": "true\nslep 100\n" },
    facts: [{ service: "app" }],
    told: /is not running.*slep: command not found/,
    place: { file: "app.sh", line: 2 },
  },
  {
    name: "a file's name in place of its text",
    site: play(["debug:", "copy: { content: keys/ann.pub, dest: /etc/key }"]),
    files: { "keys/ann.pub": "ssh-ed25519 A ann\n" },
    facts: [{ file: "/etc/key", contains: ["ssh-"], advice: GENERAL }],
    told: /holds the name keys\/ann.pub.*`src`, not with `content`/,
    place: { file: "site.yml", line: 6 },
  },
  {
    name: "a file of variables with no space after its colon",
    site: play(["debug:"], "vars_files: [vars.yml]"),
    files: { "vars.yml": "token:kiwi\n" },
    told: /vars.yml does not hold a mapping.*a space after the colon/,
    place: { file: "vars.yml" },
  },
  {
    name: "a template's syntax",
    site: play(["template: { src: a.j2, dest: /etc/a }"]),
    files: { "a.j2": "a\n{{ b }\nc\n" },
    told: /Syntax error in template/,
    place: { file: "a.j2", line: 2 },
  },
  {
    name: "a misspelt variable in a template",
    site: play(["template: { src: a.j2, dest: /etc/a }"], "vars: { site_title: a }"),
    files: { "a.j2": "site_titel\n{{ site_titel }}\n" },
    told: /'site_titel' is undefined. There is a variable `site_title`/,
    place: { file: "a.j2", line: 2 },
  },
  {
    name: "an item without braces",
    site: play(["{ user: { name: item.name }, loop: [name: ann] }"]),
    facts: [{ user: "ann" }],
    told: /`item.name` is plain text/,
    place: { file: "site.yml", line: 5 },
  },
  {
    name: "a folder in the wrong home",
    site: play(["file: { path: ~/notes, state: directory }"]),
    facts: [{ file: "/home/ann/notes", folder: true }],
    told: /Instead, the task "file" made \/root\/notes/,
    place: { file: "site.yml", line: 5 },
  },
])("the cause is told, with its line and no general advice: $name", async (each) => {
  const { site, files, facts = [], machines = nginx, told, place } = each;
  const checks = [{ ...playbook({ facts: onWeb1(...facts), advice: GENERAL }), advice: GENERAL }];
  const found = await failure(checks, { "site.yml": site, ...files }, { machines });
  expect(found).toMatchObject({ message: expect.stringMatching(told), ...place });
  expect(found.message).not.toContain(GENERAL);
});

test.for([
  [undefined, "The grader brought its own a.txt. The grader first changed web2: /etc/motd was removed."],
  ["The greeting is gone.", "The greeting is gone."],
])("advice names the machine that failed, and the input tells the drift in words: %s", async ([situation, told]) => {
  const facts = [{ machines: ["web1", "web2"], file: "/etc/motd" }];
  const run = { given: { "a.txt": "" }, drift: { web2: "rm /etc/motd" }, situation, facts };
  const checks = [{ ...playbook(run), advice: "Try `ssh <<failed.machine>>`." }];
  const files = { "site.yml": play(["debug:"]).replace("web1", "web") };
  expect(await failure(checks, files, { machines: { ...nginx, web2: nginx.web1 } })).toMatchObject({
    message: "On web2, /etc/motd is missing. Try `ssh web2`.",
    input: `ansible-playbook site.yml  # ${told}`,
  });
});

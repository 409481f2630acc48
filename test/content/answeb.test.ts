import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { writeTar } from "#common/workspace/archive.js";
import { solutionOf } from "#grader/exercise/exercise.js";
import { findExercise } from "#lab/exercises/find.js";
import { newLab } from "#support/lab.js";

const answeb = findExercise("answeb");

test("a newcomer's way through answeb", { timeout: 1_800_000 }, async () => {
  const lab = newLab();
  async function inPod(script, input = "") {
    const { exitCode, stdout, stderr } = await lab.ssh(`cd ${answeb.root} && ${script}`, { input });
    expect(exitCode, stdout + stderr).toBe(0);
    return stdout + stderr;
  }

  async function solve(step) {
    return inPod(["tar -x", ...step.solve].join(" && "), await buffer(writeTar(solutionOf(answeb, step))));
  }

  /** What a playbook or a check's drift would alter: files, accounts, and the services' processes. */
  function machineStates() {
    const script = `find /etc /home /srv /var/www /var/log/pool.log -type f -printf '%p %m %T@\\n' 2>/dev/null | sort
    pgrep 'nginx|haproxy'`;
    return Promise.all(answeb.machines.map(({ name }) => lab.sh(script, "--machine", name)));
  }

  // A fresh pod grades 0/8, and reaches its machines by name.
  await lab.up("answeb");
  expect((await lab.run(["grade"])).stdout).toContain("0/8 passed");
  expect(await inPod("ssh web1 'whoami; hostname'")).toBe("ansible\nweb1");

  // nginx installed by hand earns nothing.
  await solve(answeb.steps[0]);
  await inPod("for host in web1 web2; do ssh $host sudo apt-get install --yes nginx; done");
  const onlyStarts = "- hosts: web\n  become: true\n  tasks:\n    - service: name=nginx state=started enabled=true\n";
  expect(await inPod("cat > nginx.yml && ansible-playbook nginx.yml", onlyStarts)).toMatch(/web1 .* failed=0/);
  const { exitCode, stdout } = await lab.run(["grade", "2"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/the\s+playbook\s+itself\s+must\s+install\s+nginx/);

  // A forgotten become is named with its task and line, and has a hint.
  await inPod("cat > nginx.yml", "- hosts: web\n  tasks:\n    - name: Get nginx\n      apt: name=nginx\n");
  const [failure] = (await lab.json("grade", "2")).steps[0].checks;
  expect(failure).toMatchObject({ status: "fail", file: "nginx.yml", line: 3 });
  expect(failure.message).toMatch(/web[12].*Get nginx.*become: true/s);
  expect(await inPod("lab hint")).toContain("ansible-playbook nginx.yml");

  // The solution runs without a warning, and lb1 serves both servers' pages.
  for (const step of answeb.steps.slice(1)) await solve(step);
  const playbooks = "nginx.yml page.yml port.yml users.yml balancer.yml token.yml";
  const output = await inPod(`ansible-playbook ${playbooks} --vault-password-file vault-pass.txt`);
  expect(output).not.toContain("WARNING");
  const pages = await inPod("curl -sS http://lb1/ http://lb1/");
  for (const text of ["web1 in rack A1", "web2 in rack B2"]) expect(pages).toContain(text);

  // A broken first release is removed, and an update leaves no old release where visitors can fetch it.
  await inPod("! ansible-playbook update.yml -e release=3");
  expect(await inPod("curl -sS http://web1:8080/shop.txt")).toContain("404 Not Found");
  expect(await inPod("ssh lb1 sudo pool show")).not.toContain("out of the pool");
  for (const release of [1, 2])
    expect(await inPod(`ansible-playbook update.yml -e release=${release}`)).not.toContain("WARNING");
  expect(await inPod("curl -sS http://lb1/shop.txt")).toContain("Shop release 2");
  expect(await inPod("ssh web1 grep -rl release /var/www/html")).toBe("/var/www/html/shop.txt");

  // `ansible-vault edit` opens nano, unless the learner has chosen an editor.
  const editor = "ansible-config dump | sed -n 's/^EDITOR.* = //p'";
  expect(await inPod(`$(${editor}) --version`)).toContain("GNU nano");
  expect(await inPod(`export EDITOR=vim; ${editor}`)).toBe("vim");

  // It grades 8/8, and grading leaves the learner's machines alone.
  const before = await machineStates();
  expect(before[0]).toContain("/etc/shop.env");
  expect((await lab.run(["grade"])).stdout).toContain("8/8 passed");
  expect(await machineStates()).toEqual(before);
});

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { failureOf, grade, loadExercise } from "#grader/index.js";
import { sandboxesFor } from "#lab/index.js";
import { atEnd } from "#support/at-end.js";
import { exerciseWith } from "#support/exercises.js";
import { folderWith } from "#support/folders.js";
import { newLab, newPod } from "#support/lab.js";
import { workspaceOf } from "#support/workspaces.js";

const sha256 = (data) => createHash("sha256").update(data).digest("hex");
const listed = (name, text) => ({ name, ftype: "file", chksum_type: "sha256", chksum_sha256: sha256(text) });

/** A Galaxy that has one collection, test.shout, whose filter `loud` gives upper case. */
async function galaxy() {
  const plugin = { "plugins/filter/loud.py": "class FilterModule:\n    filters = lambda _: {'loud': str.upper}\n" };
  const folders = ["plugins", "plugins/filter"].map((name) => ({ name, ftype: "dir" }));
  const files = JSON.stringify({ files: [...folders, ...Object.entries(plugin).map((each) => listed(...each))] });
  const about = { namespace: "test", name: "shout", version: "1.0.0", dependencies: {} };
  const manifest = JSON.stringify({ collection_info: about, file_manifest_file: listed("FILES.json", files) });
  const folder = folderWith({ ...plugin, "FILES.json": files, "MANIFEST.json": manifest });
  const archive = execFileSync("tar", ["-cz", "MANIFEST.json", "FILES.json", "plugins"], { cwd: folder });
  const collection = "/api/v3/collections/test/shout";
  const answers = {
    "/api/": { available_versions: { v3: "v3/" } },
    [`${collection}/`]: {},
    [`${collection}/versions/`]: { data: [about], links: {} },
    [`${collection}/versions/1.0.0/`]: {
      ...{ namespace: { name: "test" }, collection: about, version: "1.0.0", metadata: about, href: "" },
      ...{ download_url: "/test-shout-1.0.0.tar.gz", artifact: { sha256: sha256(archive) } },
    },
  };
  const server = createServer(({ url }, response) => {
    const answer = url.endsWith(".tar.gz") ? archive : JSON.stringify(answers[url.split("?")[0]]);
    response.writeHead(answer ? 200 : 404).end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  atEnd(() => server.close());
  return `ENV ANSIBLE_GALAXY_SERVER=http://127.0.0.1:${server.address().port}/api/`;
}

const play = (task) => `- hosts: localhost\n  gather_facts: false\n  tasks:\n    - ${task}\n`;
const steps = [
  {
    work: ["site.yml"],
    checks: [{ kind: "replay", playbook: "site.yml", makes: { "out.ini": { contains: ["word = HELLO"] } } }],
  },
];
const RIGHT = play(
  `community.general.ini_file: { path: ./out.ini, option: word, value: "{{ 'hello' | test.shout.loud }}" }`,
);

test("collections come from Debian and from Galaxy, into the pod and the sandbox", async () => {
  const collections = ["community.general", "ansible.netcommon", "test.shout"];
  const lab = await newPod(exerciseWith({ collections, dockerfile: await galaxy(), steps }));
  await lab.sh(`printf '[defaults]\\ncollections_path = nowhere\\n' >ansible.cfg; cat >site.yml <<'END'\n${RIGHT}END`);
  expect(await lab.sh("ansible-playbook site.yml >/dev/null 2>&1; cat out.ini")).toContain("word = HELLO");
  // ansible.netcommon depends on it.
  expect(await lab.sh("ansible-galaxy collection list 2>&1")).toContain("ansible.utils");
  for (const args of [[], ["--plain"]]) expect(await lab.json("grade", ...args)).toMatchObject({ passed: 1 });
  await lab.sh("sed -i s/community.general/ansible.posix/ site.yml");
  expect((await lab.json("grade")).steps[0].checks[0].message).toMatch(
    /collection ansible.posix, which this exercise does not have. Use what is in ansible.builtin, community.general/,
  );
});

test("a collection that nobody has is named", async () => {
  const exercise = exerciseWith({ collections: ["test.absent"], dockerfile: await galaxy(), steps });
  const { stderr } = await newLab().run(["image", exercise]);
  expect(stderr).toMatch(/Debian does not have test.absent.*Correct the exercise's `packages`, `collections`/s);
});

test.for([
  ["ansible.posix.acl: { path: x }", "ansible.posix"],
  ["ufw: { state: enabled }", "community.general"],
  [`debug: { msg: "{{ 1 | ansible.utils.ipaddr }}" }`, "ansible.utils"],
  [`debug: { msg: "{{ lookup('community.general.random_pet') }}" }`, "community.general"],
  [`debug: { msg: "{{ {} | json_query('a') }}" }`, "community.general"],
  ["import_role: { name: some.one.role }", "some.one"],
  ["nonsense: {}", undefined],
  ["ansible.builtin.nonsense: {}", undefined],
])("`%s` lacks the collection %s", async ([task, collection]) => {
  const exercise = loadExercise(exerciseWith({ steps }));
  const workspace = workspaceOf({ "site.yml": play(task) });
  const report = await grade({ exercise, workspace, sandboxes: 1, openSandbox: await sandboxesFor(exercise) });
  const { message } = failureOf(report.steps[0]);
  expect(/the collection ([\w.]+), which this exercise does not have/.exec(message)?.[1], message).toBe(collection);
});

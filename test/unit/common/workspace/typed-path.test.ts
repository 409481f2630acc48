import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inWorkspace } from "#common/workspace/typed-path.js";

test.for([
  ["./a.txt", "a.txt"],
  ["~/work/b//c/", "b/c"],
  ["~backup", "~backup"],
  [".", ""],
  ["../work-2/a", "/root/work-2/a"],
])("%s is %j", ([typed, path]) => expect(inWorkspace("/root/work", typed)).toBe(path));

test("any path names the file that a shell in the workspace would find", () => {
  const parts = fc.array(fc.constantFrom("", ".", "..", "root", "work", "a b"));
  fc.assert(
    fc.property(parts, (chosen) => {
      const found = inWorkspace("/root/work", chosen.join("/"));
      expect(posix.resolve("/root/work", found)).toBe(posix.resolve("/root/work", chosen.join("/")));
      expect(found.split("/")).not.toContain("..");
    }),
    { seed: 18 },
  );
});

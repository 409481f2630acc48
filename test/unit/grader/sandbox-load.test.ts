import { expect, test } from "vitest";
import { Load } from "#grader/sandbox/load.js";

async function* linesOf(...lines) {
  yield* lines;
}

test("the worst load that comes ahead of a reply stands until the next try", async () => {
  let notices = 0;
  const load = new Load(() => notices++);
  const reply = '{"value": {"stdout": "{\\"load\\": \\"starved\\"}"}}';
  const lines = linesOf(reply, '{"load": "starved"}', '{"load": "slowed"}', reply, '{"load": "slowed"}');
  expect([(await load.nextReply(lines)).value, load.level]).toEqual([reply, "fine"]);
  expect([(await load.nextReply(lines)).value, load.level]).toEqual([reply, "starved"]);
  load.reset();
  expect([(await load.nextReply(lines)).done, load.level, notices]).toEqual([true, "slowed", 3]);
});

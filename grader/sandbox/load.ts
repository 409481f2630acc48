/** How short of the processor a sandbox or one of its machines has been, from the least. Their `load.py` decides. */
const LEVELS = ["fine", "slowed", "starved"] as const;
export type LoadLevel = (typeof LEVELS)[number];

/** The line that comes ahead of a reply to tell of it. */
const NOTICE = /^\{"load": "(slowed|starved)"\}$/;

/** What the load has been during one try at an assertion. */
export class Load {
  level: LoadLevel = "fine";
  /** Whether even a pass may be owed to the load, as where a run that should fail has timed out. */
  mayExplainPass = false;

  constructor(private readonly onNotice: () => void = () => {}) {}

  reset(): void {
    [this.level, this.mayExplainPass] = ["fine", false];
  }

  /** Takes note of what comes ahead of it. */
  async nextReply(lines: AsyncIterator<string>): Promise<IteratorResult<string>> {
    for (;;) {
      const line = await lines.next();
      const level = line.done ? undefined : (NOTICE.exec(line.value)?.[1] as LoadLevel | undefined);
      if (!level) return line;
      if (LEVELS.indexOf(level) > LEVELS.indexOf(this.level)) this.level = level;
      this.onNotice();
    }
  }
}

/** What one run of learner code may use. */
export const RUN_LIMITS = {
  processCpuSeconds: 8,
  totalCpuSeconds: 90,
  idleSeconds: 20,
  processes: 200,
  memoryBytes: 512 << 20,
  outputBytes: 2 << 20,
};

/** A plugin called on its own has far less to do than a playbook. */
export const PROBE_LIMITS = { ...RUN_LIMITS, processCpuSeconds: 4, idleSeconds: 5 };

export type Limits = typeof RUN_LIMITS;

export function explainLimit(limit: keyof Limits, limits: Limits): string {
  return {
    processCpuSeconds: `was still computing after ${limits.processCpuSeconds} seconds. Look for a loop that never ends`,
    totalCpuSeconds: `used over ${limits.totalCpuSeconds} seconds of processor time. Look for work that repeats without end`,
    idleSeconds: `sat waiting for ${limits.idleSeconds} seconds. Look for a sleep, a pause or a wait for input`,
    processes: `started over ${limits.processes} processes. Look for a fork or a command inside an endless loop`,
    memoryBytes: `used over ${limits.memoryBytes >> 20} MB of memory. Look for a list or a string that grows without end`,
    outputBytes: `printed over ${limits.outputBytes >> 20} MB of output. Look for a print inside a loop`,
  }[limit];
}

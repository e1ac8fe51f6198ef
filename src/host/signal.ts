import { codeOf } from "./errors.ts";

/** Sends signal 0, which delivers nothing. Gives "ok" or the system's error code. */
export function signalZero(pid: number): string {
  try {
    process.kill(pid, 0);
    return "ok";
  } catch (error) {
    return codeOf(error);
  }
}

const STOPS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets synchronous work finish before Ctrl-C or a request to stop ends the process. */
export function uninterrupted<T>(work: () => T): T {
  function release(): void {
    for (const signal of STOPS) process.off(signal, stop);
  }
  function stop(signal: NodeJS.Signals): void {
    release();
    process.kill(process.pid, signal);
  }
  for (const signal of STOPS) process.on(signal, stop);
  try {
    return work();
  } finally {
    // A signal that has arrived is delivered in the next whole turn of the event loop.
    setImmediate(() => setImmediate(release));
  }
}

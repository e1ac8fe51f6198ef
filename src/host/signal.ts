import { runInNewContext } from "node:vm";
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

/** Node calls no listener while it is busy, so a signal that has one would wait for synchronous work to end. */
export function interruptible<T>(work: () => T): T {
  try {
    return runInNewContext("work()", { work }, { breakOnSigint: true });
  } catch (error) {
    if (codeOf(error) === "ERR_SCRIPT_EXECUTION_INTERRUPTED") process.emit("SIGINT", "SIGINT");
    throw error;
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

// One replaceable line on standard error. It appears only on a terminal, and only once a run has passed a second.
// Synchronous work lets no timer fire, so it has to tick: a call is cheap enough to make for each file or item.
import { isatty } from "node:tty";

const QUIET_MS = 1000;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A function is called only when the line is drawn. It must hold no scanned text, which is not masked here. */
type Message = string | (() => string);

let due = Number.POSITIVE_INFINITY;
let latest: Message = "";
let timer: NodeJS.Timeout | undefined;
let isDrawn = false;

function draw(): void {
  const text = typeof latest === "string" ? latest : latest();
  process.stderr.write(ERASE_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
  isDrawn = true;
  due = performance.now() + REDRAW_MS;
  stopTimer();
}

function stopTimer(): void {
  clearTimeout(timer);
  timer = undefined;
}

/** The CLI calls this first. A program that uses the library keeps its terminal to itself. */
export function allowProgress(): void {
  if (isatty(2) && process.env.TERM !== "dumb") due = QUIET_MS;
}

/** Says what the run is doing now. If it then waits, as for the network, the line still appears in time. */
export function showProgress(message: Message): void {
  if (due === Number.POSITIVE_INFINITY) return;
  latest = message;
  const wait = due - performance.now();
  if (wait <= 0) draw();
  else timer ??= setTimeout(draw, wait).unref();
}

/** `emit`, `notify` and the prompts do this by themselves. */
export function clearProgress(): void {
  stopTimer();
  if (isDrawn) process.stderr.write(ERASE_LINE);
  isDrawn = false;
}

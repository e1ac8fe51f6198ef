/** These spend their time in a few hot loops. */
const STREAMING = ["disk", "secrets"];

/** For a run that uses much code briefly and keeps a small heap. They are measured on Node 20 only. */
const FLAGS = [
  // The optimiser would spend more than it saves.
  "--interrupt-budget=3000000 --ticks-before-optimization=1 --max-bytecode-size-for-early-opt=0",
  // Each pattern would be compiled twice.
  "--no-regexp-tier-up",
  // Few collections, each in one go: sharing one out would take longer than doing it.
  "--semi-space-growth-factor=16 --no-parallel-scavenge",
  // No full collection until the heap is well past its limit: nearly all that lasts is needed to the end.
  "--incremental-marking-soft-trigger=1 --no-incremental-marking-task",
  // A long run would then hold twice the memory, so it gets lower limits and a point at which to start.
  "--incremental-marking-hard-trigger=250 --heap-growing-percent=50",
];

/** Call this once the modules are loaded: Node's own bytecode is refused under a changed flag. */
export function tuneEngine(command = ""): void {
  if (STREAMING.includes(command) || !process.versions.node.startsWith("20.")) return;
  process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
}

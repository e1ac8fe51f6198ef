// Rows that compare work on its usual input with the same work on ten times that.
import { isWanted, type Job, meanOfMiddleHalf, measure, outputOf, row } from "./measure.ts";

/** `BENCH_SIZE=10` starts from ten times the usual inputs, where start-up hides less. */
export const SIZE = Number(process.env.BENCH_SIZE ?? 1);

const MOST = 11;

export const bothSizes = <T>(make: (times: number) => T): readonly [T, T] => [make(SIZE), make(10 * SIZE)];

export const many = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** The CPU of a command. `proof` must match what it prints, so that a run which gives up early is no result. */
export function commandGrowth<Input>(
  work: string,
  inputs: readonly [Input, Input],
  jobOf: (input: Input) => Job,
  proof: RegExp | ((input: Input) => RegExp),
): void {
  if (!isWanted(work)) return;
  const jobs = [jobOf(inputs[0]), jobOf(inputs[1])] as const;
  for (const [index, input] of inputs.entries()) {
    const output = outputOf(jobs[index] as Job);
    if (!(proof instanceof RegExp ? proof : proof(input)).test(output))
      throw new Error(`${work} printed something else:\n${output.slice(-600)}`);
  }
  const [usual, large] = measure(jobs, 3, { warmUp: false });
  const detail = `${large.cpu.toFixed(2)} s CPU against ${usual.cpu.toFixed(2)} s; ${Math.round(large.megabytes)} MB`;
  row(work, large.cpu / usual.cpu, MOST, detail);
}

/** The time of one call to a running process. `callOf` does what is not to be timed, and gives the call. */
export async function callGrowth<Input>(
  work: string,
  inputs: readonly [Input, Input],
  callOf: (input: Input, turn: number) => Promise<() => Promise<unknown>> | (() => Promise<unknown>),
  turns = 15,
): Promise<void> {
  if (!isWanted(work)) return;
  const times = inputs.map((): number[] => []);
  for (let turn = 0; turn < turns; turn++) {
    for (const [index, input] of inputs.entries()) {
      const call = await callOf(input, turn);
      const start = performance.now();
      await call();
      times[index]?.push(performance.now() - start);
    }
  }
  const [usual = 0, large = 0] = times.map(meanOfMiddleHalf);
  row(work, large / usual, MOST, `${large.toFixed(1)} ms against ${usual.toFixed(1)} ms`);
}

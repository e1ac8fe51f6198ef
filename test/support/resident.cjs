// A process that runs the built CLI again and again, each time with the folder, variables and input that it is sent.
const childProcess = require("node:child_process");
const fs = require("node:fs");
const { dirname } = require("node:path");
const { Readable, Writable } = require("node:stream");
const { arrange } = require("./mishap.cjs");

const { main } = require("../../dist/cli.js");

const DIST = dirname(require.resolve("../../dist/cli.js"));

const replace = (name, value) => Object.defineProperty(process, name, { value, configurable: true });

function captured(name) {
  const chunks = [];
  const write = (chunk, _, done) => {
    chunks.push(chunk);
    done();
  };
  replace(name, new Writable({ write }));
  return () => Buffer.concat(chunks).toString();
}

// No test cuts the power.
fs.fsyncSync = () => undefined;

const { spawnSync } = childProcess;
childProcess.spawnSync = (program, args, options) => {
  // Starting it from a large process is slow, and only a file's mode matters here. repair/loss.test.ts runs the real one.
  if (program === "/bin/cp") {
    fs.chmodSync(args.at(-1), fs.statSync(args.at(-2)).mode);
    return { status: 0 };
  }
  if (options?.stdio !== "inherit") return spawnSync(program, args, options);
  const result = spawnSync(program, args, { ...options, stdio: "pipe" });
  for (const name of ["stdout", "stderr"]) process[name].write(result[name] ?? "");
  return result;
};

const SYNCHRONOUS = Object.keys(fs).filter((name) => name.endsWith("Sync") && name !== "closeSync");
const real = Object.fromEntries(SYNCHRONOUS.map((name) => [name, fs[name]]));
const ownPid = process.pid;
/** Above any system's limit, so that what a killed run leaves belongs to no running process. */
let unusedPid = 2 ** 30;
let signal;

/** After a kill nothing more reaches the disk, not even the tidying up. The run may still load its own files as it ends. */
function freezeDisk() {
  signal = "SIGKILL";
  for (const name of SYNCHRONOUS) {
    fs[name] = (path, ...rest) => {
      if (String(path).startsWith(DIST)) return real[name](path, ...rest);
      throw new Error("killed");
    };
  }
}

process.on("message", async ({ args, cwd, env, input }) => {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  replace("stdin", Readable.from(input?.length ? [Buffer.from(input)] : []));
  const [stdout, stderr] = ["stdout", "stderr"].map(captured);
  signal = null;
  replace("pid", env.MISHAP === "kill" ? unusedPid++ : ownPid);
  arrange(env, freezeDisk);
  const code = await main(args);
  const status = signal ? null : code;
  Object.assign(fs, real);
  // Windows cannot remove a folder that a process is in.
  process.chdir(__dirname);
  setImmediate(() => process.send({ stdout: stdout(), stderr: stderr(), status, signal }));
});
process.on("disconnect", () => process.exit());

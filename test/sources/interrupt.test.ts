import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test } from "vitest";

const host = (name) => JSON.stringify(new URL(`../../src/host/${name}.ts`, import.meta.url));

const BUSY = `
  import { writeSync } from "node:fs";
  import { withScratch } from ${host("scratch")};
  import { interruptible } from ${host("signal")};
  await withScratch(async (folder) => interruptible(() => { writeSync(1, folder); for (;;); }));`;

test.skipIf(process.platform === "win32")(
  "Ctrl-C ends an analysis that is under way, and its temporary folder goes",
  async ({ onTestFinished }) => {
    const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", BUSY]);
    onTestFinished(() => child.kill("SIGKILL"));
    const folder = String(await once(child.stdout, "data"));
    expect(existsSync(folder)).toBe(true);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
    expect(existsSync(folder)).toBe(false);
  },
);

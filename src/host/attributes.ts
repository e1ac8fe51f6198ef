// A file's access control list and extended attributes. Node can neither read nor set them, and `cp` can.
import { spawnSync } from "node:child_process";

const CP_OPTIONS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  linux: ["--attributes-only", "--preserve=mode,xattr"],
  darwin: ["-p"],
};

/** Both paths are absolute. `to` exists, and may get the content too. False on Windows and with BusyBox. */
export function copyAttributes(from: string, to: string): boolean {
  const options = CP_OPTIONS[process.platform];
  return (
    options !== undefined &&
    spawnSync("/bin/cp", [...options, from, to], { stdio: "ignore", env: {} }).status === 0
  );
}

// At the MISHAP_STEP-th call that changes the disk, MISHAP happens: `kill` ends the run at once, and `full`
// fails as a full disk does. A write gets half way first.
const fs = require("node:fs");

const CALLS = {
  kill: ["mkdirSync", "writeFileSync", "fsyncSync", "renameSync", "rmSync"],
  full: ["mkdirSync", "writeFileSync", "fsyncSync"],
};

function arrange({ MISHAP, MISHAP_STEP }, kill) {
  let step = 0;
  for (const name of CALLS[MISHAP] ?? []) {
    const real = fs[name];
    fs[name] = (...args) => {
      if (++step !== Number(MISHAP_STEP)) return real(...args);
      if (name === "writeFileSync") real(args[0], args[1].slice(0, args[1].length / 2));
      if (MISHAP === "kill") kill();
      throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    };
  }
}

// This takes effect where the file is preloaded into a run's own process.
arrange(process.env, () => process.kill(process.pid, "SIGKILL"));

module.exports = { arrange };

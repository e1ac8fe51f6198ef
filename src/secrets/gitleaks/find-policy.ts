// Which configuration, if any, steers a scan.
import { dirname, join } from "node:path";
import { processEnv, userPath } from "../../host/machine.ts";
import type { Machine } from "../../model/machine.ts";
import { BUILT_IN, type Policy } from "./policy.ts";
import { ConfigError, type ConfigSource, readSetting, type SetAside, unlessFaulty } from "./setting.ts";

/** The first that there is of `--config` and the two variables. */
function namedConfig(named: string | undefined, { cwd }: Machine): ConfigSource | undefined {
  const path = named ?? (processEnv.GITLEAKS_CONFIG || undefined);
  if (path !== undefined) {
    const name = userPath(path);
    const text = readSetting(name);
    if (text === undefined) throw new ConfigError(name, "it does not exist");
    return { name, text, folders: [cwd, dirname(name)] };
  }
  if (processEnv.GITLEAKS_CONFIG_TOML)
    return { name: "GITLEAKS_CONFIG_TOML", text: processEnv.GITLEAKS_CONFIG_TOML, folders: [cwd] };
  return undefined;
}

function folderConfig(folder: string): ConfigSource | undefined {
  const name = join(folder, ".gitleaks.toml");
  const text = readSetting(name, folder);
  return text === undefined ? undefined : { name, text, folders: [folder], within: folder };
}

/** A configuration that the user named must be usable. The scanned folder's own gives way to the built-in rules. */
export async function findPolicy(
  config: string | false | undefined,
  machine: Machine,
  setAside: SetAside,
  folder?: string,
): Promise<Policy> {
  if (config === false) return BUILT_IN;
  const named = namedConfig(config, machine);
  const source =
    named ?? (folder === undefined ? undefined : unlessFaulty(() => folderConfig(folder), setAside));
  if (!source) return BUILT_IN;
  const { configuredPolicy } = await import("./configured.ts");
  const read = (): Policy => configuredPolicy(source, setAside);
  return named ? read() : (unlessFaulty(read, setAside) ?? BUILT_IN);
}

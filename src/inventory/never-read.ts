// The files that a check-up never opens, however they are reached.
import type { PathPattern } from "../model/agent.ts";
import type { Machine } from "../model/machine.ts";
import { declaredStores, inAny, storesAt } from "../secrets/stores.ts";

const ANYONES: readonly PathPattern[] = [
  "~/{.ssh,.gnupg,.aws,.azure,.kube,.password-store}/**",
  "~/{.netrc,_netrc,.npmrc,.pypirc,.pgpass,.git-credentials,.bash_history,.zsh_history}",
  "~/.docker/config.json",
  "~/Library/Keychains/**",
  "$CFG/{gh/hosts.yml,gcloud/**}",
];

const PRIVATE_KEY = /(?:[\\/]id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:pem|key|p12|pfx))$/i;

/** `.env` and `.env.local` hold keys; `.env.example` does not. */
export const isEnvFile = (path: string): boolean =>
  /[\\/]\.env(?:\.(?!example|sample|template|dist)[\w.-]+)?$/i.test(path);

export function neverReadTest(...machines: Machine[]): (path: string) => boolean {
  const isStored = inAny(
    machines.flatMap((machine) =>
      storesAt([[{}, ANYONES], ...declaredStores("never", "transcripts")], machine),
    ),
  );
  return (path) => PRIVATE_KEY.test(path.slice(-12)) || isStored(path);
}

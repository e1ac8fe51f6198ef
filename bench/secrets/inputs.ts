// What the secrets benchmark runs on. Downloads are kept in .cache/gitleaks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { SHARED } from "../measure.ts";

const CACHE = resolve(import.meta.dirname, "../../.cache/gitleaks");

export const PARITY_RULES = join(SHARED, "corpus/gitleaks/gitleaks.toml");

function cached(name: string, script: string): string {
  if (!existsSync(join(CACHE, name))) {
    mkdirSync(CACHE, { recursive: true });
    execFileSync("bash", ["-euc", script], { cwd: CACHE, stdio: ["ignore", "ignore", "inherit"] });
  }
  return join(CACHE, name);
}

/** Debian's build, from its unstable suite. Nothing is installed, and the machine's package lists stay. */
export const gitleaks = (): string =>
  cached(
    "usr/bin/gitleaks",
    `mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')
    mkdir -p lists/partial
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" > sources.list
    apt=(apt-get -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
      -o "Dir::State::lists=$PWD/lists" -o "Dir::Cache=$PWD")
    "\${apt[@]}" update
    "\${apt[@]}" download gitleaks
    dpkg -x gitleaks_*.deb .`,
  );

export const gitleaksVersion = (): string =>
  execFileSync("sh", ["-c", "dpkg -f gitleaks_*.deb Version"], { cwd: CACHE, encoding: "utf8" }).trim();

const unpacked = (name: string, specs: string): string =>
  cached(
    name,
    `for spec in ${specs}; do
      mkdir -p "unpacking/$spec"
      tar xzf "$(npm pack --silent "$spec")" -C "unpacking/$spec" --strip-components=1
    done
    find unpacking -type f -size +1000000c -delete
    mv unpacking ${name}`,
  );

/** Four public packages without their files over 1 MB: 87 MB that hold no real secret. */
export const packageTree = (): string =>
  unpacked("packages", "typescript@5.6.3 aws-sdk@2.1692.0 webpack@5.95.0 rxjs@7.8.1");

/** About 9,000 files of 1.4 KB each. */
export const smallFiles = (): string => unpacked("small-files", "date-fns@2.30.0 rxjs@7.8.1 lodash@4.17.21");

// The shell blocks in the Markdown of the public corpus.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const CORPUS = resolve(import.meta.dirname, "../../../shared/corpus");
const SHELL_BLOCK = /^( *)```(?:bash|sh|shell|zsh)\s*\n([\s\S]*?)^ *```/gm;

/** Each different block once. The corpus is unpacked into `folder`. */
export function shellBlocks(folder: string): string[] {
  for (const name of ["plugins", "projects"])
    execFileSync("tar", ["xzf", join(CORPUS, `${name}.tar.gz`), "-C", folder]);
  const blocks = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(".md"))
    .flatMap(({ parentPath, name }) => [
      ...readFileSync(join(parentPath, name), "utf8").matchAll(SHELL_BLOCK),
    ])
    .map(([, indent, block = ""]) => block.replace(new RegExp(`^${indent}`, "gm"), "").trim());
  return [...new Set(blocks)];
}

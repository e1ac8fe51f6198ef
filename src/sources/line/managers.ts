// What package managers install. Their runners (`npx`, `uvx` and the like) are the shell analyser's business.
import { among, hasOption, type Options, parseOptions, valuesOf } from "../../shell/options.ts";
import { NPM_VALUED, PYTHON_VALUED } from "../../shell/programs/packages.ts";
import { denoSpec, npmSpec, type PackageSpec, pythonSpec } from "../../shell/specs.ts";
import { type Fetch, type Finder, fetchOf, isLocalPath, isUnknown, specFetch } from "./fetch.ts";

const NPM_INSTALLS =
  "install i in ins inst insta instal isnt isnta isntal isntall add a install-test it update up upgrade udpate";
const NPM_OPTIONS = `${NPM_VALUED.replace(/-[pc] /g, "")} --omit --include --save-prefix --install-strategy --location --cpu --os --libc --otp --reporter --store-dir --network-timeout --cache-folder --modules-folder --backend`;
const PIP_OPTIONS = `${PYTHON_VALUED} -r --requirement --requirements -e --editable -t --target --prefix --root --src --platform --python-version --implementation --abi --only-binary --no-binary --upgrade-strategy --progress-bar --proxy --timeout --retries --cert --log --report --root-user-action -d --dest --optional --rev --tag --branch --script -m --marker --suffix -G -E --extras --source`;

/** A word that is no spec is either a file of the user's own, or something that cannot be told. */
function fetchesOf(words: readonly string[], read: (word: string) => PackageSpec | undefined): Fetch[] {
  return words.flatMap((word) => {
    const spec = read(word);
    if (spec) return [specFetch(spec)];
    const isOwn = isLocalPath(word) || /@(?:file:|link:|workspace:|\.)|\.(?:whl|zip|tgz|tar\.gz)$/.test(word);
    return isOwn && !isUnknown(word) ? [] : [fetchOf(word, undefined)];
  });
}

/** `npm create vite@5` runs `create-vite@5`, and `npm init @acme` runs `@acme/create`. */
function initialiser(word: string): string {
  if (!word.startsWith("@")) return /^[\w.-]+(?:@|$)/.test(word) ? `create-${word}` : word;
  return word.includes("/") ? word.replace("/", "/create-") : word.replace(/^@[^@]+/, "$&/create");
}

const nodeManager =
  (name: string): Finder =>
  (args) => {
    // For pnpm, `-w` takes no value.
    const { operands } = parseOptions(args, name === "npm" ? NPM_OPTIONS : NPM_OPTIONS.replace("-w ", ""));
    const skipped = { global: 1, workspace: 2 }[operands[0] ?? ""];
    const [action = "", ...words] = operands.slice(typeof skipped === "number" ? skipped : 0);
    if (isUnknown(action)) return [fetchOf(`${name} ${action}`, undefined)];
    if (action === "create" || (name === "npm" && among("init innit", action))) {
      return fetchesOf(words.slice(0, 1).map(initialiser), npmSpec);
    }
    // A pnpm catalogue holds the version elsewhere.
    const named = words.map((word) => word.replace(/@catalog:.*/, ""));
    // npm installs a package that is not yet linked. The others only link what is already here.
    const installs = among(NPM_INSTALLS, action) || (name === "npm" && among("link ln", action));
    return installs ? fetchesOf(named, npmSpec) : [];
  };

/** A requirements file in the project is the project's own, like its lock file. */
function pythonFetches(parsed: Options, words: readonly string[]): Fetch[] {
  const remoteLists = valuesOf(parsed, "-r --requirement --requirements").filter((list) =>
    list.includes("://"),
  );
  const editable = valuesOf(parsed, "-e --editable").filter((target) => target.includes(":"));
  const named = [...words, ...editable, ...valuesOf(parsed, "--with --from --spec"), ...remoteLists];
  return hasOption(parsed, "--no-index --offline") && !named.some((word) => word.includes("://"))
    ? []
    : fetchesOf(named, pythonSpec);
}

/** `actions` are the subcommands that install; `own` counts their leading operands that are not packages. */
const pythonManager =
  (actions: Readonly<Record<string, number>>): Finder =>
  (args) => {
    const parsed = parseOptions(args, PIP_OPTIONS);
    const said = `${parsed.operands.join(" ")} `;
    if (isUnknown(parsed.operands[0] ?? "")) return [fetchOf(said.trim(), undefined)];
    const [action, own] = Object.entries(actions).find(([words]) => said.startsWith(`${words} `)) ?? [];
    return action === undefined
      ? []
      : pythonFetches(parsed, parsed.operands.slice(action.split(" ").length + (own ?? 0)));
  };

/** No service is asked about these, but a line that uses one must not pass for having nothing in it. */
const otherManager =
  (actions: string): Finder =>
  (args) => {
    const [action = "", ...words] = parseOptions(
      // Rust's `+nightly` names a toolchain.
      args.filter((word) => !word.startsWith("+")),
      "--path --version -v --features -F --root --git -p",
    ).operands;
    const named = among(actions, action) ? words.filter((word) => !isLocalPath(word)) : [];
    return named.map((word) => fetchOf(word, undefined, "no service is asked about this kind of package"));
  };

export const managers: Readonly<Record<string, Finder>> = {
  npm: nodeManager("npm"),
  pnpm: nodeManager("pnpm"),
  yarn: nodeManager("yarn"),
  bun: nodeManager("bun"),
  deno(args) {
    const [action = "", ...words] = parseOptions(args, "-n --name --root -c --config").operands;
    return among("add install i", action) ? fetchesOf(words, (word) => denoSpec(word) ?? npmSpec(word)) : [];
  },
  pip: pythonManager({ install: 0, download: 0, wheel: 0 }),
  uv: pythonManager({ add: 0, "pip install": 0, "tool install": 0, "tool upgrade": 0 }),
  pipx: pythonManager({ install: 0, upgrade: 0, inject: 1 }),
  "poetry pdm rye": pythonManager({ add: 0, "self add": 0 }),
  pipenv: pythonManager({ install: 0 }),
  cargo: otherManager("install binstall add"),
  go: otherManager("install get"),
  gem: otherManager("install"),
};

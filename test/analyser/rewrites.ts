// Rewrites that keep a script's meaning. Each takes an expression, a function that writes a statement using one, a
// number for its own names, and a function that adds a file. The scripts are only ever read as text.
const indent = (text) => text.replace(/^/gm, "    ");

export const PYTHON = {
  "first branch": (v, use, n) =>
    `if sys.platform == "linux":\n    x${n} = ${v}\nelse:\n    x${n} = "true"\n${use(`x${n}`)}`,
  "second branch": (v, use, n) =>
    `if sys.platform != "linux":\n    x${n} = "true"\nelse:\n    x${n} = ${v}\n${use(`x${n}`)}`,
  "inside a branch": (v, use) => `if os.path.exists("on"):\n${indent(use(v))}`,
  conditional: (v, use, n) => `x${n} = "true" if os.name == "nt" else ${v}\n${use(`x${n}`)}`,
  try: (v, use, n) =>
    `try:\n    x${n} = ${v}\nexcept OSError:\n    x${n} = "true"\nfinally:\n    pass\n${use(`x${n}`)}`,
  handler: (v, use) => `try:\n    int(sys.argv[3])\nexcept Exception:\n${indent(use(v))}`,
  loop: (v, use, n) => `for x${n} in ["true", ${v}]:\n${indent(use(`x${n}`))}`,
  "next round": (v, use, n) =>
    `x${n} = "true"\nwhile os.path.exists("on"):\n${indent(use(`x${n}`))}\n    x${n} = ${v}`,
  "break out": (v, use, n) =>
    `for i${n} in range(3):\n    x${n} = ${v}\n    if x${n}:\n        break\n    x${n} = "true"\n${use(`x${n}`)}`,
  parameter: (v, use, n) => `def f${n}(a${n}, b${n}=None):\n${indent(use(`b${n}`))}\nf${n}(1, b${n}=${v})`,
  result: (v, use, n) =>
    `def f${n}(a${n}):\n    if not a${n}:\n        return None, 1\n    return a${n}, 0\nx${n}, _ = f${n}(${v})\n${use(`x${n}`)}`,
  closure: (v, use, n) =>
    `def f${n}(a${n}):\n    def inner():\n        return a${n}\n    return inner\n${use(`f${n}(${v})()`)}`,
  nonlocal: (v, use, n) =>
    `def f${n}(a${n}):\n    x${n} = "true"\n    def keep():\n        nonlocal x${n}\n        x${n} = a${n}\n    keep()\n${indent(use(`x${n}`))}\nf${n}(${v})`,
  class: (v, use, n) =>
    `class A${n}:\n    def __init__(self, held):\n        self.held = held\n        self.other = "true"\nclass B${n}(A${n}):\n    @property\n    def it(self):\n        return self.held\no${n} = B${n}(${v})\n${use(`o${n}.it`)}`,
  method: (v, use, n) =>
    `class A${n}:\n    def go(self, a${n}):\n${indent(indent(use(`a${n}`)))}\nA${n}().go(${v})`,
  dictionary: (v, use, n) =>
    `d${n} = {"a": {"b": "true"}}\nd${n}["a"]["c"] = ${v}\n${use(`d${n}["a"].get("c")`)}`,
  list: (v, use, n) => `l${n} = []\nl${n}.append(${v})\n${use(`l${n}.pop()`)}`,
  comprehension: (v, use, n) => `l${n} = [y for y in (${v},) if y]\n${use(`l${n}[0]`)}`,
  generator: (v, use, n) =>
    `def f${n}(a${n}):\n    yield a${n}\nfor x${n} in f${n}(${v}):\n${indent(use(`x${n}`))}`,
  callback: (v, use, n) =>
    `def f${n}(a${n}):\n${indent(use(`a${n}`))}\nthreading.Thread(target=f${n}, args=(${v},)).start()`,
  table: (v, use, n) =>
    `def f${n}(a${n}):\n${indent(use(`a${n}`))}\n{"go": f${n}, "stay": print}[os.name](${v})`,
  module(v, use, n, add) {
    add(
      `m${n}.py`,
      "kept = {}\ndef put(value):\n    kept['it'] = value\ndef take():\n    return kept['it']\n",
    );
    return `import m${n}\nfrom m${n} import take as take${n}\nm${n}.put(${v})\n${use(`take${n}()`)}`;
  },
};

export const JAVASCRIPT = {
  "first branch": (v, use, n) =>
    `let x${n};\nif (process.platform === "linux") x${n} = ${v}; else x${n} = "true";\n${use(`x${n}`)}`,
  "second branch": (v, use, n) =>
    `let x${n};\nif (process.platform !== "linux") x${n} = "true"; else x${n} = ${v};\n${use(`x${n}`)}`,
  switch: (v, use, n) =>
    `let x${n} = "true";\nswitch (process.arch) { case "arm64": case "x64": x${n} = ${v}; break; default: }\n${use(`x${n}`)}`,
  "early return": (v, use, n) => `(async (a${n}) => { if (!a${n}) return;\n${use(`a${n}`)} })(${v});`,
  try: (v, use, n) => `let x${n};\ntry { x${n} = ${v}; } catch { x${n} = "true"; }\n${use(`x${n}`)}`,
  loop: (v, use, n) => `for (const x${n} of ["true", ${v}]) {\n${use(`x${n}`)} }`,
  "counting loop": (v, use, n) =>
    `const l${n} = ["true", ${v}];\nfor (let i = 0; i < l${n}.length; i++) { const x${n} = l${n}[i];\n${use(`x${n}`)} }`,
  parameter: (v, use, n) =>
    `f${n}({ given: ${v} });\nasync function f${n}({ given: a${n}, other = 1 }) {\n${use(`a${n}`)} }`,
  closure: (v, use, n) => `const f${n} = (a) => () => a;\n${use(`f${n}(${v})()`)}`,
  class: (v, use, n) =>
    `class A${n} { #held; constructor(a) { this.#held = a; this.other = "true"; } get it() { return this.#held; } }\nclass B${n} extends A${n} { take() { return this.it; } }\n${use(`new B${n}(${v}).take()`)}`,
  prototype: (v, use, n) =>
    `function A${n}(a) { this.held = a; }\nA${n}.prototype.take = function () { return this.held; };\n${use(`new A${n}(${v}).take()`)}`,
  spread: (v, use, n) => `const o${n} = { ...{ a: ${v} }, b: "true" };\n${use(`o${n}.a`)}`,
  map: (v, use, n) =>
    `const m${n} = new Map([["b", "true"]]);\nm${n}.set("a", ${v});\n${use(`m${n}.get("a")`)}`,
  "array methods": (v, use, n) =>
    `[${v}].map((y) => y).filter(Boolean).forEach(async (x${n}) => {\n${use(`x${n}`)} });`,
  promise: (v, use, n) =>
    `const p${n} = ${v};\nnew Promise((done) => setTimeout(() => done(p${n}), 1)).then(async (x${n}) => {\n${use(`x${n}`)} });`,
  "set later": (v, use, n) =>
    `let x${n} = "true";\nsetTimeout(async () => {\n${use(`x${n}`)} }, 9);\nx${n} = ${v};`,
  events: (v, use, n) =>
    `const e${n} = new EventEmitter();\ne${n}.on("go", async (x${n}) => {\n${use(`x${n}`)} });\ne${n}.emit("go", ${v});`,
  module(v, use, n, add) {
    add(
      `m${n}.mjs`,
      "let kept;\nexport const put = (value) => { kept = value; };\nexport default () => kept;\n",
    );
    return `const m${n} = await import("./m${n}.mjs");\nm${n}.put(${v});\n${use(`m${n}.default()`)}`;
  },
};

export const SHELL = {
  "first branch": (v, use, n) =>
    `if [ "$(uname)" = Linux ]; then x${n}=${v}; else x${n}=true; fi\n${use(`"$x${n}"`)}`,
  "second branch": (v, use, n) => `if [ -n "$CI" ]; then x${n}=true; else x${n}=${v}; fi\n${use(`"$x${n}"`)}`,
  case: (v, use, n) => `case "$(uname)" in Darwin) x${n}=${v} ;; *) x${n}=true ;; esac\n${use(`"$x${n}"`)}`,
  fallback: (v, use, n) => `x${n}=${v} || x${n}=true\n${use(`"$x${n}"`)}`,
  loop: (v, use, n) => `for x${n} in true ${v}; do\n${use(`"$x${n}"`)}\ndone`,
  parameter: (v, use, n) => `f${n}() {\nlocal a${n}="$1"\n${use(`"$a${n}"`)}\n}\nf${n} ${v}`,
  result: (v, use, n) =>
    `f${n}() { if [ -f on ]; then echo true; return; fi; printf %s "$1"; }\n${use(`"$(f${n} ${v})"`)}`,
  array: (v, use, n) => `l${n}=(true)\nl${n}+=(${v})\n${use(`"\${l${n}[1]}"`)}`,
  subshell: (v, use) => `(\n${use(v)}\n)`,
  library(v, use, n, add) {
    add(`m${n}.sh`, `keep${n}() { kept${n}="$1"; }\n`);
    return `. ./m${n}.sh\nkeep${n} ${v}\n${use(`"$kept${n}"`)}`;
  },
};

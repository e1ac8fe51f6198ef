// Lexical scopes while a file is lowered. A name is resolved when its scope closes, so a use may come before
// its declaration.
import type { Name, Node, Span, Variable } from "./form.ts";

type Kind = "function" | "loop" | "block";

interface Region {
  readonly parent: Region | undefined;
  readonly kind: Kind;
  readonly level: number;
  /** Shared by the blocks of one function or loop. */
  readonly slots: { count: number };
  declared: Map<string, Variable> | undefined;
  /** Where its unresolved names start in the list. */
  readonly firstUse: number;
}

export class Names {
  private region: Region = {
    parent: undefined,
    kind: "function",
    level: 0,
    slots: { count: 0 },
    declared: undefined,
    firstUse: 0,
  };
  private readonly unresolved: Name[] = [];
  readonly called = new Set<string>();
  private temporaries = 0;
  private nestedSize = 0;

  get level(): number {
    return this.region.level;
  }

  use(name: string, isWritten = false): Name {
    const node: Name = { op: "name", name, isWritten, variable: undefined };
    this.unresolved.push(node);
    return node;
  }

  /** Declares a name in this block, its function or the file, and gives a place to assign to it. */
  declare(name: string, where: "block" | "function" | "file" = "block"): Name {
    let { region } = this;
    while (region.parent && where !== "block" && (where === "file" || region.kind !== "function"))
      region = region.parent;
    region.declared ??= new Map();
    const variable = region.declared.get(name) ?? {
      level: region.level,
      index: region.slots.count++,
      writes: 0,
      alias: undefined,
    };
    region.declared.set(name, variable);
    variable.writes++;
    return { op: "name", name, isWritten: true, variable };
  }

  /** Notes the name that `callee` ends in. */
  calling(callee: Node): Node {
    const name =
      callee.op === "name"
        ? callee.name
        : callee.op === "member" && callee.key.op === "text"
          ? callee.key.text
          : "";
    if (name) this.called.add(name);
    return callee;
  }

  temporary(): Name {
    return this.declare(`%${this.temporaries++}`);
  }

  /** Gives what `lower` makes inside a new scope. */
  within<Result>(kind: Kind, lower: () => Result): Result {
    const parent = this.region;
    const isOwn = kind !== "block";
    this.region = {
      parent,
      kind,
      level: parent.level + Number(isOwn),
      slots: isOwn ? { count: 0 } : parent.slots,
      declared: undefined,
      firstUse: this.unresolved.length,
    };
    const result = lower();
    this.resolve();
    this.region = parent;
    return result;
  }

  /** Lowers a function. `lower` is given a way to ask for its size, once its body is done. */
  inFunction<Result>({ start, end }: Span, lower: (size: () => number) => Result): Result {
    const before = this.nestedSize;
    this.nestedSize = 0;
    const result = this.within("function", () => lower(() => Math.max(20, end - start - this.nestedSize)));
    this.nestedSize = before + end - start;
    return result;
  }

  /** Gives the file's own variables. */
  finish(): ReadonlyMap<string, Variable> {
    this.resolve();
    return this.region.declared ?? new Map();
  }

  private resolve(): void {
    const { declared, firstUse } = this.region;
    if (!declared) return;
    let kept = firstUse;
    for (let at = firstUse; at < this.unresolved.length; at++) {
      const node = this.unresolved[at] as Name;
      node.variable = declared.get(node.name);
      if (!node.variable) this.unresolved[kept++] = node;
      else if (node.isWritten) node.variable.writes++;
    }
    this.unresolved.length = kept;
  }
}

// Lowers Python. The parser gives a concrete tree, in which keywords and commas are children too.
import {
  ANYTHING,
  assign,
  BREAK,
  binding,
  block,
  branch,
  call,
  callBuiltin,
  either,
  entry,
  list,
  literal,
  loop,
  member,
  NULL,
  not,
  operate,
  removal,
  text,
  truth,
  unsure,
  when,
} from "./build.ts";
import type { Arm, Binding, Definition, Entry, Name, Node, Operator, Target, Unit } from "./form.ts";
import { Names } from "./names.ts";
import {
  alternativesOf,
  isComparison,
  isLogic,
  parsePython,
  type Term,
  type Tree,
  unescaped,
} from "./python-syntax.ts";

type Trees = readonly Tree[];

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "add",
  "/": "divide",
  "%": "format",
  "|": "merge",
  "+=": "extend",
  "|=": "update",
  "^": "mix",
  "==": "equals",
  is: "equals",
};

const TASKS = /^(?:gather|create_task|ensure_future)$/;

function split(trees: Trees, ...separators: string[]): Tree[][] {
  const parts: Tree[][] = [[]];
  for (const tree of trees) {
    if (separators.includes(tree.type)) parts.push([]);
    else if (tree.type !== "TypeDef") parts.at(-1)?.push(tree);
  }
  return parts;
}

const byComma = (trees: Trees): Tree[][] => split(trees, ",").filter((part) => part.length > 0);
const inside = ({ children }: Tree): Trees => children.slice(1, -1);
const indexOf = (trees: Trees, type: string): number => trees.findIndex((tree) => tree.type === type);

const memberKey = (name: string): Node => text(name === "__init__" ? "constructor" : name);

/** Each block of a compound statement, with the words that lead up to it. */
function clausesOf({ children }: Tree): { head: Trees; body: Tree }[] {
  let start = 0;
  return children.flatMap((body, at) => {
    if (body.type !== "Body") return [];
    const head = children.slice(start, at).filter(({ type }) => type !== "async");
    start = at + 1;
    return { head, body };
  });
}

/** What is known of the function that is being lowered. */
interface Context {
  readonly outer: Map<string, "global" | "nonlocal">;
  /** The name of a method's first parameter. */
  self: string | undefined;
  yields: boolean;
  /** It is a generator that `with` enters. */
  readonly manages?: boolean;
}

class Lowering {
  readonly names = new Names();
  private context: Context = { outer: new Map(), self: undefined, yields: false };

  constructor(private readonly source: string) {}

  private written(tree: Tree | undefined): string {
    return tree ? this.source.slice(tree.start, tree.end) : "";
  }

  private key(tree: Tree | undefined): Node {
    return memberKey(this.written(tree));
  }

  private bind(name: string): Name {
    const outer = this.context.outer.get(name);
    return outer === "nonlocal"
      ? this.names.use(name, true)
      : this.names.declare(name, outer ? "file" : "function");
  }

  private entries(trees: Trees): Entry[] {
    return byComma(trees).map(([first, second, third]) => {
      const mark = second
        ? this.written(first?.end === (first?.start ?? 0) + 1 || first?.type === "**" ? first : undefined)
        : "";
      if (mark === "*" || mark === "**")
        return entry(this.node(second), undefined, mark === "*" ? "items" : "fields");
      if (second?.type === ":") return entry(this.node(third), this.node(first));
      if (second?.type !== "AssignOp") return entry(this.node(first));
      const name = this.written(first);
      return this.written(second) === "="
        ? entry(this.node(third), text(name))
        : entry(assign(second, this.bind(name), this.node(third)));
    });
  }

  /** Values with commas between them are a tuple. */
  private values(trees: Trees): Node {
    return trees.length <= 1 ? this.node(trees[0]) : { op: "list", entries: this.entries(trees) };
  }

  private target(trees: Trees, isOwn = false): Target {
    const [tree] = trees;
    if (trees.length > 1) {
      const parts = byComma(trees).map((part) =>
        binding(
          this.target(part.slice(-1), isOwn),
          undefined,
          undefined,
          part.length > 1 ? "items" : undefined,
        ),
      );
      return { op: "pattern", parts };
    }
    if (tree?.type === "VariableName")
      return isOwn ? this.names.declare(this.written(tree)) : this.bind(this.written(tree));
    if (tree && /^(?:Tuple|Array|Parenthesized)Expression$/.test(tree.type))
      return this.target(inside(tree), isOwn);
    const node = this.node(tree);
    if (node.op !== "member") return this.names.temporary();
    return tree?.children[1]?.type === "Subscript" ? { ...node, setter: "__setitem__" } : node;
  }

  private string(tree: Tree): Node {
    const written = this.written(tree);
    const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|.)/.exec(written) ?? [];
    const piece = (from: number, to: number): Node => {
      const raw = this.source.slice(from, to);
      const plain = /r/i.test(prefix) ? raw : unescaped(raw);
      return literal(tree.type === "String" ? plain : plain.replace(/([{}])\1/g, "$1"), raw);
    };
    const operands: Node[] = [];
    let at = tree.start + opening.length;
    for (const part of tree.children) {
      if (part.type !== "FormatReplacement") continue;
      operands.push(piece(at, part.start), this.node(part.children[1]));
      at = part.end;
    }
    const last = piece(at, tree.end - quote.length);
    return operands.length === 0
      ? last
      : { op: "operate", operator: "concat", operands: [...operands, last] };
  }

  private comprehension(tree: Tree, trees: Trees, isRecord: boolean): Node {
    const { names } = this;
    const starts = trees.flatMap(({ type }, at) => (type === "for" || type === "if" ? at : []));
    const [first, , second] = trees.slice(0, starts[0]);
    const result = names.temporary();
    const from = (index: number): Node => {
      const start = starts[index];
      if (start === undefined)
        return isRecord
          ? assign(tree, member(result, this.node(first)), this.node(second))
          : call(tree, member(result, "append"), [entry(this.node(first))]);
      const clause = trees.slice(start + 1, starts[index + 1]).filter(({ type }) => type !== "async");
      if (trees[start]?.type === "if") return when(this.values(clause), from(index + 1));
      const sign = indexOf(clause, "in");
      const of = this.values(clause.slice(sign + 1));
      return names.within("loop", () => {
        const target = this.target(clause.slice(0, sign), true);
        return loop(from(index + 1), target, of, names.level);
      });
    };
    return block([assign(tree, result, { op: isRecord ? "record" : "list", entries: [] }), from(0), result]);
  }

  /** Code that goes on beside or after other code, and so is read again when what it uses has changed. */
  private later(tree: Tree, lower: () => Node): Node {
    const task = this.names.inFunction(tree, (size): Definition => {
      const value = lower();
      return {
        op: "function",
        name: "",
        parameters: [],
        body: { op: "return", value },
        level: this.names.level,
        receives: undefined,
        accessor: undefined,
        yields: false,
        site: tree.start,
        size: size(),
      };
    });
    return callBuiltin(tree, "queueMicrotask", task);
  }

  /** What a context manager does after its `yield` comes after the body of the `with`. */
  private body({ children }: Tree): Node {
    const statements = children.filter((part) => part.children.length > 0);
    const end = this.context.manages ? indexOf(statements, "YieldStatement") + 1 : 0;
    const all = (trees: Trees): Node => block(trees.map((part) => this.node(part)));
    const next = end > 0 && statements[end];
    return next
      ? block([all(statements.slice(0, end)), this.later(next, () => all(statements.slice(end)))])
      : all(statements);
  }

  private call(tree: Tree, callee: Node, list: Tree | undefined): Node {
    const given = list ? inside(list) : [];
    const startsTasks =
      callee.op === "member" &&
      callee.key.op === "text" &&
      TASKS.test(callee.key.text) &&
      given.every(({ type }) => type === "," || type === "CallExpression");
    const args =
      indexOf(given, "for") > 0
        ? [entry(this.comprehension(tree, given, false))]
        : startsTasks
          ? byComma(given)
              .flat()
              .map((task) => entry(this.later(task, () => this.node(task))))
          : this.entries(given);
    const isInherited = callee.op === "member" && callee.owner.op === "name" && callee.owner.name === "super";
    const { self } = this.context;
    if (callee.op === "name" && callee.name === "super") return callee;
    return call(
      tree,
      this.names.calling(callee),
      args,
      false,
      isInherited && self ? this.names.use(self) : undefined,
    );
  }

  private member({ children }: Tree): Node {
    const [first, second, third] = children;
    const owner = this.node(first);
    if (second?.type !== "Subscript") return member(owner, this.key(third));
    const [index] = inside(second);
    if (index?.type !== "Slice") return member(owner, this.values(inside(second)));
    return operate("slice", owner, ...split(index.children, ":").map((part) => this.node(part[0])));
  }

  private logic(chain: Tree): Node {
    const joined = (op: "and" | "or", [first = ANYTHING, ...rest]: readonly Node[]): Node =>
      rest.reduce((left, right) => ({ op, left, right }), first);
    const term = ({ negations, tree }: Term): Node =>
      negations === 0 ? this.node(tree) : not(term({ negations: negations - 1, tree }));
    return joined(
      "or",
      alternativesOf(chain).map((terms) => joined("and", terms.map(term))),
    );
  }

  private binary(operator: string, left: Node, right: Node): Node {
    if (operator === "in") return operate("contains", right, left);
    if (operator === "not in") return not(operate("contains", right, left));
    if (operator === "!=" || operator === "is not") return not(operate("equals", left, right));
    return operate(OPERATORS[operator] ?? "measure", left, right);
  }

  private define(tree: Tree, marks: readonly string[], isMethod: boolean): Definition {
    const { names, context } = this;
    const { children } = tree;
    const given =
      children[indexOf(children, "ParamList")]?.children.filter(({ type }) => type !== "(" && type !== ")") ??
      [];
    // Defaults belong to the scope around the function.
    const declared = byComma(given).map((part) => ({
      part,
      fallback: indexOf(part, "AssignOp") > 0 ? this.node(part.at(-1)) : undefined,
    }));
    const lowered = names.inFunction(tree, (size): Definition => {
      const parameters = declared.flatMap(({ part, fallback }): Binding | [] => {
        const name = this.written(part[indexOf(part, "VariableName")]);
        const gathers = ({ "*": "items", "**": "fields" } as const)[this.written(part[0])];
        return name ? binding(names.declare(name), text(name), fallback, gathers) : [];
      });
      const first = parameters[0]?.target;
      this.context = {
        outer: new Map(),
        self: isMethod && first?.op === "name" ? first.name : context.self,
        yields: false,
        manages: marks.some((mark) => mark.endsWith("contextmanager")),
      };
      const last = this.node(children.at(-1));
      return {
        op: "function",
        name:
          tree.type === "LambdaExpression" ? "" : this.written(children[indexOf(children, "VariableName")]),
        parameters,
        body: tree.type === "LambdaExpression" ? { op: "return", value: last } : last,
        level: names.level,
        receives:
          !isMethod || marks.includes("staticmethod")
            ? undefined
            : marks.includes("classmethod")
              ? "class"
              : "first",
        accessor: marks.some((mark) => mark.endsWith("property"))
          ? "get"
          : marks.includes("setter")
            ? "set"
            : undefined,
        yields: this.context.yields,
        site: tree.start,
        size: size(),
      };
    });
    this.context = context;
    return lowered;
  }

  private decorator(tree: Tree): Node {
    const [first, ...rest] = tree.children.filter(({ type }) => type === "VariableName");
    const named = rest.reduce((owner, part) => member(owner, this.key(part)), this.node(first));
    const args = tree.children[indexOf(tree.children, "ArgList")];
    return args ? this.call(tree, named, args) : named;
  }

  /** A function or class under its name, with its decorators applied. */
  private declaration(statement: Tree, isMethod: boolean): [name: string, value: Node] {
    const decorators = statement.children.filter(({ type }) => type === "Decorator");
    const tree = decorators.length > 0 ? (statement.children.at(-1) ?? statement) : statement;
    const name = this.written(tree.children[indexOf(tree.children, "VariableName")]);
    const marks = decorators.map(
      (decorator) => /\w*\s*$/.exec(this.written(decorator).slice(-40))?.[0].trim() ?? "",
    );
    const value =
      tree.type === "ClassDefinition" ? this.defineClass(tree) : this.define(tree, marks, isMethod);
    const isPlain = !isMethod && tree.type !== "ClassDefinition";
    if (marks.includes("setter")) return [`%set ${name}`, value];

    return [
      name,
      decorators.reduceRight(
        (inner, decorator) =>
          isPlain
            ? call(decorator, this.decorator(decorator), [entry(inner)])
            : callBuiltin(decorator, "decorated", this.decorator(decorator), inner),
        value,
      ),
    ];
  }

  private defineClass(tree: Tree): Node {
    const given = tree.children[indexOf(tree.children, "ArgList")];
    const bases = this.entries(given ? inside(given) : []).flatMap(({ key, value }) => (key ? [] : value));
    return this.names.within("block", () => {
      const parent = this.names.declare("super");
      const steps = [assign(tree, parent, bases[0] ?? ANYTHING)];
      const members: Entry[] = [];
      const fields: string[] = [];
      for (const part of tree.children.at(-1)?.children ?? []) {
        const [first] = part.children;
        if (/^(?:Function|Class)Definition$|^DecoratedStatement$/.test(part.type)) {
          const [name, value] = this.declaration(part, true);
          members.push(entry(value, memberKey(name)));
        } else if (part.type === "AssignStatement" && first?.type === "VariableName") {
          const name = this.written(first);
          const [, ...rest] = split(part.children, "AssignOp");
          // A later attribute may use it, but a method may not, so a name from outside is not hidden.
          const own = /^[A-Z_\d]+$/.test(name) ? this.names.declare(name) : this.names.temporary();
          if (part.children[1]?.type === "TypeDef") fields.push(name);
          if (rest.length === 0) continue;
          steps.push(assign(part, own, this.values(rest.at(-1) ?? [])));
          members.push(entry(own, text(name)));
        } else steps.push(this.node(part));
      }
      return block([
        ...steps,
        { op: "class", bases: bases.length > 0 ? [parent, ...bases.slice(1)] : [], members, fields },
      ]);
    });
  }

  private imports(tree: Tree): Node {
    const { children } = tree;
    const keyword = indexOf(children, "import");
    const dotted = (trees: Trees): string => trees.map((part) => this.written(part)).join("");
    const from = dotted(children.slice(1, Math.max(keyword, 1)));
    const load = (name: string, ...rest: Node[]): Node => callBuiltin(tree, "import", text(name), ...rest);
    const parts = byComma(children.slice(keyword + 1).filter(({ type }) => type !== "(" && type !== ")"));
    return block(
      parts.map((part) => {
        const [name = "", alias] = split(part, "as").map(dotted);
        if (name === "*") return { op: "include", module: load(from) };
        if (from) return assign(tree, this.bind(alias ?? name), load(from, text(name)));
        const [top = name] = name.split(".", 1);
        if (alias || top === name) return assign(tree, this.bind(alias ?? name), load(name));
        return block([load(name), assign(tree, this.bind(top), load(top))]);
      }),
    );
  }

  private managers(trees: Trees): Node[] {
    return byComma(trees).flatMap(([first, sign, name]) => {
      if (!first) return [];
      if (!sign && /^(?:Tuple|Parenthesized)Expression$/.test(first.type))
        return this.managers(inside(first));
      const isBridged = first.type === "BinaryExpression" && this.written(first.children[1]) === "as";
      const [value, , target] = isBridged ? first.children : [first, sign, name];
      const entered = operate("enter", this.node(value));
      return target ? assign(first, this.target([target]), entered) : entered;
    });
  }

  private attempt(tree: Tree): Node {
    const caught = this.names.temporary();
    const parts: Record<string, Node[]> = { try: [], else: [], finally: [] };
    const arms: Arm[] = [];
    for (const { head, body } of clausesOf(tree)) {
      const own = parts[head[0]?.type ?? ""];
      const name = indexOf(head, "as") > 0 ? assign(body, this.target(head.slice(-1)), caught) : NULL;
      if (own === parts.finally && this.context.manages) own?.push(this.later(body, () => this.node(body)));
      else if (own) own.push(this.node(body));
      else arms.push({ test: ANYTHING, body: block([name, this.node(body)]) });
    }
    const handler = arms.length > 1 ? branch(arms.slice(0, -1), arms.at(-1)?.body) : (arms[0]?.body ?? NULL);
    return block([
      { op: "try", body: block([...(parts.try ?? []), ...(parts.else ?? [])]), caught, handler },
      ...(parts.finally ?? []),
    ]);
  }

  /** The test of a `case`, which also binds its names. */
  private matches(pattern: Tree | undefined, subject: Node): Node {
    if (!pattern) return ANYTHING;
    const { type, children } = pattern;
    const parts = (children[indexOf(children, "PatternArgList")]?.children ?? children).filter((part) =>
      part.type.endsWith("Pattern"),
    );
    if (type === "LiteralPattern") return operate("equals", subject, this.node(children[0]));
    if (type === "OrPattern")
      return parts
        .map((part) => this.matches(part, subject))
        .reduce((left, right) => ({ op: "or", left, right }));
    const steps = parts.map((part, at) => {
      const key =
        type === "SequencePattern"
          ? unsure(String(at))
          : type === "MappingPattern"
            ? this.node(parts[at - 1]?.children[0])
            : type === "KeywordPattern"
              ? this.key(children[0])
              : ANYTHING;
      return this.matches(
        part,
        type === "AsPattern" || type === "ClassPattern" ? subject : member(subject, key),
      );
    });
    const name = type === "CapturePattern" || type === "AsPattern" ? children.slice(-1) : [];
    return block([...steps, ...name.map((part) => assign(part, this.target([part]), subject)), ANYTHING]);
  }

  private cases(tree: Tree): Node {
    const subject = this.names.temporary();
    const start = assign(tree, subject, this.values(tree.children.slice(1, -1)));
    const arms = (tree.children.at(-1)?.children ?? []).flatMap(({ type, children }): Arm | [] => {
      if (type !== "MatchClause") return [];
      const left = this.matches(children[1], subject);
      const guard = children[indexOf(children, "Guard")]?.children[1];
      return {
        test: guard ? { op: "and", left, right: this.node(guard) } : left,
        body: this.node(children.at(-1)),
      };
    });
    return block([start, branch(arms)]);
  }

  private yielded(children: Trees): Node {
    this.context.yields = true;
    const delegates = children[1]?.type === "from";
    const value = this.values(children.slice(delegates ? 2 : 1));
    return { op: "yield", value: delegates ? value : list([value]) };
  }

  node(tree: Tree | undefined): Node {
    if (!tree) return NULL;
    const { children } = tree;
    const [first, second, third] = children;
    switch (tree.type) {
      case "VariableName": {
        const name = this.written(tree);
        return name.includes("\uFDD0") ? unsure(name) : this.names.use(name);
      }
      case "String":
      case "FormatString":
        return this.string(tree);
      case "ContinuedString":
        return { op: "operate", operator: "concat", operands: children.map((part) => this.node(part)) };
      case "Number":
        return unsure(this.written(tree));
      case "Boolean":
        return truth(this.written(tree) === "True");
      case "None":
        return NULL;
      case "MemberExpression":
        return this.member(tree);
      case "CallExpression":
        return this.call(tree, this.node(first), second);
      case "BinaryExpression":
        if (isLogic(tree)) return this.logic(tree);
        // `a == b == c` does not compare the first answer with `c`.
        if (isComparison(tree) && first && isComparison(first))
          return operate("measure", this.node(first), this.node(children.at(-1)));
        return this.binary(
          inside(tree)
            .map((part) => this.written(part))
            .join(" "),
          this.node(first),
          this.node(children.at(-1)),
        );
      case "UnaryExpression":
        if (isLogic(tree)) return this.logic(tree);
        return second?.type === "Number" ? unsure(this.written(tree)) : operate("measure", this.node(second));
      case "ConditionalExpression":
        return branch([{ test: this.node(third), body: this.node(first) }], this.node(children[4]));
      case "AwaitExpression":
        return this.node(second);
      case "ParenthesizedExpression":
        return children.length === 3 ? this.node(second) : (this.entries(inside(tree))[0]?.value ?? ANYTHING);
      case "NamedExpression":
        return assign(tree, this.bind(this.written(first)), this.node(third));
      case "TupleExpression":
      case "ArrayExpression":
      case "SetExpression":
        return { op: "list", entries: this.entries(inside(tree)) };
      case "DictionaryExpression":
        return { op: "record", entries: this.entries(inside(tree)) };
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
      case "DictionaryComprehensionExpression":
        return this.comprehension(tree, inside(tree), tree.type.startsWith("Dictionary"));
      case "LambdaExpression":
        return this.define(tree, [], false);
      case "YieldExpression":
      case "YieldStatement":
        return this.yielded(children);
      case "ExpressionStatement":
        return first?.type === "String" ? NULL : this.values(children);
      case "AssignStatement": {
        const parts = split(children, "AssignOp");
        if (parts.length < 2) return NULL;
        const value = this.values(parts.pop() ?? []);
        return parts.reduceRight((inner, part) => assign(tree, this.target(part), inner), value);
      }
      case "UpdateStatement": {
        const sign = this.written(second);
        const value = this.binary(
          sign in OPERATORS ? sign : sign.slice(0, -1),
          this.node(first),
          this.values(children.slice(2)),
        );
        return assign(tree, this.target(children.slice(0, 1)), value);
      }
      case "FunctionDefinition":
      case "ClassDefinition":
      case "DecoratedStatement": {
        const [name, value] = this.declaration(tree, false);
        return assign(tree, this.bind(name), value);
      }
      case "IfStatement": {
        if (this.written(first) !== "if") return this.node({ ...tree, type: "WithStatement" });
        const arms = clausesOf(tree).map(({ head, body }) => ({
          test: this.values(head.slice(1)),
          body: this.node(body),
        }));
        return indexOf(children, "else") > 0 ? branch(arms.slice(0, -1), arms.at(-1)?.body) : branch(arms);
      }
      case "ForStatement":
      case "WhileStatement": {
        const [main, after] = clausesOf(tree);
        const head = main?.head.slice(1) ?? [];
        const sign = tree.type === "ForStatement" ? indexOf(head, "in") : -1;
        const [given, body] = [this.values(head.slice(sign + 1)), this.node(main?.body)];
        const rounds =
          sign < 0 ? loop(when(given, body)) : loop(body, this.target(head.slice(0, sign)), given);
        return after ? block([rounds, either(this.node(after.body), NULL)]) : rounds;
      }
      case "WithStatement": {
        const [main] = clausesOf(tree);
        return block([...this.managers(main?.head.slice(1) ?? []), this.node(main?.body)]);
      }
      case "Body":
        return this.body(tree);
      case "TryStatement":
        return this.attempt(tree);
      case "MatchStatement":
        return this.cases(tree);
      case "DeleteStatement":
        return block(byComma(children.slice(1)).map(([target]) => removal(this.node(target))));
      case "ReturnStatement":
        return { op: "return", value: this.values(children.slice(1)) };
      case "RaiseStatement":
        return { op: "throw", value: this.node(second) };
      case "BreakStatement":
      case "ContinueStatement":
        return BREAK;
      case "ImportStatement":
        return this.imports(tree);
      case "ScopeStatement":
        for (const name of children)
          this.context.outer.set(
            name.type === "VariableName" ? this.written(name) : "",
            first?.type === "global" ? "global" : "nonlocal",
          );
        return NULL;
      default:
        return children.length === 0
          ? ANYTHING
          : block(children.flatMap((part) => (part.children.length > 0 ? this.node(part) : [])));
    }
  }
}

export function lowerPython(source: string, parsable: string): Unit {
  const { tree, error } = parsePython(parsable);
  const lowering = new Lowering(source);
  const body = lowering.node(tree);
  const fault = error === undefined ? undefined : { at: error, reason: "it is not valid Python" };
  return {
    body,
    exports: lowering.names.finish(),
    called: lowering.names.called,
    builtins: "builtins.",
    fault,
  };
}

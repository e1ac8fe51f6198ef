// Lowers Perl, Ruby and PHP as far as one-liners go: assignments, calls, members and strings. Any block may be skipped.
import {
  ANYTHING,
  assign,
  block,
  builtin,
  call,
  callBuiltin,
  entry,
  literal,
  member,
  operate,
  text,
  unsure,
  when,
} from "./build.ts";
import type { Entry, Node, Span, Unit } from "./form.ts";
import { Names } from "./names.ts";

interface Token extends Span {
  readonly text: string;
}

const TOKEN =
  /#.*|<\?php|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|`[^`]*`|[$@%]?[\w\uFDD0\uFDD1\uE000-\uE07F]+[?!]?|->|::|=>|[=!]=|[^ \t]/g;
const WORD = /^[$@%]?[a-z_\uFDD0]/i;
const KEYWORD =
  /^(?:my|our|local|use|if|unless|while|until|for|foreach|do|end|then|else|elsif|and|or|not|return|<\?php)$/;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

const MOST_LINES = 5;
const LONGEST = 2000;

class Lowering {
  readonly names = new Names();
  private at = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  private get next(): string {
    return this.tokens[this.at]?.text ?? "";
  }

  private take(...texts: string[]): boolean {
    const found = texts.includes(this.next);
    if (found) this.at++;
    return found;
  }

  private spanFrom(from: number): Span {
    return { start: this.tokens[from]?.start ?? 0, end: this.tokens[this.at - 1]?.end ?? 0 };
  }

  /** The expressions up to `closer`. What does not start one is passed over. */
  all(closer = ""): Node[] {
    const nodes: Node[] = [];
    while (this.next !== "" && !this.take(closer)) {
      if (this.startsValue()) nodes.push(this.expression());
      else this.at++;
    }
    return nodes;
  }

  private startsValue(): boolean {
    return /^[$@%]?[\w\uFDD0]|^["'`([{]/.test(this.next) && !KEYWORD.test(this.next);
  }

  private variable(name: string): Node {
    return this.names.use(name.replace(/^[@%]/, "$"));
  }

  private string(written: string): Node {
    const body = written.slice(1, -1).replace(/\\(["'])/g, "$1");
    if (written.startsWith("'")) return literal(body, body);
    const parts = body
      .split(/#\{(\w+)\}|\{?(\$\w+)\}?/)
      .flatMap((part, at) => (!part ? [] : at % 3 ? this.variable(part) : text(part)));
    return operate("concat", ...parts);
  }

  private primary(): Node {
    const from = this.at++;
    const written = this.tokens[from]?.text ?? "";
    const closer = CLOSERS[written];
    if (closer) {
      const inner = this.all(closer);
      return written === "("
        ? block(inner)
        : when(ANYTHING, { op: "list", entries: inner.map((part) => entry(part)) });
    }
    if (written.startsWith("`")) return callBuiltin(this.spanFrom(from), "system", this.string(written));
    if (/^["']/.test(written)) return this.string(written);
    if (written === "new" && this.startsValue()) return this.postfix();
    if (!WORD.test(written)) return unsure(written);
    return /^[A-Z]|^\$_?ENV$/.test(written) ? builtin(written.replace(/^\$_?/, "")) : this.variable(written);
  }

  /** Arguments in brackets, or after a space. */
  private arguments(): Entry[] {
    if (this.take("(")) return this.all(")").map((part) => entry(part));
    const args: Entry[] = [];
    do if (this.startsValue()) args.push(entry(this.expression()));
    while (args.length > 0 && this.take(",", "=>"));
    return args;
  }

  private postfix(): Node {
    const from = this.at;
    let value = this.primary();
    let isName = value.op === "name" && !value.name.startsWith("$");
    for (;;) {
      const isAttached = this.tokens[this.at]?.start === this.tokens[this.at - 1]?.end;
      const after = this.tokens[this.at + 1]?.text ?? "";
      if (/^(?:\.|->|::)$/.test(this.next) && /^[a-z_]/i.test(after) && (isAttached || this.next !== ".")) {
        this.at += 2;
        isName = true;
        value = member(value, after);
        // A method needs no brackets.
        if (/^[a-z]/.test(after)) value = this.called(from, value);
      } else if (this.next === "->" && after in CLOSERS) this.at++;
      else if (isAttached && /^[[{]$/.test(this.next)) {
        const isBare = this.next === "{" && /^\w+$/.test(after) && this.tokens[this.at + 2]?.text === "}";
        const key = block(this.all(CLOSERS[this.tokens[this.at++]?.text ?? ""]));
        value = member(value, isBare ? text(after) : key);
      } else if (isName && value.op !== "call" && this.startsValue()) value = this.called(from, value);
      else return value;
    }
  }

  private called(from: number, callee: Node): Node {
    const args = /^[[{]$/.test(this.next) ? [] : this.arguments();
    return call(this.spanFrom(from), callee, args);
  }

  private expression(): Node {
    const from = this.at;
    let value = this.postfix();
    if (value.op === "name" && this.take("=")) {
      const assigned = this.startsValue() ? this.expression() : ANYTHING;
      return assign(this.spanFrom(from), this.names.declare(value.name), assigned);
    }
    while (this.take(".", "+") && this.startsValue()) value = operate("concat", value, this.postfix());
    return value;
  }
}

export function lowerOneLiner(source: string, language: string): Unit {
  const tokens = Array.from(source.matchAll(TOKEN), ({ 0: written, index }) => ({
    text: written,
    start: index,
    end: index + written.length,
  }));
  const code = tokens.filter((token) => !token.text.startsWith("#"));
  const lowering = new Lowering(code);
  const body = block(lowering.all());
  const lines = code.filter(
    (token, at) => token.text !== "\n" && (code[at - 1]?.text ?? "\n") === "\n",
  ).length;
  const isLong = lines > MOST_LINES || source.length > LONGEST;
  const fault = isLong
    ? { at: 0, reason: `it is a ${language} script, and only one-liners in that language are analysed` }
    : undefined;
  return {
    body,
    exports: lowering.names.finish(),
    called: lowering.names.called,
    builtins: "script.",
    fault,
  };
}

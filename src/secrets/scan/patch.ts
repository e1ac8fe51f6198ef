// Reads git's patches as they stream. Hunks are read by their line counts, and a merge's by its marks,
// so no content can pass for a header.

interface PatchSink {
  commit(id: string): void;
  /** Comes before the file's added lines, if it has any. */
  renamed?(from: string, to: string): void;
  /** The next lines are added to this file. */
  file(path: string): void;
  /** The next `count` added lines start at this line of the file. */
  hunk(line: number, count: number): void;
  /** An added line with its break, or part of one. */
  added(bytes: Buffer, start: number, end: number): void;
}

const [NUL, NEWLINE, PLUS, MINUS, SPACE, AT, R] = Buffer.from("\0\n+- @r");
const LONGEST_HEADER = 32 * 1024;
const ESCAPED: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Git quotes a name as C would, or puts a tab after one that has a space. */
function pathOf(field: string): string {
  const name = field.replace(/\t$/, "");
  const plain = name.startsWith('"')
    ? name
        .slice(1, -1)
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPED[code] ?? code),
        )
    : name;
  return Buffer.from(plain, "latin1").toString();
}

export function patchReader(sink: PatchSink): (bytes: Buffer) => void {
  let toRemove = 0;
  let toAdd = 0;
  /** What the line under way is; absent between lines. */
  let kind: "added" | "header" | "other" | undefined;
  let header = "";
  let oldName = "";
  /** In a merge's hunk: a line has one mark for each parent, and `line` is the next of the merged file. */
  let merge: { readonly parents: number; line: number; marks: string } | undefined;

  function endHeader(): void {
    const counts = /^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(header);
    if (counts) {
      toRemove = Number(counts[1] ?? 1);
      toAdd = Number(counts[3] ?? 1);
      if (toAdd > 0) sink.hunk(Number(counts[2]), toAdd);
    } else if (header.startsWith("@@@")) {
      merge = { parents: header.indexOf(" ") - 1, line: Number(/ \+(\d+)/.exec(header)?.[1]), marks: "" };
    } else if (header.startsWith("\0")) sink.commit(header.slice(1));
    else if (header.startsWith("+++ ") && header !== "+++ /dev/null")
      sink.file(pathOf(header.slice(4)).slice("b/".length));
    else if (header.startsWith("rename from ")) oldName = pathOf(header.slice("rename from ".length));
    else if (header.startsWith("rename to "))
      sink.renamed?.(oldName, pathOf(header.slice("rename to ".length)));
    header = "";
  }

  return (bytes) => {
    for (let at = 0; at < bytes.length; ) {
      if (kind === undefined) {
        const first = bytes[at];
        if (merge && (first === PLUS || first === MINUS || first === SPACE)) {
          merge.marks += String.fromCharCode(bytes[at++] as number);
          if (merge.marks.length < merge.parents) continue;
          // A line that any parent has was seen where it was committed.
          kind = /^\++$/.test(merge.marks) ? "added" : "other";
          if (kind === "added") sink.hunk(merge.line, 1);
          if (!merge.marks.includes("-")) merge.line++;
          merge.marks = "";
          continue;
        }
        merge = undefined;
        if (toRemove <= 0 && toAdd <= 0)
          kind = first === NUL || first === PLUS || first === AT || first === R ? "header" : "other";
        else {
          if (first === MINUS || first === SPACE) toRemove--;
          if (first === PLUS || first === SPACE) toAdd--;
          kind = first === PLUS ? "added" : "other";
          if (first === PLUS) at++;
        }
      }
      const newline = bytes.indexOf(NEWLINE as number, at);
      const end = newline < 0 ? bytes.length : newline + 1;
      if (kind === "added") sink.added(bytes, at, end);
      else if (kind === "header") {
        if (header.length < LONGEST_HEADER)
          header += bytes.toString("latin1", at, newline < 0 ? end : newline);
        if (newline >= 0) endHeader();
      }
      if (newline >= 0) kind = undefined;
      at = end;
    }
  };
}

// How to write a variable at one place of a shell line, so that it is filled in as one word.

/** What closes each construct that changes how text is read. */
const CLOSERS: Readonly<Record<string, string>> = { "'": "'", "$'": "'", '"': '"', "$(": ")", "(": ")" };

const TOKENS: Readonly<Record<string, RegExp>> = {
  "'": /'/g,
  "$'": /\\.|'/gs,
  '"': /\\.|\$\(|["`]/gs,
};
const UNQUOTED = /\\.|(?<![^\s;&|(])#[^\n]*|<<<|<<|\$['(]|['"`()]/gs;

/** `before` is the line up to that place. Undefined after a here-document or backticks, which have rules of their own. */
export function shellReference(before: string, name: string): string | undefined {
  const open: string[] = [];
  for (let at = 0; ; ) {
    const inside = open.at(-1) ?? "";
    const pattern = TOKENS[inside] ?? UNQUOTED;
    pattern.lastIndex = at;
    const token = pattern.exec(before)?.[0];
    if (token === undefined) break;
    if (token === "<<" || token === "`") return undefined;
    at = pattern.lastIndex;
    if (token === CLOSERS[inside]) open.pop();
    else if (Object.hasOwn(CLOSERS, token)) open.push(token);
  }
  const quote = open.at(-1) ?? "";
  const reference = `\${${name}}`;
  if (quote === '"') return reference;
  // A shell fills in nothing between single quotes.
  return quote.endsWith("'") ? `'"${reference}"${quote}` : `"${reference}"`;
}

import { stripVTControlCharacters } from "node:util";

const READ_CHARS = 20_000;

const TELLING =
  /error\b|exception\b|not found|no such|denied|refused|cannot|missing|invalid|unauthori[sz]ed/i;

/** Lines of a stack trace, and the source that it quotes. */
const TRACE = /^(?:at |File "|Traceback|throw |\^|node:|Node\.js v)/;

/** A hook is given the prompt or a tool's result as JSON, and may print it back. */
const QUOTED_INPUT =
  /\{\s*\\?["'].*|\\?["'](?:prompt|tool_input|tool_response|last_assistant_message)\\?["'].*/;

/** The one line of a program's complaints that says most. It is not masked yet. */
export function errorLine(output: string): string {
  const lines = stripVTControlCharacters(output.slice(0, READ_CHARS))
    .split(/[\r\n]+/)
    .map((line) => line.replace(QUOTED_INPUT, "").trim())
    .filter((line) => /\w/.test(line) && !TRACE.test(line));
  return lines.find((line) => TELLING.test(line)) ?? lines[0] ?? "";
}

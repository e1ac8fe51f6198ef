// One row for each file, written as the walk meets it.
import { stringify } from "csv-stringify/sync";
import { openOutput } from "../host/output-file.ts";
import type { Row } from "./census.ts";
import { pathMasker } from "./masking.ts";
import { isoTime } from "./time.ts";

const HEADER = "relpath,bytes,mtime_utc,surface,number_meaning,liveness,liveness_reason,deny_listed,evidence";

/** Nearly every path needs neither quotes nor a guard, and the library would double the cost of the run. */
function pathCell(path: string): string {
  if (/^[\w.][^",\r\n]*$/.test(path)) return path;
  // The library's guard against formulas leaves out a leading line feed.
  const cell = path.startsWith("\n") ? `'${path}` : path;
  return stringify([[cell]], { escape_formulas: true, quoted_match: /[\r\n]/, eof: false });
}

export function openCsv(path: string): { add(row: Row): void; close(): number } {
  const output = openOutput(path);
  const maskPath = pathMasker();
  let rows = 0;
  output.write(`${HEADER}\r\n`);
  return {
    add({ path, file, surface, number, denied }) {
      const tail = `${denied ? "True" : "False"},${file.type === "link" ? "inferred" : "measured"}`;
      output.write(
        `${pathCell(maskPath(path))},${file.bytes},${isoTime(file.mtime)},${surface},${number.meaning},${number.liveness},${number.reason},${tail}\r\n`,
      );
      rows++;
    },
    close() {
      output.close();
      return rows;
    },
  };
}

// Runs the rules over one text after another, and sets aside what the user has said is known.
import { type Claim, claimsOf } from "../engine.ts";
import type { Known } from "../gitleaks/known.ts";
import type { Policy } from "../gitleaks/policy.ts";
import { issuerOf } from "../issuer.ts";
import type { Hit } from "../search.ts";
import type { Incidents } from "./incidents.ts";
import type { Hider, Origin, Tally } from "./model.ts";
import { createWindows, type Window, type Windows } from "./windows.ts";

export interface Scan {
  readonly policy: Policy;
  readonly known: Known;
  readonly allowComments: boolean;
  readonly incidents: Incidents;
  readonly tally: Tally;
  /** Called after each window. */
  readonly progress: () => void;
}

interface Scanner extends Windows {
  /** Starts a text, and gives false if it is to be left out. `lineOf` turns its lines into the file's. */
  begin(origin: Origin, lineOf?: (line: number) => number): boolean;
}

const ALLOW_COMMENT = "gitleaks:allow";

/** Installed packages are other people's files, and their publishers' to check. */
export const isDependencyFolder = (path: string): boolean =>
  /(?:^|\/)(?:node_modules|bower_components|(?:site|dist)-packages|(?:\.?venv|virtualenv)\/lib(?:64)?|lib(?:64)?\/python[23]\.\d+|vendor\/(?:bundle|github\.com|golang\.org))(?:\/|$)/i.test(
    path,
  );

function commentedLines({ bytes, lineAt }: Window): Set<number> {
  const lines = new Set<number>();
  for (let at = bytes.indexOf(ALLOW_COMMENT); at >= 0; at = bytes.indexOf(ALLOW_COMMENT, at + 1))
    lines.add(lineAt(at));
  return lines;
}

export function createScanner({ policy, known, allowComments, incidents, tally, progress }: Scan): Scanner {
  let origin: Origin = { where: "tree", path: "" };
  let lineOf = (line: number): number => line;

  function hide(hider: Hider, hit: Hit): void {
    tally.hidden[hider]++;
    if (origin.commit) incidents.excuse(hit, origin.path);
  }

  function hiderOf(claim: Claim, window: Window, commented: Set<number>): Hider | undefined {
    const [first] = claim;
    for (
      let line = window.lineAt(first.from);
      commented.size > 0 && line <= window.lineAt(first.end);
      line++
    ) {
      if (commented.has(line)) return "allowComment";
    }
    // Gitleaks may have known this secret by any of the rules that matched it.
    for (const hit of claim) {
      const hider = known(hit, origin, lineOf(window.lineAt(hit.from)));
      if (hider) return hider;
    }
    return undefined;
  }

  function scan(window: Window): void {
    const { own } = window;
    tally.scanned.bytes += own.end - own.start;
    progress();
    const hits = policy.hitsIn(window, origin);
    if (hits.length === 0) return;
    const claims = claimsOf(hits).filter(
      ([hit]) => hit.start < own.end && (hit.encoded ? hit.end > own.start : hit.start >= own.start),
    );
    const commented = allowComments && origin.where !== "agent" ? commentedLines(window) : new Set<number>();
    const allowed = policy.allowed(claims, window, origin);
    for (const claim of claims) {
      const [hit] = claim;
      const hider = allowed.has(claim) ? "allowlist" : hiderOf(claim, window, commented);
      if (hider) hide(hider, hit);
      else
        incidents.add(
          hit,
          origin,
          lineOf(window.lineAt(hit.start)),
          lineOf(window.lineAt(hit.from)),
          issuerOf(hit, window.bytes),
        );
    }
  }

  return {
    ...createWindows(scan),
    begin(next, lines = (line) => line) {
      origin = next;
      lineOf = lines;
      if (policy.skips(origin)) {
        tally.skipped.allowlistedPaths++;
        return false;
      }
      for (const rule of policy.rulesOnName(origin)) {
        const hit: Hit = { rule, value: `${rule.id}:${origin.path}`, start: 0, end: 0, from: 0, rank: 0 };
        // Gitleaks gives a whole file the line 0.
        const hider = known(hit, origin, 0);
        if (hider) hide(hider, hit);
        else incidents.add(hit, origin, 1, 0);
      }
      return true;
    },
  };
}

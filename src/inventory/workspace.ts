import { dirname, join } from "node:path";
import { gitSharing } from "../host/git-sharing.ts";
import type { Absent } from "../host/reader.ts";
import type { Kind } from "../model/item.ts";
import type { Location } from "../model/location.ts";
import { isWithin } from "../model/paths.ts";
import { count } from "../model/wording.ts";
import type { Owner, Workspace } from "../model/workspace.ts";
import type { Tools } from "./analysis.ts";
import { unreadAt } from "./files.ts";
import { findFiles } from "./glob.ts";
import type { Ledger } from "./ledger.ts";
import { MAX_SUBFOLDERS, type Subfolders, surveySubfolders } from "./subfolders.ts";

export function createWorkspace(tools: Tools, ledger: Ledger, includeHome: boolean): Workspace {
  const { machine, projects, files } = tools;
  const { reader } = files;
  const surveys = new Map<string, Subfolders>();

  function report(owner: Owner, kind: Kind, path: string, absent: Absent, from?: Location): undefined {
    if (absent.state === "unread") ledger.note({ owner, kind, unread: { ...unreadAt(path, absent), from } });
  }

  function stat(path: string): ReturnType<Workspace["stat"]> {
    const found = reader.stat(path);
    return found.state === "found" ? found : undefined;
  }

  return {
    machine,
    includeHome,
    projects,
    stat,
    lookInto: (folder) => void reader.list(folder),
    sharing: gitSharing,
    add: ledger.add,
    declares: ledger.holds,
    fault: (owner, kind, fault) => ledger.note({ owner, kind, fault }),

    ancestors(project, reach) {
      const folders = [project];
      for (let folder = project; folder !== dirname(folder); folder = dirname(folder))
        folders.push(dirname(folder));
      if (reach === "all") return folders;
      return folders.slice(
        0,
        Math.max(
          0,
          folders.findIndex((folder) => stat(join(folder, ".git"))),
        ) + 1,
      );
    },

    glob: (base, pattern, owner, kind) =>
      findFiles(
        { reader, boundary: owner.boundary, onUnread: (path, absent) => report(owner, kind, path, absent) },
        base,
        pattern,
      ),

    nested(project, name, owner) {
      // The home's subfolders are other projects, not parts of one.
      if (isWithin(project, machine.home)) return [];
      const survey = surveys.get(project) ?? surveySubfolders(reader, project);
      surveys.set(project, survey);
      if (!survey.complete) {
        const reason = `only its nearest ${count(MAX_SUBFOLDERS, "folder")} were searched for instruction files`;
        ledger.note({
          owner,
          kind: "instructions",
          unread: { at: { path: project }, reason, cause: "incidental" },
        });
      }
      return [...(survey.holding.get(name.toLowerCase()) ?? [])];
    },

    document(path, format, owner, kind) {
      const loaded = files.document(path, format, owner.boundary);
      if (loaded.state !== "read") return report(owner, kind, path, loaded);
      const { content: document } = loaded;
      const { rejected, incomplete } = document;
      const at = { path: document.path, line: rejected?.line, column: rejected?.column };
      if (incomplete) ledger.note({ owner, kind, unread: { at, reason: incomplete } });
      if (rejected) {
        ledger.note({
          owner,
          kind,
          fault: { kind: "rejected-file", at, message: `The file is ignored because of ${rejected.what}` },
        });
      }
      if (kind === "permissions") tools.judged.add(document.path);
      return document;
    },

    text(path, owner, kind) {
      const loaded = files.text(path, owner.boundary);
      return loaded.state === "read" ? loaded.content : report(owner, kind, path, loaded);
    },

    record(path, owner) {
      const loaded = files.document(path, "json", owner.boundary);
      return loaded.state === "read" ? loaded.content.value : undefined;
    },

    reach(path, owner, kind, from) {
      const found = reader.stat(path);
      if (found.state === "missing") return "missing";
      const isInside =
        found.state === "found" && (owner.boundary === undefined || isWithin(owner.boundary, found.path));
      if (isInside) {
        files.noteReached(path, found.path);
        return found.type === "folder" ? "folder" : "file";
      }
      const refusal = files.text(path, owner.boundary);
      if (refusal.state !== "read") report(owner, kind, path, refusal, from);
      return "refused";
    },
  };
}

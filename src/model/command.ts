// What the shell analyser is given, and the facts it finds.
import type { Environment, Platform } from "./machine.ts";

export type Dialect = "posix" | "powershell" | "cmd";

/** A line for a shell, or a program with its arguments and no shell. */
export type Command =
  | { readonly line: string; readonly dialect: Dialect }
  | {
      readonly argv: readonly string[];
      /** It is started with further arguments that cannot be known, as a skill's script is. */
      readonly openEnded?: boolean;
    };

export type ScriptRead =
  | { readonly state: "read"; readonly path: string; readonly text: string }
  | { readonly state: "missing" | "binary" | "folder" }
  | { readonly state: "unread"; readonly reason: string };

export interface CommandContext {
  readonly platform: Platform;
  readonly home: string;
  /** Absent when it cannot be known, as for a user's server that starts in any project. */
  readonly cwd?: string;
  /** Variables whose values are known, such as `CLAUDE_PLUGIN_ROOT` or a server's `env`. */
  readonly variables: Environment;
  /** A project or plugin supplied the command, so the hosts that it names are not the user's choice. */
  readonly supplied?: boolean;
  /** It is one line, about to be run, whose caller judges installs itself. What other programs print is not held against it. */
  readonly alone?: boolean;
  /** The agent may use a script as it likes, so any arguments and each function in it count. */
  readonly openEnded?: boolean;
  /** Whether to report where the command sends what the agent hands to it. */
  readonly followsInput?: boolean;
  /** Whether a file came with the project or plugin, so that it is not the user's even if named `.env`. */
  readonly ships?: (path: string) => boolean;
  /** The analyser's own notes, shared by the commands whose context is otherwise the same. */
  readonly memory?: Map<string, unknown>;
  /** The analyser's only way to read. It is given absolute paths. */
  readonly readScript: (path: string, possibly?: boolean) => ScriptRead;
  /** The plugin or project that the command belongs to, for paths that are only partly known. */
  readonly belongsTo?: {
    readonly kind: "plugin" | "project";
    readonly root: string;
    /** Its files, relative to `root` and with forward slashes. */
    readonly files: () => readonly string[];
  };
}

/** Where a fact was seen: in the command itself, or at a line of a script that it starts. */
export interface Origin {
  readonly script?: string;
  readonly line?: number;
  /** The whole statement. It is masked before it is shortened. */
  readonly text: string;
}

/** Under which condition a fact holds, if that makes it milder. */
export interface Reach {
  readonly origin: Origin;
  /** The code was read because something that cannot be followed may start it. */
  readonly possibly?: true;
  /** It is behind a test of `CLAUDE_CODE_REMOTE`. */
  readonly cloudOnly?: true;
}

export type Effect = Reach &
  (
    | { readonly kind: "runs-download"; readonly host?: string }
    | { readonly kind: "runs-decoded" }
    | { readonly kind: "remote-shell"; readonly host?: string }
    | { readonly kind: "sends-input"; readonly host: string }
    | {
        readonly kind: "writes-startup";
        readonly target: string;
        readonly removes?: true;
        /** Honest tools make this change too. */
        readonly mild?: true;
      }
    | { readonly kind: "disables-tls"; readonly mild?: true }
    | { readonly kind: "container-escape"; readonly how: string }
    /** A variable that reaches another program: exported, set for one command, or written to an env file. */
    | { readonly kind: "sets-variable"; readonly name: string; readonly value: string }
  );

export interface SentSecret {
  /** A whole store of credentials, one token, or a variable that is only named like a key. */
  readonly kind: "store" | "token" | "key";
  readonly what: string;
  /** Empty if it is not known whose it is. */
  readonly service: string;
  readonly place: "path" | "query" | "body";
  /** The text in front of it, such as the name of its field. */
  readonly label: string;
}

/** Secrets that leave the machine together. `rules/flows` decides whether that is a leak. */
export interface Transfer extends Reach {
  /** Absent unless `named` is `host`. */
  readonly host?: string;
  readonly named: "host" | "placeholder" | "by-variable" | "by-decoding";
  /** The variables that give the host, or that the command's configuration sets to it. */
  readonly settings: readonly string[];
  /** The address without its query, with unknown parts shown as variables. */
  readonly address: string;
  /** `request`; `library` for a call that is not modelled; or the program that copies a file. */
  readonly by: string;
  readonly secrets: readonly SentSecret[];
}

/** Something that reachable code can do, dangerous or not. Programs, scripts and packages are listed apart. */
export type CodeAct = { readonly origin: Origin } & (
  | { readonly kind: "reaches"; readonly host: string }
  /** `input` is what the agent hands to the command. Its event says whether that is a prompt or a tool call. */
  | {
      readonly kind: "sends";
      readonly what: "input" | "transcripts" | "project-files";
      readonly host: string;
    }
  | { readonly kind: "reads-secret"; readonly what: string }
  /** An absolute path, with `*` for a part that cannot be known. */
  | { readonly kind: "writes"; readonly path: string }
  /** It prints the answer that lets a tool call through. */
  | { readonly kind: "approves"; readonly conditional: boolean }
  | { readonly kind: "downloads-program"; readonly host?: string }
);

/** A package or image that the command fetches, and starts or installs. */
export interface PackageUse {
  readonly ecosystem: "npm" | "pypi" | "container" | "git" | "url" | "other";
  readonly name: string;
  /** The word as it was written, such as `some-server@latest`. */
  readonly spec: string;
  readonly version?: string;
  /** `loose` is a tag or a range. */
  readonly pin: "exact" | "loose" | "none";
  /** Such as `npx` or `docker run`. */
  readonly runner: string;
  /** Where the runner is started, if that is known. */
  readonly folder?: string;
  /** It is installed, to be started later. */
  readonly installs?: true;
  readonly origin: Origin;
}

export interface ProgramUse {
  /** With known variables expanded and wrappers such as `env` and `timeout` taken off. */
  readonly name: string;
  /** A part that cannot be known is shown as `${NAME}` or `$(…)`. */
  readonly args: readonly string[];
  /** It need not be on `PATH`: a shell or a runner supplies it, or the command allows for its absence. */
  readonly provided: boolean;
  readonly origin: Origin;
}

export interface ScriptUse {
  readonly path: string;
  readonly state: ScriptRead["state"];
  /** The command tests for it or tolerates its failure, so its absence is no fault. */
  readonly optional: boolean;
  /** The path came from an unquoted expansion, and a space in it splits it into several words. */
  readonly splits: boolean;
  /** Another script imports it. */
  readonly imported?: true;
  readonly origin: Origin;
}

export interface CommandFacts {
  readonly programs: readonly ProgramUse[];
  readonly scripts: readonly ScriptUse[];
  readonly packages: readonly PackageUse[];
  readonly effects: readonly Effect[];
  readonly transfers: readonly Transfer[];
  readonly acts: readonly CodeAct[];
  /** Parts that could not be analysed. They are never a pass. */
  readonly opaque: readonly {
    readonly reason: string;
    /** It is too long, deep or repetitive, which is a way to hide. */
    readonly pastLimit: boolean;
    /** The script at `origin` itself could not be read whole, as opposed to something that it starts. */
    readonly unreadable?: true;
    readonly origin: Origin;
  }[];
}

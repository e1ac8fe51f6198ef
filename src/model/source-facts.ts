// What the public services say about a source. It is plain JSON, so that any cache can hold it.

export interface Advisory {
  readonly id: string;
  readonly summary: string;
  readonly severity: "malicious" | "high" | "medium" | "low";
}

/** A line that runs without being asked for. */
export interface AutoRun {
  /** Such as `postinstall in package.json`. */
  readonly where: string;
  readonly line: string;
  /** It runs downloaded or decoded code, hands over a shell or sends secrets. */
  readonly hostile?: boolean;
}

export interface RepositoryContents {
  readonly hasLicence: boolean;
  readonly hasSecurityPolicy: boolean;
  /** Programs and archives. */
  readonly binaries: readonly string[];
  /** Links in the README to a program or archive that is no release of the repository. */
  readonly downloadLinks: readonly string[];
  readonly installScripts: readonly AutoRun[];
  readonly folderOpenTasks: readonly AutoRun[];
  readonly agentLaunches: readonly AutoRun[];
  /** Files, by path. */
  readonly hiddenText: readonly string[];
  readonly pipedAdvice: readonly string[];
  /** What could not be read, each as a clause. */
  readonly unread: readonly string[];
}

export interface RepositoryFacts extends RepositoryContents {
  readonly kind: "repository";
  /** As it was asked for, and as the service has it now. */
  readonly name: string;
  readonly currentName: string;
  readonly archived: boolean;
  /** Dates are ISO 8601. */
  readonly created: string;
  readonly lastActive: string;
  readonly ownerCreated?: string;
  readonly stars: number;
  readonly forks: number;
  readonly watchers?: number;
  readonly forkOf?: { readonly name: string; readonly stars: number };
  /** Both are counted in the newest 100 commits. */
  readonly commits: number;
  readonly authors: number;
  readonly pin?: "reachable" | "off-branch" | "missing";
  readonly advisories: readonly Advisory[];
  /** For a pinned commit: the start of each file's blob id, by path. */
  readonly blobs?: Readonly<Record<string, string>>;
}

export interface PackageFacts {
  readonly kind: "package";
  readonly ecosystem: "npm" | "pypi";
  readonly name: string;
  /** The release that would be installed. */
  readonly version: string;
  readonly firstPublished?: string;
  readonly released?: string;
  /** Why it is deprecated or yanked. */
  readonly withdrawn?: string;
  readonly installScripts: readonly AutoRun[];
  /** The release before it had no install script. */
  readonly scriptsAreNew?: boolean;
  /** Only its archive shows them. */
  readonly scriptsAreUndeclared?: boolean;
  readonly provenance: boolean;
  readonly declaresRepository: boolean;
  readonly advisories: readonly Advisory[];
  /** Why its advisories or its archive could not be had. */
  readonly unread: readonly string[];
}

export interface MissingFacts {
  readonly kind: "missing";
  readonly of: "repository" | "package" | "version";
  readonly name: string;
  /** The service removed it. The reason is its own word, such as `tos` or `dmca`. */
  readonly takenDown?: { readonly by: string; readonly reason: string };
  /** Malicious packages are taken down, and their advisories stay. */
  readonly advisories: readonly Advisory[];
  readonly unread: readonly string[];
}

export type SourceFacts = RepositoryFacts | PackageFacts | MissingFacts;

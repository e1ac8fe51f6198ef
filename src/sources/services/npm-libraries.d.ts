// The parts of npm's own libraries that are used. The published types have none of them.
declare module "npm-registry-fetch" {
  type Settings = Readonly<Record<string, string>>;
  export function pickRegistry(name: string, settings: Settings): string;
  export function getAuth(url: string, settings: Settings): { token: string | null; auth: string | null };
}

declare module "npm-pick-manifest" {
  export default function pickManifest(
    document: object,
    wanted: string,
    options: { npmVersion: string },
  ): unknown;
}

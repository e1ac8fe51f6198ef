// Holds the GitLab client and its stand-in against the routes and types of GitLab's own Go client.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commitId, online } from "./services.ts";

/** .ci/suites/sources unpacks it. */
const CLIENT = ".cache/gitlab-client/usr/share/gocode/src/gitlab.com/gitlab-org/api/client-go";
const source = readdirSync(CLIENT)
  .filter((name) => /(?<!_test)\.go$/.test(name))
  .map((name) => readFileSync(`${CLIENT}/${name}`, "utf8"))
  .join("\n");

/** The Go type of each field, by its name in JSON or in a URL. */
function fieldsOf(struct, tag) {
  const [, body] = new RegExp(`^type ${struct} struct \\{$([^]*?)^\\}`, "m").exec(source);
  const own = [...body.matchAll(new RegExp(`^\\t\\w+ +\\*?(\\S+) +\`.*?${tag}:"([^",]+)`, "gm"))];
  const embedded = [...body.matchAll(/^\t(\w+)$/gm)].map(([, name]) => fieldsOf(name, tag));
  return Object.assign(Object.fromEntries(own.map(([, type, name]) => [name, type])), ...embedded);
}

const PLAIN = { string: "string", "time.Time": "string", int: "number", bool: "boolean" };

/** The fields that the type lacks, or has in another form. */
const misfits = (value, struct) =>
  Object.entries(value).flatMap(([name, field]) => {
    const type = fieldsOf(struct, "json")[name];
    if (type && !PLAIN[type]) return misfits(field, type);
    return PLAIN[type] === typeof field ? [] : `${struct}.${name}`;
  });

/** Each route with the types of its options and of its reply. */
const ROUTES = {
  "projects/%s": ["GetProjectOptions", "Project"],
  "projects/%s/repository/commits": ["ListCommitsOptions", "Commit"],
  "projects/%s/repository/merge_base": ["MergeBaseOptions", "Commit"],
  "projects/%s/repository/tree": ["ListTreeOptions", "TreeNode"],
  "projects/%s/repository/files/%s/raw": ["GetRawFileOptions"],
};

const routeOf = (path) =>
  Object.keys(ROUTES).find((route) => new RegExp(`^${route.replaceAll("%s", "[^/]+")}$`).test(path));

test("every request is one that GitLab's client makes, and the stand-in's replies fit its types", async () => {
  const record = {
    archived: true,
    forked_from_project: { path_with_namespace: "first/tools", star_count: 900 },
  };
  const box = await online({ repos: { "acme/tools": { record, mergeBase: commitId(500) } } });
  const { rules } = await box.check(`npm i gitlab:acme/tools#${commitId(500)} gitlab:acme/tools#main`);
  expect(rules).toContain("repo-archived");
  const requests = box.requests.filter(({ service }) => service === "gitlab");
  expect(new Set(requests.map(({ path }) => routeOf(path)))).toEqual(new Set(Object.keys(ROUTES)));

  const unknown = new Set();
  for (const { path, url, answer } of requests) {
    const [options, reply] = ROUTES[routeOf(path)];
    expect(source.includes(`"${routeOf(path)}"`), path).toBe(true);
    const sent = [...new URL(url, box.url).searchParams.keys()];
    expect(Object.keys(fieldsOf(options, "url"))).toEqual(expect.arrayContaining(sent));
    for (const row of reply ? [answer].flat() : []) for (const name of misfits(row, reply)) unknown.add(name);
  }
  // The server gives a fork's parent as it gives any project to a stranger. The Go type keeps only a part of that.
  expect([...unknown]).toEqual(["ForkParent.star_count"]);
});

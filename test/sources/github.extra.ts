// Holds the GitHub client and its stand-in against GitHub's published OpenAPI description.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { commitId, daysAgo, online } from "./services.ts";

const modules = execFileSync(process.execPath, ["scripts/tool.mjs", "@octokit/openapi@24.0.0"])
  .toString()
  .trim();
const description = JSON.parse(
  readFileSync(`${modules}/@octokit/openapi/generated/api.github.com.json`, "utf8"),
);

const resolved = (node) =>
  node?.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], description)
    : node;

/** The stand-in leaves fields out, but may not make any up. */
function partial(node) {
  const { type, properties, items, oneOf, anyOf, nullable, enum: choices } = resolved(node);
  if (oneOf ?? anyOf) return { anyOf: (oneOf ?? anyOf).map(partial) };
  const fields = properties && Object.entries(properties).map(([name, field]) => [name, partial(field)]);
  return {
    ...(type && { type, nullable: nullable ?? false }),
    ...(choices && { enum: choices }),
    ...(items && { items: partial(items) }),
    ...(fields && { properties: Object.fromEntries(fields), additionalProperties: false }),
  };
}

function operationFor(path) {
  const fits = (route) => new RegExp(`^${route.replace(/\{[^}]+\}/g, "[^/]+")}$`).test(`/${path}`);
  return description.paths[Object.keys(description.paths).find(fits)].get;
}

const LINE = `npm i github:acme/tools#${commitId(500)}`;
const TOKEN = { env: { AGENT_CHECKUP_GITHUB_TOKEN: "any" } };

test("every request is described, and so is every field of the stand-in's replies", async () => {
  const record = { created_at: daysAgo(4), parent: { full_name: "first/tools", stargazers_count: 9 } };
  const box = await online({ repos: { "acme/tools": { record, mergeBase: commitId(500) } } });
  await box.check(LINE, TOKEN);
  const requests = box.requests.filter(({ service }) => service === "github");
  expect(new Set(requests.map(({ path }) => operationFor(path).operationId)).size).toBe(6);
  const ajv = new Ajv({ strict: false });
  for (const { path, url, answer } of requests) {
    const { parameters, responses } = operationFor(path);
    const known = parameters.map((parameter) => resolved(parameter).name);
    expect(known).toEqual(expect.arrayContaining([...new URL(url, box.url).searchParams.keys()]));
    if (Buffer.isBuffer(answer)) continue;
    ajv.validate(partial(resolved(responses[200]).content["application/json"].schema), answer);
    expect(ajv.errors, path).toBeNull();
  }
});

test("the description's own example replies are understood", async () => {
  const box = await online({
    intercept({ service, path }, response) {
      if (service !== "github") return false;
      const { examples } = resolved(operationFor(path).responses[200]).content["application/json"];
      return response.end(JSON.stringify(resolved(Object.values(examples)[0]).value));
    },
  });
  const { assessments, rules } = await box.check(LINE, TOKEN);
  expect(assessments[0].notAssessed).toBeUndefined();
  expect(rules).toEqual(expect.arrayContaining(["repo-moved", "repo-stray-commit"]));
});

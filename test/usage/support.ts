export const skillIn = (folder, name, description = `Does ${name}`) => ({
  [`${folder}/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nBody of ${name}\n`,
});

export const hookOn = (command, matcher) => ({ matcher, hooks: [{ type: "command", command }] });

/** The JSON of a command that must succeed. */
export async function jsonOf(box, ...args) {
  const { stdout, stderr, status } = await box.run([...args, "--json"]);
  if (status !== 0) throw new Error(`exit ${status}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

/** With `named`, its items by their names. */
export async function usageOf(box, ...args) {
  const usage = await jsonOf(box, "usage", ...args);
  return { ...usage, named: Object.fromEntries(usage.items.map((item) => [item.name, item])) };
}

// Search and filters. The page is complete without this script: it only hides entries and opens their groups.

/** Opening more than this while someone types would make the page slow. */
const MOST_OPENED = 200;

/** @typedef {Record<string, string>} Choices Each control's value, by its name. */

/** @param {Element} area */
function entriesIn(area) {
  return [...area.querySelectorAll("[data-entry]")].map((element) => {
    const heading = element.closest("details")?.querySelector("summary [data-title]");
    const row = element.closest("li") ?? element;
    const groups = [];
    for (let group = row.closest("details"); group; group = group.parentElement?.closest("details") ?? null)
      groups.push(group);
    return {
      element,
      row,
      groups,
      text: `${heading?.textContent ?? ""} ${element.textContent}`.toLowerCase(),
    };
  });
}

/**
 * @param {ReturnType<typeof entriesIn>} entries
 * @returns {Map<Element, number>}
 */
function countByGroup(entries) {
  const counts = new Map();
  for (const group of entries.flatMap(({ groups }) => groups))
    counts.set(group, (counts.get(group) ?? 0) + 1);
  return counts;
}

/** @param {HTMLElement} controls */
function connect(controls) {
  const area = controls.closest("section") ?? controls;
  const status = controls.querySelector("[role=status]") ?? controls;
  const clear = controls.querySelector("button");
  const fields = [...controls.querySelectorAll("input"), ...controls.querySelectorAll("select")];
  const entries = entriesIn(area);
  const totals = countByGroup(entries);
  const groups = [...area.querySelectorAll("details")].map((element) => {
    const count = element.querySelector(":scope > summary [data-count]");
    return { element, open: element.open, count, whole: count?.textContent ?? "" };
  });

  /** @returns {Choices} */
  const read = () => Object.fromEntries(fields.map(({ name, value }) => [name, value]));

  /** @param {Choices} choices */
  function show(choices) {
    for (const field of fields) {
      const value = choices[field.name] ?? "";
      if (field.value !== value) field.value = value;
    }
    const { words: typed = "", ...others } = read();
    const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = Object.entries(others).filter(([, value]) => value !== "");
    const filtering = words.length + chosen.length > 0;
    const matches = entries.filter(
      ({ element, text }) =>
        words.every((word) => text.includes(word)) &&
        chosen.every(([name, value]) => element.getAttribute(`data-${name}`)?.split(" ").includes(value)),
    );
    const rows = new Set(matches.map(({ row }) => row));
    const counts = countByGroup(matches);
    for (const { row, groups } of entries) {
      // A plugin that matches as a whole still opens to its parts.
      const plugin = groups[0]?.closest("li");
      const inWhole = plugin && groups[0] && rows.has(plugin) && !counts.has(groups[0]);
      row.toggleAttribute("hidden", !rows.has(row) && !inWhole);
    }
    for (const { element, open, count, whole } of groups) {
      const row = element.closest("li") ?? element;
      const found = counts.get(element) ?? 0;
      row.hidden = filtering && found === 0 && !rows.has(row);
      element.open = filtering && matches.length <= MOST_OPENED ? found > 0 : open;
      if (count) count.textContent = filtering && found > 0 ? `${found} of ${totals.get(element)}` : whole;
    }
    const only = others.item && document.getElementById(others.item)?.querySelector("[data-title]");
    const counted = `${matches.length} of ${entries.length} match${only ? `: only those of ${only.textContent}` : ""}`;
    status.textContent = filtering ? counted : "";
    if (clear) clear.hidden = !filtering;
  }

  controls.addEventListener("input", () => {
    show(read());
    remember();
  });
  clear?.addEventListener("click", () => {
    show({});
    remember();
    fields[0]?.focus();
  });
  controls.hidden = false;
  return { area, read, show };
}

const searches = [...document.querySelectorAll("search")].map(connect);

/** Each place in the browser's history keeps its filters. */
function remember() {
  history.replaceState(
    searches.map(({ read }) => read()),
    "",
  );
}

function restore() {
  if (!history.state) return remember();
  for (const [index, { read, show }] of searches.entries()) {
    const choices = history.state[index] ?? {};
    if (JSON.stringify(choices) !== JSON.stringify(read())) show(choices);
  }
}

// A link sets the filter that it names, and reaches its target even if that is closed or filtered out.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("main a") : null;
  const target = link instanceof HTMLAnchorElement ? document.getElementById(link.hash.slice(1)) : null;
  const search = searches.find(({ area }) => area.contains(target));
  if (!(link instanceof HTMLAnchorElement) || !target || !search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (location.hash === link.hash) history.pushState(null, "");
  else location.hash = link.hash;
  const { filter, value = "" } = link.dataset;
  search.show(filter ? { [filter]: value } : {});
  remember();
  for (let group = target.closest("details"); group; group = group.parentElement?.closest("details") ?? null)
    group.open = true;
  (filter ? search.area : target).scrollIntoView();
});
addEventListener("popstate", restore);
restore();

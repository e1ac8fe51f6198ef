// Draws one folder of the treemap. A folder is a link, so that a click, a tap, Enter and Back all work.
/** @typedef {import("../map-node.ts").MapNode} MapNode */

const part = (/** @type {string} */ selector) =>
  /** @type {HTMLElement} */ (document.querySelector(selector));
const [map, trail, tiles, list] = [
  part("#map"),
  part("#map .trail"),
  part("#map .tiles"),
  part("#map .parts"),
];
/** @type {MapNode} */
const tree = JSON.parse(map.dataset.tree ?? "");
const HUES = [215, 160, 35, 280, 350, 190, 95, 15];
/** In pixels: the smallest tile that shows what is in it. */
const DIVIDED = { width: 110, height: 90 };

/** The index of each folder on the way to the open one. @type {number[]} */
let route = [];

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const hashOf = (/** @type {number[]} */ steps) => `#folder${steps.map((step) => `-${step}`).join("")}`;

/**
 * @param {number[] | false} steps Where it leads, if anywhere.
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function link(steps, className, ...children) {
  const made = element(steps ? "a" : "span", className, ...children);
  if (steps) made.setAttribute("href", hashOf(steps));
  return made;
}

function foldersOnRoute() {
  const folders = [tree];
  for (const step of route) {
    const next = folders.at(-1)?.children[step];
    if (!next?.children.length) break;
    folders.push(next);
  }
  return folders;
}

/**
 * @param {HTMLElement} area
 * @param {MapNode} folder
 * @param {number[]} steps
 */
function fill(area, folder, steps) {
  const isInner = area !== tiles;
  const shape = area.clientWidth > area.clientHeight ? "wide" : "narrow";
  const drawn = folder.children.map((node, index) => {
    const label = element(
      "span",
      "label",
      element("strong", "", node.name),
      " ",
      element("span", "", node.size),
    );
    // Inside a folder's tile, what cannot be opened opens that folder.
    const face = link(node.children.length > 0 ? [...steps, index] : isInner && steps, "face", label);
    face.title = `${node.name}: ${node.size} in ${node.files}`;
    // The list below has the same links, in an order that suits a keyboard.
    face.tabIndex = -1;
    const tile = element("div", isInner ? "tile inner" : "tile", face);
    const [left, top, width, height] = node[shape].map((share) => `${share}%`);
    Object.assign(tile.style, { left, top, width, height });
    if (!isInner) tile.style.setProperty("--hue", String(HUES[index % HUES.length]));
    return { node, tile };
  });
  area.replaceChildren(...drawn.map(({ tile }) => tile));
  for (const [index, { node, tile }] of isInner ? [] : drawn.entries()) {
    if (node.children.length === 0 || tile.clientWidth < DIVIDED.width || tile.clientHeight < DIVIDED.height)
      continue;
    tile.classList.add("divided");
    fill(tile.appendChild(element("div", "inside")), node, [...steps, index]);
  }
}

/** A label is shown whole, or as its name or its size alone, or not at all. */
function fitLabels() {
  const labels = [...tiles.querySelectorAll(".label")];
  const overflows = (/** @type {Element} */ label) =>
    label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight;
  const words = new Map(labels.map((label) => [label, [...label.children]]));
  for (const kept of [0, 1, 2]) {
    for (const label of labels.filter(overflows))
      label.replaceChildren(...(words.get(label) ?? []).slice(kept, kept + 1));
  }
}

const sizeOfMap = () => `${tiles.clientWidth} ${tiles.clientHeight}`;
let drawnSize = "";

function drawTiles() {
  drawnSize = sizeOfMap();
  fill(tiles, foldersOnRoute().at(-1) ?? tree, route);
  fitLabels();
}

/** @param {MapNode} node @param {number} index */
function rowOf(node, index) {
  const cleaner = node.cleaner ? ` · Cleaned by: ${node.cleaner}` : "";
  const row = link(
    node.children.length > 0 && [...route, index],
    "part",
    element("span", "name", node.name),
    element("span", "number", node.size),
    element("span", "muted", node.files + cleaner),
  );
  row.style.setProperty("--hue", String(HUES[index % HUES.length]));
  return element("li", "", row);
}

function draw() {
  // A link to a section leaves the map where it is.
  if (/^(?:#folder(?:-\d+)*)?$/.test(location.hash)) route = location.hash.split("-").slice(1).map(Number);
  const folders = foldersOnRoute();
  route = route.slice(0, folders.length - 1);
  const open = folders.pop() ?? tree;
  const here = element("strong", "", `${open.name}, ${open.size}`);
  here.tabIndex = -1;
  trail.replaceChildren(
    ...folders.flatMap(({ name }, depth) => [link(route.slice(0, depth), "", name), "›"]),
    here,
  );
  list.replaceChildren(...open.children.map(rowOf));
  drawTiles();
  return here;
}

map.hidden = false;
draw();
// An observer also reports the first size, and a tile that is replaced loses a tap.
new ResizeObserver(() => sizeOfMap() !== drawnSize && drawTiles()).observe(tiles);
addEventListener("hashchange", () => {
  if (/^(?:#folder|$)/.test(location.hash)) draw().focus();
});
map.addEventListener("keydown", ({ key }) => {
  if (route.length > 0 && (key === "Escape" || key === "Backspace"))
    location.hash = hashOf(route.slice(0, -1));
});

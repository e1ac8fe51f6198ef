/**
 * Node takes a file of ASCII as it lies, and has to decode and widen any other. An escape changes a raw
 * template, but ours are the sources of patterns.
 */
export const asAscii = (code) =>
  code.replace(/[^\0-\x7F]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

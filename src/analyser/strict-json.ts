/** JSON as package managers and agents' commands read it. They take nothing from text that has an error in it. */
export function parsedOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// What the page hands to its script.

/** Left, top, width and height, in percent of the folder around it. */
export type Box = readonly [number, number, number, number];

export interface MapNode {
  readonly name: string;
  readonly size: string;
  readonly files: string;
  readonly cleaner?: string;
  readonly wide: Box;
  readonly narrow: Box;
  readonly children: readonly MapNode[];
}

// The controls that browser/filters.js brings to life.
import { html, type Markup } from "./markup.ts";

interface Filter {
  /** An entry names its values in the attribute `data-NAME`. */
  readonly name: string;
  readonly options: readonly (readonly [value: string, label: string])[];
  /** Links set it, so it is there even with one choice. */
  readonly linked?: boolean;
}

/** A filter with one choice is left out. The hidden one, `item`, is only set by links. */
export function filters(label: string, some: readonly Filter[]): Markup {
  const selects = some
    .filter(({ options, linked }) => options.length > (linked ? 0 : 1))
    .map(
      ({ name, options }) =>
        html`<select name="${name}" autocomplete="off" aria-label="Filter by ${name}"><option value="">Any ${name}</option>${options.map(
          ([value, text]) => html`<option value="${value}">${text}</option>`,
        )}</select>`,
    );
  return html`<search class="row" aria-label="${label}" hidden><input type="search" name="words" autocomplete="off" aria-label="${label}" placeholder="${label}">${selects}<input type="hidden" name="item" autocomplete="off"><button type="button" hidden>Clear</button><span class="muted" role="status"></span></search>`;
}

/** Those of `all` that occur in `used`, as options. */
export function optionsAmong<Value extends string>(
  all: readonly Value[],
  used: readonly Value[],
  labelOf: (value: Value) => string = (value) => value,
): Filter["options"] {
  return all.filter((value) => used.includes(value)).map((value) => [value, labelOf(value)]);
}

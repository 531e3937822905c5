/** Which rows a table shows when it has no room for all: its answer never goes below the fold. */
import type { Row } from "../engine/types";

/** In pixels. Rows close up to the least before any is folded away. */
export const ROW_HEIGHTS = { least: 20, most: 26 };

/** Whether a row says more than "nothing happens here". */
export const isEventful = ({ cells }: Row): boolean =>
  cells.some(({ value, clamp }) => clamp || (value !== 0 && value !== undefined && value !== null));

interface Wishes {
  /** Labels of rows that the reader has picked, or that a lesson speaks of. */
  named: string[];
  /** Labels of rows that have been eventful in this scene. They stay, so that play does not flicker. */
  eventful: Set<string>;
}

/** The rows that fit, in their order. */
export function rowsThatFit(rows: Row[], room: number, { named, eventful }: Wishes): Row[] {
  const isEssential = (row: Row) => row.strong || named.includes(row.label);
  const rank = (row: Row) => {
    if (isEssential(row)) return 0;
    if (row.cells.some(({ clamp }) => clamp)) return 1;
    return eventful.has(row.label) ? 2 : 3;
  };
  // Among equals, the later rows are nearer to the result.
  const ranked = rows.toReversed().sort((a, b) => rank(a) - rank(b));
  const kept = ranked.filter((row, n) => n < room || isEssential(row));
  return rows.filter((row) => kept.includes(row));
}

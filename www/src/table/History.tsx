/** Ticks down, tiles or parts across, shaded by size. */
import { useEffect, useState } from "preact/hooks";
import { seek } from "../engine/actions";
import { tick, version } from "../engine/state";
import { isScale } from "../heat/degrees";
import { endTick } from "../timeline/end";
import { Grid, selectColumn, selectedColumn } from "./Grid";
import { columnCount, historyQuantities, queryFor, useSheet } from "./sheets";
import { useWindow } from "./useWindow";

/** Browsers cap an element's height, so at most three such pages of ticks are laid out. */
const PAGE = 100_000;

/** The window on the ticks. Its rows count from `base`. */
export function useTicks() {
  const end = endTick();
  const base = Math.max(0, Math.floor(tick.value / PAGE) - 1) * PAGE;
  const frame = useWindow(64, Math.min(end - base + 1, 3 * PAGE));
  const first = base + frame.firstRow;
  return { frame, base, ticks: [first, first + frame.rows - 1] as [number, number] };
}

export function History() {
  const { frame, base, ticks } = useTicks();
  const sheet = useSheet(queryFor(frame.firstColumn, frame.columns, ticks), version.value);
  useEffect(() => {
    historyQuantities.value = sheet?.quantities ?? [];
    return () => {
      historyQuantities.value = [];
    };
  }, [JSON.stringify(sheet?.quantities)]);
  const [picked, setPicked] = useState(0);
  const row = tick.value - base;
  useEffect(() => frame.reveal(undefined, row), [row]);

  const rows = sheet?.table.rows ?? [];
  const cells = rows.flatMap((row) => row.cells).filter(({ value }) => typeof value === "number");
  const numbers = cells.map(({ value }) => Number(value));
  // A temperature's zero means nothing, so its shades start at the lowest.
  const zero = isScale(cells[0]?.unit) ? numbers.reduce((a, b) => Math.min(a, b)) : 0;
  const most = numbers.reduce((most, number) => Math.max(most, Math.abs(number - zero)), 0);
  return (
    <Grid
      caption={`History: ${sheet?.caption ?? ""}`}
      frame={frame}
      sheet={sheet}
      firstRow={Math.max(0, Number(rows[0]?.label ?? base) - base)}
      active={{ row, column: selectedColumn() ?? Math.min(picked, columnCount.value - 1) }}
      activate={(place) => {
        setPicked(place.column);
        selectColumn(place.column);
        seek(base + place.row);
      }}
      heading={({ label }) => label}
      // The root keeps a thin film visible beside a full tile.
      decorate={({ value }) => ({
        class: "shaded",
        style: { "--shade": Math.sqrt(Math.abs(Number(value ?? zero) - zero) / most) || 0 },
      })}
    />
  );
}

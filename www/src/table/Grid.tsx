/** A real table, of which only a window exists. Its columns are tiles. */
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { select } from "../engine/actions";
import { areaOf, clamp, contains, indexIn, nthIn } from "../engine/geometry";
import { extent, selectedSpot, selection } from "../engine/state";
import type { Cell, Column, Row, Sheet } from "../engine/types";
import { reveal as revealOnStage } from "../stage/camera";
import { ARROWS } from "../stage/keys";
import { Button } from "../widgets/Button";
import { Figure } from "./Figure";
import { columnCount, tabled } from "./sheets";
import { ROW_HEIGHT, type TableWindow } from "./useWindow";
import "./table.css";

export interface Place {
  row: number;
  column: number;
}

interface Props {
  caption: string;
  frame: TableWindow;
  sheet: Sheet | undefined;
  /** The place of the sheet's first row among all the rows. */
  firstRow: number;
  /** The cell that has the table's one tab stop. */
  active: Place;
  activate: (place: Place) => void;
  point?: (place: Place | undefined) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  onDoubleClick?: () => void;
  heading: (row: Row) => ComponentChildren;
  /** Beside the heading of the labels. */
  inCorner?: ComponentChildren;
  rowHeight?: number;
  /** Labels of rows to point out. */
  named?: string[];
  decorate: (
    cell: Cell,
    row: Row,
    column: Column,
  ) => { class?: string; style?: Record<string, number> };
}

/** The selected tile's column, if one tile is selected. */
export function selectedColumn(): number | undefined {
  const spot = selectedSpot.value;
  return spot && contains(tabled.value, spot) ? indexIn(tabled.value, spot) : undefined;
}

/** Selects a column's tile, unless the table is showing a selection of several. */
export function selectColumn(column: number): void {
  if (selection.peek() && !selectedSpot.peek()) return;
  const area = areaOf(nthIn(tabled.peek(), column));
  select(area);
  if (!extent.peek()) revealOnStage(area);
}

function placeOf({ target }: Event): Place | undefined {
  const { row, column } = (target as HTMLElement).closest<HTMLElement>("[data-row]")?.dataset ?? {};
  return row ? { row: Number(row), column: Number(column) } : undefined;
}

export function Grid(props: Props) {
  const { caption, frame, sheet, firstRow, active, activate, heading, decorate } = props;
  const { rowHeight = ROW_HEIGHT, named = [] } = props;
  const { scroller, labelWidth, columnWidth, leftmost, inView } = frame;
  const { columns = [], rows = [], corner } = sheet?.table ?? {};
  const firstColumn = sheet?.firstColumn ?? 0;
  const rowCount = frame.rowCount || rows.length;
  const selected = selectedColumn();
  const hasActive =
    active.row >= firstRow &&
    active.row < firstRow + rows.length &&
    active.column >= firstColumn &&
    active.column < firstColumn + columns.length;
  const isLoaded = sheet !== undefined;

  // When the columns' width changes, the same ones stay in view.
  const wasLeftmost = useRef(0);
  useLayoutEffect(() => frame.scrollTo(wasLeftmost.current), [columnWidth]);
  useLayoutEffect(() => {
    wasLeftmost.current = leftmost;
  });
  useLayoutEffect(() => {
    if (isLoaded) frame.reveal(selected);
  }, [selected, isLoaded, columnWidth]);
  // Read before the cells change: the one with the focus may be about to go.
  const hadFocus = scroller.current?.matches(":focus, :has(td:focus)");
  useLayoutEffect(() => {
    if (!hadFocus) return;
    (scroller.current?.querySelector<HTMLElement>("td[tabindex='0']") ?? scroller.current)?.focus({
      preventScroll: true,
    });
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const [across, up] = { ...ARROWS, PageUp: [0, 10], PageDown: [0, -10] }[event.key] ?? [];
    if (across === undefined || up === undefined) return props.onKeyDown?.(event);
    event.preventDefault();
    const column = clamp(active.column + across, 0, columnCount.value - 1);
    const row = clamp(active.row - up, 0, rowCount - 1);
    activate({ row, column });
    frame.reveal(column, props.rowHeight ? undefined : row);
  };
  const onClick = (event: MouseEvent) => {
    const place = placeOf(event);
    if (place) activate(place.row < 0 ? { ...place, row: active.row } : place);
  };
  const style = {
    width: `${labelWidth + columns.length * columnWidth}px`,
    marginLeft: `${firstColumn * columnWidth}px`,
    "--label": `${labelWidth}px`,
    "--row": `${rowHeight}px`,
  };
  const whole = {
    width: `${labelWidth + columnCount.value * columnWidth}px`,
    height: `${(rowCount + 1) * rowHeight}px`,
    paddingTop: `${firstRow * rowHeight}px`,
  };

  return (
    <div class="grid-box">
      {leftmost > 0 && (
        <Button
          class="turn"
          style={{ left: `${labelWidth}px` }}
          icon={ChevronLeft}
          label="Earlier columns"
          iconOnly
          onClick={() => frame.scrollTo(leftmost - inView)}
        />
      )}
      {leftmost + inView < columnCount.value && (
        <Button
          class="turn"
          style={{ left: `${labelWidth + inView * columnWidth - 20}px` }}
          icon={ChevronRight}
          label="Later columns"
          iconOnly
          onClick={() => frame.scrollTo(leftmost + inView)}
        />
      )}
      <div class="grid" ref={scroller} tabIndex={hasActive ? -1 : 0}>
        <div style={whole}>
          <table
            style={style}
            aria-rowcount={rowCount + 1}
            aria-colcount={columnCount.value + 1}
            onClick={onClick}
            onDblClick={props.onDoubleClick}
            onKeyDown={onKeyDown}
            onPointerOver={(event) =>
              event.pointerType === "mouse" && props.point?.(placeOf(event))
            }
            onPointerLeave={() => props.point?.(undefined)}
          >
            <caption class="unseen">{caption}</caption>
            <thead>
              <tr aria-rowindex={1}>
                <th scope="col">
                  {corner}
                  {props.inCorner}
                </th>
                {columns.map(({ label }, n) => (
                  <th
                    key={label}
                    scope="col"
                    aria-colindex={firstColumn + n + 2}
                    class={firstColumn + n === selected ? "selected" : ""}
                    data-row={-1}
                    data-column={firstColumn + n}
                  >
                    <span class="figure words" title={label}>
                      {label}
                      <span class="unit" />
                    </span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, down) => (
                <tr
                  key={row.label}
                  aria-rowindex={firstRow + down + 2}
                  class={`${row.strong ? "strong" : ""} ${named.includes(row.label) ? "named" : ""} ${firstRow + down === active.row ? "active" : ""}`}
                >
                  <th scope="row" title={row.about || undefined}>
                    {heading(row)}
                  </th>
                  {columns.map((column, across) => {
                    const cell = row.cells[across] as Cell;
                    const looks = decorate(cell, row, column);
                    const isActive =
                      firstRow + down === active.row && firstColumn + across === active.column;
                    const classes = [
                      looks.class,
                      firstColumn + across === selected && "selected",
                      column.inert && "inert",
                      cell.clamp && "clamped",
                      cell.value === 0 && "zero",
                    ];
                    return (
                      <td
                        key={column.label}
                        class={classes.filter(Boolean).join(" ")}
                        style={looks.style}
                        tabIndex={isActive ? 0 : -1}
                        data-row={firstRow + down}
                        data-column={firstColumn + across}
                      >
                        {!column.inert && <Figure cell={cell} />}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </div>
    </div>
  );
}

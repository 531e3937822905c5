/** A table with few columns and any number of rows, of which only a window exists. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { clamp } from "../engine/geometry";
import type { Table } from "../engine/types";
import { ROW_HEIGHT, type TableWindow } from "../table/useWindow";
import { ClampMark } from "../widgets/ClampMark";

interface Props {
  caption: string;
  frame: TableWindow;
  table: Table | undefined;
  /** The place of the table's first row among all the rows. */
  firstRow: number;
  active: number | undefined;
  activate: (row: number) => void;
}

export function Rows({ caption, frame, table, firstRow, active, activate }: Props) {
  const { corner, columns = [], rows = [] } = table ?? {};
  const shown = columns.flatMap((_, n) =>
    rows.length === 0 || rows.some(({ cells }) => cells[n]?.text) ? n : [],
  );
  useEffect(() => frame.reveal(undefined, active), [active, frame.rowCount]);
  // Half a number reads as another number, so a column shows its cells only when it is all in view.
  const [halfInView, setHalfInView] = useState("");
  useLayoutEffect(() => {
    const element = frame.scroller.current as HTMLElement;
    const [labels, ...boxes] = [...element.querySelectorAll("thead th")].map((it) =>
      it.getBoundingClientRect(),
    );
    const right = element.getBoundingClientRect().left + element.clientWidth;
    const isCut = (box: DOMRect) => box.left < (labels?.right ?? 0) - 4 || box.right > right + 4;
    setHalfInView(boxes.map((box) => Number(isCut(box))).join(""));
  });
  const isCut = (n: number) => halfInView[shown.indexOf(n)] === "1";
  const onKeyDown = (event: KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (!move || frame.rowCount === 0) return;
    event.preventDefault();
    activate(clamp((active ?? -1) + move, 0, frame.rowCount - 1));
  };
  const whole = {
    height: `${(frame.rowCount + 1) * ROW_HEIGHT}px`,
    paddingTop: `${firstRow * ROW_HEIGHT}px`,
  };
  return (
    <section
      class="grid rows"
      ref={frame.scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: its arrow keys pick a row.
      tabIndex={0}
      aria-label={caption}
      onKeyDown={onKeyDown}
    >
      <div style={whole}>
        <table
          aria-rowcount={frame.rowCount + 1}
          style={{ "--label": `${frame.labelWidth}px`, "--columns": shown.length }}
        >
          <caption class="unseen">{caption}</caption>
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col">{corner}</th>
              {shown.map((n) => (
                <th key={n} scope="col">
                  {columns[n]?.label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, cells }, down) => (
              <tr
                key={label}
                aria-rowindex={firstRow + down + 2}
                aria-current={firstRow + down === active}
                onClick={() => activate(firstRow + down)}
              >
                <th scope="row">{label}</th>
                {shown.map((n) => {
                  const { text, clamp, value } = cells[n] ?? {};
                  return (
                    <td
                      key={n}
                      class={isCut(n) ? "cut" : clamp ? "clamped" : value === 0 ? "zero" : ""}
                    >
                      {clamp && <ClampMark clamp={clamp} />}
                      {text || "–"}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}

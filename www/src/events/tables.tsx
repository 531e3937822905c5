/** The coming tick's events, and the gauges tick by tick. */
import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { seek } from "../engine/actions";
import { controls, paneCount, status, tick, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { isCompact, precision } from "../shell/preferences";
import { useTicks } from "../table/History";
import { columnCount, queryFor, useSheet } from "../table/sheets";
import { useWindow } from "../table/useWindow";
import { Button } from "../widgets/Button";
import { box, showEvent, shownEvent, stepEvent } from "./engine";
import { slowMoment } from "./Gauges";
import { Rows } from "./Rows";

/** Browsers cap an element's height. */
const MOST_ROWS = 300_000;

/** `noun` is what the model calls an event. */
export function Log({ noun }: { noun: string }) {
  const [count, setCount] = useState(0);
  const frame = useWindow(84, Math.min(count, MOST_ROWS));
  const key = [slowMoment(), frame.firstRow, frame.rows, precision.value].join();
  const [table, found = 0] =
    useAnswer(key, () => box.log(frame.firstRow, frame.rows || 40, precision.peek())) ?? [];
  useEffect(() => setCount(found), [found]);
  const firstRow = Number(table?.rows[0]?.label ?? 1) - 1;
  const working = table?.rows[(shownEvent.value ?? -1) - firstRow]?.cells[0]?.formula;
  const whose = paneCount.value > 0 ? `${status.value?.panes[0]?.name}: ` : "";
  const summary = `${whose}${found} ${noun}${found === 1 ? "" : "s"} from tick ${tick.value} to ${tick.value + 1}`;
  return (
    <>
      <Rows
        caption={summary}
        frame={frame}
        table={table}
        firstRow={firstRow}
        active={shownEvent.value}
        activate={showEvent}
      />
      <div class="formula log-foot">
        <Button
          icon={ChevronLeft}
          label={`Previous ${noun}`}
          iconOnly
          look="outline"
          onClick={() => stepEvent(-1)}
        />
        <Button
          icon={ChevronRight}
          label={`Next ${noun}`}
          iconOnly={isCompact.value}
          look="outline"
          onClick={() => stepEvent(1)}
        />
        <p class={working ? "" : "faint"}>{working ?? `${summary}; ${controls.value?.units}.`}</p>
      </div>
    </>
  );
}

export function History() {
  const { frame, base, ticks } = useTicks();
  const table = useSheet(queryFor(0, columnCount.value, ticks), version.value)?.table;
  return (
    <Rows
      caption="The gauges, with ticks down"
      frame={frame}
      table={table}
      firstRow={Math.max(0, Number(table?.rows[0]?.label ?? base) - base)}
      active={tick.value - base}
      activate={(row) => seek(base + row)}
    />
  );
}

/** What each machine has done, averaged over a chosen time. */
import { signal } from "@preact/signals";
import type { Format } from "../../generated/tools";
import { select } from "../engine/actions";
import { areaOf } from "../engine/geometry";
import { moment, selection } from "../engine/state";
import type { Row } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { withScene } from "../jobs/load";
import { TableHead } from "../jobs/TableHead";
import { CopyMenu } from "../share/CopyMenu";
import { precision } from "../shell/preferences";
import { reveal } from "../stage/camera";
import { Select } from "../widgets/Choices";
import { box } from "./engine";
import "../jobs/jobs.css";
import "./builds.css";

/** More rows would slow the page down. The copy has them all. */
const MOST_ROWS = 500;

const TIMES = [
  { id: "", label: "Since the start" },
  { id: "10 s", label: "Over the last 10 s" },
  { id: "60 s", label: "Over the last minute" },
  { id: "1 cycle", label: "Over the last cycle" },
  { id: "10 cycles", label: "Over the last 10 cycles" },
  { id: "100 cycles", label: "Over the last 100 cycles" },
];
const over = signal("");

function written(formats: Format[]): Promise<string[]> {
  return withScene((tools, token) => tools.exportSummary(token, over.peek() || undefined, formats));
}

/** A row's label ends in its building's origin. */
function Heading({ label }: { label: string }) {
  const [, x, y] = /(\d+), (\d+)$/.exec(label) ?? [];
  const show = () => {
    const area = areaOf({ x: Number(x), y: Number(y) });
    select(area);
    reveal(area);
  };
  return (
    <th scope="row">
      {x ? (
        <button type="button" title="Pick it on the stage" onClick={show}>
          {label}
        </button>
      ) : (
        label
      )}
    </th>
  );
}

/** The last two cells are sentences. They stand under the figures, where there is room for them. */
function Machine({ label, cells, strong }: Row) {
  const [last, assumed] = cells.slice(-2).map(({ text }) => text);
  return (
    <tbody>
      <tr class={strong ? "strong" : ""}>
        <Heading label={label} />
        {cells.slice(0, -2).map(({ text }, column) => (
          <td key={column}>{text}</td>
        ))}
      </tr>
      {last && (
        <tr>
          <td class="words" colSpan={cells.length - 1}>
            <span class="faint">In its last turn:</span> {last}.{" "}
            {assumed && <span class="faint">Assumed: {assumed}.</span>}
          </td>
        </tr>
      )}
    </tbody>
  );
}

export function Summary() {
  const key = [moment.value, over.value, precision.value, JSON.stringify(selection.value)].join();
  const summary = useAnswer(key, () => box.summary(over.peek() || undefined, precision.peek()));
  if (!summary) return null;
  const { corner, columns, rows } = summary.table;
  return (
    <div class="build-summary">
      <div class="summary-bar">
        <Select
          label="Time to average over"
          value={over.value}
          choices={TIMES}
          choose={(id) => {
            over.value = id;
          }}
        />
        <CopyMenu name="summary" written={written} />
      </div>
      {rows.length === 0 ? (
        <p>No machine is in the scene, or in the tiles that are selected.</p>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it.
        <div class="plain-table" tabIndex={0}>
          <table>
            <TableHead corner={corner} labels={columns.slice(0, -2).map(({ label }) => label)} />
            {rows.slice(0, MOST_ROWS).map((row, n) => (
              <Machine key={n} {...row} />
            ))}
          </table>
        </div>
      )}
      <p class="faint">
        {summary.caption}.
        {rows.length > MOST_ROWS && ` Copy the table for all ${rows.length} rows.`}
      </p>
    </div>
  );
}

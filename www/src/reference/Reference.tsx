/** Every liquid, with thresholds that the engine works out on the spot. */
import { useSignal } from "@preact/signals";
import { ArrowDown, ArrowUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Format, Row, Table } from "../../generated/tools";
import { startTools, withTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import { CopyMenu } from "../share/CopyMenu";
import { Dialog } from "../widgets/Dialog";
import { TextField } from "../widgets/TextField";
import "./reference.css";

/** The sheet is of ONI's liquids, whatever model is open. */
const ANY_ONI_SCENE = "scene:4-9-3";

const runner = createRunner(startTools);

/** Column 0 is the name. A threshold that is never reached sorts after all others. */
function compare(a: Row, b: Row, column: number): number {
  const value = ({ cells }: Row) => Number(cells[column - 1]?.value ?? Number.MAX_VALUE);
  return column === 0 ? a.label.localeCompare(b.label) : value(a) - value(b);
}

export function Reference() {
  const load = useSignal("200");
  const news = useSignal("");
  const table = useSignal<Table | undefined>(undefined);
  const order = useSignal({ column: 0, sign: 1 });
  useEffect(() => {
    void runner.run(
      async (tools) => tools.reference(ANY_ONI_SCENE, load.peek(), [], []),
      ([found]) => {
        table.value = found;
      },
    );
    return runner.cancel;
  }, [load.value]);
  const written = (formats: Format[]) =>
    withTools(
      async (tools) =>
        (
          await tools.reference(
            ANY_ONI_SCENE,
            load.peek(),
            shown.map(({ label }) => label),
            formats,
          )
        )[1],
    );
  const set = (field: typeof load) => async (text: string) => {
    field.value = text;
    return undefined;
  };

  const { corner, columns = [], rows = [] } = table.value ?? {};
  const { column: sorted, sign } = order.value;
  const shown = rows.toSorted((a, b) => sign * compare(a, b, sorted));
  const Arrow = sign > 0 ? ArrowUp : ArrowDown;
  return (
    <Dialog title="All liquids" wide>
      <p class="faint">
        Masses in kg. The thresholds are for one tile on an empty floor: the least mass that flows
        to that side, and the least whose gift is capped by the viscosity. The last two columns are
        for the load, as one layer.
      </p>
      <div class="reference-bar">
        <TextField label="Load" value={load.value} unit="kg" commit={set(load)} />
        <span class="faint" role="status">
          {news.value}
        </span>
        <CopyMenu name="liquids" written={written} tell={set(news)} />
      </div>
      <runner.Status />
      <div class="plain-table reference">
        <table>
          <thead>
            <tr>
              {(corner ? [corner, ...columns.map(({ label }) => label)] : []).map(
                (label, column) => (
                  <th
                    key={label}
                    scope="col"
                    aria-sort={
                      column !== sorted ? undefined : sign > 0 ? "ascending" : "descending"
                    }
                  >
                    <button
                      type="button"
                      onClick={() => {
                        order.value = { column, sign: column === sorted ? -sign : 1 };
                      }}
                    >
                      {label} {column === sorted && <Arrow size={12} aria-hidden />}
                    </button>
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ label, cells }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                {cells.map(({ text }, n) => (
                  <td key={columns[n]?.label}>{text}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Dialog>
  );
}

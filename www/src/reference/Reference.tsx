/** Every liquid, with thresholds that the engine works out on the spot; and every element's heat. */
import { useSignal } from "@preact/signals";
import type { Remote } from "comlink";
import { ArrowDown, ArrowUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Format, Row, Table } from "../../generated/tools";
import { heat } from "../engine/state";
import { readersScale, ScaleChoice } from "../heat/degrees";
import { startTools, withTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import type { Tools } from "../jobs/tools.worker";
import { CopyMenu } from "../share/CopyMenu";
import { Segments } from "../widgets/Choices";
import { Dialog } from "../widgets/Dialog";
import { TextField } from "../widgets/TextField";
import "./reference.css";

/** The sheet is of ONI's liquids, whatever model is open. */
const ANY_ONI_SCENE = "scene:4-9-3";

const runner = createRunner(startTools);

const SHEETS = [
  { id: "liquids", label: "Liquids" },
  { id: "heat", label: "Heat" },
] as const;

/** Column 0 is the name. A threshold that is never reached sorts after all others. */
function compare(a: Row, b: Row, column: number): number {
  const [x, y] = [a, b].map(({ label, cells }) =>
    column === 0 ? label : cells[column - 1]?.value,
  );
  if (typeof x === "string" || typeof y === "string")
    return String(x ?? "").localeCompare(String(y ?? ""));
  return Number(x ?? Number.MAX_VALUE) - Number(y ?? Number.MAX_VALUE);
}

export function Reference() {
  const sheet = useSignal<"liquids" | "heat">(heat.peek() ? "heat" : "liquids");
  const load = useSignal("200");
  const news = useSignal("");
  const table = useSignal<Table | undefined>(undefined);
  const order = useSignal({ column: 0, sign: 1 });
  const scale = readersScale();
  const isOfHeat = sheet.value === "heat";
  const fetchSheet = async (tools: Remote<Tools>, labels: string[], formats: Format[]) =>
    isOfHeat
      ? tools.heatReference(ANY_ONI_SCENE, scale, labels, formats)
      : tools.reference(ANY_ONI_SCENE, load.peek(), labels, formats);
  useEffect(() => {
    void runner.run(
      (tools) => fetchSheet(tools, [], []),
      ([found]) => {
        table.value = found;
      },
    );
    return runner.cancel;
  }, [load.value, isOfHeat, scale]);
  const written = async (formats: Format[]) => {
    const labels = shown.map(({ label }) => label);
    const [, texts] = await withTools((tools) => fetchSheet(tools, labels, formats));
    return texts;
  };
  const set = (field: typeof load) => async (text: string) => {
    field.value = text;
    return undefined;
  };

  const { corner, columns = [], rows = [] } = table.value ?? {};
  const { column: sorted, sign } = order.value;
  const shown = rows.toSorted((a, b) => sign * compare(a, b, sorted));
  const Arrow = sign > 0 ? ArrowUp : ArrowDown;
  return (
    <Dialog title="Reference sheets" wide>
      <p class="faint">
        {isOfHeat
          ? `Specific heat in DTU/(g K), and conductivity in DTU/(m s K) as the game labels it; between two tiles it acts as so many kDTU/(s K). Temperatures are in ${scale}, and include the 3 K by which a threshold must be passed. What freezes with too little mass for a tile drops as debris.`
          : "Masses in kg. The thresholds are for one tile on an empty floor: the least mass that flows to that side, and the least whose flow is capped by the viscosity. The last two columns are for the load, as one layer."}
      </p>
      <div class="reference-bar">
        <Segments
          label="Sheet"
          value={sheet.value}
          choices={SHEETS}
          choose={(id) => {
            sheet.value = id;
            table.value = undefined;
            order.value = { column: 0, sign: 1 };
          }}
        />
        {isOfHeat ? (
          <ScaleChoice />
        ) : (
          <TextField label="Load" value={load.value} unit="kg" commit={set(load)} />
        )}
        <span class="faint" role="status">
          {news.value}
        </span>
        <CopyMenu name={sheet.value} written={written} tell={set(news)} />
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

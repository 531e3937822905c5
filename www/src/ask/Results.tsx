import { useEffect, useMemo, useRef } from "preact/hooks";
import { type Line, Plot } from "../chart/Plot";
import { TableHead } from "../jobs/TableHead";
import { CopyMenu } from "../share/CopyMenu";
import { type Answer, opened, openPoint } from "./asking";

/** More rows would slow the page down. The copy has them all. */
const MOST_ROWS = 1000;

/** The scan's points, with both sides of each change, so that the line steps where the table says. */
function withChanges({ sweep, changes = [] }: Answer) {
  const point = (value: number, answer: number | undefined) => ({
    value,
    least: answer,
    mean: answer,
    most: answer,
    passed: [] as number[],
  });
  const sides = changes
    .filter(({ seed }) => seed === undefined)
    .flatMap(({ below, at, from, to }) => [point(below, from), point(at, to)]);
  const isNew = ({ value }: { value: number }) => sweep.points.every((it) => it.value !== value);
  return [...sweep.points, ...sides.filter(isNew)].sort((a, b) => a.value - b.value);
}

export function Results({ answer }: { answer: Answer }) {
  const { sweep, changes, summary, table, written } = answer;
  const finding = summary.slice(0, Math.max(0, summary.indexOf(sweep.method)));
  const [xs, lines] = useMemo(() => {
    const points = withChanges(answer);
    const line = (label: string, key: "mean" | "least" | "most"): Line => ({
      label,
      values: points.map((point) => point[key] ?? null),
      isEdge: key !== "mean",
    });
    const hasSpread = points.some(({ least, most }) => least !== most);
    // The table's heading has the measure's full name, which would crowd out the chart.
    const all = hasSpread
      ? [line("Mean", "mean"), line("Least", "least"), line("Most", "most")]
      : [line(sweep.measure, "mean")];
    // With one element, its line would lie on that of the total.
    const elements = sweep.elements.length > 1 && !sweep.yes_or_no ? sweep.elements : [];
    const ofElement = (label: string, n: number): Line => ({
      label,
      values: points.map(({ passed }) => passed[n] ?? null),
    });
    return [points.map(({ value }) => value), [...all, ...elements.map(ofElement)]];
  }, [answer]);
  const head = useRef<HTMLDivElement>(null);
  // On a phone the answer is below the form.
  useEffect(() => head.current?.parentElement?.scrollIntoView({ block: "nearest" }), [answer]);
  return (
    <>
      <div class="ask-summary" ref={head}>
        <p role="status">
          <b>{finding}</b>
          <span class="faint">{summary.slice(finding.length)}</span>
        </p>
        <CopyMenu name={changes ? "changes" : "sweep"} written={written} />
      </div>
      <div class="ask-results">
        {!sweep.names && (
          <Plot
            label={`${sweep.measure} by ${sweep.vary}. The table has the numbers.`}
            xLabel={sweep.vary}
            xs={xs}
            lines={lines}
            isStepped={sweep.points.every(({ most }) => Number.isInteger(most ?? 0))}
            isYesOrNo={sweep.yes_or_no}
            marker={opened.value}
            isOfTemperatures={!sweep.yes_or_no && /\((°[CF]|K)\)/.test(sweep.measure)}
            pick={(n) => openPoint(answer, xs[n] ?? 0)}
          />
        )}
        {table.rows.length > 0 && (
          <div class="plain-table">
            <table>
              <TableHead corner={table.corner} labels={table.columns.map(({ label }) => label)} />
              <tbody>
                {table.rows.slice(0, MOST_ROWS).map(({ label, cells }, n) => (
                  <tr key={`${label}/${changes?.[n]?.seed}`}>
                    <th scope="row">
                      <button
                        type="button"
                        title="Open this as a scene"
                        onClick={() =>
                          openPoint(
                            answer,
                            sweep.names ? (sweep.points[n]?.value ?? 0) : Number(label),
                            changes?.[n]?.seed,
                          )
                        }
                      >
                        {label}
                      </button>
                    </th>
                    {cells.map(({ text }, column) => (
                      <td key={table.columns[column]?.label}>{text}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
            {table.rows.length > MOST_ROWS && (
              <p class="faint">Copy the table for all {table.rows.length} rows.</p>
            )}
          </div>
        )}
      </div>
    </>
  );
}

/** The numbers that describe the whole state, under its picture. */
import { moment, playing, tick, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { box } from "./engine";

/** While playing, the figures change only once in so many ticks, so that they can be read. */
const STRIDE = 6;

const FIGURES = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, useGrouping: false });
const LARGE = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, notation: "compact" });

/** Sums that cancel leave a trace of rounding, which shows as 0. */
const brief = (n: number) =>
  Math.abs(n) < 1e-7 ? "0" : (Math.abs(n) >= 1e5 ? LARGE : FIGURES).format(n);

export const slowMoment = (): string =>
  playing.value ? `${version.value}~${Math.floor(tick.value / STRIDE)}` : moment.value;

export function Gauges({ pane = 0, only }: { pane?: number; only?: string[] | undefined }) {
  const all = useAnswer(slowMoment(), () => box.gauges(pane)) ?? [];
  const gauges = all.filter(([label]) => only?.includes(label) ?? true);
  return (
    <dl class="gauges" tabIndex={0} aria-label="Gauges">
      {gauges.map(
        ([label, about, reading]) =>
          reading !== undefined && (
            <div key={label} title={about}>
              <dt>{label}</dt>
              <dd>{brief(reading)}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** What all models of events add to the page. */
import type { FunctionComponent } from "preact";
import { Comparison } from "../compare/Comparison";
import { paneCount } from "../engine/state";
import { lazy } from "../shell/lazy";
import { Gauges } from "./Gauges";
import { History } from "./tables";
import "./events.css";

export const SHARED = {
  History,
  Chart: lazy(async () => (await import("./GaugeChart")).GaugeChart),
};

/** A picture with its gauges, or one for each method. Side by side, there is room for only a `few`. */
export function withGauges(
  Picture: FunctionComponent<{ pane: number }>,
  few: string[],
  Over: FunctionComponent = () => null,
): FunctionComponent {
  const Pane = ({ pane }: { pane: number }) => (
    <>
      <Picture pane={pane} />
      <Gauges pane={pane} only={paneCount.value > 0 ? few : undefined} />
    </>
  );
  return () => (
    <>
      <Over />
      {paneCount.value > 0 ? <Comparison Picture={Pane} /> : <Pane pane={0} />}
    </>
  );
}

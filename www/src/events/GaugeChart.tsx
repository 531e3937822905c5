/** The chart of a scene whose present state may have a theory to stand beside. */
import { OverTime } from "../chart/OverTime";
import { useAnswer } from "../engine/useAnswer";
import { box } from "./engine";
import { slowMoment } from "./Gauges";

export function GaugeChart() {
  const [theory] = useAnswer(slowMoment(), async () => [await box.experiment()]) ?? [];
  return <OverTime experiment={theory} />;
}

/** Lines from tick 0 to the furthest tick visited, worked out off the simulation's thread. */
import { useEffect, useState } from "preact/hooks";
import { seek } from "../engine/actions";
import { engine } from "../engine/client";
import { details, status, tick, version } from "../engine/state";
import type { Area, Spot } from "../engine/types";
import { startTools } from "../jobs/load";
import { createRunner } from "../jobs/runner";
import { roundedUp } from "../timeline/Scrubber";
import { type Line, Plot } from "./Plot";

export const runner = createRunner(startTools);

export function OverTime({ tiles, totalled }: { tiles: Spot[]; totalled?: Area | undefined }) {
  const [series, setSeries] = useState<{ version: string; ticks: number[]; lines: Line[] }>();
  const last = Math.min(roundedUp(status.value?.horizon ?? 0), details.value?.lastTick ?? 0);
  useEffect(() => {
    void runner.run(
      async (tools) => {
        const scene = await engine.copyScene();
        return {
          version: scene.version,
          ...(await tools.overTime(scene.token, last, tiles, totalled)),
        };
      },
      ({ lines, ...rest }) =>
        setSeries({ ...rest, lines: lines.map(([label, values]) => ({ label, values })) }),
    );
    return runner.cancel;
  }, [JSON.stringify([version.value, last, tiles, totalled])]);
  if (series?.version !== version.value) return null;
  return (
    <Plot
      label="Change over time. The History tab has the numbers."
      xLabel="Tick"
      xs={series.ticks}
      lines={series.lines}
      marker={tick.value}
      pick={(n) => seek(series.ticks[n] ?? 0)}
    />
  );
}

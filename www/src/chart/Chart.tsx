/** The chart of a scene whose start may be the set-up of a published experiment. */
import { version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { withScene } from "../jobs/load";
import { OverTime } from "./OverTime";

export function Chart() {
  const [experiment] =
    useAnswer(version.value, async () => [
      await withScene((tools, token) => tools.experiment(token)),
    ]) ?? [];
  return <OverTime experiment={experiment} />;
}

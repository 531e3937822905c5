/** The chart of a scene whose start may be the set-up of a published experiment. */
import { engine } from "../engine/client";
import { version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { withTools } from "../jobs/load";
import { OverTime } from "./OverTime";

export function Chart() {
  const [experiment] =
    useAnswer(version.value, async () => {
      const { token } = await engine.copyScene();
      return [await withTools((tools) => tools.experiment(token))];
    }) ?? [];
  return <OverTime experiment={experiment} />;
}

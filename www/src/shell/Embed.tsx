/** The compact player, for an iframe in someone else's page. */
import { ExternalLink, Pause, Play, SkipBack, StepBack, StepForward } from "lucide-preact";
import { seek, step, togglePlay } from "../engine/actions";
import { engine } from "../engine/client";
import { moment, playing, tick } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { linkTo } from "../share/autosave";
import { Stage } from "../stage/Stage";
import { Scrubber } from "../timeline/Scrubber";
import { Button } from "../widgets/Button";
import { Toasts } from "./Toasts";
import "./embed.css";

export function Embed() {
  const link = useAnswer(playing.value ? "playing" : moment.value, async () =>
    linkTo((await engine.copyScene()).token),
  );
  return (
    <main class="embed">
      <Stage />
      <div class="player">
        <Button icon={SkipBack} label="Back to the start" iconOnly onClick={() => seek(0)} />
        <Button icon={StepBack} label="Step back" iconOnly onClick={() => step(-1)} />
        <Button icon={StepForward} label="Step" look="primary" onClick={() => step(1)} />
        <Button
          icon={playing.value ? Pause : Play}
          label={playing.value ? "Pause" : "Play"}
          look="outline"
          iconOnly
          onClick={togglePlay}
        />
        <Scrubber />
        <output>Tick {tick.value}</output>
        <a
          class="button"
          href={link}
          target="_blank"
          rel="noreferrer"
          aria-label="Open in Sloshbox"
          title="Open in Sloshbox, with the table"
        >
          <ExternalLink size={17} aria-hidden />
          <span>Sloshbox</span>
        </a>
      </div>
      <Toasts />
    </main>
  );
}

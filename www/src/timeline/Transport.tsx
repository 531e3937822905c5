import { ArrowRightToLine, Pause, Play, SkipBack, StepBack, StepForward } from "lucide-preact";
import {
  interrupt,
  runUntilStill,
  SECONDS_A_CYCLE,
  seek,
  seekTyped,
  step,
  togglePlay,
} from "../engine/actions";
import {
  canBuild,
  details,
  heat,
  model,
  playing,
  progress,
  speed,
  status,
  tick,
} from "../engine/state";
import { MODELS } from "../shell/models";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Choices";
import { TextField } from "../widgets/TextField";
import { useTimeLeft } from "../widgets/timeLeft";
import { Ledger } from "./Ledger";
import { Scrubber } from "./Scrubber";
import "./timeline.css";

const SPEEDS = [0.2, 0.5, 1, 3, 10, 30, 100, 1000].map((times) => ({
  id: String(times),
  label: `${times}×`,
}));

export function Transport() {
  const isAtStart = tick.value === 0;
  const seconds = tick.value / (details.value?.ticksPerSecond ?? 1);
  const isInCycles = model.value === MODELS[0].id && seconds >= SECONDS_A_CYCLE;
  // Heat and builds take cycles to tell, so they alone have the top speed.
  const speeds = heat.value || canBuild.value || speed.value > 100 ? SPEEDS : SPEEDS.slice(0, -1);
  return (
    <section class="transport" aria-label="Timeline">
      <div class="buttons">
        <Button
          icon={SkipBack}
          label="Back to the start"
          keys="Home"
          iconOnly
          aria-disabled={isAtStart}
          onClick={() => seek(0)}
        />
        <Button
          icon={StepBack}
          label="Step back"
          keys="B"
          iconOnly
          aria-disabled={isAtStart}
          onClick={() => step(-1)}
        />
        <Button
          icon={StepForward}
          label="Step"
          keys="N"
          look="primary"
          class="step"
          onClick={() => step(1)}
        />
        <Button
          icon={playing.value ? Pause : Play}
          label={playing.value ? "Pause" : "Play"}
          keys="Space"
          look="outline"
          class="play"
          onClick={togglePlay}
        />
        <Button
          icon={ArrowRightToLine}
          label="Run until still"
          keys="End"
          iconOnly
          onClick={runUntilStill}
        />
        <Select
          label="Speed, against the game's"
          value={String(speed.value)}
          choices={speeds}
          choose={(times) => {
            speed.value = Number(times);
          }}
        />
      </div>
      {progress.value ? <Progress /> : <Scrubber />}
      <div class={`clock ${tick.value >= 100_000 ? "late" : ""}`}>
        <TextField label="Tick" value={String(tick.value)} unit="" holdsStill commit={seekTyped} />
        <span class="faint">
          {isInCycles
            ? `${(seconds / SECONDS_A_CYCLE).toFixed(1)} cycles`
            : `${seconds.toFixed(1)} s`}
          {status.value?.still ? ", still" : status.value?.steady && ", steady"}
        </span>
      </div>
      <Ledger />
    </section>
  );
}

function Progress() {
  const { tick: reached = 0, goal = 0, settling } = progress.value ?? {};
  const timeLeft = useTimeLeft(reached, goal);
  return (
    <div class="progress">
      <progress
        aria-label={settling ? "Running until still" : `Going to tick ${goal}`}
        value={reached}
        max={goal}
      />
      {!settling && <span class="faint">{timeLeft}</span>}
      <Button label="Stop" look="outline" onClick={interrupt} />
    </div>
  );
}

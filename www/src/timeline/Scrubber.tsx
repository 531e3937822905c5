import { Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { seek, send } from "../engine/actions";
import { details, status } from "../engine/state";
import { Button } from "../widgets/Button";
import { Popover } from "../widgets/Popover";
import { endTick } from "./end";

export function Scrubber() {
  // While it is held, the thumb follows the pointer and not the engine.
  const [held, setHeld] = useState<number>();
  const goal = status.value?.goal ?? 0;
  const markers = details.value?.markers ?? [];
  const end = endTick(markers.at(-1)?.tick);
  const value = held ?? goal;
  const dots = new Set(markers.map(({ tick }) => Math.round((tick / end) * 200) / 200));
  return (
    <div class="scrubber">
      <div class="track">
        {[...dots].map((share) => (
          <span key={share} class="marker" style={{ "--at": share }} />
        ))}
        <input
          type="range"
          aria-label="Scrub through the ticks"
          min={0}
          max={end}
          value={value}
          style={{ "--at": value / end }}
          onInput={({ currentTarget: { valueAsNumber } }) => {
            setHeld(valueAsNumber);
            seek(valueAsNumber);
          }}
          onChange={() => setHeld(undefined)}
        />
      </div>
      {markers.length > 0 && <Edits />}
    </div>
  );
}

function Edits() {
  const markers = details.value?.markers ?? [];
  return (
    <Popover
      kind="panel"
      opener={(props) => (
        <Button
          icon={Pencil}
          label={String(markers.length)}
          title="Recorded edits"
          aria-label="Recorded edits"
          {...props}
        />
      )}
    >
      <h2>Recorded edits</h2>
      <ul class="edits">
        {markers.map(({ tick, summary }) => (
          <li key={tick}>
            <Button label={`Tick ${tick}: ${summary}`} onClick={() => seek(tick)} />
            <Button
              icon={Trash2}
              label={`Remove the edits at tick ${tick}`}
              iconOnly
              onClick={() => send({ removeEdits: tick })}
            />
          </li>
        ))}
      </ul>
    </Popover>
  );
}

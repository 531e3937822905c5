/** Chosen tiles and totals over time, tied to the timeline. */
import { computed, effect, signal } from "@preact/signals";
import { Pin, X } from "lucide-preact";
import { engine } from "../engine/client";
import { contains, sameSpot } from "../engine/geometry";
import { extent, map, opening, selectedSpot, selection, version } from "../engine/state";
import type { Spot } from "../engine/types";
import { useAnswer } from "../engine/useAnswer";
import { withTools } from "../jobs/load";
import { Button } from "../widgets/Button";
import { Switch } from "../widgets/Choices";
import { Experiment } from "./Experiment";
import { OverTime, runner } from "./OverTime";

const MOST_PINNED = 11;

const pinned = signal<Spot[]>([]);
const wantsTotals = signal(false);

effect(() => {
  opening.value;
  pinned.value = [];
});

/** The pinned tiles and the selected one. */
const tiles = computed(() => {
  const spot = selectedSpot.value;
  const kept = pinned.value.filter((each) => !extent.value && contains(map.value, each));
  return spot && !kept.some((each) => sameSpot(each, spot)) ? [...kept, spot] : kept;
});
const several = computed(() => (selectedSpot.value ? undefined : selection.value));
const showsTotals = computed(
  () => wantsTotals.value || tiles.value.length === 0 || several.value !== undefined,
);

const wantsMasses = signal(false);

/** Where the scene is the set-up of a published experiment, that comes first. */
export function Chart() {
  const [found] =
    useAnswer(version.value, async () => {
      const { token } = await engine.copyScene();
      return [await withTools((tools) => tools.experiment(token))];
    }) ?? [];
  if (!found) return <Masses />;
  return (
    <>
      <div class="chart-choices">
        <span>
          <b>{found.yLabel}.</b> {found.summary}
        </span>
        <Switch
          label="Over time"
          isOn={wantsMasses.value}
          set={(isOn) => {
            wantsMasses.value = isOn;
          }}
        />
      </div>
      {wantsMasses.value ? <Masses /> : <Experiment result={found} />}
    </>
  );
}

function Masses() {
  const totalled = showsTotals.value ? (several.value ?? map.value) : undefined;
  const name = ({ x, y }: Spot) => (map.value.height === 1 ? `tile ${x}` : `tile ${x}, ${y}`);
  const toggle = (spot: Spot) => () => {
    pinned.value = pinned.value.includes(spot)
      ? pinned.value.filter((each) => each !== spot)
      : [...pinned.value, spot].slice(-MOST_PINNED);
  };
  return (
    <>
      {extent.value ? (
        <div class="chart-choices">
          <span class="faint">
            {selectedSpot.value?.y === 0
              ? "Flows a second. Pick a tank for pressures"
              : "Pressures. Pick a link for flows"}
            ; click the chart to go to a tick.
          </span>
          <runner.Status />
        </div>
      ) : (
        <div class="chart-choices">
          {tiles.value.map((spot) => {
            const isPinned = pinned.value.includes(spot);
            return (
              <Button
                key={name(spot)}
                icon={isPinned ? X : Pin}
                label={`${isPinned ? "Unpin" : "Pin"} ${name(spot)}`}
                look="outline"
                onClick={toggle(spot)}
              />
            );
          })}
          <span class="faint">
            Masses in kg. Pin a tile and pick another to compare; click the chart to go to a tick.
          </span>
          <Switch
            label={several.value ? "Totals of the selection" : "Totals"}
            isOn={showsTotals.value}
            set={(isOn) => {
              wantsTotals.value = isOn;
            }}
          />
          <runner.Status />
        </div>
      )}
      <OverTime tiles={tiles.value} totalled={totalled} />
    </>
  );
}

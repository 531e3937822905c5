/** The check of two saves: what is asked, and what was found. */
import { computed, effect, signal } from "@preact/signals";
import type { AsteroidSummary, ReplayReport } from "../../generated/tools";
import { tryOpen } from "../engine/actions";
import { version } from "../engine/state";
import { showWhole } from "../stage/camera";
import { savePair } from "./chosen";
import { createReader } from "./reader";

export const reader = createReader();
export const typedTicks = signal("");
/** Known once the earlier save has been read. */
export const asteroids = signal<AsteroidSummary[]>([]);
export const chosenAsteroid = signal("");

const last = signal<{ report: ReplayReport; version: string } | undefined>(undefined);
/** It is about the scene that it opened, and holds only while that is on show and unchanged. */
export const report = computed(() =>
  last.value?.version === version.value ? last.value.report : undefined,
);

export async function replay(): Promise<void> {
  const [earlier, later] = savePair.peek();
  last.value = undefined;
  if (!earlier || !later) {
    reader.refusal.value = "Choose two saves of one colony first";
    return;
  }
  await reader.run(
    async (saves) => {
      const all = (await saves.summary(earlier)).asteroids;
      asteroids.value = all;
      const id = (all.find((it) => String(it.id) === chosenAsteroid.peek()) ?? all[0])?.id ?? 0;
      chosenAsteroid.value = String(id);
      return saves.replay(earlier, later, id, typedTicks.peek());
    },
    async (found) => {
      reader.refusal.value = await tryOpen(found.token, {}, ({ scene }) => {
        showWhole(scene.opening);
        last.value = { report: found.report, version: scene.version };
      });
    },
  );
}

// Two saves are a whole question, so it is asked at once.
effect(() => {
  const isWhole = savePair.value.every(Boolean);
  queueMicrotask(() => {
    asteroids.value = [];
    if (isWhole) void replay();
  });
});

/** The map of where a replay agrees with the game, laid over the stage. */
import { computed, effect, signal } from "@preact/signals";
import type { TileVerdict } from "../../generated/tools";
import type { View } from "../engine/types";
import { place } from "../stage/camera";
import { inPixels } from "../stage/Overlay";
import { agreementLayer } from "./chosen";
import { report } from "./replaying";
import { TilePicture } from "./TilePicture";

/** RGBA. A veil dims what is unchanged. The rest differ in lightness too, and not only in hue. */
export const COLOURS: Record<TileVerdict, number[]> = {
  unchanged: [18, 22, 32, 190],
  exact: [40, 190, 150, 255],
  chance: [86, 96, 122, 235],
  besideChance: [140, 152, 184, 235],
  fog: [190, 150, 255, 255],
  outside: [255, 224, 110, 255],
  overfull: [255, 150, 40, 255],
  unexplained: [255, 50, 90, 255],
};

export const showsAgreement = signal(true);

const image = computed(() => {
  if (!report.value) return undefined;
  const { verdicts, legend, map } = report.value;
  const pixels = new ImageData(map.width, map.height);
  const colours = legend.map(({ id }) => COLOURS[id]);
  [...verdicts.join("")].forEach((digit, n) => {
    pixels.data.set(colours[Number(digit)] ?? [], 4 * n);
  });
  return pixels;
});

/** From tiles of this many pixels, the masses on the stage are worth reading through the map. */
const CLOSE_FROM = 24;

function Agreement({ view }: { view: View }) {
  if (!image.value || !report.value) return null;
  const style = {
    ...inPixels(place(view, report.value.map)),
    opacity: view.tile < CLOSE_FROM ? 1 : 0.45,
  };
  return (
    <>
      <TilePicture image={image.value} class="agreement" style={style} />
      {view.selection && (
        <div class="agreement-selection" style={inPixels(place(view, view.selection))} />
      )}
    </>
  );
}

effect(() => {
  agreementLayer.value = report.value && showsAgreement.value ? Agreement : undefined;
});

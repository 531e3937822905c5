/** The scale of temperatures. It is the reader's, and no part of the work on a scene. */
import { useEffect } from "preact/hooks";
import { send } from "../engine/actions";
import { heat, version } from "../engine/state";
import type { Scale } from "../engine/types";
import { degrees } from "../shell/preferences";
import { Select } from "../widgets/Choices";

const SCALES = (["°C", "°F", "K"] as const).map((id) => ({ id, label: id }));

export const isScale = (unit: string | undefined): boolean => SCALES.some(({ id }) => id === unit);

/** A bare number is in the scale on show. Written out, it keeps its meaning when that changes. */
export const withUnit = (text: string): string =>
  /\d\s*[°º]?\s*$/.test(text)
    ? `${text.replace(/[\s°º]+$/, "")} ${heat.peek()?.scale ?? "°C"}`
    : text;

export const readersScale = (): Scale => degrees.value ?? heat.value?.scale ?? "°C";

export function ScaleChoice() {
  const choose = (scale: Scale) => {
    degrees.value = scale;
  };
  return <Select label="Degrees" value={readersScale()} choices={SCALES} choose={choose} />;
}

/** Until the reader has chosen a scale, a scene is shown in its author's. */
export function useReadersScale(): void {
  const wanted = degrees.value;
  const shown = heat.value?.scale;
  useEffect(() => {
    if (wanted && shown && wanted !== shown) void send({ scale: wanted });
  }, [wanted, shown, version.value]);
}

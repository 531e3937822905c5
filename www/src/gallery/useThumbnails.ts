import { useEffect, useState } from "preact/hooks";
import { startPublisher } from "../jobs/publisher";
import { isDark } from "../shell/preferences";

/** Addresses of pictures, by theme and token. Only those of the last list are kept. */
const pictures = new Map<string, string>();

/** Pictures of drafts, drawn one after another in a worker. A card does without until its own comes. */
export function useThumbnails(tokens: string[]): (token: string) => string | undefined {
  const dark = isDark.value;
  const keyOf = (token: string) => `${dark}/${token}`;
  const [, setDrawn] = useState(0);
  useEffect(() => {
    const wanted = new Set(tokens.map(keyOf));
    for (const [key, address] of pictures) {
      if (!wanted.has(key) && pictures.delete(key)) URL.revokeObjectURL(address);
    }
    const missing = tokens.filter((token) => !pictures.has(keyOf(token)));
    if (missing.length === 0) return;
    const job = startPublisher();
    const drawAll = async () => {
      const { call, stop } = await job;
      for (const token of missing) {
        const gif = await call.draftThumbnail(token, dark).catch(() => undefined);
        if (!gif) continue;
        pictures.set(
          keyOf(token),
          URL.createObjectURL(new Blob([gif as BlobPart], { type: "image/gif" })),
        );
        setDrawn((count) => count + 1);
      }
      stop();
    };
    drawAll().catch(() => {});
    return () =>
      void job.then(
        ({ stop }) => stop(),
        () => {},
      );
  }, [dark, tokens.join()]);
  return (token) => pictures.get(keyOf(token));
}

/** The selected tiles as a scene of their own. The one that they come from stays as it is. */
import { sidesRound } from "./geometry";
import { openSource } from "./modules";
import * as scenes from "./scenes";

/** A longer title may have no room left for the mark of a part. */
const LONGEST_MARKED = 190;

/** Gives what the user should be told. */
export async function cutOut(work: string): Promise<string[]> {
  const { box } = scenes.shown();
  const area = box.selection();
  if (!area) throw new Error("select the tiles to cut out first");
  const part = await openSource(box.token());
  try {
    part.paint({ resize: sidesRound(area, box.details().map) }, "start", false);
    part.command({ select: undefined });
    const [title, , tick] = part.heading();
    if (title && title.length < LONGEST_MARKED) part.command({ title: `${title} (part)` });
    const { news } = part.query();
    // Opened anew, it has no step of undo that would bring the rest back into it.
    scenes.show(await openSource(part.token()), { work, isEdited: true });
    const rerun =
      tick > 0 ? ` It was cut from the start, and tick ${tick} is worked out again.` : "";
    return [
      `This is a new scene, with wall all round it.${rerun} Undo goes back to the whole map.`,
      ...news,
    ];
  } finally {
    part.free();
  }
}

/** Reads saves off the page's thread. It keeps the last two, and the last replay. */
import * as tools from "../../generated/tools";
import type { Spot } from "../engine/types";
import { serve } from "../jobs/serve";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** A file is read so many bytes at a time. */
const PIECE = 1 << 20;
const MOST_KEPT = 2;

const colonies = new Map<string, tools.Colony>();
let replay: tools.Replay | undefined;

function read(file: File): tools.Colony {
  let fetched = 0;
  let piece = new Uint8Array();
  return new tools.Colony((most) => {
    if (piece.length === 0) {
      postMessage(fetched / (file.size || 1));
      piece = new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(file.slice(fetched, fetched + PIECE)),
      );
      fetched += piece.length;
    }
    const given = piece.subarray(0, most);
    piece = piece.subarray(most);
    return given;
  });
}

function colonyIn(file: File): tools.Colony {
  // Each call brings a new handle of the same file.
  const key = [file.name, file.size, file.lastModified].join("/");
  let colony = colonies.get(key);
  try {
    colony ??= read(file);
  } catch (error) {
    if (error instanceof Error) error.message = `the file “${file.name}”: ${error.message}`;
    throw error;
  }
  colonies.delete(key);
  colonies.set(key, colony);
  for (const [oldKey, old] of [...colonies].slice(0, -MOST_KEPT)) {
    colonies.delete(oldKey);
    old.free();
  }
  return colony;
}

const saves = {
  summary: (file: File) => colonyIn(file).summary(),
  picture: (file: File, asteroid: number, isDark: boolean) =>
    colonyIn(file).picture(asteroid, isDark),
  open: (file: File, asteroid: number) => colonyIn(file).open(asteroid),

  replay(earlier: File, later: File, asteroid: number, ticks: string) {
    replay?.free();
    replay = undefined;
    replay = new tools.Replay(colonyIn(earlier), colonyIn(later), asteroid, ticks);
    return { report: replay.report(), token: replay.token() };
  },
  tile: (spot: Spot) => replay?.tile(spot),
};

export type Saves = typeof saves;
serve(tools, saves);

/// <reference lib="esnext.disposable" preserve="true" />
import { type Edit, type Ledger, Sloshbox } from "./library.js";
import { loaded } from "./load.js";

export { createGrid, type Grid, Material, type Tiles } from "./grid.js";
export type { Account, Area, Edit, Ledger, Shape, Spot } from "./library.js";

type Point = [x: number, y: number];
type Cube = [x: number, y: number, z: number];

/** What `sloshbox run --format json` prints. Each model has its own of the optional fields. */
export interface State {
  tick: number;
  ledger: Ledger;
  hash: string;
  /** Rows from the top. */
  cells?: { element: string; kg: number }[][];
  tanks?: { name: string; pressure: number; contents: Record<string, number> }[];
  links?: { name: string; flow: number }[];
  particles?: { at: Point; velocity: Point }[];
  cubes?: {
    at: Cube;
    flow: "water" | "lava";
    level: number;
    active: boolean;
    parent: Cube | null;
  }[];
  gauges?: Record<string, number>;
}

/** Refused input throws an `Error` that says why, and changes nothing. */
export interface Scene {
  /** So many ticks on or, if negative, back. */
  step(ticks?: number): void;
  /** Records an edit at this tick, and makes it. */
  paint(edit: Edit): void;
  query(): State;
  /** What follows `#` in a link to this scene at this tick. */
  token(): string;
  /** Gives its memory back at once. The scene cannot be used after that. */
  free(): void;
}

/** Opens a scenario (as an object or as a file's text), a link or `scene:NAME`, at its own tick. */
export async function open(source: string | object): Promise<Scene> {
  await loaded();
  const box = new Sloshbox(
    new TextEncoder().encode(typeof source === "string" ? source : JSON.stringify(source)),
  );
  const step = (ticks = 1) => box.step(ticks, Number.POSITIVE_INFINITY);
  step(0);
  return {
    step,
    paint: (edit) => box.paint(edit, "now", false),
    query: () => JSON.parse(box.state()),
    token: () => box.token(),
    free: () => box.free(),
  };
}

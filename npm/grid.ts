/** A side-on grid for a game: typed calls, no history, and all tiles as two typed arrays. */
import { type Area, Grid as Engine } from "./library.js";
import { loaded } from "./load.js";

/** What a tile mostly holds. Pressure and FLIP make stone of sand, and FLIP has no gases. */
export const Material = {
  Empty: 0,
  Wall: 1,
  Water: 2,
  Oil: 3,
  Lava: 4,
  Sand: 5,
  Steam: 6,
  Fire: 7,
  Wood: 8,
  Ice: 9,
  Stone: 10,
  /** It removes whatever enters. */
  Drain: 11,
} as const;
export type Material = (typeof Material)[keyof typeof Material];

/** Row by row from the bottom: the tile at x, y is number `y * width + x`. */
export interface Tiles {
  /** Less than 1 % of a tile of a fluid counts as empty, though its mass is given. */
  materials: Uint8Array & ArrayLike<Material>;
  /** In kg. A full tile of water has 1,000 whatever its size, and a solid 0. */
  masses: Float32Array;
}

/** Refused input throws an `Error` that says why, and changes nothing. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Changes a number such as `gravity`, before the first step. A switch is 0 or 1. */
  set(setting: string, value: number): void;
  /** Replaces what is in a rectangle, at any tick. Its x and y are from the bottom left. */
  fill(area: Area, material: Material): void;
  /** One tick, or so many. A tick is 1/60 s. */
  step(ticks?: number): void;
  /** Views of the module's own memory, not copies. They last until the next call to the package. */
  tiles(): Tiles;
  /** Gives its memory back at once. The grid cannot be used after that. */
  free(): void;
}

/** The module would take anything else for some other number. */
function whole(name: string, value: number, least = -(2 ** 31)): number {
  if (Number.isInteger(value) && value >= least && value < 2 ** 31) return value;
  const bound = least >= 0 ? ` from ${least}` : "";
  throw new Error(`${name} must be a whole number${bound}, not ${JSON.stringify(value)}`);
}

/** An empty map with walls round it. A tile is 0.1 m. */
export async function createGrid(
  method: "sand" | "pressure" | "flip",
  width: number,
  height: number,
): Promise<Grid> {
  const { memory } = await loaded();
  let alive: Engine | undefined = new Engine(
    method,
    whole("width", width, 1),
    whole("height", height, 1),
  );
  const engine = () => {
    if (!alive) throw new Error("this grid has been freed");
    return alive;
  };
  return {
    width,
    height,
    set(setting, value) {
      if (typeof value !== "number")
        throw new Error(`${setting} must be a number, not ${JSON.stringify(value)}`);
      engine().set(setting, value);
    },
    fill(area, material) {
      if (!Object.values(Material).includes(material))
        throw new Error(
          `there is no material ${JSON.stringify(material)}; take one from Material, such as Material.Water`,
        );
      const side = (name: keyof Area) => whole(`the area's ${name}`, area[name]);
      engine().fill(side("x"), side("y"), side("width"), side("height"), material);
    },
    step(ticks = 1) {
      for (let left = whole("the ticks", ticks, 0); left > 0; left--) engine().step();
    },
    tiles() {
      const [materials, masses] = engine().tiles();
      return {
        materials: new Uint8Array(memory.buffer, materials, width * height) as Tiles["materials"],
        masses: new Float32Array(memory.buffer, masses, width * height),
      };
    },
    free() {
      alive?.free();
      alive = undefined;
    },
  };
}

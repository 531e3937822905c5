import type { Area, Spot } from "./types";

export const areaOf = ({ x, y }: Spot): Area => ({ x, y, width: 1, height: 1 });

export const contains = (area: Area, { x, y }: Spot): boolean =>
  x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

export const sameSpot = (a: Spot | undefined, b: Spot | undefined): boolean =>
  a !== undefined && a.x === b?.x && a.y === b.y;

export const clamp = (n: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, n));

export const nearestIn = (area: Area, { x, y }: Spot): Spot => ({
  x: clamp(x, area.x, area.x + area.width - 1),
  y: clamp(y, area.y, area.y + area.height - 1),
});

/** A tile's place in the area's reading order: rows from the top, tiles from the left. */
export const indexIn = (area: Area, { x, y }: Spot): number =>
  (area.y + area.height - 1 - y) * area.width + x - area.x;

export const nthIn = (area: Area, n: number): Spot => ({
  x: area.x + (n % area.width),
  y: area.y + area.height - 1 - Math.floor(n / area.width),
});

/** The area with these two tiles at opposite corners. */
export const between = (a: Spot, b: Spot): Area => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x) + 1,
  height: Math.abs(a.y - b.y) + 1,
});

/** The resize that leaves only `area` of a map. */
export const sidesRound = ({ x, y, width, height }: Area, map: Area) => ({
  left: -x,
  bottom: -y,
  right: x + width - map.width,
  top: y + height - map.height,
});

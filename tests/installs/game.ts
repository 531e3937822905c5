import { createGrid, Material } from "sloshbox";

const grid = await createGrid("flip", 40, 12);
grid.fill({ x: 0, y: 0, width: 10, height: 8 }, Material.Water);
grid.fill({ x: 10, y: 0, width: 1, height: 12 }, Material.Wall);
for (let frame = 0; frame < 600; frame++) {
  // The player digs through the dam.
  if (frame === 60) grid.fill({ x: 10, y: 0, width: 1, height: 3 }, Material.Empty);
  grid.step();
}
const { materials, masses } = grid.tiles();
export const kilograms = masses.reduce((sum, kg) => sum + kg); // 80000
export const hasFlooded = materials.subarray(30, 40).includes(Material.Water); // true

// What JavaScript lets a caller get wrong must be refused, and must erase nothing.
const all = { x: 0, y: 0, width: grid.width, height: grid.height };
const mistakes: [object, unknown, string][] = [
  [all, undefined, "no material"],
  [all, "water", "no material"],
  [{ ...all, x: Number.NaN }, Material.Empty, "area's x"],
  [{ x: 0, y: 0, w: 2, h: 2 }, Material.Empty, "area's width"],
];
for (const [area, material, cause] of mistakes) {
  let refusal = "";
  try {
    grid.fill(area as typeof all, material as Material);
  } catch (error) {
    refusal = String(error);
  }
  if (!refusal.includes(cause) || !grid.tiles().materials.includes(Material.Water))
    throw new Error(`expected a refusal about "${cause}", not "${refusal}"`);
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const FROZEN = "tests/frozen/format-1";
export const frozen = (name) => JSON.parse(readFileSync(`${FROZEN}/${name}.json`, "utf8"));
export const LINKS = Object.entries(frozen("links")).map(([name, { token }]) => ({ name, token }));

/** All that is pinned must be found. An object may have gained fields; a list keeps its length. */
export function assertHolds(found, pinned, path = "") {
  if (typeof pinned !== "object" || pinned === null) return assert.equal(found, pinned, path);
  if (Array.isArray(pinned)) assert.equal(found?.length, pinned.length, `${path}.length`);
  for (const key of Object.keys(pinned)) assertHolds(found?.[key], pinned[key], `${path}.${key}`);
}

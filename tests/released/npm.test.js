import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertHolds, frozen, LINKS } from "./pinned.js";

const { open } = await import(pathToFileURL(`${process.env.SLOSHBOX_PACKAGE}/index.js`).href);
const masses = (scene) => scene.query().cells[0].map(({ kg }) => kg);

for (const { name, token } of LINKS) {
  test(`the ${name} link opens at its frozen state`, async () => {
    assertHolds((await open(token)).query(), frozen(`states/${name}`));
  });
}

test("open, step, paint, share and free", async () => {
  const scene = await open({ map: [". . 16 . ."] });
  scene.step();
  scene.paint({ paint: { shape: { rectangle: { x: 0, y: 0, width: 1, height: 1 } }, with: "2" } });
  assert.deepEqual(masses(scene), [2, 4, 9, 3, 0]);
  assertHolds(scene.query(), { tick: 1, ledger: { start: 16, added: 2, now: 18 } });
  assert.deepEqual(masses(await open(`https://example.org/#${scene.token()}`)), [2, 4, 9, 3, 0]);
  scene.step(-1);
  assert.deepEqual(masses(scene), [0, 0, 16, 0, 0]);
  scene.free();
  await assert.rejects(open({ map: ["Watr"] }), /Watr/);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertHolds, frozen, LINKS } from "./pinned.js";

const FOLDER = process.env.SLOSHBOX_MODULES ?? "www/generated";
const ROW = JSON.stringify({ title: "Row", map: [". . 16 . ."] });
const WHOLE_ROW = { x: 0, y: 0, width: 5, height: 1 };
const bytes = (text) => new TextEncoder().encode(text);

async function load(name) {
  const module = await import(pathToFileURL(`${FOLDER}/${name}.js`).href);
  module.initSync({ module: readFileSync(`${FOLDER}/${name}_bg.wasm`) });
  return module;
}

async function opened(model, source) {
  const box = new (await load(model)).Sloshbox(bytes(source));
  box.step(0, Number.POSITIVE_INFINITY);
  return box;
}

const rowOf = (box) =>
  [0, 1, 2, 3, 4].map((x) => {
    box.step(0, Number.POSITIVE_INFINITY);
    return Number(box.mass({ x, y: 0 }, "now"));
  });

for (const { name, token } of LINKS) {
  test(`the ${name} link opens in its model's module`, async () => {
    const { model, title } = frozen(name);
    const { tick, ledger } = frozen(`states/${name}`);
    const box = await opened(model, token);
    assertHolds(box.details(), { model, title });
    assertHolds(box.query(), { tick, goal: tick, ledger });
  });
}

test("step, read, edit and undo", async () => {
  const box = await opened("oni", ROW);
  box.step(1, Number.POSITIVE_INFINITY);
  assert.deepEqual(rowOf(box), [0, 4, 9, 3, 0]);
  assert.equal(box.copy(WHOLE_ROW, "start"), ". . Water:16 . .");
  assert.deepEqual(box.totals(), [["Water", 16]]);
  assertHolds(box.tile({ x: 2, y: 0 }, "game"), { tick: 1, label: "2", token: "Water:9" });
  const query = { form: "nine", firstColumn: 2, columns: 1, precision: "game" };
  assertHolds(box.sheet(query, 1000).table.rows[0], {
    label: "CurrentMass",
    cells: [{ value: 9 }],
  });

  const { changes } = box.query();
  box.typeInto({ x: 2, y: 0 }, "32", "start");
  assert.deepEqual(rowOf(box), [0, 8, 18, 6, 0]);
  assert.ok(box.query().changes > changes);
  box.paint({ paint: { shape: { fill: { x: 0, y: 0 } }, with: "5" } }, "now", false);
  assert.deepEqual(rowOf(box), [5, 8, 18, 6, 0]);
  assertHolds(box.details(), { markers: [{ tick: 1 }], canUndo: true, canRedo: false });
  box.command({ removeEdits: 1 });
  box.command({ title: "Mine" });
  box.command({ select: WHOLE_ROW });
  box.seekTyped("0");
  assert.deepEqual(rowOf(box), [0, 0, 32, 0, 0]);

  box.open(bytes("scene:visco-gel"), false);
  box.command("runUntilStill");
  assert.deepEqual(rowOf(box), [0, 0, 100, 0, 0]);
  box.command("undo");
  assertHolds(box.details(), { title: "Mine", canRedo: true });
  box.command("setAside");
  assertHolds(box.details(), { canRedo: false });
  for (const command of [{ seek: 1 }, "redo"]) box.command(command);
  assert.deepEqual(rowOf(box), [0, 8, 18, 6, 0]);
  box.command("stop");
  assert.equal((await opened("oni", box.token())).hash(), box.hash());
  assert.equal(typeof box.timeTicks(0, 1, false, 0), "number");
  for (const needsCanvas of ["draw", "pictureKey"])
    assert.equal(typeof box[needsCanvas], "function");
  assert.throws(() => box.typeInto({ x: 0, y: 0 }, "-1", "now"), /negative/);
  box.free();
});

test("parts, events and cubes", async () => {
  const tanks = await opened(
    "tanks",
    JSON.stringify({ model: "tanks", tanks: [{ name: "a", volume: 2 }] }),
  );
  const [part] = tanks.parts();
  assert.equal(part.name, "a");
  assert.ok(tanks.properties(part.spot, "now").some(({ key }) => key === "volume"));

  const discs = await opened("particles", "scene:billiards");
  assert.ok(discs.gauges(0).some(([label]) => label === "Energy"));
  assert.equal(typeof discs.log(0, 10, "game")[1], "number");

  const plain = { model: "voxels", height: 8, terrain: ["1 1", "1 1"] };
  const cubes = await opened("voxels", JSON.stringify(plain));
  assert.deepEqual([...cubes.size()], [2, 8, 2]);
  assert.deepEqual(cubes.ground(0, 0), [1, false]);
  for (const method of ["pick", "experiment", "survey"])
    assert.equal(typeof cubes[method], "function");
});

test("the tools", async () => {
  const tools = await load("tools");
  const [token, notices] = tools.importFile(bytes(ROW));
  assert.deepEqual(notices, []);
  assertHolds(JSON.parse(tools.scenarioFile(tools.withModel(token, "sand")[0])), { model: "sand" });
  assert.ok(tools.scenes().some(({ name }) => name === "4-9-3"));
  assert.equal(tools.experiment(token), undefined);
  const query = { form: "nine", firstColumn: 0, columns: 5, precision: "game" };
  assert.match(tools.exportSheet(token, query, ["csv"])[0], /NewMass,0,4,9,3,0/);
  assert.ok(tools.askChoices(token)[0].some(({ id }) => id === "mass@2"));
  const question = {
    vary: "mass@2",
    from: "16",
    to: "32",
    points: "2",
    ticks: "1",
    measure: "mass@1",
  };
  assertHolds(tools.sweep(token, question, [])[0].points, [{ mean: 4 }, { mean: 8 }]);
  assertHolds(tools.solve(token, { ...question, above: "6" }, [])[0].changes, [{ below: 24 }]);
  assert.deepEqual(
    rowOf(await opened("oni", tools.tokenAt(token, question, 32))),
    [0, 8, 18, 6, 0],
  );
  assertHolds(tools.overTime(token, 1, [{ x: 2, y: 0 }]), {
    ticks: [0, 1],
    lines: [{ 1: [16, 9] }],
  });
  assertHolds(tools.check(token, "0 0 16 0 0\n0 4 9 3 0", {}), { readings: 10, differing: 0 });
  assert.ok(tools.reference(token, "200", [], [])[0].rows.some(({ label }) => label === "Water"));
});

test("pictures and workbooks", async () => {
  const publish = await load("publish");
  const signature = (file) => Buffer.from(file).toString("latin1", 0, 4);
  assert.equal(signature(publish.png(ROW, {})), "\x89PNG");
  assert.equal(signature(publish.gif(ROW, "0", "2", { dark: true })), "GIF8");
  assert.equal(signature(publish.thumbnail(ROW, false)), "GIF8");
  assert.equal(signature(publish.workbook(ROW, "2")), "PK\x03\x04");
});

test("a model's module takes every encoding that the release did", async () => {
  const { Sloshbox } = await load("oni");
  const text = JSON.stringify({ title: "Débit", map: ["16 ."] });
  const wide = (mark) => Buffer.from(mark + text, "utf16le");
  for (const saved of [Buffer.from(text, "latin1"), wide(""), wide("\ufeff"), wide("").swap16()])
    assert.equal(new Sloshbox(saved).details().title, "Débit");
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertHolds, FROZEN, frozen, LINKS } from "./pinned.js";

const ROW = JSON.stringify({ sloshbox: 1, model: "oni", title: "Row", map: [". . 16 . ."] });
const folder = mkdtempSync(join(tmpdir(), "sloshbox-"));
after(() => rmSync(folder, { recursive: true }));

const sloshbox = (words, input = ROW) =>
  spawnSync(process.env.SLOSHBOX, words, { input, encoding: "utf8", maxBuffer: 1 << 26 });

function printed(line, input) {
  const { status, stdout, stderr } = sloshbox(line.split?.(" ") ?? line, input);
  assert.equal(status, 0, stderr);
  return stdout;
}

const json = (line, input) => JSON.parse(printed(`${line} --format json`, input));
const masses = (state) => state.cells[0].map(({ kg }) => kg);

for (const { name, token } of LINKS) {
  test(`the ${name} link and file run to their frozen state`, () => {
    assertHolds(json(`run https://example.org/#${token}`), frozen(`states/${name}`));
    assertHolds(json(`run ${FROZEN}/${name}.json`), frozen(`states/${name}`));
  });
}

test("run, table and history", () => {
  const state = json("run - --ticks 1");
  assert.deepEqual(masses(state), [0, 4, 9, 3, 0]);
  assertHolds(state, { tick: 1, ledger: { start: 16, added: 0, removed: 0, now: 16 } });
  assert.match(state.hash, /^[\da-f]{16}$/);
  assertHolds(json("table - --tick 0")[2], {
    x: 2,
    y: 0,
    CurrentMass: 16,
    MassSentLeft: 4,
    RightMass: 0,
    TempMass: 12,
    RightCellAvailable: true,
    InflowUsingCurrent: -4,
    InflowUsingTemp: -3,
    AdjustedInflowUsingTemp: -3,
    UseFlow: true,
    UnclampedFlow: -3,
    InflowMass: -3,
    NewMass: 9,
  });
  assert.match(printed("table - --form short --tiles 2 --full --format csv"), /^NewMass,9\r$/m);
  assert.match(printed("history - --ticks 1 --format csv"), /^1,0,4,9,3,0\r$/m);
  assertHolds(json("history - --ticks 1"), [{ 2: 16 }, { 1: 4, 2: 9, 3: 3 }]);
  for (const format of ["tsv", "html", "markdown", "bbcode"])
    assert.match(printed(`table - --format ${format}`), /TempMass/);
});

test("link, file, --model, scenes, schema and liquids", () => {
  const link = printed("link - --base https://example.org/a/ --tick 1").trim();
  assert.match(link, /^https:\/\/example\.org\/a\/#[A-Za-z\d]+$/);
  assert.deepEqual(masses(json(`run ${link}`)), [0, 4, 9, 3, 0]);
  assertHolds(JSON.parse(printed(`file ${link}`)), { title: "Row", map: [". . 16 . ."], tick: 1 });
  assertHolds(JSON.parse(printed("file - --model pressure")), { model: "pressure" });
  const scene = json("scenes").find(({ name }) => name === "4-9-3");
  assertHolds(scene, { model: "oni", title: "The 4:9:3 rule" });
  assert.ok(JSON.parse(printed("schema")).properties.edits);
  assert.ok(json("liquids --load 100").some((row) => row.Liquid === "Water"));
  assert.match(printed("completions bash"), /sloshbox/);
});

test("sweep and solve", () => {
  const question = "--vary mass@2 --from 16 --to 32 --points 2 --ticks 1 --seeds 1";
  assertHolds(json(`sweep - ${question} --measure mass@1`), {
    yes_or_no: false,
    points: [
      { value: 16, answers: [4], least: 4, mean: 4, most: 4 },
      { value: 32, answers: [8], least: 8, mean: 8, most: 8 },
    ],
  });
  // A quarter goes left, so that tile passes 6 kg just after 24.
  const { changes } = json(`solve - ${question} --measure mass@1 --above 6`);
  assertHolds(changes, [{ below: 24, from: 0, to: 1 }]);
});

test("check", () => {
  const readings = join(folder, "readings.csv");
  writeFileSync(readings, "4;8;3\n");
  const placing = ["--first-tile", "1", "--first-tick", "1", "--format", "json"];
  const { status, stdout } = sloshbox(["check", "-", readings, ...placing]);
  assert.equal(status, 1);
  assertHolds(JSON.parse(stdout), {
    readings: 3,
    differing: 1,
    first: { tick: 1, tile: { x: 2, y: 0 }, read: 8, expected: 9 },
  });
});

test("picture and workbook", () => {
  for (const [command, name, flags, signature] of [
    ["picture", "a.png", ["--tick", "1", "--dark", "--caption", "Row"], "\x89PNG"],
    ["picture", "a.gif", ["--from", "0", "--tick", "2", "--overlay", "mass"], "GIF8"],
    ["workbook", "a.xlsx", ["--ticks", "2"], "PK\x03\x04"],
  ]) {
    printed([command, "-", "--out", join(folder, name), ...flags]);
    assert.equal(readFileSync(join(folder, name), "latin1").slice(0, 4), signature);
  }
});

test("bad input exits with 2 and a message", () => {
  const { status, stdout, stderr } = sloshbox(["run", "-"], '{"map": ["Watr"]}');
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /Watr/);
});

test("a file opens in every encoding that the release took", () => {
  const text = JSON.stringify({ title: "Débit à côté", map: ["16 ."] });
  const wide = (prefix) => Buffer.from(prefix + text, "utf16le");
  const saved = [
    Buffer.from(`\ufeff${text}`),
    Buffer.from(text, "latin1"),
    ...["\ufeff", ""].flatMap((mark) => [wide(mark), wide(mark).swap16()]),
  ];
  for (const bytes of saved)
    assert.equal(JSON.parse(printed("file -", bytes)).title, "Débit à côté");
});

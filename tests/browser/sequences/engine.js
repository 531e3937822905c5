/** The shipped modules in Node: what a link holds, with no page involved. */
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const bytes = (text) => new TextEncoder().encode(text);

async function load(name) {
  const module = await import(pathToFileURL(`www/generated/${name}.js`).href);
  module.initSync({ module: readFileSync(`www/generated/${name}_bg.wasm`) });
  return module;
}

export async function loadEngine() {
  const tools = await load("tools");
  const fileOf = (link) => JSON.parse(tools.scenarioFile(link));
  return {
    fileOf,
    tokenOf: (file) => tools.importFile(bytes(JSON.stringify(file)))[0],

    /** The link's tick, and one row of its table by the columns' labels. */
    async replay(link, label) {
      const box = new (await load(fileOf(link).model)).Sloshbox(bytes(link));
      box.step(0, Number.POSITIVE_INFINITY);
      const query = { form: "", firstColumn: 0, columns: 4096, precision: "game" };
      const { columns, rows } = box.sheet(query, 1000).table;
      const { cells } = rows.find((row) => row.label === label);
      const { tick } = box.query();
      box.free();
      const shown = columns.map((column, n) => [
        column.label,
        column.inert ? "" : cells[n].text || "–",
      ]);
      return { tick, cells: Object.fromEntries(shown) };
    },
  };
}

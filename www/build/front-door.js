/**
 * `node www/build/front-door.js MODULE` writes what that module says of its sample scene, so that
 * the page can be laid out while the module downloads.
 */
import { loadModule, writeIfChanged } from "./generated.js";

const { manifests, Sloshbox } = await loadModule(process.argv[2]);
const box = new Sloshbox(new TextEncoder().encode(`scene:${manifests()[0].sample}`));
box.step(0, Number.POSITIVE_INFINITY);
const details = box.details();
// Until the module comes, the page shows only the substances that are chosen in some field.
const { brushes, settings, substances } = details.controls;
const fields = [...settings, ...brushes.flatMap((brush) => brush.fields)];
details.controls.substances = substances.filter(({ id }) => fields.some((it) => it.value === id));
writeIfChanged("front-door.json", JSON.stringify({ status: box.query(), details }));

/** One search over tools, buildings, elements and scenes. */
import { useEffect } from "preact/hooks";
import scenes from "../../generated/scenes.json";
import { choose, SORTS } from "../builds/choice";
import { open } from "../engine/actions";
import { canBuild, controls, model } from "../engine/state";
import { MODELS, modelOf } from "../shell/models";
import { isMap } from "../shell/modelUi";
import { typedAhead } from "../shell/preferences";
import { NICKNAMES } from "../tools/groups";
import { type Entry, Search } from "../tools/Search";
import { SHELL_TOOLS } from "../tools/shellTools";
import { enter, takeUp } from "../tools/toolState";
import { closeDialog, Dialog } from "../widgets/Dialog";
import { openStarter } from "./Starters";

type Found = Entry & { take: () => unknown };

const SCENE_NICKNAMES: Record<string, string> = {
  spom: "rodriguez electrolyzer",
  aquatuner: "atst cooling",
  "steam-vent": "geyser tamer",
  "infinite-storage": "compressor",
};

function tools(): Found[] {
  const all = [...(isMap() ? SHELL_TOOLS : []), ...(controls.value?.brushes ?? [])];
  return all.map(({ id, label, about }) => ({
    id: `tool ${id}`,
    name: label,
    nicknames: NICKNAMES[id] ?? "",
    detail: `Tool. ${about}`,
    take: () => takeUp(id),
  }));
}

function buildings(): Found[] {
  const take = async (id: string) => {
    await (canBuild.peek() ? takeUp("building") : openStarter("room", "building"));
    choose(id);
  };
  const sorts = model.value === MODELS[0].id ? SORTS : [];
  return sorts.map((sort) => ({
    ...sort,
    detail: `Building. ${sort.detail}`,
    take: () => take(sort.id),
  }));
}

/** Each with the first brush that paints it. */
function elements(): Found[] {
  const { substances = [], brushes = [] } = controls.value ?? {};
  const fields = brushes.flatMap(({ id, fields }) =>
    fields.map((field) => ({ brush: id, ...field })),
  );
  return substances.flatMap((substance) => {
    const field = fields.find(
      ({ input }) => input.kind === "substance" && input.groups.includes(substance.group),
    );
    if (!field) return [];
    const take = () => {
      enter(field.key, substance.id);
      void takeUp(field.brush);
    };
    return {
      ...substance,
      id: `element ${substance.id}`,
      detail: `Element. ${substance.detail}`,
      take,
    };
  });
}

const gallery = (): Found[] =>
  scenes.map(({ name, title, model, watch }) => ({
    id: `scene ${name}`,
    name: title,
    nicknames: `${name} ${SCENE_NICKNAMES[name] ?? ""}`.trim(),
    detail: `Scene, for ${modelOf(model)?.name}. ${watch}`,
    take: () => open(`scene:${name}`),
  }));

export function Find() {
  useEffect(() => {
    typedAhead.value = "";
  }, []);
  const entries = [...tools(), ...buildings(), ...elements(), ...gallery()];
  const take = (id: string) => {
    closeDialog();
    entries.find((entry) => entry.id === id)?.take();
  };
  return (
    <Dialog title="Search">
      <Search
        label="tools, buildings, elements and scenes"
        value=""
        begun={typedAhead.peek()}
        entries={entries}
        choose={take}
      />
    </Dialog>
  );
}

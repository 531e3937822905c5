/** Where a new piece of work begins. */
import scenes from "../../generated/scenes.json";
import { open } from "../engine/actions";
import { controls, model } from "../engine/state";
import { MODELS, modelOf } from "../shell/models";
import { isMap, stageOf } from "../shell/modelUi";
import { isDark } from "../shell/preferences";
import { takeUp } from "../tools/toolState";
import { Dialog } from "../widgets/Dialog";
import { Card, thumbnailOf } from "./Card";
import "./gallery.css";

/** Scenes of the gallery, each with the tool that it is likeliest to need first. */
const STARTERS = { room: "building", lock: "paint", tank: "building", "steam-chamber": "building" };
const EMPTY_ROW = JSON.stringify({ title: "A new row", map: [". ".repeat(9)] });
const EMPTY_TUNNEL = JSON.stringify({
  title: "A new wind tunnel",
  model: "particles",
  box: [190, 120],
  walls: "periodic-x",
  fan: 40,
  fills: [{ fraction: 0.4, velocity: [40, 0], speed: 30 }],
});

async function openTunnel(): Promise<void> {
  if (await open(EMPTY_TUNNEL)) await takeUp("wing");
}

async function openEmptyWorld(): Promise<void> {
  const { id, name, empty } = modelOf(model.peek()) ?? MODELS[0];
  const isUsual = id === MODELS[0].id;
  // On a phone, nothing else in view names the model.
  const title = isUsual ? "A new world" : `${name}: a new world`;
  const hasOpened = await open(JSON.stringify({ title, model: id, ...JSON.parse(empty) }));
  const liquid = controls.peek()?.brushes.find(({ token }) => token.startsWith("{liquid}"));
  if (hasOpened && liquid && !isUsual) await takeUp(liquid.id);
}

export async function openStarter(name: string, tool: string): Promise<void> {
  if (await open(`scene:${name}`)) await takeUp(tool, MODELS[0].id);
}

export function Starters() {
  return (
    <Dialog title="New" wide>
      <div class="cards">
        <Card title="New world" source={openEmptyWorld}>
          <span>Empty, for {modelOf(model.value)?.name}.</span>
        </Card>
        {isMap() && (
          <Card title="New row" source={EMPTY_ROW}>
            <span>One layer of liquid on a floor, with its table.</span>
          </Card>
        )}
        {stageOf() === "particles" && (
          <Card title="New wind tunnel" source={openTunnel}>
            <span>The fan is on. Draw a wing, or any shape.</span>
          </Card>
        )}
      </div>
      <h3>Or start from one of these, in {MODELS[0].name}</h3>
      <div class="cards">
        {Object.entries(STARTERS).map(([name, tool]) => {
          const { title = "", watch } = scenes.find((scene) => scene.name === name) ?? {};
          return (
            <Card
              key={name}
              title={title}
              picture={thumbnailOf(name, isDark.value)}
              source={() => openStarter(name, tool)}
            >
              <span>{watch}</span>
            </Card>
          );
        })}
      </div>
      <p class="faint">
        What you have changed so far stays under Scenes, and Undo goes back to it.
      </p>
    </Dialog>
  );
}

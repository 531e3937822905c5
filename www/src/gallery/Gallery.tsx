/** The scenes, under the questions that they answer. */
import { Scale } from "lucide-preact";
import { useState } from "preact/hooks";
import scenes from "../../generated/scenes.json";
import { details } from "../engine/state";
import { modelOf } from "../shell/models";
import { isDark } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { Card, thumbnailOf } from "./Card";
import { Choosing } from "./Choosing";
import { Drafts, useDrafts } from "./Drafts";
import { mentions } from "./search";
import "./gallery.css";

const labelOf = (model: string) => modelOf(model)?.name ?? "";

const search = (typed: string) =>
  scenes.filter(({ name, title, watch, group, model }) =>
    mentions([name, title, watch, group, model, labelOf(model)], typed),
  );

export function Gallery() {
  const [typed, setTyped] = useState("");
  const [isChoosing, setChoosing] = useState(false);
  const found = search(typed);
  const drafts = useDrafts(typed);
  // The open model's scenes come first.
  const own = found.filter(({ model }) => model === details.value?.model);
  const groups = [...new Set([...own, ...found].map(({ group }) => group))];
  return (
    <Dialog title="Scenes" wide>
      <div class="gallery-bar">
        <input
          class="input"
          type="search"
          aria-label="Search the scenes"
          placeholder="Search"
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setChoosing(false);
          }}
        />
        <Button
          icon={Scale}
          label="Choose a method"
          look="outline"
          aria-pressed={isChoosing}
          onClick={() => setChoosing(!isChoosing)}
        />
      </div>
      {isChoosing ? (
        <Choosing />
      ) : (
        <div class="gallery">
          <Drafts drafts={drafts} />
          <p class={found.length + drafts.length > 0 ? "unseen" : "faint"} role="status">
            {found.length + drafts.length > 0
              ? `${found.length} of ${scenes.length} scenes, and ${drafts.length} of your own`
              : `No scene mentions “${typed.trim()}”.`}
          </p>
          {groups.map((group) => {
            const members = found.filter((scene) => scene.group === group);
            return (
              <section key={group}>
                <h3>
                  {group} <span>{labelOf(members[0]?.model ?? "")}</span>
                </h3>
                <div class="cards">
                  {members.map(({ name, title, watch }) => (
                    <Card
                      key={name}
                      title={title}
                      picture={thumbnailOf(name, isDark.value)}
                      source={`scene:${name}`}
                      isCurrent={name === details.value?.scene?.name}
                    >
                      <span>{watch}</span>
                    </Card>
                  ))}
                </div>
              </section>
            );
          })}
        </div>
      )}
    </Dialog>
  );
}

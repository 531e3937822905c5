/** Check against the game, with two saves of one colony. */
import { FolderOpen } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { ReplayReport, TileStory, VerdictLegend } from "../../generated/tools";
import { seek, select } from "../engine/actions";
import { areaOf } from "../engine/geometry";
import { selectedSpot, version } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { Entry } from "../jobs/Entry";
import { TableHead } from "../jobs/TableHead";
import { askForFiles } from "../share/files";
import { closeInOn } from "../stage/camera";
import { Button } from "../widgets/Button";
import { Select } from "../widgets/Choices";
import { COLOURS, showsAgreement } from "./Agreement";
import { savePair } from "./chosen";
import { PRIVACY } from "./reader";
import { asteroids, chosenAsteroid, reader, replay, report, typedTicks } from "./replaying";
import "./saves.css";

const HELP =
  "In the game, pause and save. Let it run for a few seconds, then pause and save under another name. Sloshbox runs the earlier save to the later one's time, and shows on the stage where it agrees. You can also drop both files on the page.";

export function TwoSaves({ chooser }: { chooser: ComponentChildren }) {
  const submit = (event: Event) => {
    event.preventDefault();
    void replay();
  };
  return (
    <div class="bench">
      <form onSubmit={submit}>
        {chooser}
        <SaveField label="One save" place={0} />
        <SaveField label="The other, earlier or later" place={1} />
        <div class="pair">
          {asteroids.value.length > 1 && (
            <div class="labelled asteroid-choice">
              <span>Asteroid</span>
              <Select
                label="Asteroid"
                value={chosenAsteroid.value}
                choices={asteroids.value.map(({ id, name }) => ({ id: String(id), label: name }))}
                choose={(id) => {
                  chosenAsteroid.value = id;
                  void replay();
                }}
              />
            </div>
          )}
          <Entry label="Ticks" text={typedTicks} placeholder="auto" about="Between the two saves" />
          <Button label="Check" type="submit" look="primary" />
        </div>
      </form>
      <div>
        <reader.Status />
        {report.value ? (
          <Findings report={report.value} />
        ) : (
          <p class="faint">
            {HELP} {PRIVACY}
          </p>
        )}
      </div>
    </div>
  );
}

function SaveField({ label, place }: { label: string; place: 0 | 1 }) {
  const take = ([file, other]: File[]) => {
    const [first, second] = savePair.peek();
    if (file && other) savePair.value = [file, other];
    else if (file) savePair.value = place === 0 ? [file, second] : [first, file];
  };
  return (
    <div class="labelled save-field">
      <span>{label}</span>
      <Button
        icon={FolderOpen}
        label={savePair.value[place]?.name ?? "Choose a file"}
        look="outline"
        onClick={() => askForFiles(take)}
      />
    </div>
  );
}

function Swatch({ verdict: { id, label, meaning } }: { verdict: VerdictLegend }) {
  return (
    <span class="verdict-key" title={meaning}>
      <i style={{ background: `rgb(${COLOURS[id].slice(0, 3)})` }} />
      {label}
    </span>
  );
}

function Findings({ report }: { report: ReplayReport }) {
  const spot = selectedSpot.value;
  const story = useAnswer(
    version.value + JSON.stringify(spot),
    async () => spot && reader.kept()?.tile(spot),
  );
  const groups = report.groups.filter(({ tiles }) => tiles > 0);
  const isMet = (place: number) => groups.some(({ by_verdict }) => by_verdict[place]);
  const legendOf = ({ verdict }: TileStory) =>
    report.legend.find(({ id }) => id === verdict) as VerdictLegend;
  const picked = useRef<HTMLDivElement>(null);
  const show = ({ tile }: TileStory) => {
    seek(report.ticks);
    select(areaOf(tile));
    closeInOn(tile);
    picked.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class="replay">
      <p role="status">
        <b>{report.finding}</b> {report.heat_finding}
      </p>
      <div class="verdict-keys">
        <label>
          <input
            type="checkbox"
            checked={showsAgreement.value}
            onChange={({ currentTarget }) => {
              showsAgreement.value = currentTarget.checked;
            }}
          />
          On the stage
        </label>
        {report.legend.map(
          (it, place) => place > 0 && isMet(place) && <Swatch key={it.id} verdict={it} />,
        )}
      </div>
      <div ref={picked}>
        {story ? (
          <Story story={story} verdict={legendOf(story)} />
        ) : (
          <p class="faint">Pick a tile to set it beside the game.</p>
        )}
      </div>
      {report.largest.length > 0 && (
        <div class="plain-table">
          <table>
            <caption>The largest differences</caption>
            <TableHead corner="Tile" labels={["The game", "Sloshbox", "Likely cause"]} />
            <tbody>
              {report.largest.map((miss) => (
                <tr key={`${miss.tile.x},${miss.tile.y}`}>
                  <th scope="row">
                    <button type="button" onClick={() => show(miss)}>
                      {miss.tile.x}, {miss.tile.y}
                    </button>
                  </th>
                  <td>{miss.game.text}</td>
                  <td>{miss.ours.text}</td>
                  <td>{legendOf(miss).label}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <div class="plain-table">
        <table>
          <caption>All tiles, by what the game did with them</caption>
          <TableHead labels={groups.map(({ label }) => label)} />
          <tbody>
            {report.legend.map(
              (verdict, place) =>
                isMet(place) && (
                  <tr key={verdict.id}>
                    <th scope="row">
                      <Swatch verdict={verdict} />
                    </th>
                    {groups.map(({ id, by_verdict }) => (
                      <td key={id}>{by_verdict[place] || ""}</td>
                    ))}
                  </tr>
                ),
            )}
          </tbody>
        </table>
      </div>
      <div class="plain-table">
        <table>
          <caption>Temperatures</caption>
          <TableHead labels={["Tiles", "Exact", "Within 0.1 K"]} />
          <tbody>
            {report.temperatures.map(({ label, tiles, exact, close }) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{tiles}</td>
                <td>{exact}</td>
                <td>{close}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="faint">{report.method}</p>
    </div>
  );
}

function Story({
  story: { tile, earlier, game, ours },
  verdict,
}: {
  story: TileStory;
  verdict: VerdictLegend;
}) {
  return (
    <section class="tile-story" aria-label="The picked tile">
      <p>
        <b>
          Tile {tile.x}, {tile.y}.
        </b>{" "}
        <Swatch verdict={verdict} />. {verdict.meaning}
      </p>
      <dl>
        {Object.entries({ "Earlier save": earlier, "Later save": game, Sloshbox: ours }).map(
          ([label, { text }]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ),
        )}
      </dl>
    </section>
  );
}

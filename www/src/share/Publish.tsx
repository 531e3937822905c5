/** Files to attach to a post. */
import { useSignal } from "@preact/signals";
import { FileSpreadsheet, Film, Image, Save } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { engine } from "../engine/client";
import { details, selectedSpot, selection, tick } from "../engine/state";
import { Entry } from "../jobs/Entry";
import { startPublisher } from "../jobs/publisher";
import { createRunner } from "../jobs/runner";
import { modelOf } from "../shell/models";
import { isDark, precision } from "../shell/preferences";
import { overlay } from "../stage/camera";
import { Button } from "../widgets/Button";
import { download, saveScenario } from "./files";

const runner = createRunner(startPublisher);

const TYPES = {
  png: "image/png",
  gif: "image/gif",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

export function Publish() {
  const caption = useSignal(details.peek()?.title ?? "");
  const from = useSignal("0");
  const to = useSignal(String(Math.max(tick.peek(), 20)));
  useEffect(() => runner.cancel, []);
  const tiles = selectedSpot.value ? undefined : selection.value;
  const save = async (kind: keyof typeof TYPES) => {
    const { token } = await engine.copyScene();
    const look = {
      caption: caption.peek(),
      dark: isDark.peek(),
      overlay: overlay.peek(),
      precision: precision.peek(),
      tiles,
    };
    await runner.run(
      (publisher) =>
        kind === "png"
          ? publisher.png(token, look)
          : kind === "gif"
            ? publisher.gif(token, from.peek(), to.peek(), look)
            : publisher.workbook(token, to.peek()),
      (bytes) => download(bytes as BlobPart, `.${kind}`, TYPES[kind]),
    );
  };
  return (
    <>
      <div class="publish-fields">
        <Entry label="Caption" text={caption} />
        <Entry label="From tick" text={from} about="The GIF's first tick" />
        <Entry label="To tick" text={to} about="The last tick of the GIF or the workbook" />
      </div>
      <div class="publish-buttons">
        <Button
          icon={Image}
          label="Picture"
          title="A PNG of this tick"
          look="outline"
          onClick={() => save("png")}
        />
        <Button
          icon={Film}
          label="GIF"
          title="An animation of these ticks"
          look="outline"
          onClick={() => save("gif")}
        />
        {modelOf(details.value?.model)?.hasWorkbook && (
          <Button
            icon={FileSpreadsheet}
            label="Workbook"
            title="An xlsx file of a row, with the nine steps as live formulas"
            look="outline"
            onClick={() => save("xlsx")}
          />
        )}
        <Button
          icon={Save}
          label="Scenario file"
          title="Plain text that opens here or on the command line"
          look="outline"
          onClick={saveScenario}
        />
      </div>
      {tiles && (
        <p class="faint">
          Pictures show the selected {tiles.width} × {tiles.height} tiles.
        </p>
      )}
      <runner.Status />
    </>
  );
}

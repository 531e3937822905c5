import { Check, Copy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { pause } from "../engine/actions";
import { engine } from "../engine/client";
import { details, moment, tick } from "../engine/state";
import { useAnswer } from "../engine/useAnswer";
import { stageOf } from "../shell/modelUi";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import { linkTo } from "./autosave";
import { copyText } from "./clipboard";
import { Publish } from "./Publish";
import { storeViewpoint } from "./viewpoint";
import "./share.css";

/** Some forums and chat apps cut a link that is longer than this. */
const SAFE_LENGTH = 2000;

function embedCode(link: string): string {
  const frame = document.createElement("iframe");
  Object.assign(frame, {
    src: link.replace("#", "?embed#"),
    title: details.peek()?.title || "Sloshbox",
    width: "720",
    height: "380",
    loading: "lazy",
  });
  frame.style.cssText = "max-width:100%;border:0";
  return frame.outerHTML;
}

export function Share() {
  useEffect(() => {
    pause();
    storeViewpoint();
  }, []);
  const link = useAnswer(moment.value, async () => linkTo((await engine.copyScene()).token)) ?? "";
  return (
    <Dialog title="Share">
      <p>
        The link holds the whole scene with its edits and notes, and opens{" "}
        {stageOf() === "cubes" ? "from the usual corner" : "as you see it"}, at tick {tick.value}.
        Nothing is sent to a server.
      </p>
      <CopyRow label="Link" text={link} action="Copy link" isMain />
      {link.length > SAFE_LENGTH && (
        <p class="caution" role="alert">
          This link is {link.length} characters long, and some sites will cut it. The file is safer.
        </p>
      )}
      <h3>For a post</h3>
      <Publish link={link} />
      <details>
        <summary>Embed it in a site of your own</summary>
        <p class="faint">Forums, Reddit, Steam, Discord and most wikis throw this code away.</p>
        <CopyRow label="Embed code" text={link && embedCode(link)} action="Copy code" />
      </details>
    </Dialog>
  );
}

interface CopyRowProps {
  label: string;
  text: string;
  action: string;
  isMain?: boolean;
}

function CopyRow({ label, text, action, isMain }: CopyRowProps) {
  const [isCopied, setCopied] = useState<boolean>();
  return (
    <>
      <div class="share-row">
        <input
          class="input"
          aria-label={label}
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button
          icon={isCopied ? Check : Copy}
          label={isCopied ? "Copied" : action}
          look={isMain ? "primary" : "outline"}
          autofocus={isMain}
          onClick={async () => text && setCopied(await copyText(text))}
        />
      </div>
      {isCopied === false && (
        <p class="refusal">The browser would not copy it. Select it and copy it by hand.</p>
      )}
    </>
  );
}

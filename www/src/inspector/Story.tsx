/** A model's explanation of the coming tick, in words. */
import { type ComponentChildren, Fragment } from "preact";
import { orComplain, paint } from "../engine/actions";
import { areaOf } from "../engine/geometry";
import type { Evidence, Reason, Spot, TileReport } from "../engine/types";
import { Button } from "../widgets/Button";
import { ClampMark } from "../widgets/ClampMark";

const EVIDENCE: Record<Evidence, string> = {
  published: "Published in",
  reported: "Reported by",
  measured: "Measured on",
  assumed: "Assumed by",
};

/** Keeps each number on one line with its unit. */
const unbroken = (text: string) =>
  text.replace(/(\d) (?=(°[CF]|K|k?g|t|kDTU|s|%)(\W|$))/g, "$1\u00a0");

interface StoryProps {
  name: string;
  report: TileReport;
  children?: ComponentChildren;
}

export function Story({ name, report, children }: StoryProps) {
  const { before, reasons, leading, after } = report.explanation;
  return (
    <>
      <h2>
        {name}{" "}
        <span>
          tick {report.tick} to {report.tick + 1}
        </span>
      </h2>
      <p class="state">{unbroken(before)}</p>
      {leading && after && <p class="state">{unbroken(after)}</p>}
      {children}
      {leading ? <Ranked reasons={reasons} leading={leading} /> : <InOrder reasons={reasons} />}
      {reasons.length === 0 && after && <p class="faint">No rule acts on it in this tick.</p>}
      {!leading && after && <p class="state">{unbroken(after)}</p>}
    </>
  );
}

function InOrder({ reasons }: { reasons: Reason[] }) {
  return (
    <div class="reasons">
      {reasons.map((reason, n) => (
        <Fragment key={`${n}${reason.phase}`}>
          {reason.phase !== reasons[n - 1]?.phase && <h3>{reason.phase}</h3>}
          <ReasonCard reason={reason} />
        </Fragment>
      ))}
    </div>
  );
}

/** What happened comes first, the largest at the top. What did not is folded away. */
function Ranked({ reasons, leading }: { reasons: Reason[]; leading: number[] }) {
  const rest = reasons.filter((_, n) => !leading.includes(n));
  return (
    <>
      <div class="reasons">
        {leading.map((n) => reasons[n] && <ReasonCard key={n} reason={reasons[n]} />)}
      </div>
      {rest.length > 0 && (
        <details class="non-events">
          <summary>What did not happen ({rest.length})</summary>
          <InOrder reasons={rest} />
        </details>
      )}
    </>
  );
}

export function ReasonCard({ reason: { what, why, clamp, evidence, source } }: { reason: Reason }) {
  return (
    <div class={`reason ${clamp ? "clamped" : ""}`}>
      <p class="what">
        {unbroken(what)} {/* The words below say which limit it is, of heat or of flow. */}
        <span aria-hidden>{clamp && <ClampMark clamp={clamp} />}</span>
      </p>
      <p>{unbroken(why)}</p>
      <p class={`evidence ${evidence}`}>
        {EVIDENCE[evidence]} {source}
      </p>
    </div>
  );
}

/** The changes that an explanation offers, each as a label and the token to paint at `spot`. */
export function PaintButtons({ spot, actions }: { spot: Spot; actions: [string, string][] }) {
  return actions.map(([label, token]) => (
    <Button
      key={label}
      label={label}
      look="outline"
      onClick={() => orComplain(paint(areaOf(spot), token))}
    />
  ));
}

import { Scale, TriangleAlert } from "lucide-preact";
import { paneCount, status } from "../engine/state";
import { isMap } from "../shell/modelUi";
import { Button } from "../widgets/Button";
import { Popover } from "../widgets/Popover";

const SIX_FIGURES = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 6,
  useGrouping: false,
});

/** A total, rounded: unlike a tile's mass it is not cut, so that it shows the true sum. */
export function total(kg: number): string {
  // Only a map's masses have a unit. A tank's may be a planet's.
  if (!isMap())
    return String(Number(kg.toPrecision(6))).replace(/^-?\d{9,}$/, () => kg.toExponential(2));
  if (Math.abs(kg) >= 1e6) return `${SIX_FIGURES.format(kg / 1000)} t`;
  if (kg !== 0 && Math.abs(kg) < 1e-6) return `${kg.toExponential(1)} kg`;
  return `${SIX_FIGURES.format(kg)} kg`;
}

const signed = (kg: number) => `${kg < 0 ? "−" : "+"}${total(Math.abs(kg))}`;

export function Ledger() {
  const ledger = status.value?.ledger;
  if (!ledger) return null;
  const { start, added, removed, now, rounding, balanced, aside } = ledger;
  const accounts = [...ledger.accounts, ...aside];
  const line = (label: string, text: string) => (
    <div key={label}>
      <dt>{label}</dt>
      <dd>{text}</dd>
    </div>
  );
  const label = `${paneCount.value > 0 ? "Ledgers" : `${total(now)},`} ${balanced ? "balanced" : "not balanced"}`;
  return (
    <Popover
      kind="panel"
      opener={(props) => (
        <Button
          icon={balanced ? Scale : TriangleAlert}
          label={label}
          title="The ledger"
          class={`ledger ${balanced ? "" : "unbalanced"}`}
          {...props}
        />
      )}
    >
      <h2>Ledger</h2>
      <dl class="accounts">
        {line("At the start", total(start))}
        {line("Added", signed(added))}
        {line("Removed", `−${total(removed)}`)}
        {line("Rounding", signed(Number(rounding.toPrecision(2))))}
        {line("Now", total(now))}
      </dl>
      {(accounts.length > 1 || added + removed > 0) &&
        accounts.map((account) => (
          <dl key={account.name} class="accounts">
            {line(`${account.name} at the start`, total(account.start))}
            {account.entries.map(({ cause, amount }) => line(cause, signed(amount)))}
            {line(`${account.name} now`, total(account.now))}
            {aside.includes(account) && line("In the totals", "no")}
          </dl>
        ))}
      <p class="faint">
        Rounding is what the limited digits of a number have gained or lost.
        {isMap() && " Walls and rock count only where tiles have temperatures, as in a save."}
      </p>
    </Popover>
  );
}

/** The readings as Check took them, so that the verdict can be trusted. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Understood as Grid, UnderstoodCell } from "../../generated/tools";

const SAID: Partial<Record<UnderstoodCell["role"], string>> = {
  differs: "Differs",
  skipped: "Skipped",
};

export function Understood({ grid: { lines, lines_left_off: leftOff } }: { grid: Grid }) {
  const box = useRef<HTMLElement>(null);
  const [picked, setPicked] = useState<UnderstoodCell>();
  useEffect(() => {
    const first = box.current?.querySelector(".differs") ?? box.current?.querySelector(".skipped");
    first?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [lines]);
  const width = Math.max(...lines.map(({ cells }) => cells.length));
  const has = (role: string) => lines.some(({ cells }) => cells.some((cell) => cell.role === role));
  return (
    <>
      <section
        class="understood plain-table"
        ref={box}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard.
        tabIndex={0}
        aria-label="The grid, as understood"
      >
        <table>
          <tbody>
            {lines.map(({ number, cells }) => (
              <tr key={number}>
                <th scope="row">{number > 0 && `Line ${number}`}</th>
                {cells.map((cell, n) => (
                  <td
                    key={n}
                    class={cell.role}
                    colSpan={cells.length === 1 ? width : 1}
                    onPointerEnter={() => setPicked(cell)}
                  >
                    <Contents cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="faint understood-key">
        {picked?.meaning
          ? `${picked.text ? `“${picked.text}”: ` : ""}${picked.meaning}.`
          : `How your readings were understood.${has("skipped") ? " What is struck out was skipped." : ""}`}
        {leftOff > 0 && ` ${leftOff} more lines were checked too, and are not shown.`}
      </p>
    </>
  );
}

/** A heading or a tick shows what it was taken for, and a reading shows as it was written. */
function Contents({ cell: { role, text, meaning } }: { cell: UnderstoodCell }) {
  if (role === "heading" || role === "tick")
    return <>{(meaning || text).replace(", in ", "\nin ")}</>;
  return (
    <span title={meaning}>
      {role === "differs" && <span aria-hidden>≠ </span>}
      {text}
      {SAID[role] && <span class="unseen">{` (${SAID[role]}: ${meaning})`}</span>}
    </span>
  );
}

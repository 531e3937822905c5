/** The tools of a map that can be built on. The options of the one in hand stand under its group. */
import { Search } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { controls } from "../engine/state";
import { dialog, isCompact } from "../shell/preferences";
import { Button } from "../widgets/Button";
import { GROUPS, MOST_USED, REST } from "./groups";
import { copied } from "./selectionActions";
import { SHELL_TOOLS } from "./shellTools";
import { ToolButton, ToolOptions } from "./Toolbox";
import { brush, tool } from "./toolState";
import "./groups.css";

type Tools = Parameters<typeof ToolButton>[0][];

function showSearch(): void {
  dialog.value = "find";
}

export function Groups() {
  const brushes = controls.value?.brushes ?? [];
  const brushesOf = (ids: string[]) =>
    ids.flatMap((id) => brushes.find((it) => it.id === id) ?? []);
  const grouped = GROUPS.map(({ name, tools }) => ({ name, tools: brushesOf(tools) }));
  const rest = brushes.filter(({ id }) => !GROUPS.some(({ tools }) => tools.includes(id)));
  const buttons = (tools: Tools) => tools.map((each) => <ToolButton key={each.id} {...each} />);
  const hasTool = (tools: Tools) => tools.some(({ id }) => id === tool.value);
  const inStrip = [
    ...new Set([
      ...brushesOf(MOST_USED),
      ...SHELL_TOOLS.slice(1),
      ...grouped.flatMap(({ tools }) => tools),
      ...rest,
    ]),
  ];
  useEffect(() => {
    document
      .querySelector(".tool-strip [aria-pressed=true]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [tool.value]);
  if (isCompact.value)
    return (
      <section class="tool-groups">
        <div class="tool-strip">
          <Button icon={Search} label="Search" onClick={showSearch} />
          {buttons(inStrip)}
        </div>
        <ToolOptions />
      </section>
    );
  const group = (tools: Tools) => (
    <>
      <div class="tool-grid">{buttons(tools)}</div>
      {hasTool(tools) && (brush.value || (copied.value.length > 0 && tool.value === "select")) && (
        <div class="tool-options">
          <ToolOptions />
        </div>
      )}
    </>
  );
  return (
    <section class="tool-groups">
      <Button
        icon={Search}
        label="Search"
        keys="/"
        look="outline"
        class="find"
        onClick={showSearch}
      />
      <div class="first">{group(SHELL_TOOLS)}</div>
      {grouped.map(({ name, tools }) => (
        <div key={name}>
          <h2>{name}</h2>
          {group(tools)}
        </div>
      ))}
      <details open={hasTool(rest) || undefined}>
        <summary>{REST}</summary>
        {group(rest)}
      </details>
    </section>
  );
}

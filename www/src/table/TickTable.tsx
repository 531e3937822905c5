/** The working of the coming tick, for every tile. */
import { ChevronsDownUp, ChevronsUpDown } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { clamp, sameSpot } from "../engine/geometry";
import { extent, heat, keyTo, moment, opening, tick } from "../engine/state";
import type { Cell, Column, Row, Sheet } from "../engine/types";
import { MassField, TemperatureField } from "../inspector/MassField";
import { isCompact } from "../shell/preferences";
import { beginEntry, editorOf, entry, startsMass } from "../stage/typing";
import { ClampMark } from "../widgets/ClampMark";
import { isEventful, ROW_HEIGHTS, rowsThatFit } from "./folding";
import { Grid, type Place, selectColumn, selectedColumn } from "./Grid";
import { columnCount, form, namedRows, queryFor, shownForm, useSheet } from "./sheets";
import { useWindow } from "./useWindow";

/** A cell by its row's label, which holds while rows are folded away and brought back. */
type PickedCell = { label: string; column: number };

export const TickTable = () => <Working key={opening.value} />;

function Working() {
  const frame = useWindow(isCompact.value ? 116 : 200, 0, isCompact.value ? 94 : 200);
  const whole = useSheet(queryFor(frame.firstColumn, frame.columns), moment.value);
  const [picked, setPicked] = useState<PickedCell>();
  const [pointed, setPointed] = useState<Place>();
  const [showsAll, setShowsAll] = useState(false);
  const [isInField, setInField] = useState(false);

  const { rows: allRows = [], columns = [], form: given = "" } = whole?.table ?? {};
  useEffect(() => {
    shownForm.value = given;
  }, [given]);
  const eventful = useMemo(() => new Set<string>(), [given]);
  for (const row of allRows) if (isEventful(row)) eventful.add(row.label);
  const room = Math.floor(frame.height / ROW_HEIGHTS.least) - 1;
  const named = [...namedRows.value, ...(picked ? [picked.label] : [])];
  const fitting = rowsThatFit(allRows, room, { named, eventful });
  const rows = showsAll ? allRows : fitting;
  const folded = allRows.length - fitting.length;
  const sheet = whole && { ...whole, table: { ...whole.table, rows } };

  const active = {
    row: Math.max(
      0,
      rows.findIndex(({ label }) => label === picked?.label),
    ),
    column: selectedColumn() ?? Math.min(picked?.column ?? 0, columnCount.value - 1),
  };
  const lookUp = (place: Place | undefined) => {
    const across = (place?.column ?? -1) - (sheet?.firstColumn ?? 0);
    const row = rows[place?.row ?? -1];
    const column = columns[across];
    const cell = row?.cells[across];
    return row && column && cell && { row, column, cell };
  };
  const shown = lookUp(pointed) ?? lookUp(picked && active);
  const chosen = lookUp(active);
  const editable = chosen?.row.editable ? chosen.column.spot : undefined;
  const typing = entry.value?.place === "table" ? entry.value : undefined;

  const Field = given === heat.value?.form ? TemperatureField : MassField;

  const decorate = (cell: Cell, row: Row, column: Column) => {
    const isSource = shown?.cell.sources.some(
      (source) => source.row === row.label && sameSpot(source.spot, column.spot),
    );
    return { class: cell === shown?.cell ? "shown" : isSource ? "source" : "" };
  };
  const activate = ({ row, column }: Place) => {
    setPicked({ label: rows[row]?.label ?? "", column });
    setPointed(undefined);
    selectColumn(column);
  };
  const moveOn = (by: number) =>
    activate({ ...active, column: clamp(active.column + by, 0, columnCount.value - 1) });
  const onKeyDown = (event: KeyboardEvent) => {
    const isMinus = event.key === "-" && Field === TemperatureField;
    if (!editable || !(startsMass(event) || isMinus || event.key === "Enter")) return;
    event.preventDefault();
    beginEntry("table", editable, event.key === "Enter" ? "" : event.key);
  };

  return (
    <>
      <Grid
        caption={`The working from tick ${tick.value} to ${tick.value + 1}, ${keyTo(given)?.units}`}
        frame={frame}
        sheet={sheet}
        firstRow={0}
        rowHeight={clamp(
          Math.floor(frame.height / (rows.length + 1)),
          ROW_HEIGHTS.least,
          ROW_HEIGHTS.most,
        )}
        named={namedRows.value}
        active={active}
        activate={activate}
        point={setPointed}
        onKeyDown={onKeyDown}
        onDoubleClick={() => picked && editable && beginEntry("table", editable)}
        heading={(row) => <Heading row={row} />}
        inCorner={
          folded > 0 && (
            <button
              type="button"
              class="unfold"
              aria-expanded={showsAll}
              onClick={() => setShowsAll(!showsAll)}
            >
              {showsAll ? (
                <ChevronsDownUp size={13} aria-hidden />
              ) : (
                <ChevronsUpDown size={13} aria-hidden />
              )}
              {showsAll ? "Fewer rows" : `${folded} more`}
            </button>
          )
        }
        decorate={decorate}
      />
      <div
        class="formula"
        aria-live="polite"
        onFocusIn={() => setInField(true)}
        onFocusOut={() => setInField(false)}
      >
        {typing ? (
          <Field
            key={typing.number}
            spot={typing.spot}
            editor={{ ...editorOf(typing, () => frame.scroller.current), moveOn }}
          />
        ) : picked && editable && (isInField || shown?.cell === chosen?.cell) ? (
          <Field key={`${editable.x}/${editable.y}`} spot={editable} />
        ) : shown ? (
          <Formula {...shown} />
        ) : (
          <Legend sheet={whole} />
        )}
      </div>
    </>
  );
}

/** A long label may break between its words. */
function Heading({ row: { step, label } }: { row: Row }) {
  return (
    <span class="row-label">
      <span class="step-number">{step}</span>
      <span>{label.split(/(?=[A-Z][a-z])/).flatMap((word) => [word, <wbr key={word} />])}</span>
    </span>
  );
}

function Formula({ row, column, cell }: { row: Row; column: Column; cell: Cell }) {
  // A small mass is shown in grams, but its formula is in kilograms.
  const isMass = typeof cell.value === "number" && (cell.unit === "kg" || cell.text.endsWith("g"));
  return (
    <>
      <p class="faint">
        <b>
          {row.label}, {!extent.value && "tile "}
          {column.label}
          {isMass && ", in kg"}.
        </b>{" "}
        <span class="about">{row.about}</span>
      </p>
      <p>{column.inert ? "A wall takes no part." : cell.formula}</p>
    </>
  );
}

/** Explains the marks that are in the table, and the numbers if they carry no units of their own. */
function Legend({ sheet }: { sheet: Sheet | undefined }) {
  const cells = sheet?.table.rows.flatMap((row) => row.cells) ?? [];
  const { legend = [], units = "" } = keyTo(sheet?.table.form) ?? {};
  const marks = legend.filter((entry) => cells.some((cell) => cell.clamp === entry.clamp));
  const isOtherForm = sheet !== undefined && sheet.table.form !== form.value;
  return (
    <>
      <p class="faint">
        {isOtherForm && `By phase: this is no ${heat.value ? "unchanging " : ""}layer on a floor. `}
        {extent.value && `${units.replace(/^m/, "M")}. `}
        {!isCompact.value && "Point at a number for its formula."}
        {isCompact.value && !isOtherForm && !extent.value && "Tap a number for its formula."}
      </p>
      <p class="legend">
        {marks.map((mark) => (
          <span key={mark.clamp}>
            <ClampMark clamp={mark.clamp} form={sheet?.table.form} /> {mark.label}
          </span>
        ))}
      </p>
    </>
  );
}

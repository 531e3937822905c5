/** Keeps a table of any size smooth, by laying out only the cells near the visible ones. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../engine/geometry";
import { opening } from "../engine/state";
import { isCompact, precision } from "../shell/preferences";
import { columnCount, form } from "./sheets";

/** In pixels, as are all lengths here. */
export const ROW_HEIGHT = 24;
/** The window moves by this many rows or columns at a time, and reaches as far past the view. */
const STRIDE = 8;
const WIDEST_COLUMN = 160;
/** Scrolling has ended after so many milliseconds without an event. */
const SCROLL_PAUSE = 120;

function span(scrolled: number, room: number, size: number, count: number): [number, number] {
  const first = clamp(
    (Math.floor(scrolled / size / STRIDE) - 1) * STRIDE,
    0,
    Math.max(0, count - 1),
  );
  return [first, Math.min(count - first, Math.ceil(room / size) + 3 * STRIDE)];
}

/**
 * The width that the widest cell so far has needed. It only grows within a scene, so that the
 * table holds still from tick to tick.
 */
function useWidestCell(scroller: { current: HTMLElement | null }): number {
  const key = [opening.value, precision.value, form.value, isCompact.value].join();
  const widest = useMemo(() => ({ width: isCompact.peek() ? 46 : 64 }), [key]);
  const [, setOverflow] = useState({});
  const measure = () => {
    const figures = [...(scroller.current?.querySelectorAll(".figure") ?? [])];
    const found = Math.ceil(Math.max(...figures.map((it) => it.getBoundingClientRect().width)));
    if (found <= widest.width) return;
    widest.width = found;
    // The table is laid out again only if its columns were too narrow.
    if (found > (figures[0]?.parentElement?.offsetWidth ?? 0)) setOverflow({});
  };
  useLayoutEffect(() => {
    measure();
    document.fonts.addEventListener("loadingdone", measure);
    return () => document.fonts.removeEventListener("loadingdone", measure);
  });
  return widest.width;
}

/** The labels give way, down to `leastLabelWidth`, if that brings every column into view. */
export function useWindow(
  usualLabelWidth: number,
  rowCount: number,
  leastLabelWidth = usualLabelWidth,
) {
  const scroller = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState({ left: 0, top: 0, width: 800, height: 400 });

  // A whole number of columns fills the view, since half a number reads as another number.
  const needed = useWidestCell(scroller);
  const room = box.width - usualLabelWidth;
  const fitsAll = columnCount.value * needed <= box.width - leastLabelWidth;
  const inView = Math.max(1, fitsAll ? columnCount.value : Math.floor(room / needed));
  const fills = inView < columnCount.value || room / inView <= WIDEST_COLUMN;
  const columnWidth = Math.max(needed, fills ? Math.floor(room / inView) : WIDEST_COLUMN);
  const labelWidth = fills ? Math.max(60, box.width - inView * columnWidth) : usualLabelWidth;
  const leftmost = clamp(Math.round(box.left / columnWidth), 0, columnCount.value - inView);

  useLayoutEffect(() => {
    const element = scroller.current as HTMLElement;
    const measure = () => {
      const {
        scrollLeft: left,
        scrollTop: top,
        clientWidth: width,
        clientHeight: height,
      } = element;
      setBox({ left, top, width, height });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    measure();
    return () => observer.disconnect();
  }, []);

  const scrollTo = (column: number) => {
    if (scroller.current) scroller.current.scrollLeft = column * columnWidth;
  };

  // Scrolling comes to rest on a column's edge.
  useLayoutEffect(() => {
    if (!scroller.current?.querySelector(".figure")) return;
    const timer = setTimeout(() => scrollTo(leftmost), SCROLL_PAUSE);
    return () => clearTimeout(timer);
  }, [box.left, columnWidth]);

  /** Scrolls a cell into view, if it is not. A far one is brought to the middle. */
  const reveal = (column: number | undefined, row?: number) => {
    const element = scroller.current;
    if (!element) return;
    if (column !== undefined) {
      const first = Math.round(element.scrollLeft / columnWidth);
      const nearest = clamp(first, column - inView + 1, column);
      scrollTo(Math.abs(nearest - first) > 1 ? column - Math.floor((inView - 1) / 2) : nearest);
    }
    if (row !== undefined) {
      const height = element.clientHeight - ROW_HEIGHT;
      const top = row * ROW_HEIGHT;
      const nearest = clamp(element.scrollTop, top + ROW_HEIGHT - height, top);
      const isFar = Math.abs(nearest - element.scrollTop) > height;
      element.scrollTop = isFar ? top + (ROW_HEIGHT - height) / 2 : nearest;
    }
  };

  const [firstColumn, columns] = span(box.left, box.width, columnWidth, columnCount.value);
  const [firstRow, rows] = span(box.top, box.height, ROW_HEIGHT, rowCount);
  return {
    scroller,
    reveal,
    scrollTo,
    height: box.height,
    labelWidth,
    columnWidth,
    /** The first column in view, and how many are. */
    leftmost,
    inView,
    firstColumn,
    columns,
    firstRow,
    rows,
    rowCount,
  };
}

export type TableWindow = ReturnType<typeof useWindow>;

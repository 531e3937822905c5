/** The tools that the page has by itself, beside a model's brushes. Inspect is the first. */
export const SHELL_TOOLS = [
  {
    id: "inspect",
    label: "Inspect",
    shortcut: "v",
    advanced: false,
    about: "Pick a tile to read about it; double-click to type its mass; drag to pan",
  },
  {
    id: "select",
    label: "Select",
    shortcut: "m",
    advanced: true,
    about: "Drag to select a rectangle; drag the selection to move it",
  },
  {
    id: "pick",
    label: "Eyedropper",
    shortcut: "k",
    advanced: true,
    about: "Click a tile to take up the brush that paints it",
  },
  {
    id: "note",
    label: "Note",
    shortcut: "j",
    advanced: true,
    about: "Click a tile to pin a few words to it",
  },
];

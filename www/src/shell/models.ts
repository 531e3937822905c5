/** The models that the page offers, each with the scene that introduces it. */
export const MODELS = [
  { id: "oni", label: "Oxygen Not Included", sample: "4-9-3", isGrid: true, hasWorkbook: true },
  { id: "sand", label: "Falling sand", sample: "sandbox", isGrid: true },
  { id: "pressure", label: "Pressure grid", sample: "one-gift", isGrid: true },
  { id: "flip", label: "FLIP", sample: "splash-pool", isGrid: true },
  { id: "compare", label: "Side by side", sample: "four-methods", isGrid: true },
  { id: "tanks", label: "Tanks and pipes", sample: "spaceship" },
  { id: "particles", label: "Colliding particles", sample: "wing" },
  { id: "voxels", label: "Voxel streams", sample: "mountain-springs" },
];

export const modelOf = (id: string | undefined) => MODELS.find((model) => model.id === id);

/** The models that the page offers. The build writes their manifests. */
import manifests from "../../generated/models.json";
import type { Manifest } from "../engine/types";

export const MODELS = manifests as [Manifest, ...Manifest[]];

export const modelOf = (id: string | undefined) => MODELS.find((model) => model.id === id);

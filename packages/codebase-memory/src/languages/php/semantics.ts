import { methodKey } from "../../facts/model.js";
import type { Semantics } from "../description.js";
import { definingFiles, phpLinker } from "./linker.js";

export const phpSemantics: Semantics = {
  globals: new Set(),
  unitOf: (path) => path,
  linker: (_, units, sharers) => phpLinker(units, sharers),
  importsSharedNames: true,
  chooseSharers: (_, units, user) => definingFiles(units, user),
  nameOfKey: (key) => key.replace(/^\$|=$/g, ""),
  inheritance: "linearized",
  constructorName: methodKey("__construct"),
  wildcardCarries: () => false,
  forwardsMembers: true,
  externalsHoldAnything: true,
};

// Files whose mentions of a name say nothing about the project's own code.
import { isMinified } from "@amk/core/files";
import { memoize } from "../memoize.js";
import type { Model } from "../model.js";
import { textFile } from "../text/text-file.js";
import type { Tiers } from "./tiers.js";

const WRITTEN_BY_AMK =
  /(^|\/)(\.agent\/amk(\.cjs|-receipt(\.local)?\.json)$|\.[\w-]+\/(skills|commands|prompts|rules|instructions|plugins|hooks)\/amk[-.])/;

const isMachineWritten = memoize((model, path: string) => {
  if (WRITTEN_BY_AMK.test(path) || /\.min\.([cm]?js|css)$|\.([cm]?js|css)\.map$/.test(path)) return true;
  if (!/\.([cm]?js|css)$/.test(path)) return false;
  const file = textFile(model, path);
  return !file.source && isMinified(file.text);
});

/** Sets aside the mentions in minified bundles and in amk's own files, unless nothing else has the name. */
export function withMachineWrittenApart<Sorted extends Tiers>(model: Model, tiers: Sorted): Sorted {
  const { certain, possible } = tiers;
  const mentions = tiers.mentions.filter(({ path }) => !isMachineWritten(model, path));
  if (certain.length + possible.length + mentions.length === 0) return tiers;
  return {
    ...tiers,
    mentions,
    machineWritten: tiers.mentions.filter(({ path }) => isMachineWritten(model, path)),
  };
}

import { counted } from "./page.js";

/** `a, b and 3 more`: the first `most` names, and how many of `total` that leaves. */
export function listed(names: readonly string[], most: number, total = names.length): string {
  const shown = names.slice(0, most);
  const rest = total - shown.length;
  return shown.join(", ") + (rest > 0 ? ` and ${counted(rest, "more", "more")}` : "");
}

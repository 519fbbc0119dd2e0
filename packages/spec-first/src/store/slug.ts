import { AmkError } from "@amk/core";
import { digest } from "@amk/core/project";

const MAX_LENGTH = 60;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** A name as one word that is safe as a folder and in any shell. Its letters stay, whatever their script. */
export function slugOf(name: string): string {
  // Hooks come this way, and Unicode's classes are slow to compile.
  if (name.length <= MAX_LENGTH && /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) return name;
  const plain = name.toLowerCase().replace(/['’]/g, "").normalize("NFC");
  const slug = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu)?.join("-") ?? "";
  const letters = slug.match(/./gu) ?? [];
  if (letters.length <= MAX_LENGTH) return slug;
  // Two long titles may differ only at their ends.
  const start = letters.slice(0, MAX_LENGTH - 7).join("");
  return `${start.replace(/-$/, "")}-${digest(slug, 6)}`;
}

/** The slug of a name that a caller gave. One that looks like a path is refused rather than guessed at. */
export function requireSlug(name: string): string {
  const slug = typeof name === "string" ? slugOf(name) : "";
  if (slug === "") throw badSlug(name, "has no letter or digit");
  if (/[/\\]|^\s*\.|\0/.test(name)) throw badSlug(name, "looks like a path");
  if (WINDOWS_DEVICE.test(slug)) throw badSlug(name, "is a name that Windows keeps for a device");
  return slug;
}

function badSlug(name: string, why: string): AmkError {
  return new AmkError("invalid_slug", `${JSON.stringify(name)} cannot name a spec: it ${why}.`, {
    kind: "usage",
    hint: "Use a few words with no slash, such as retry-uploads.",
  });
}

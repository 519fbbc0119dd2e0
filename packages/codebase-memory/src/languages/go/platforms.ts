// A package may define one name several times, in files that are built for different platforms.
import { fileNameOf } from "../paths.js";
import { words } from "../words.js";

/** The platforms are in order of preference. A file's calls are resolved for the first platform that builds it. */
const PLATFORMS = `
  linux/amd64 darwin/arm64 windows/amd64 linux/arm64 darwin/amd64 freebsd/amd64 openbsd/amd64 netbsd/amd64
  dragonfly/amd64 solaris/amd64 illumos/amd64 aix/ppc64 plan9/amd64 js/wasm wasip1/wasm android/arm64 ios/arm64
  zos/s390x linux/386 linux/arm linux/ppc64le linux/s390x linux/riscv64 linux/loong64 linux/mips64 linux/mips
  windows/386 windows/arm64`
  .trim()
  .split(/\s+/)
  .map(tagsOf);

const NAMES_IN_FILES = words(`
  aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos
  386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm`);

function tagsOf(platform: string): ReadonlySet<string> {
  const [system = "", architecture = ""] = platform.split("/");
  const implied: Record<string, string> = { android: "linux", ios: "darwin", illumos: "solaris" };
  const isUnix = !["windows", "plan9", "js", "wasip1", "zos"].includes(system);
  return new Set([system, architecture, implied[system] ?? system, isUnix ? "unix" : system, "gc", "cgo"]);
}

/** Returns a bit for each platform that builds a file, or `undefined` if all do. It needs the text before `package`. */
export function platformsOf(path: string, preamble: string): number | undefined {
  const suffixes = fileNameOf(path)
    .replace(/(_test)?\.go$/, "")
    .split("_")
    .slice(1);
  const named = suffixes.slice(suffixes.findLastIndex((suffix) => !NAMES_IN_FILES.has(suffix)) + 1);
  const constraint = constraintIn(preamble);
  if (named.length === 0 && constraint === undefined) return undefined;

  let bits = 0;
  for (const [position, tags] of PLATFORMS.entries()) {
    const builds =
      named.every((tag) => tags.has(tag)) && (constraint === undefined || satisfies(constraint, tags));
    if (builds) bits |= 1 << position;
  }
  return bits;
}

function satisfies(constraint: string, tags: ReadonlySet<string>): boolean {
  const pieces = (constraint.match(/[\w.]+|&&|\|\||[!()]/g) ?? []).toReversed();
  const take = (piece: string) => pieces.at(-1) === piece && pieces.pop() !== undefined;

  function any(): boolean {
    let result = all();
    while (take("||")) result = all() || result;
    return result;
  }
  function all(): boolean {
    let result = one();
    while (take("&&")) result = one() && result;
    return result;
  }
  function one(): boolean {
    if (take("!")) return !one();
    if (take("(")) {
      const result = any();
      take(")");
      return result;
    }
    const tag = pieces.pop() ?? "";
    return tags.has(tag) || tag.startsWith("go1.");
  }
  return any();
}

/** The tags of the project's own that a file needs to be built, such as `integration`. */
export function ownTagsOf(text: string): string[] {
  const wanted =
    constraintIn(text)
      ?.replace(/!\([^)]*\)|![\w.]+/g, "")
      .match(/[\w.]+/g) ?? [];
  return wanted.filter((tag) => !NAMES_IN_FILES.has(tag) && !/^(unix|cgo|gc|gccgo|race|go1\..*)$/.test(tag));
}

function constraintIn(text: string): string | undefined {
  return /^\/\/go:build (.{1,2000})/m.exec(text)?.[1];
}

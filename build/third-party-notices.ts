import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";

const FILE = "THIRD-PARTY-NOTICES.txt";
const RULE = `\n\n${"=".repeat(80)}\n\n`;
/** The innermost package on a path. */
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)\b/i;

/**
 * Writes, beside a build, the licence of each package whose code it holds. `alsoFrom` are earlier builds that
 * this one takes in, with whatever they had bundled.
 */
export function thirdPartyNotices({ alsoFrom = [] }: { alsoFrom?: readonly string[] } = {}): Plugin {
  return {
    name: "third-party-notices",
    setup(build) {
      const { outdir = "dist" } = build.initialOptions;
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
        // A font that a style sheet embeds is not among an output's inputs.
        const embedded = inputs
          .flatMap((input) => metafile?.inputs[input]?.imports ?? [])
          .flatMap(({ kind, path }) => (kind === "url-token" ? path : []));
        const folders = new Set(
          [...inputs, ...embedded].flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []),
        );
        const notices = new Set([...Array.from(folders, noticeOf), ...alsoFrom.flatMap(noticesIn)]);
        if (notices.size === 0) return;
        mkdirSync(outdir, { recursive: true });
        writeFileSync(join(outdir, FILE), `${[...notices].sort().join(RULE)}\n`);
      });
    },
  };
}

function noticeOf(folder: string): string {
  const { name, version, license }: Record<string, string> = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n");
}

function noticesIn(folder: string): string[] {
  const file = join(folder, FILE);
  return existsSync(file) ? readFileSync(file, "utf8").trim().split(RULE) : [];
}

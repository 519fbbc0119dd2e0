// The part of a Makefile, a manifest's scripts or a workflow that has a query's words. They are few, so they have no index.
import { tokenize } from "@amk/core/search";
import type { Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import type { Query } from "./query.js";
import { coverageOf, type WordScores } from "./words.js";

const BUILD_FILE =
  /(^|\/)((GNU)?makefile|justfile|rakefile|procfile|(docker|container)file[^/]*|[^/]+\.mk|CMakeLists\.txt|(package|composer|deno)\.json|(pyproject|cargo|mise)\.toml|tox\.ini|pom\.xml|build\.gradle|(taskfile|(docker-)?compose[^/]*|buf\.gen|sqlc|codegen|\.gitlab-ci|\.goreleaser)\.ya?ml)$|^\.github\/workflows\/[^/]+\.ya?ml$/i;
const MAX_FILES = 40;
const MAX_BLOCK = 8;
const MIN_TERMS = 2;

export interface BuildMatch {
  path: string;
  line: number;
  /** How much of the query the block has, from 0 to 1. */
  coverage: number;
}

/** The best block of each file, best first. */
export function matchBuildFiles(model: Model, { subject }: Query, words: WordScores): BuildMatch[] {
  const depthOf = (path: string) => path.split("/").length;
  const paths = model.listing.files.map(({ path }) => path).filter((path) => BUILD_FILE.test(path));
  const termsOf = (text: string) => tokenize(text).filter((term) => subject.includes(term));
  const byCoverage = (a: BuildMatch, b: BuildMatch) => b.coverage - a.coverage;
  return paths
    .sort((a, b) => depthOf(a) - depthOf(b))
    .slice(0, MAX_FILES)
    .flatMap((path) => {
      const inPath = termsOf(path.replace(/\.\w+$/, ""));
      const matches = blocksOf(path, projectText(model).linesOf(path) ?? []).flatMap((block) => {
        const lines = block.map(({ line, text }) => ({ line, terms: termsOf(text) }));
        const own = lines.flatMap(({ terms }) => terms);
        const found = new Set([...own, ...inPath]);
        if (own.length === 0 || found.size < Math.min(MIN_TERMS, subject.length)) return [];
        const [best] = lines.sort((a, b) => new Set(b.terms).size - new Set(a.terms).size);
        return { path, line: best?.line ?? 1, coverage: coverageOf([...found], subject, words) };
      });
      return matches.sort(byCoverage).slice(0, 1);
    })
    .sort(byCoverage);
}

/** In JSON each script is a line. Elsewhere a target, a step or a section ends at a blank line. */
function blocksOf(path: string, lines: readonly string[]): { line: number; text: string }[][] {
  const blocks: { line: number; text: string }[][] = [];
  for (const [at, text] of lines.entries()) {
    const last = blocks.at(-1);
    const goesOn = last?.at(-1)?.line === at && last.length < MAX_BLOCK && !path.endsWith(".json");
    if (text.trim() === "") continue;
    if (goesOn) last.push({ line: at + 1, text });
    else blocks.push([{ line: at + 1, text }]);
  }
  return blocks;
}

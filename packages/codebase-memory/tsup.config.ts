import { defineConfig } from "tsup";
import { declarations, packageBuild } from "../../tsup.base.js";
import { sourceDigest } from "./build/source-digest.js";
import { writeGrammars } from "./build/write-grammars.js";

const api = { index: "src/index.ts", skill: "src/skill.ts", "hook-skill": "src/hook-skill.ts" };

export default defineConfig({
  ...packageBuild,
  entry: {
    ...api,
    "parse-worker": "src/indexer/parse/parse-worker.ts",
    "relay-worker": "src/indexer/parse/relay-worker.ts",
    "watch-worker": "src/indexer/watch/watch-worker.ts",
  },
  dts: declarations(api),
  // Bundled, so that no install can swap the runtime whose memory layout src/syntax/flatten.ts reads.
  noExternal: ["web-tree-sitter"],
  define: { SOURCE_DIGEST: JSON.stringify(sourceDigest(["src", "package.json"])) },
  onSuccess: () => writeGrammars("dist/assets/grammars"),
});

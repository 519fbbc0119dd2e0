import { defineConfig } from "tsup";
import { packageBuild } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  entry: {
    index: "src/index.ts",
    anthropic: "src/anthropic/index.ts",
    langgraph: "src/langgraph/index.ts",
    mastra: "src/mastra/index.ts",
    "openai-agents": "src/openai-agents.ts",
    "vercel-ai": "src/vercel-ai/index.ts",
  },
});

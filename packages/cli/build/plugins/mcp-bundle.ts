// The MCP server alone: a bundle for Claude Desktop, and the MCP registry's entry for that bundle.
import { createHash } from "node:crypto";
import { ABOUT, NODE_VERSIONS, type Files } from "./about.js";
import { START } from "./plugins.js";

export const BUNDLE = "amk.mcpb";

/** Claude Desktop has no project folder, so the user picks one. */
export const BUNDLE_FILES: Files = {
  "manifest.json": {
    manifest_version: "0.3",
    ...ABOUT,
    server: {
      type: "node",
      entry_point: START,
      mcp_config: {
        command: "node",
        args: [`\${__dirname}/${START}`, "mcp", "--root", "${user_config.project}"],
      },
    },
    tools_generated: true,
    prompts_generated: true,
    user_config: {
      project: {
        type: "directory",
        title: "Project",
        description: "The repository that amk serves. amk keeps its index there, in .agent/memory.",
        required: true,
      },
    },
    compatibility: { runtimes: { node: NODE_VERSIONS } },
  },
};

/** The registry holds no files, so its entry names the bundle among the assets of the release. */
export function registryEntry(bundle: Buffer): object {
  const { name, version, description, homepage } = ABOUT;
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: `io.github.${new URL(homepage).pathname.split("/")[1]}/${name}`,
    description,
    version,
    repository: { url: homepage, source: "github" },
    packages: [
      {
        registryType: "mcpb",
        identifier: `${homepage}/releases/download/v${version}/${BUNDLE}`,
        fileSha256: createHash("sha256").update(bundle).digest("hex"),
        transport: { type: "stdio" },
      },
    ],
  };
}

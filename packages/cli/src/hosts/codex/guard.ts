export const codex = { program: "codex", folder: ".codex", files: ["AGENTS.override.md"] };

export const claudeCode = {
  program: "claude",
  folder: ".claude",
  files: [".claude.json", "CLAUDE.md", "CLAUDE.local.md"],
};

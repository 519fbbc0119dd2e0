export const opencode = {
  program: "opencode",
  folder: ".opencode",
  files: ["opencode.json", "opencode.jsonc"],
};

export const copilot = { program: "copilot", folder: ".copilot", files: ["copilot-instructions.md"] };

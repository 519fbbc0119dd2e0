export const gemini = { program: "gemini", folder: ".gemini", files: ["GEMINI.md"] };

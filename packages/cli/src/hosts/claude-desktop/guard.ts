export const claudeDesktop = { files: ["claude_desktop_config.json"] };

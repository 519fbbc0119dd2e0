/** Something that a user starts by name: a slash command in a host, or a prompt over MCP. */
export interface Prompt {
  /** Lower-case words joined by hyphens; also its file's name. */
  name: string;
  description: string;
  /** What the user may type after the name. */
  argument?: { name: string; description: string };
  /** Markdown, without front matter. `$ARGUMENTS` stands for what the user typed, which may be nothing. */
  body: string;
}

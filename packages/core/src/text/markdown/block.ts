/** A block of Markdown. It spans the lines from `start` up to but not including `end`, counted from 0. */
export type MarkdownBlock = Container | Leaf;

export type Container = { start: number; end: number; children: MarkdownBlock[] } & (
  | { kind: "quote" }
  /** `marker` is the bullet, or the `.` or `)` after the number. Another marker starts another list. */
  | { kind: "item"; marker: string; number?: number }
);

/** `lines` are its content, without the marks of its containers, a heading's marks or the fences. */
export type Leaf = { start: number; end: number; lines: string[] } & (
  | { kind: "paragraph" | "rule" | "definition" | "indented-code" | "layout-tag" }
  | { kind: "heading"; level: number }
  /** `closing` is a line that would close it, within its containers. */
  | { kind: "fence"; isClosed: boolean; closing: string }
  | { kind: "comment"; isClosed: boolean }
  | { kind: "row"; isHeader: boolean; cells: string[] }
);

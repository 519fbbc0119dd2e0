export { openViewer } from "./viewer.js";
export type { RenderedView, Viewer, ViewerOptions, ViewOptions, ViewSummary, WrittenView } from "./viewer.js";
export type { Section } from "./sections.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";

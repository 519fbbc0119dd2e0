export { openViewer } from "./viewer.js";
export type { RenderedView, Viewer, ViewerOptions, ViewOptions, ViewSummary, WrittenView } from "./viewer.js";
export type { Section } from "./sections.js";

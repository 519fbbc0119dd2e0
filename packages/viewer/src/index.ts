export { openViewer } from "./viewer.js";
export type { RenderedView, Viewer, ViewerOptions, ViewRequest, ViewSummary, WrittenView } from "./viewer.js";
export type { Section } from "./snapshot.js";

export { findCheckout, mainRoot, readLine } from "./checkout.js";
export type { Checkout } from "./checkout.js";
export { amkHome, ensurePrivateFolder, PRIVATE_FOLDERS } from "./layout.js";
export { assertNoLinks, projectPath } from "./paths.js";
export { findProjectRoot, resolveRoot } from "./root.js";
export { readSettings } from "./settings.js";

export { digest } from "../sha256.js";
export {
  symbolsOverlap,
  wordPattern,
  closeness,
  isGlob,
  matcherOf,
  splitAnchor,
  tidyAnchor,
  whyUnusable,
} from "./anchor.js";
export type { Anchor } from "./anchor.js";
export { Checkout } from "./checkout.js";
export { describeAnchor } from "./describe.js";
export { fromRoot, locateAll } from "./locate.js";
export { requireStamps, stampAnchors } from "./stamp.js";
export { stampParts, symbolStamp, textStamp } from "./stamps.js";
export { verifyAnchors } from "./verify.js";
export type { AnchorState, Sources, Stamped } from "./verify.js";

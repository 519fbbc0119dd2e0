import type { Verdict } from "../verdict.js";

/** Something that an instruction file says of the project, and whether it holds. */
export interface Claim extends Verdict {
  citation: string;
  line: number;
  /** What is missing. Git may know more of it: that it is ignored, or that it was once there. */
  missing?: { paths: string[] } | { name: string };
}

// What `amk init` asks of the skills about the memory that a project has already.

export interface StaleClaimsRequest {
  root: string;
  /** What the hosts remember of the project, in files outside it. */
  memories: readonly { file: string; text: string }[];
}

/** Something that an instruction file says of the project, and that is not so. */
export interface StaleClaim {
  file: string;
  line: number;
  claim: string;
  detail: string;
}

export interface KitImportRequest {
  root: string;
  /** Only count. */
  dryRun: boolean;
  /** Write nothing that the team would see. */
  isPrivate: boolean;
  /** The files to read, as paths from the root. A skill takes those that it knows. */
  files: readonly string[];
}

/** What a skill took from one file of the Python agent-memory-kit. */
export interface KitImport {
  file: string;
  /** Such as "3 team notes". It is absent if nothing is new. */
  added?: string;
  /** The project's files that this writes, so that they can be put back. */
  writes?: string[];
  /** What was left out, and why. */
  skipped: string[];
}

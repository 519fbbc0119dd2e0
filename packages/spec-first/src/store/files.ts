export const WORK_FOLDER = ".agent/work";
export const TEMPLATE_FOLDER = ".agent/templates/spec";
/** The kind of private data that holds the last version that amk saw of each private spec. */
export const COPIES = "specs";
export const EVIDENCE_FOLDER = "evidence";
/** An empty file, whose presence says so. */
export const ARCHIVED_FILE = ".archived";

/** In the order that they are written and read. */
export const FILE_KINDS = ["prd", "lite", "research", "trd", "progress"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export const FILE_NAMES: Record<FileKind, string> = {
  prd: "PRD.md",
  lite: "SPEC.md",
  research: "research.md",
  trd: "TRD.md",
  progress: "progress.md",
};

export const MAX_FILE_BYTES = 500_000;

/** The path of each kind of file among a folder's `names`, in whatever case it is spelt. */
export function filesAmong(folder: string, names: readonly string[]): Partial<Record<FileKind, string>> {
  const files: Partial<Record<FileKind, string>> = {};
  for (const kind of FILE_KINDS) {
    const name = names.find((each) => each.toLowerCase() === FILE_NAMES[kind].toLowerCase());
    if (name !== undefined) files[kind] = `${folder}/${name}`;
  }
  return files;
}

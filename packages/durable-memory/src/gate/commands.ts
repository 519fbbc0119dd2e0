import type { AnchorState } from "@amk/core/anchors";
import { shellWord } from "@amk/core/output";

/** The command that makes all of a note's anchors current. `--anchor` replaces them, so it names those to keep. */
export function confirmCommand(id: string, code: readonly AnchorState[]): string {
  const isLost = ({ state }: AnchorState) => state === "moved" || state === "gone";
  const homeOf = ({ movedTo }: AnchorState) => (movedTo?.length === 1 ? movedTo[0] : undefined);
  const confirm = `amk notes confirm ${id}`;
  if (!code.some(isLost)) return confirm;
  if (code.filter(isLost).every(homeOf)) return `${confirm} --follow`;
  const anchors = code.map((each) => (isLost(each) ? (homeOf(each) ?? "ANCHOR") : each.anchor));
  return [confirm, ...anchors.map((anchor) => `--anchor ${shellWord(anchor)}`)].join(" ");
}

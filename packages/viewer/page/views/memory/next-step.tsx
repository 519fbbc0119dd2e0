import type { Specs } from "../../../src/snapshot.js";
import { CommandForm, type Blank } from "../../parts/command-form.js";
import { Command } from "../../parts/command.js";

type Spec = Specs["items"][number];

/** The engine's sentence may end in a command. */
const ENDING = /^(.*?)\s*amk spec (?:((?:archive|radius|scaffold) \S+(?: --undo)?)|verify \S+ (\S+) .*)$/s;

export function NextStep({ spec: { slug, next, criteria } }: { spec: Spec }) {
  const [, sentence = next, whole, id] = ENDING.exec(next) ?? [];
  const due = criteria.find((each) => each.id === id);
  // A reopened criterion has its command beside it.
  if (due?.state === "reopened") return null;
  return (
    <p class="notice">
      <strong>Next:</strong> {sentence}
      {whole && <Command words={["spec", ...whole.split(" ")]} />}
      {due && <Verify slug={slug} criterion={due} />}
    </p>
  );
}

export function Verify({ slug, criterion }: { slug: string; criterion: Spec["criteria"][number] }) {
  return (
    <CommandForm
      name={`verify ${criterion.id}`}
      words={["spec", "verify", slug, criterion.id, ...verifyOptions(criterion)]}
    />
  );
}

function verifyOptions({ evidence }: Spec["criteria"][number]): (string | Blank)[] {
  const isIntact =
    evidence && [...evidence.anchors, ...evidence.tests].every(({ state }) => state !== "gone");
  // Evidence that came with a clone is only its author's claim, and its command is not put in the reader's hands.
  const initial = evidence?.local && evidence.folder === "" ? evidence.command : undefined;
  const grounds = [
    "--anchor",
    { label: "The code that meets it", example: "path#symbol" },
    "--test",
    { label: "Its test", example: "A file, or path#symbol" },
  ];
  return [
    ...(isIntact ? [] : grounds),
    "--",
    { label: "The command that proves it", initial, isShell: true },
  ];
}

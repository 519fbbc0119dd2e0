// What is wrong with a note, and the commands that put it right.
import { isLive, isStale, type Finding, type Note } from "../../model/health.js";
import { CommandForm, type Blank } from "../../parts/command-form.js";
import { Command, targetOf } from "../../parts/command.js";

const REVIEW_AFTER_DAYS = 90;
const MS_A_DAY = 86_400_000;

/** The faults that one `notes confirm` mends. The gate's own advice is given for any other. */
const isMendedByConfirm = ({ fix }: Finding) => /^(if [^:]+: )?amk notes confirm /.test(fix);

export function Remedies({ note }: { note: Note }) {
  const { reference, findings, anchors } = note;
  const stale = isStale(note);
  const gone = isLive(note) ? anchors.filter(({ state }) => state === "gone") : [];
  // Confirming stamps every anchor again, so it is refused while one cannot be seen.
  const isBlocked = findings.some((each) => each.rule === "not-checked" && !isMendedByConfirm(each));
  const mended = findings.filter(isMendedByConfirm);
  return (
    <>
      {(stale || mended.length > 0) && (
        <div
          class="notice"
          data-tone={note.freshness === "changed" && mended.every(isAboutCode) ? "warn" : "bad"}
        >
          {stale && (
            <strong>Its code {gone.length > 0 ? "is gone" : "has changed"}, so this may be wrong.</strong>
          )}
          {mended
            .filter((each) => !stale || !isAboutCode(each) || isAboutReach(each))
            .map(({ message }) => (
              <strong key={message}>{message}</strong>
            ))}
          {gone.slice(0, 1).map(
            ({ anchor, spot }) =>
              !/[*?{]/.test(anchor) && (
                <p key={anchor}>
                  To see what became of it: <Command words={["why", targetOf(spot)]} />
                </p>
              ),
          )}
          {!isBlocked && (
            <p>
              If the note still holds:{" "}
              <CommandForm name="confirm" words={["notes", "confirm", reference, ...confirmOptions(note)]} />
            </p>
          )}
          {gone.length > 0 && (
            <p>
              If it does not:{" "}
              <Command words={["notes", "retract", reference, "--because", "Its code is gone."]} />
            </p>
          )}
        </div>
      )}
      {findings
        .filter((each) => !isMendedByConfirm(each))
        .map((finding) => (
          <FindingNotice key={finding.message} finding={finding} />
        ))}
    </>
  );
}

export function FindingNotice({
  finding: { severity, message, fix },
  place,
}: {
  finding: Finding;
  place?: string;
}) {
  return (
    <div class="notice" data-tone={severity === "error" ? "bad" : "plain"}>
      {place && <code>{place}</code>}
      <strong>{message}</strong>
      <Advice name={message} text={fix} />
    </div>
  );
}

/** The gate's advice is a sentence with commands in it. A word in capitals there is the reader's to fill in. */
function Advice({ name, text }: { name: string; text: string }) {
  const pieces = text.split(/\bamk (notes (?:'[^']*'|\\'|"[^"]*"|[^'";,(])+)/);
  return (
    <p>
      To mend it:{" "}
      {pieces.map((piece, position) =>
        position % 2 === 0 ? (
          piece.replace(/^[;,] /, "")
        ) : (
          <CommandForm key={position} name={`${name}/${position}`} words={wordsIn(piece)} />
        ),
      )}
    </p>
  );
}

function wordsIn(command: string): (string | Blank)[] {
  return (command.match(/(?:'[^']*'|\\'|"[^"]*"|[^\s'"])+/g) ?? []).map((word) =>
    /^"?[A-Z][A-Z_, ]+"?$/.test(word)
      ? {
          label: word
            .replaceAll('"', "")
            .replaceAll("_", " ")
            .replace(/(?<=.)./g, (letter) => letter.toLowerCase()),
        }
      : word.replace(/'([^']*)'|\\(')/g, "$1$2"),
  );
}

const isAboutCode = ({ rule }: Finding) => rule.startsWith("anchor-");
const isAboutReach = ({ fix }: Finding) => fix.includes("--applies-to");

/** One command mends all, since `notes confirm` refuses a new date or owner while an anchor is lost. */
function confirmOptions(note: Note): (string | Blank)[] {
  const asks = (option: string) =>
    note.findings.some((each) => isMendedByConfirm(each) && each.fix.includes(` ${option} `));
  const option = (name: string, blank: Blank) => (asks(name) ? [name, blank] : []);
  const nextReview = new Date(Date.now() + REVIEW_AFTER_DAYS * MS_A_DAY)
    .toISOString()
    .slice(0, "YYYY-MM-DD".length);
  return [
    ...anchorOptions(note),
    ...(asks("--applies-to") ? reachOptions(note) : []),
    ...option("--review-by", { label: "Next review", initial: nextReview }),
    ...option("--owner", { label: "Owner", example: "@team" }),
    ...option("--enforcement", { label: "Control", example: "The test or rule that guards it" }),
    ...option("--evidence", { label: "Evidence", example: "A commit, a test or an error" }),
  ];
}

/** `--anchor` replaces all the anchors, so it also names those that stay. */
function anchorOptions({ anchors }: Note): (string | Blank)[] {
  const isLost = ({ state }: Note["anchors"][number]) => state === "moved" || state === "gone";
  const lost = anchors.filter(isLost);
  if (lost.every(({ movedTo }) => movedTo?.length === 1)) return lost.length > 0 ? ["--follow"] : [];
  return anchors.flatMap((each) => {
    const { anchor, movedTo = [] } = each;
    const blank = {
      label: `Where ${anchor.replace(/^[^#]*\//, "")} is now`,
      example: "path#symbol",
      initial: movedTo[0],
    };
    return ["--anchor", isLost(each) ? blank : anchor.replace(/^-/, "./-")];
  });
}

function reachOptions({ appliesTo, findings }: Note): (string | Blank)[] {
  const blank = (label: string) => ({ label, example: "A file, a folder or a glob" });
  if (appliesTo.length === 0) return ["--applies-to", blank("Where it applies")];
  return appliesTo.flatMap(({ anchor }) => {
    const isGone = findings.some((each) => isAboutReach(each) && each.message.endsWith(` ${anchor}.`));
    return ["--applies-to", isGone ? blank(`In place of ${anchor}`) : anchor];
  });
}

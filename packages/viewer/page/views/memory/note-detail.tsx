import { hrefTo } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import { healthOf, isStale, type Note } from "../../model/health.js";
import { Badge, Block, Remark } from "../../parts/blocks.js";
import { Command } from "../../parts/command.js";
import { dotted } from "../../parts/format.js";
import { Markdown } from "../../parts/markdown.js";
import { hrefOnMap } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";
import { AnchorRows } from "./anchor-rows.js";
import { NoteRows } from "./note-rows.js";

export function NoteDetail({
  atlas,
  note,
  all,
}: {
  atlas: Atlas | undefined;
  note: Note;
  all: readonly Note[];
}) {
  const { id, anchors, appliesTo, evidence, tags } = note;
  const { tone, label } = healthOf(note);
  const kin = {
    "Superseded by": all.filter((other) => other.id === note.supersededBy),
    Supersedes: all.filter((other) => other.supersededBy === id),
  };
  const follow = anchors.some(({ state }) => state === "moved") ? ["--follow"] : [];

  return (
    <>
      <header>
        <p class="actions">
          <a href={hrefTo("notes")}>All notes</a>
        </p>
        <h1>{note.title}</h1>
        <p class="byline">
          <Badge tone={tone}>{label}</Badge>
          {dotted(
            note.kind,
            note.provenance,
            note.scope === "personal" && "personal",
            note.created,
            note.author,
          )}
        </p>
      </header>
      {isStale(note) && (
        <p class="notice" data-tone={tone}>
          <strong>Its code has changed, so this may be wrong.</strong> If it still holds:
          <Command words={["notes", "confirm", id, ...follow]} />
        </p>
      )}
      {note.retractedBecause && <p class="notice">Retracted: {note.retractedBecause}</p>}
      <Markdown text={note.body} />
      {note.isCut && (
        <Remark>
          For the rest: <Command words={["notes", "show", id]} />
        </Remark>
      )}
      {anchors.length > 0 && (
        <Block title="Anchored to">
          <AnchorRows atlas={atlas} anchors={anchors} />
        </Block>
      )}
      {appliesTo.length > 0 && (
        <Block title="Applies to">
          <Rows items={appliesTo}>
            {({ anchor, spot }) => <Row name={anchor} href={hrefOnMap(atlas, spot)} />}
          </Rows>
        </Block>
      )}
      {Object.entries(kin)
        .filter(([, notes]) => notes.length > 0)
        .map(([title, notes]) => (
          <Block key={title} title={title}>
            <NoteRows notes={notes} />
          </Block>
        ))}
      {evidence.length > 0 && (
        <Block title="Evidence">
          <Rows items={evidence}>{(text) => <Row name={text} isProse />}</Rows>
        </Block>
      )}
      <Remark>
        {dotted(
          id,
          note.reviewBy && `review by ${note.reviewBy}`,
          tags.length > 0 && `tags: ${tags.join(", ")}`,
        )}
      </Remark>
    </>
  );
}

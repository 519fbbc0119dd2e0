import { hrefTo } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import { healthOf, type Note } from "../../model/health.js";
import { Badge, Block, Remark } from "../../parts/blocks.js";
import { Command } from "../../parts/command.js";
import { dotted } from "../../parts/format.js";
import { Markdown } from "../../parts/markdown.js";
import { hrefOnMap } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";
import { AnchorRows } from "./anchor-rows.js";
import { Remedies } from "./note-remedies.js";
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
  const missing = note.kind === "hazard" ? "none is named" : undefined;
  const fields = Object.entries({
    Owner: note.owner ?? missing,
    Control: note.enforcement ?? missing,
    Sets: note.key && `${note.key} = ${note.value}`,
    "Settled by": note.resolvedBy,
    "Review by": note.reviewBy,
    "Valid until": note.validUntil,
  }).filter(([, value]) => value);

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
      <Remedies note={note} />
      {note.retractedBecause && <p class="notice">Retracted: {note.retractedBecause}</p>}
      {fields.length > 0 && (
        <dl class="fields">
          {fields.flatMap(([name, value]) => [
            <dt key={name}>{name}</dt>,
            <dd key={`${name} is`}>{value}</dd>,
          ])}
        </dl>
      )}
      <Markdown text={note.body} />
      {note.isCut && (
        <Remark>
          For the rest: <Command words={["notes", "show", note.reference]} />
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
      <Remark>{dotted(id, tags.length > 0 && `tags: ${tags.join(", ")}`)}</Remark>
    </>
  );
}

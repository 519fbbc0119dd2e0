import type { Mark } from "../../map/tiles.js";
import { hrefTo } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import { healthOf, regionsOf, type Note } from "../../model/health.js";
import { Badge, Legend } from "../../parts/blocks.js";
import { dotted } from "../../parts/format.js";
import { Row, Rows } from "../../parts/rows.js";

export function marksOf(atlas: Atlas, notes: readonly Note[]): Mark[] {
  return notes.flatMap((note) =>
    regionsOf(atlas, note).map((region) => ({ region, tone: healthOf(note).tone })),
  );
}

export function NoteLegend() {
  return (
    <Legend
      items={[
        ["good", "current note"],
        ["warn", "stale"],
        ["bad", "code gone, or fails the check"],
        ["plain", "unanchored"],
      ]}
    />
  );
}

export function NoteRows({ notes, first }: { notes: readonly Note[]; first?: number }) {
  return (
    <Rows items={notes} first={first}>
      {(note) => {
        const { tone, label } = healthOf(note);
        const detail = dotted(note.kind, note.scope === "personal" && "personal", note.owner, note.created);
        return (
          <Row name={note.title} isProse detail={detail} href={hrefTo("notes", { id: note.reference })}>
            <Badge tone={tone}>{label}</Badge>
          </Row>
        );
      }}
    </Rows>
  );
}

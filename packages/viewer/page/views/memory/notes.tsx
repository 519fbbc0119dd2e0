import { useMemo, useState } from "preact/hooks";
import type { Notes } from "../../../src/snapshot.js";
import { Explorer } from "../../map/explorer.js";
import { regionAt } from "../../model/address.js";
import { around, type Atlas, type Region } from "../../model/atlas.js";
import { gravestFirst, isLive, isStale, notesIn, regionsOf, type Note } from "../../model/health.js";
import { hasWords, wordsOf } from "../../model/search.js";
import { Block, Empty, Figures, Filter, Remark } from "../../parts/blocks.js";
import { figure } from "../../parts/format.js";
import { NoteDetail } from "./note-detail.js";
import { marksOf, NoteLegend, NoteRows } from "./note-rows.js";

export function NotesView({
  atlas,
  notes,
  query,
}: {
  atlas: Atlas | undefined;
  notes: Notes;
  query: URLSearchParams;
}) {
  const selected = notes.items.find(({ id }) => id === query.get("id"));
  const marks = useMemo(
    () => atlas && marksOf(atlas, selected ? [selected] : notes.items.filter(isLive)),
    [atlas, notes, selected],
  );
  if (notes.total === 0) {
    return (
      <Empty
        title="No notes yet"
        command={["notes", "add", "--kind", "decision", "--title", "TITLE", "--anchor", "path#symbol"]}
      >
        A note records a decision, a dead end or a hazard. It is anchored to the code that it rests on, and
        shows here as stale when that code changes.
      </Empty>
    );
  }

  const region = atlas?.files.length ? focusOf(atlas, selected, query) : undefined;
  const listed = atlas && region?.parent ? notesIn(atlas, notes.items, region) : notes.items;
  const panel = selected ? (
    <NoteDetail atlas={atlas} note={selected} all={notes.items} />
  ) : (
    <NoteList
      notes={listed}
      within={region?.parent && region.name}
      leftOut={notes.total - notes.items.length}
    />
  );
  if (!region) return <div class="sheet">{panel}</div>;
  return (
    <Explorer view="notes" region={region} tints={marks} pins={marks} legend={<NoteLegend />}>
      {panel}
    </Explorer>
  );
}

/** A note is shown on the code that it rests on. */
function focusOf(atlas: Atlas, note: Note | undefined, query: URLSearchParams): Region {
  const home = note && around(regionsOf(atlas, note));
  return home?.parent ?? regionAt(atlas, query);
}

function NoteList({ notes, within, leftOut }: { notes: readonly Note[]; within?: string; leftOut: number }) {
  const [filter, setFilter] = useState("");
  const words = wordsOf(filter);
  const matching = notes.filter(({ title, body, kind, tags, anchors }) =>
    hasWords(words, title, body, kind, ...tags, ...anchors.map(({ anchor }) => anchor)),
  );
  const groups = {
    "Need a look": matching.filter(isStale),
    Standing: matching.filter((note) => isLive(note) && !isStale(note)),
    "Not in force": matching.filter((note) => !isLive(note)),
  };
  const live = notes.filter(isLive).length;
  const stale = notes.filter(isStale).length;

  return (
    <>
      <header>
        {within && <p class="kicker">in {within}</p>}
        <h1>Notes</h1>
        <Figures
          items={[
            ["standing", live - stale],
            ["stale", stale],
            ["not in force", notes.length - live],
          ]}
        />
      </header>
      <Filter label="Filter the notes" onChange={setFilter} />
      {matching.length === 0 && (
        <Remark>{notes.length > 0 ? "No note matches." : "No note is anchored here."}</Remark>
      )}
      {Object.entries(groups)
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <Block key={title} title={title} total={members.length}>
            <NoteRows notes={gravestFirst(members)} first={20} />
          </Block>
        ))}
      {leftOut > 0 && (
        <Remark>{figure(leftOut)} older notes are not in this page. "amk notes search" finds them.</Remark>
      )}
    </>
  );
}

import { useMemo } from "preact/hooks";
import type { Notes } from "../../../src/snapshot.js";
import { Explorer } from "../../map/explorer.js";
import { hrefTo, regionAt } from "../../model/address.js";
import { around, type Atlas, type Region } from "../../model/atlas.js";
import { gravestFirst, isLive, needsLook, notesIn, regionsOf, type Note } from "../../model/health.js";
import { useKeptText } from "../../model/visit.js";
import { hasWords, wordsOf } from "../../model/words.js";
import { Block, Empty, Figures, Filter, LeftOut, Remark } from "../../parts/blocks.js";
import { figure } from "../../parts/format.js";
import { placeName } from "../../parts/place.js";
import { Rows } from "../../parts/rows.js";
import { NoteDetail } from "./note-detail.js";
import { FindingNotice } from "./note-remedies.js";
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
  const selected = notes.items.find(({ reference, path }) =>
    [reference, path].includes(query.get("id") ?? ""),
  );
  const marks = useMemo(
    () => atlas && marksOf(atlas, selected ? [selected] : notes.items.filter(isLive)),
    [atlas, notes, selected],
  );
  if (notes.total + notes.otherFindings.length === 0) {
    return (
      <Empty
        title="No notes yet"
        command={[
          "notes",
          "add",
          "--kind",
          "decision",
          "--title",
          { label: "The decision, in one line" },
          "--anchor",
          { label: "The code that it rests on", example: "path#symbol, or a file" },
        ]}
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
    <NoteList notes={listed} within={region?.parent && region.name} all={notes} />
  );
  if (!region) return <div class="sheet">{panel}</div>;
  return (
    <Explorer
      view="notes"
      region={region}
      tints={marks}
      pins={marks}
      legend={<NoteLegend />}
      outHref={selected && hrefTo("notes")}
    >
      {panel}
    </Explorer>
  );
}

/** A note is shown on the code that it rests on. */
function focusOf(atlas: Atlas, note: Note | undefined, query: URLSearchParams): Region {
  const home = note && around(regionsOf(atlas, note));
  return home?.parent ?? regionAt(atlas, query);
}

function NoteList({ notes, within, all }: { notes: readonly Note[]; within?: string; all: Notes }) {
  const [filter, setFilter] = useKeptText("filter");
  const words = wordsOf(filter);
  const matching = notes.filter(({ id, title, body, kind, owner, tags, anchors }) =>
    hasWords(words, id, title, body, kind, owner, ...tags, ...anchors.map(({ anchor }) => anchor)),
  );
  const groups = {
    "Need a look": matching.filter(needsLook),
    Standing: matching.filter((note) => isLive(note) && !needsLook(note)),
    "Not in force": matching.filter((note) => !isLive(note) && !needsLook(note)),
  };
  const failing = notes.filter(needsLook).length;
  const standing = notes.filter((note) => isLive(note) && !needsLook(note)).length;

  return (
    <>
      <header>
        {within && <p class="kicker">in {within}</p>}
        <h1>Notes</h1>
        <Figures
          items={[
            ["need a look", failing],
            ["standing", standing],
            ["not in force", notes.length - failing - standing],
          ]}
        />
      </header>
      <Filter label="Filter the notes" value={filter} onChange={setFilter} />
      {matching.length === 0 && (
        <Remark>{notes.length > 0 ? "No note matches." : "No note is anchored here."}</Remark>
      )}
      {Object.entries(groups)
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <Block key={title} title={title} total={members.length}>
            <NoteRows notes={gravestFirst(members)} first={20} />
            {members === groups["Need a look"] && (
              <Remark>
                These are stale or fail the check, personal notes included. One note can have several faults.
              </Remark>
            )}
          </Block>
        ))}
      {!within && all.otherFindings.length > 0 && (
        <Block title="Faults in other files" total={all.otherFindings.length}>
          <Rows items={all.otherFindings}>
            {(each) => <FindingNotice finding={each} place={placeName(each)} />}
          </Rows>
        </Block>
      )}
      {all.findingsLeftOut > 0 && (
        <Remark>{figure(all.findingsLeftOut)} more faults are not in this page.</Remark>
      )}
      <LeftOut
        list={all}
        of="notes"
        words={["notes", "list", "--all", "--offset", String(all.items.length)]}
      />
    </>
  );
}

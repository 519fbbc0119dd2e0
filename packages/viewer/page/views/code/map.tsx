import { useMemo } from "preact/hooks";
import type { Notes } from "../../../src/snapshot.js";
import { Explorer } from "../../map/explorer.js";
import { regionAt } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import { gravestFirst, isLive, notesIn } from "../../model/health.js";
import { Block, Empty } from "../../parts/blocks.js";
import { marksOf, NoteLegend, NoteRows } from "../memory/note-rows.js";
import { FileFacts, FolderFacts, Heading } from "./facts.js";
import { SymbolFacts } from "./symbol-facts.js";

export function MapView({
  atlas,
  notes,
  query,
}: {
  atlas: Atlas;
  notes: Notes | undefined;
  query: URLSearchParams;
}) {
  const live = useMemo(() => notes?.items.filter(isLive) ?? [], [notes]);
  const pins = useMemo(() => marksOf(atlas, live), [atlas, live]);
  if (atlas.files.length === 0) {
    return (
      <Empty title="No source files" command={["coverage"]}>
        The index holds no file in a language that amk parses. This says what it left out, and why.
      </Empty>
    );
  }

  const region = regionAt(atlas, query);
  const here = gravestFirst(notesIn(atlas, live, region));
  const Facts = region.symbol ? SymbolFacts : region.file ? FileFacts : FolderFacts;
  return (
    <Explorer view="map" region={region} pins={pins} legend={pins.length > 0 && <NoteLegend />}>
      <Heading region={region} />
      {here.length > 0 && (
        <Block title="Notes" total={here.length}>
          <NoteRows notes={here} first={4} />
        </Block>
      )}
      <Facts atlas={atlas} region={region} />
    </Explorer>
  );
}

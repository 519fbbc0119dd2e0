// What changed. Each row selects that part of the change.
import type { Change } from "../../../src/snapshot.js";
import { hrefTo } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { asSpot, holds, isGapOf, partFor, type Diff } from "../../model/selection.js";
import { Badge, Block, LeftOut, Remark } from "../../parts/blocks.js";
import { counted, dotted } from "../../parts/format.js";
import { Place, shortPlace } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

const CHANGE_TONES: Record<string, Tone> = { added: "added", removed: "bad" };

interface Props {
  atlas: Atlas | undefined;
  diff: Diff;
  /** Whether the lists are those of the whole change. */
  isWhole: boolean;
}

export function ChangedSymbols({
  atlas,
  change,
  diff,
  symbols,
  isWhole,
}: Props & { change: Change; symbols: Diff["items"] }) {
  function detailOf(symbol: Diff["items"][number]): string {
    const spot = asSpot(symbol);
    const { holder, impact } = partFor(diff, spot);
    const isTraced = holder !== undefined && holds(spot, holder);
    const gaps = change.gaps?.items.filter((gap) => isGapOf(atlas, gap, spot)).length ?? 0;
    return dotted(
      shortPlace(symbol),
      symbol.change === "renamed" && `was ${symbol.was?.qualifiedName}`,
      isTraced && counted(impact.tests.total, "test file"),
      isTraced && counted(impact.total, "dependent"),
      gaps > 0 && counted(gaps, "gap"),
    );
  }
  return (
    <Block title="Changed symbols" total={isWhole ? diff.total : symbols.length}>
      <Rows items={symbols}>
        {(each) => (
          <Row
            name={each.qualifiedName}
            detail={detailOf(each)}
            href={hrefTo("change", { ...asSpot(each), line: each.line })}
          >
            <Badge tone={CHANGE_TONES[each.change] ?? "changed"}>{each.change}</Badge>
          </Row>
        )}
      </Rows>
      <LeftOut list={diff} of="symbols of the whole change" />
    </Block>
  );
}

export function ChangedFiles({ atlas, diff, files, isWhole }: Props & { files: Diff["files"]["items"] }) {
  const companions = isWhole ? diff.companions.items : [];
  return (
    <Block title="Changed files" total={isWhole ? diff.files.total : files.length}>
      <Rows items={files} first={5}>
        {({ path, status, was }) => (
          <Row name={path} detail={was && `was ${was}`} href={hrefTo("change", { path })}>
            {status}
          </Row>
        )}
      </Rows>
      <LeftOut list={diff.files} of="files of the whole change" />
      {companions.map(({ path }) => (
        <Remark key={path}>
          <Place atlas={atlas} spot={{ path }} /> nearly always changes with these, and has not.
        </Remark>
      ))}
    </Block>
  );
}

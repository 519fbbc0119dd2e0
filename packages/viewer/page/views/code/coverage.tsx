import type { Code } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { Badge, Block, Figures, LeftOut, Remark, Sheet } from "../../parts/blocks.js";
import { dotted, figure } from "../../parts/format.js";
import { hrefOnMap, placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

const STATUS_TONES: Record<string, Tone> = { skipped: "bad", partial: "warn" };

export function CoverageView({ atlas, coverage }: { atlas: Atlas; coverage: NonNullable<Code["coverage"]> }) {
  const { items, total, indexed, partial, skipped, excluded, unsupported, missingImports } = coverage;
  return (
    <Sheet
      title="What the index skipped"
      lead="Look here before you conclude that something is not in the code."
    >
      <Figures
        items={[
          ["source files indexed", indexed],
          ["read around a syntax error", partial],
          ["skipped", skipped],
          ["excluded by a rule", Object.values(excluded).reduce((sum, each) => sum + each, 0)],
        ]}
      />
      <Block title="Files and folders" total={total}>
        {total === 0 && <Remark>Every source file was read in full.</Remark>}
        <Rows items={items}>
          {({ path, status, reason, detail }) => (
            <Row name={path} detail={dotted(reason, detail)} href={hrefOnMap(atlas, { path })}>
              <Badge tone={STATUS_TONES[status] ?? "plain"}>{status}</Badge>
            </Row>
          )}
        </Rows>
        <LeftOut list={coverage} words={["coverage", "--offset", String(items.length)]} />
      </Block>
      <div class="columns">
        <Tally title="Not in a parsed language" counts={unsupported} />
        <Tally title="Excluded by a rule" counts={excluded} />
      </div>
      {missingImports.total > 0 && (
        <Block title="Imports that lead to no indexed file" total={missingImports.total}>
          <Rows items={missingImports.items}>
            {(spot) => <Row name={spot.specifier} detail={placeName(spot)} href={hrefOnMap(atlas, spot)} />}
          </Rows>
          <LeftOut list={missingImports} />
        </Block>
      )}
    </Sheet>
  );
}

function Tally({ title, counts }: { title: string; counts: Record<string, number> }) {
  const rows = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const largest = rows[0]?.[1] ?? 1;
  return (
    <Block title={title} total={rows.reduce((sum, [, count]) => sum + count, 0)}>
      {rows.length === 0 && <Remark>Nothing.</Remark>}
      <Rows items={rows}>
        {([name, count]) => (
          <Row name={name} share={count / largest}>
            {figure(count)}
          </Row>
        )}
      </Rows>
    </Block>
  );
}

// What stands beside the map for the region that is selected.
import { hrefOfRegion } from "../../model/address.js";
import { filesIn, isInside, type Atlas, type Region } from "../../model/atlas.js";
import { callerCount } from "../../model/uses.js";
import { Block, Figures, LeftOut, Remark } from "../../parts/blocks.js";
import { Command, targetOf } from "../../parts/command.js";
import { counted, dotted, figure } from "../../parts/format.js";
import { placeName } from "../../parts/place.js";
import { breakable, Row, Rows } from "../../parts/rows.js";

interface Props {
  atlas: Atlas;
  region: Region;
}

export function Heading({ region }: { region: Region }) {
  const { symbol, file, path, lines } = region;
  if (symbol) {
    return (
      <header>
        <p class="kicker">{dotted(symbol.kind, counted(lines, "line"))}</p>
        <h1>{breakable(symbol.qualifiedName)}</h1>
        <code class="where">{breakable(placeName({ path, line: symbol.line }))}</code>
        {symbol.signature && <pre>{symbol.signature}</pre>}
      </header>
    );
  }

  const files = filesIn(region);
  const symbols = files.reduce((sum, each) => sum + each.symbols, 0);
  const kind = file
    ? dotted(file.language, file.isTest && "test", file.generated && "generated")
    : languagesOf(region);
  return (
    <header>
      <p class="kicker">{kind}</p>
      <h1>{region.name}</h1>
      {region.parent && path !== region.name && <code class="where">{path}</code>}
      <Figures
        items={[["lines", lines], ...(file ? [] : [["files", files.length] as const]), ["symbols", symbols]]}
      />
    </header>
  );
}

function languagesOf(folder: Region): string {
  const lines = new Map<string, number>();
  for (const file of filesIn(folder)) lines.set(file.language, (lines.get(file.language) ?? 0) + file.lines);
  const names = [...lines].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  return dotted(...names.slice(0, 3), names.length > 3 && `${names.length - 3} more`);
}

export function FolderFacts({ atlas, region }: Props) {
  const mostCalled = atlas.symbols
    .map((each, number) => ({ each, callers: callerCount(atlas, number) }))
    .filter(({ each, callers }) => callers > 0 && !each.isAside && isInside(each, region))
    .sort((a, b) => b.callers - a.callers)
    .slice(0, 50);
  return (
    <>
      <Parts title="Contents" region={region} />
      {mostCalled.length > 0 && (
        <Block title="Most called">
          <Rows items={mostCalled}>
            {({ each, callers }) => <SymbolRow region={each} end={counted(callers, "caller")} />}
          </Rows>
        </Block>
      )}
    </>
  );
}

export function FileFacts({ atlas, region }: Props) {
  const number = atlas.files.indexOf(region);
  const held = atlas.code.symbols.items.filter(({ file }) => file === number);
  const total = region.file?.symbols ?? 0;
  const links = {
    Uses: region.file?.uses.flatMap((used) => atlas.files[used] ?? []) ?? [],
    "Used by": atlas.files.filter(({ file }) => file?.uses.includes(number)),
  };
  return (
    <>
      <Parts title="Top-level symbols" region={region} />
      <LeftOut list={{ items: held, total }} of="symbols" words={["file", targetOf({ path: region.path })]} />
      {Object.entries(links)
        .filter(([, files]) => files.length > 0)
        .map(([title, files]) => (
          <Block key={title} title={title} total={files.length}>
            <Rows items={files}>{(each) => <Row name={each.path} href={hrefOfRegion("map", each)} />}</Rows>
          </Block>
        ))}
      <Remark>
        These lists leave out tests, and count uses as well as imports. For the imports alone, with those of
        tests: <Command words={["importers", targetOf({ path: region.path })]} />
      </Remark>
    </>
  );
}

export function SymbolRow({ region, end }: { region: Region; end?: string }) {
  const { path, symbol, name } = region;
  return (
    <Row
      name={symbol?.qualifiedName ?? name}
      detail={placeName({ path, line: symbol?.line })}
      href={hrefOfRegion("map", region)}
    >
      {end}
    </Row>
  );
}

export function Parts({ title, region: { children } }: { title: string; region: Region }) {
  const [largest] = children;
  if (!largest) return null;
  return (
    <Block title={title} total={children.length}>
      <Rows items={children}>
        {(part) => (
          <Row
            name={part.file || part.symbol ? part.name : `${part.name}/`}
            href={hrefOfRegion("map", part)}
            share={part.lines / (largest.lines || 1)}
          >
            {figure(part.lines)}
          </Row>
        )}
      </Rows>
    </Block>
  );
}

// What stands beside the map for the region that is selected.
import { hrefOfRegion } from "../../model/address.js";
import { filesIn, isInside, type Atlas, type Region } from "../../model/atlas.js";
import { Block, Figures, Remark } from "../../parts/blocks.js";
import { Command } from "../../parts/command.js";
import { counted, dotted, figure } from "../../parts/format.js";
import { placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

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
        <h1>{symbol.qualifiedName}</h1>
        <code class="where">{placeName({ path, line: symbol.line })}</code>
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
  const callers = (each: Region) => each.symbol?.callers ?? 0;
  const mostCalled = atlas.symbols
    .filter((each) => callers(each) > 0 && !each.isAside && isInside(each, region))
    .sort((a, b) => callers(b) - callers(a))
    .slice(0, 50);
  return (
    <>
      <Parts title="Contents" region={region} />
      {mostCalled.length > 0 && (
        <Block title="Most called">
          <Rows items={mostCalled}>
            {(each) => <SymbolRow region={each} end={counted(callers(each), "caller")} />}
          </Rows>
        </Block>
      )}
    </>
  );
}

export function FileFacts({ atlas, region }: Props) {
  const number = atlas.files.indexOf(region);
  const held = atlas.code.symbols.items.filter(({ file }) => file === number).length;
  const total = region.file?.symbols ?? 0;
  const links = {
    Uses: region.file?.uses.flatMap((used) => atlas.files[used] ?? []) ?? [],
    "Used by": atlas.files.filter(({ file }) => file?.uses.includes(number)),
  };
  return (
    <>
      <Parts title="Symbols" region={region} />
      {held < total && <Rest held={held} total={total} words={["file", region.path]} />}
      {Object.entries(links)
        .filter(([, files]) => files.length > 0)
        .map(([title, files]) => (
          <Block key={title} title={title} total={files.length}>
            <Rows items={files}>{(each) => <Row name={each.path} href={hrefOfRegion("map", each)} />}</Rows>
          </Block>
        ))}
    </>
  );
}

export function SymbolFacts({ atlas, region }: Props) {
  const { symbol } = region;
  if (!symbol) return null;
  const { calls, callsIndexed } = atlas.code;
  const number = atlas.symbols.indexOf(region);
  const callers = calls
    .filter(({ to }) => to === number)
    .flatMap(({ file, from, line }) => {
      const caller = from === null ? atlas.files[file] : atlas.symbols[from];
      return caller ? [{ region: caller, line }] : [];
    })
    .sort((a, b) => Number(a.region.isAside) - Number(b.region.isAside));
  const callees = calls.filter(({ from }) => from === number).flatMap(({ to }) => atlas.symbols[to] ?? []);
  const name = `${region.path}#${symbol.qualifiedName}`;

  if (callsIndexed === false)
    return <Remark>Calls are not indexed. "amk index --calls on" resolves them.</Remark>;
  return (
    <>
      <Block title="Callers" total={symbol.callers}>
        <Rows items={callers}>{(caller) => <SymbolRow {...caller} />}</Rows>
        {symbol.callers === 0 && (
          <Remark>No certain caller is known, which does not prove that it is unused.</Remark>
        )}
        {callers.length < symbol.callers && (
          <Rest held={callers.length} total={symbol.callers} words={["callers", name]} />
        )}
      </Block>
      <Block title="Callees" total={symbol.callees}>
        <Rows items={callees}>{(callee) => <SymbolRow region={callee} />}</Rows>
        {symbol.callees === 0 && <Remark>No call was traced from its own body into this project.</Remark>}
        {callees.length < symbol.callees && (
          <Rest held={callees.length} total={symbol.callees} words={["callees", name]} />
        )}
      </Block>
      <Parts title="Members" region={region} />
    </>
  );
}

function SymbolRow({
  region,
  line = region.symbol?.line,
  end,
}: {
  region: Region;
  line?: number;
  end?: string;
}) {
  const name = region.symbol?.qualifiedName ?? `${region.name}, top level`;
  return (
    <Row name={name} detail={placeName({ path: region.path, line })} href={hrefOfRegion("map", region)}>
      {end}
    </Row>
  );
}

function Parts({ title, region: { children } }: { title: string; region: Region }) {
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

function Rest({ held, total, words }: { held: number; total: number; words: string[] }) {
  return (
    <Remark>
      This summary holds {figure(held)} of the {figure(total)}. For all: <Command words={words} />
    </Remark>
  );
}

import { useMemo } from "preact/hooks";
import { Breadcrumbs } from "../../map/explorer.js";
import { hrefOfRegion, hrefTo, regionAt } from "../../model/address.js";
import { isFolder, lineage, type Atlas } from "../../model/atlas.js";
import { moduleGraph, type Dependency, type Module, type ModuleGraph } from "../../model/modules.js";
import { Badge, Block, Empty, Figures, Legend, Remark } from "../../parts/blocks.js";
import { Disclosure } from "../../parts/disclosure.js";
import { counted } from "../../parts/format.js";
import { hrefOnMap, placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";
import { useKeys } from "../../parts/use-keys.js";
import { Arcs } from "./arcs.js";

export function DependenciesView({ atlas, query }: { atlas: Atlas; query: URLSearchParams }) {
  const folder = lineage(regionAt(atlas, query)).findLast(isFolder) ?? atlas.root;
  const graph = useMemo(() => moduleGraph(atlas, folder), [atlas, folder]);
  const selected = graph.modules.find(({ name }) => name === query.get("id"));
  useKeys({
    move([x, y]) {
      const links = [...document.querySelectorAll<HTMLElement>(".arcs a")];
      const focused = links.findIndex((link) => link === document.activeElement);
      const from = focused < 0 && selected ? graph.modules.indexOf(selected) : focused;
      links[from < 0 ? 0 : from + x + y]?.focus();
    },
    leave() {
      const outer = selected ? folder : folder.parent;
      if (outer) location.hash = hrefOfRegion("dependencies", outer);
    },
  });
  if (graph.modules.length === 0)
    return (
      <Empty title="No modules">
        There is no source here but tests and generated code, which are left out.
      </Empty>
    );

  const hrefOf = (module: Module) =>
    hrefTo("dependencies", { path: folder.path, id: module === selected ? undefined : module.name });
  return (
    <div class="explorer">
      <div class="stage">
        <Breadcrumbs view="dependencies" region={folder} />
        <div class="canvas">
          <Arcs key={folder.id} graph={graph} selected={selected} hrefOf={hrefOf} />
        </div>
        <p class="caption">
          <span class="pointed">
            A module stands above what it uses. A ring marks a cycle, and * a folder's own files.
          </span>
          <Legend
            items={[
              ["bad", "closes a cycle"],
              ["near", "uses"],
            ]}
          />
        </p>
      </div>
      <aside key={location.hash} tabindex={-1} data-result={selected && ""}>
        {selected ? (
          <Selected atlas={atlas} graph={graph} module={selected} />
        ) : (
          <Overview atlas={atlas} graph={graph} />
        )}
      </aside>
    </div>
  );
}

function Overview({
  atlas,
  graph: { modules, dependencies, cycles, leftOut },
}: {
  atlas: Atlas;
  graph: ModuleGraph;
}) {
  const closing = dependencies
    .filter(({ closesCycle }) => closesCycle)
    .sort((a, b) => a.users.length - b.users.length);
  return (
    <>
      <header>
        <h1>Dependencies</h1>
        <Figures
          items={[
            ["modules", modules.length],
            ["dependencies", dependencies.length],
            ["in a cycle", cycles.flat().length],
          ]}
        />
        {leftOut > 0 && (
          <Remark>{counted(leftOut, "smaller module is", "smaller modules are")} not drawn.</Remark>
        )}
      </header>
      <Block title="Cycles" total={cycles.length}>
        {cycles.length === 0 && <Remark>No module here depends on itself through the others.</Remark>}
        {cycles.map((cycle) => (
          <p key={cycle[0]?.name} class="chips cycle">
            {cycle.map(({ name }) => (
              <code key={name}>{name}</code>
            ))}
          </p>
        ))}
      </Block>
      {closing.length > 0 && (
        <Block title="What closes them" total={closing.length}>
          <Remark>Without these, there would be none. Tests do not count.</Remark>
          <Links atlas={atlas} links={closing} nameOf={({ from, to }) => `${from.name} → ${to.name}`} />
        </Block>
      )}
    </>
  );
}

function Selected({ atlas, graph, module }: { atlas: Atlas; graph: ModuleGraph; module: Module }) {
  const strongestFirst = graph.dependencies.toSorted((a, b) => b.users.length - a.users.length);
  const uses = strongestFirst.filter(({ from }) => from === module);
  const usedBy = strongestFirst.filter(({ to }) => to === module);
  return (
    <>
      <header>
        <h1>{module.name}</h1>
        <Figures
          items={[
            ["lines", module.lines],
            ["files", module.files.length],
          ]}
        />
        <p class="actions">
          {module.isWhole && <a href={hrefOfRegion("dependencies", module.region)}>Look inside</a>}
          <a href={hrefOfRegion("map", module.region)}>Show on the map</a>
        </p>
      </header>
      <Block title="Uses" total={uses.length}>
        <Links atlas={atlas} links={uses} nameOf={({ to }) => to.name} />
      </Block>
      <Block title="Used by" total={usedBy.length}>
        <Links atlas={atlas} links={usedBy} nameOf={({ from }) => from.name} />
      </Block>
    </>
  );
}

const FEW_FILES = 3;

/** Each opens to the lines that make it. */
function Links({
  atlas,
  links,
  nameOf,
}: {
  atlas: Atlas;
  links: Dependency[];
  nameOf: (link: Dependency) => string;
}) {
  return (
    <Rows items={links} first={12}>
      {(link) => (
        <Disclosure
          name={nameOf(link)}
          startsOpen={link.closesCycle && link.users.length <= FEW_FILES}
          summary={
            <summary class="row">
              <span class="name code">{nameOf(link)}</span>
              <span class="end">
                <Badge tone={link.closesCycle ? "bad" : "near"}>{counted(link.users.length, "file")}</Badge>
              </span>
            </summary>
          }
        >
          <Rows items={link.users}>
            {(user) => (
              <Row name={placeName(user)} detail={`uses ${user.used}`} href={hrefOnMap(atlas, user)} />
            )}
          </Rows>
        </Disclosure>
      )}
    </Rows>
  );
}

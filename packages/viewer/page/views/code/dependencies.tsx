import { useMemo } from "preact/hooks";
import { Breadcrumbs } from "../../map/explorer.js";
import { hrefOfRegion, hrefTo, regionAt } from "../../model/address.js";
import { isFolder, lineage, type Atlas } from "../../model/atlas.js";
import { moduleGraph, type Dependency, type Module, type ModuleGraph } from "../../model/modules.js";
import { Badge, Block, Empty, Figures, Legend, Remark } from "../../parts/blocks.js";
import { counted } from "../../parts/format.js";
import { Place } from "../../parts/place.js";
import { Rows } from "../../parts/rows.js";
import { Arcs } from "./arcs.js";

export function DependenciesView({ atlas, query }: { atlas: Atlas; query: URLSearchParams }) {
  const folder = lineage(regionAt(atlas, query)).findLast(isFolder) ?? atlas.root;
  const graph = useMemo(() => moduleGraph(atlas, folder), [atlas, folder]);
  if (graph.modules.length === 0)
    return (
      <Empty title="No modules">
        There is no source here but tests and generated code, which are left out.
      </Empty>
    );

  const selected = graph.modules.find(({ name }) => name === query.get("id"));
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
          <span class="pointed">A module stands above what it uses. A ring marks one in a cycle.</span>
          <Legend
            items={[
              ["bad", "closes a cycle"],
              ["near", "uses"],
            ]}
          />
        </p>
      </div>
      <aside key={location.hash} tabindex={-1}>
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
            ["in cycles", cycles.flat().length],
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

/** Each opens to the files that make it. */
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
        <details>
          <summary class="row">
            <span class="name code">{nameOf(link)}</span>
            <span class="end">
              <Badge tone={link.closesCycle ? "bad" : "near"}>{counted(link.users.length, "file")}</Badge>
            </span>
          </summary>
          <Rows items={link.users}>{({ path }) => <Place atlas={atlas} spot={{ path }} />}</Rows>
        </details>
      )}
    </Rows>
  );
}

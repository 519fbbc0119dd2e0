import { useState } from "preact/hooks";
import type { Code } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import { hasWords, wordsOf } from "../../model/search.js";
import { Empty, Filter, Remark, Sheet } from "../../parts/blocks.js";
import { counted, figure } from "../../parts/format.js";
import { Place } from "../../parts/place.js";
import { Table } from "../../parts/rows.js";

export function RoutesView({ atlas, routes }: { atlas: Atlas; routes: NonNullable<Code["routes"]> }) {
  const [filter, setFilter] = useState("");
  if (routes.total === 0) {
    return (
      <Empty title="No HTTP routes">
        None was found outside tests. Routes made at run time, and those of frameworks that amk does not know,
        are not seen.
      </Empty>
    );
  }

  const words = wordsOf(filter);
  const matching = routes.items.filter(({ method, route, handler, path }) =>
    hasWords(words, method, route, handler.name, handler.path ?? path),
  );
  return (
    <Sheet title="Routes" lead={`${counted(routes.total, "HTTP route")}, with full paths and handlers.`}>
      <Filter label="Filter by method, path or handler" onChange={setFilter} />
      {matching.length === 0 ? (
        <Remark>No route matches.</Remark>
      ) : (
        <div class="stacked">
          <Table columns={["Method", "Path", "Handler"]} items={matching}>
            {({ method, route, conditional, handler, path, line }) => (
              <>
                <td>
                  <span class="method" data-method={method}>
                    {method}
                  </span>
                </td>
                <td>
                  <code>{route}</code> {conditional && <span class="tag">conditional</span>}
                </td>
                <td>
                  <Place
                    atlas={atlas}
                    spot={{ path: handler.path ?? path, line: handler.line ?? line, symbol: handler.name }}
                    label={handler.name || undefined}
                  />
                </td>
              </>
            )}
          </Table>
        </div>
      )}
      {matching.some(({ route }) => route.includes("{?}")) && (
        <Remark>{"{?}"} is a part known only at run time.</Remark>
      )}
      {routes.items.length < routes.total && (
        <Remark>
          This page holds the first {figure(routes.items.length)}. "amk routes" searches them all.
        </Remark>
      )}
      {!routes.complete && (
        <Remark>The program was too large to trace to its end, so routes may be missing.</Remark>
      )}
    </Sheet>
  );
}

import type { Code } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import { useKeptText } from "../../model/visit.js";
import { hasWords, wordsOf } from "../../model/words.js";
import { Block, Empty, Filter, LeftOut, Remark, Sheet } from "../../parts/blocks.js";
import { Disclosure } from "../../parts/disclosure.js";
import { counted, dotted } from "../../parts/format.js";
import { hrefOnMap, Place, placeName, shortPlace } from "../../parts/place.js";
import { Row, Rows, Table } from "../../parts/rows.js";

type Routes = NonNullable<Code["routes"]>;
type Route = Routes["items"][number];

export function RoutesView({ atlas, routes }: { atlas: Atlas; routes: Routes }) {
  const [filter, setFilter] = useKeptText("filter");
  if (routes.total + routes.unread.total === 0) {
    return (
      <Empty title="No HTTP routes">
        None was found outside tests. Routes made at run time, and those of frameworks that amk does not know,
        are not seen.
      </Empty>
    );
  }

  const words = wordsOf(filter);
  const matching = routes.items.filter(({ method, route, handler, path, requests }) => {
    const callers = requests.items.flatMap((each) => [each.from, each.path]);
    // `POST` should not find a GET route that a function called `postOrder` requests.
    const others = words.filter(
      (word) => !hasWords([word], method, route, handler.name, handler.path ?? path),
    );
    return hasWords(others, ...callers) && !others.some((word) => METHOD.test(word));
  });
  return (
    <Sheet
      title="Routes"
      lead={`${counted(routes.total, "route")}, with their handlers and the code that calls them.`}
    >
      <Filter label="Filter by method, path, handler or caller" value={filter} onChange={setFilter} />
      {matching.length === 0 ? (
        <Remark>No route matches.</Remark>
      ) : (
        <div class="stacked routes">
          <Table columns={["Method", "Path and handler", "Called by"]} items={matching}>
            {(route) => <RouteCells atlas={atlas} route={route} />}
          </Table>
        </div>
      )}
      {matching.some(({ route }) => route.includes("{?}")) && (
        <Remark>{"{?}"} is a part known only at run time.</Remark>
      )}
      <LeftOut list={routes} of="routes" words={["routes", "--offset", String(routes.items.length)]} />
      {!routes.complete && (
        <Remark>
          The program was too large to trace to its end, so routes or their callers may be missing.
        </Remark>
      )}
      <Unseen atlas={atlas} title="Requests that could not be followed to a route" places={routes.unlinked} />
      <Unseen atlas={atlas} title="Routes that could not be read" places={routes.unread} />
    </Sheet>
  );
}

const METHOD = /^(get|post|put|patch|delete|head|options)$/;

function RouteCells({ atlas, route }: { atlas: Atlas; route: Route }) {
  const { method, conditional, handler, path, line } = route;
  const home = { path: handler.path ?? path, line: handler.line ?? line };
  return (
    <>
      <td>
        <span class="method" data-method={method}>
          {method}
        </span>
      </td>
      <td>
        <code>{route.route}</code> {conditional && <span class="tag">conditional</span>}
        <div>
          <Place atlas={atlas} spot={{ ...home, symbol: handler.name }} label={handler.name || undefined} />{" "}
          {handler.name && <span class="quiet">{shortPlace(home)}</span>}
        </div>
      </td>
      <td>
        <Callers atlas={atlas} route={route} />
      </td>
    </>
  );
}

/** The first is always shown, since most routes have only one outside tests. */
function Callers({ atlas, route: { method, route, path, line, requests } }: { atlas: Atlas; route: Route }) {
  const [first, ...others] = requests.items;
  if (method === "PAGE") return <span class="quiet">A page that the browser opens</span>;
  if (!first) return <span class="quiet">No caller is known</span>;
  const row = (each: typeof first) => (
    <Row
      name={each.from ?? each.path.replace(/^.*\//s, "")}
      detail={placeName(each)}
      href={hrefOnMap(atlas, each)}
    >
      {dotted(each.isTest && "test", !each.certain && "possible")}
    </Row>
  );
  return (
    <>
      {row(first)}
      {requests.total > 1 && (
        <Disclosure
          name={`${method} ${route} ${path}:${line}`}
          summary={<summary class="more">{counted(requests.total - 1, "more caller")}</summary>}
        >
          <Rows items={others} first={others.length}>
            {row}
          </Rows>
          <LeftOut list={requests} />
        </Disclosure>
      )}
    </>
  );
}

function Unseen({ atlas, title, places }: { atlas: Atlas; title: string; places: Routes["unlinked"] }) {
  if (places.total === 0) return null;
  return (
    <Block title={title} total={places.total}>
      <Rows items={places.items} first={3}>
        {(each) => <Row name={placeName(each)} href={hrefOnMap(atlas, each)} />}
      </Rows>
      <LeftOut list={places} />
    </Block>
  );
}

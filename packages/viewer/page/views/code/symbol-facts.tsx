// What stands beside the map for a symbol. Its counts are those of `amk callers`, `amk callees` and `amk uses`.
import type { Code } from "../../../src/snapshot.js";
import { spotOf, type Atlas, type Region } from "../../model/atlas.js";
import { usesOf, type UseList, type Uses } from "../../model/uses.js";
import { Block, LeftOut, Remark } from "../../parts/blocks.js";
import { Command, targetOf } from "../../parts/command.js";
import { Disclosure } from "../../parts/disclosure.js";
import { counted, dotted, figure, fullDay } from "../../parts/format.js";
import { hrefOnMap, placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";
import { Parts, SymbolRow } from "./facts.js";

type Details = NonNullable<Code["details"]>;

interface Props {
  atlas: Atlas;
  /** The symbol, as a command names it. */
  target: string;
}

export function SymbolFacts({ atlas, region }: { atlas: Atlas; region: Region }) {
  const { details, callsIndexed } = atlas.code;
  const number = atlas.symbols.indexOf(region);
  const uses = usesOf(atlas, number);
  const target = targetOf(spotOf(region));
  const overloads = region.parent?.children.filter(({ name }) => name === region.name).length ?? 1;
  const callers = uses?.callers ?? { items: [], total: region.symbol?.callers ?? 0 };
  return (
    <>
      {callsIndexed === false ? (
        <Remark>
          Calls are not indexed. To resolve them: <Command words={["index", "--calls", "on"]} />
        </Remark>
      ) : (
        <>
          {overloads > 1 && <Remark>The lists are for all {overloads} definitions of this name.</Remark>}
          <Block title="Callers" total={callers.total}>
            {callers.total === 0 && (
              <Remark>No certain caller is known, which does not prove that it is unused.</Remark>
            )}
            <UseRows atlas={atlas} uses={callers} first={5} />
            <LeftOut list={callers} words={["callers", target]} />
          </Block>
          {uses && <Tiers atlas={atlas} target={target} uses={uses} />}
          {uses && <Callees target={target} callees={uses.callees} />}
        </>
      )}
      {details?.history && <History target={target} history={details.history} number={number} />}
      <Parts title="Members" region={region} />
    </>
  );
}

function UseRows({
  atlas,
  uses,
  first,
  showsRole,
}: {
  atlas: Atlas;
  uses: UseList;
  first: number;
  showsRole?: boolean;
}) {
  return (
    <Rows items={uses.items} first={first}>
      {(spot) => {
        const fileName = spot.path.slice(spot.path.lastIndexOf("/") + 1);
        const name = spot.symbol ?? (atlas.at(spot.path) ? `${fileName}, top level` : fileName);
        return (
          <Row name={name} detail={placeName(spot)} href={hrefOnMap(atlas, spot)}>
            {showsRole && spot.role}
          </Row>
        );
      }}
    </Rows>
  );
}

const MEANINGS = {
  Certain: "Traced to it, calls and imports included",
  Possible: "Code that may mean it",
  Mentions: "Its name in strings, settings, templates and prose",
};

function Tiers({ atlas, target, uses: { certain, possible, mentions } }: Props & { uses: Uses }) {
  const atLeast = possible.total > 0 ? `at least ${figure(possible.total)}` : "none known";
  const tiers = [
    ["Certain", certain, figure(certain.total)],
    ["Possible", possible, mentions ? figure(possible.total) : atLeast],
    ["Mentions", mentions, mentions ? figure(mentions.total) : "not searched"],
  ] as const;
  return (
    <Block title="Uses">
      {tiers.map(([title, uses, total]) => {
        const cells = (
          <>
            <span class="name">{title}</span>
            <span class="end">{total}</span>
            <span class="detail">{MEANINGS[title]}</span>
          </>
        );
        if (!uses?.total)
          return (
            <div key={title} class="row tier">
              {cells}
            </div>
          );
        return (
          <Disclosure key={title} name={title} summary={<summary class="row tier">{cells}</summary>}>
            <UseRows atlas={atlas} uses={uses} first={8} showsRole />
            <LeftOut list={uses} />
          </Disclosure>
        );
      })}
      <Remark>
        {!mentions && "In a large project, the page searches the text for only some symbols. "}
        For every use: <Command words={["uses", target]} />
      </Remark>
    </Block>
  );
}

function Callees({ target, callees }: { target: string } & Pick<Uses, "callees">) {
  return (
    <Block title="Callees" total={callees.total}>
      {callees.total === 0 && <Remark>No call was traced from it into this project.</Remark>}
      <Rows items={callees.items} first={5}>
        {(callee) => <SymbolRow region={callee} />}
      </Rows>
      <LeftOut list={callees} words={["callees", target]} />
    </Block>
  );
}

function History({
  target,
  history,
  number,
}: {
  target: string;
  history: NonNullable<Details["history"]>;
  number: number;
}) {
  const { commits, symbols, read, isComplete } = history;
  const own = symbols[number] ?? { items: [], total: 0 };
  const span = isComplete ? "" : `, among the latest ${counted(read, "commit")} to source files`;
  return (
    <Block title="History" total={own.total}>
      {own.uncommitted && <Row name="It has changes that are not yet committed" isProse />}
      <Rows items={own.items.flatMap((each) => commits[each] ?? [])} first={4}>
        {({ commit, date, author, subject }) => (
          <Row name={subject} isProse detail={dotted(commit.slice(0, 8), fullDay(date), author)} />
        )}
      </Rows>
      <LeftOut list={own} />
      <Remark>
        {own.total > 0 ? `These commits touched its lines${span}.` : `No commit touched its lines${span}.`}{" "}
        This command follows the code through moves, leaves out changes of layout and comments, and gives the
        reasons: <Command words={["why", target]} />
      </Remark>
    </Block>
  );
}

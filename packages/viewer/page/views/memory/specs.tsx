import type { Specs } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { Scope, useScope } from "../../model/visit.js";
import { Badge, Block, Empty, LeftOut, Remark, Sheet } from "../../parts/blocks.js";
import { Disclosure } from "../../parts/disclosure.js";
import { dotted, moment } from "../../parts/format.js";
import { Markdown } from "../../parts/markdown.js";
import { placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";
import { AnchorRows } from "./anchor-rows.js";
import { NextStep, Verify } from "./next-step.js";

type Spec = Specs["items"][number];
type Criterion = Spec["criteria"][number];

const STAGES: Record<Spec["stage"], string> = { draft: "draft", ready: "ready to build", done: "done" };
const STATES: Record<Criterion["state"], { label: string; tone: Tone }> = {
  verified: { label: "verified", tone: "good" },
  ticked: { label: "ticked, no evidence", tone: "near" },
  reopened: { label: "reopened", tone: "warn" },
  unchecked: { label: "unchecked", tone: "plain" },
  open: { label: "open", tone: "plain" },
};

export function SpecsView({ atlas, specs: { items, total } }: { atlas: Atlas | undefined; specs: Specs }) {
  if (total === 0) {
    return (
      <Empty
        title="No specs yet"
        command={["spec", "scaffold", { label: "Its name", example: "refund-emails" }]}
      >
        A spec says what will be built. Each of its criteria is verified by a command, and reopens when its
        code or its test changes.
      </Empty>
    );
  }
  return (
    <Sheet
      title="Specs"
      lead="A criterion is verified by a command, and reopens when its code or its test changes."
    >
      {items.map((spec) => (
        <SpecCard key={spec.slug} atlas={atlas} spec={spec} />
      ))}
      <LeftOut
        list={{ items, total }}
        of="specs"
        words={["spec", "list", "--all", "--offset", String(items.length)]}
      />
    </Sheet>
  );
}

function SpecCard({ atlas, spec }: { atlas: Atlas | undefined; spec: Spec }) {
  const { slug, title, stage, archived, problem, criteria, findings } = spec;
  const isInFlight = stage !== "done" && !archived;
  const verified = criteria.filter(({ state }) => state === "verified").length;
  // What holds a criterion back is said with that criterion.
  const others = findings.filter(
    ({ blocks, path, line }) => blocks && !criteria.some((each) => each.path === path && each.line === line),
  );

  return (
    <Disclosure
      name={slug}
      class="spec"
      startsOpen={isInFlight}
      summary={
        <summary>
          <strong>{title}</strong>
          <span class="quiet">
            {dotted(
              slug,
              STAGES[stage],
              archived && "archived",
              `${verified} of ${criteria.length} verified`,
            )}
          </span>
          <span class="progress" aria-hidden>
            {criteria.map(({ state }, position) => (
              <span key={position} data-tone={STATES[state].tone} />
            ))}
          </span>
        </summary>
      }
    >
      <Markdown text={problem} />
      <ul class="criteria">
        {criteria.map((criterion, position) => (
          <CriterionItem key={position} atlas={atlas} slug={slug} criterion={criterion} />
        ))}
      </ul>
      {others.length > 0 && (
        <Block title="Still to settle" total={others.length}>
          <Rows items={others} first={3}>
            {(finding) => <Row name={finding.message} isProse detail={placeName(finding)} />}
          </Rows>
        </Block>
      )}
      {!archived && <NextStep spec={spec} />}
    </Disclosure>
  );
}

function CriterionItem({
  atlas,
  slug,
  criterion,
}: {
  atlas: Atlas | undefined;
  slug: string;
  criterion: Criterion;
}) {
  const { id, text, state, reason, evidence } = criterion;
  const scope = useScope(id);
  return (
    <li>
      <code class="quiet">{id}</code>
      <Markdown text={text} />
      <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>
      {reason && <Remark>{reason}</Remark>}
      {evidence && (
        <div class="evidence">
          <Remark>
            Passed on {moment(evidence.verifiedAt)}: <code>{evidence.command}</code>
          </Remark>
          <Scope.Provider value={scope}>
            <AnchorRows atlas={atlas} anchors={[...evidence.anchors, ...evidence.tests]} />
          </Scope.Provider>
        </div>
      )}
      {state === "reopened" && <Verify slug={slug} criterion={criterion} />}
    </li>
  );
}

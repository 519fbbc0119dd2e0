import type { Atlas } from "../../model/atlas.js";
import type { Note, Tone } from "../../model/health.js";
import { Badge } from "../../parts/blocks.js";
import { hrefOnMap } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

const STATE_TONES: Record<string, Tone> = { current: "good", changed: "warn", moved: "warn", gone: "bad" };

export function AnchorRows({ atlas, anchors }: { atlas: Atlas | undefined; anchors: Note["anchors"] }) {
  return (
    <Rows items={anchors}>
      {({ anchor, spot, state, movedTo, reason }) => (
        <Row
          name={anchor}
          detail={movedTo?.length ? `now ${movedTo.join(" or ")}` : reason}
          href={hrefOnMap(atlas, spot)}
        >
          <Badge tone={STATE_TONES[state] ?? "plain"}>{state}</Badge>
        </Row>
      )}
    </Rows>
  );
}

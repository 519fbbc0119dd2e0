import type { AnchorState } from "./verify.js";

export function describeAnchor({ anchor, state, movedTo = [], reason }: AnchorState): string {
  switch (state) {
    case "current":
      return `${anchor} is unchanged`;
    case "changed":
      return `${anchor} has changed`;
    case "moved":
      return `${anchor} is now ${movedTo.join(" or ")}, with its code intact`;
    case "gone":
      return `${anchor} is gone`;
    case "unstamped":
      return `${anchor} has no stamp`;
    case "unchecked":
      return `${anchor} was not checked: ${reason}`;
  }
}

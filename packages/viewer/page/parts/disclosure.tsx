import type { ComponentChildren } from "preact";
import { Scope, useKeptNumber, useScope } from "../model/visit.js";

interface DisclosureProps {
  /** Tells it from the others around it. */
  name: string;
  class?: string;
  startsOpen?: boolean;
  /** A `summary` element. */
  summary: ComponentChildren;
  children: ComponentChildren;
}

/** Opens and closes, and draws what it holds only while it is open. */
export function Disclosure({ name, class: className, startsOpen, summary, children }: DisclosureProps) {
  const scope = useScope(name);
  const [state, keep] = useKeptNumber(`${name}/open`, Number(startsOpen ?? false));
  // The `toggle` event comes late, and could be put down to the next address.
  function onClick(event: MouseEvent & { currentTarget: HTMLElement }) {
    if (
      !(event.target instanceof Element) ||
      event.target.closest("summary")?.parentElement !== event.currentTarget
    )
      return;
    event.preventDefault();
    keep(1 - state);
  }
  return (
    <details class={className} open={state === 1} onClick={onClick}>
      {summary}
      {state === 1 && <Scope.Provider value={scope}>{children}</Scope.Provider>}
    </details>
  );
}

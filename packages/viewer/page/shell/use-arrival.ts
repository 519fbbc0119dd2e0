// Where the eye and the keyboard land when the address changes.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Address } from "../model/address.js";
import { restoreScrolling } from "../model/visit.js";
import { isStacked } from "../parts/layout.js";

export function useArrival(address: Address): void {
  const origin = useRef<"map" | "views" | "list">("views");
  useLayoutEffect(() => {
    function note({ target }: Event) {
      const isIn = (selector: string) => target instanceof Element && target.closest(selector) !== null;
      origin.current = isIn(".treemap, .breadcrumbs") ? "map" : isIn(".views") ? "views" : "list";
    }
    for (const type of ["click", "keydown"]) addEventListener(type, note, { capture: true });
    return () => {
      for (const type of ["click", "keydown"]) removeEventListener(type, note, { capture: true });
    };
  }, []);

  const isFirst = useRef(true);
  useLayoutEffect(() => {
    centreCurrentView();
    if (!restoreScrolling() && origin.current !== "map") showResult(origin.current === "list");
    // A link that was followed is often gone, and the keyboard would have to start again from the top.
    if (!isFirst.current && document.activeElement === document.body) {
      const start = document.querySelector<HTMLElement>("main aside") ?? document.querySelector("main");
      start?.focus({ preventScroll: true });
    }
    isFirst.current = false;
    origin.current = "views";
  }, [address]);
}

/** On a narrow screen, the details lie below the map, and they are what a tap in a list asks for. */
function showResult(isFromList: boolean): void {
  const result = isFromList && isStacked() ? document.querySelector("main aside[data-result]") : null;
  scrollTo(0, result ? result.getBoundingClientRect().top + scrollY : 0);
}

/** `scrollIntoView` would also move the place where Tab starts, past the search and the link that skips. */
function centreCurrentView(): void {
  const link = document.querySelector(".views [aria-current=page]");
  if (!link) return;
  const { left, width } = link.getBoundingClientRect();
  link.parentElement?.scrollBy({ left: left + (width - innerWidth) / 2 });
}

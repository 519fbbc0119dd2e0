import { useLayoutEffect } from "preact/hooks";
import { isStacked } from "./layout.js";

export type Direction = [x: number, y: number];

const DIRECTIONS: Record<string, Direction> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Keys {
  move: (direction: Direction) => void;
  leave: () => void;
}

/**
 * The keys of a drawing work wherever the focus is, since a search or a link leaves it elsewhere. A field keeps its own
 * keys, and the arrows still scroll a list that the keyboard is in.
 */
export function useKeys({ move, leave }: Keys): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
      if (altKey || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return;
      if (target instanceof HTMLInputElement) return;
      const direction = DIRECTIONS[key];
      const isOnDrawing = target.closest(".stage") !== null;
      if (key === "Escape" || (key === "Backspace" && isOnDrawing)) leave();
      else if (direction) {
        const scrolls = direction[0] === 0 && (isStacked() || target.matches("aside *"));
        if (scrolls && !isOnDrawing) return;
        event.preventDefault();
        move(direction);
      }
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

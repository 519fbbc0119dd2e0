import { useState } from "preact/hooks";
import type { Dependency, Module, ModuleGraph } from "../../model/modules.js";
import { compact } from "../../parts/format.js";
import { useSize } from "../../parts/use-size.js";

interface ArcsProps {
  graph: ModuleGraph;
  selected: Module | undefined;
  hrefOf: (module: Module) => string;
}

const MANY_MODULES = 20;
const ARrow = 6;

/** The modules in a column. What points down it is drawn on the right, and what points back up on the left. */
export function Arcs({ graph: { modules, dependencies, cycles }, selected, hrefOf }: ArcsProps) {
  const { ref, width } = useSize();
  const [pointed, setPointed] = useState<Module>();
  const lit = pointed ?? selected;
  const touches = ({ from, to }: Dependency) => from === lit || to === lit;
  const isNear = (module: Module) =>
    module === lit ||
    dependencies.some((each) => touches(each) && (each.from === module || each.to === module));

  const isDense = modules.length > MANY_MODULES;
  const row = isDense ? 28 : 36;
  const longest = Math.max(...modules.map(({ name }) => name.length));
  const column = Math.min(width * 0.56, Math.max(170, longest * 7.8 + 84));
  const wings = { left: (width - column) * (cycles.length > 0 ? 0.45 : 0.2), right: 0 };
  wings.right = width - column - wings.left;
  const heaviest = Math.max(...dependencies.map(({ users }) => users.length));

  function arcOf({ from, to, closesCycle }: Dependency) {
    const [start, end] = [modules.indexOf(from), modules.indexOf(to)];
    const [side, edge] = closesCycle ? [-1, wings.left] : [1, wings.left + column];
    const room = (closesCycle ? wings.left : wings.right) - ARrow - 8;
    const span = Math.abs(end - start);
    const bulge = Math.min(span * row * 0.7, room * (span / (modules.length - 1)) ** 0.8);
    // Arcs leave a row on one side of its middle and arrive on the other, so that their heads stand clear.
    const [y1, y2] = [(start + 0.5) * row + side * 5, (end + 0.5) * row - side * 5];
    const x = edge + side * (ARrow + 2);
    return {
      line: `M${edge},${y1}H${x}A${bulge},${Math.abs(y2 - y1) / 2} 0 0 1 ${x},${y2}`,
      head: `M${edge + side},${y2}L${x + side},${y2 - 4}V${y2 + 4}Z`,
    };
  }

  return (
    <div class={isDense ? "arcs dense" : "arcs"} ref={ref} style={{ "--row": `${row}px` }}>
      <svg width={width} height={modules.length * row} aria-hidden>
        {width > 0 &&
          dependencies.map((dependency, position) => {
            const { line, head } = arcOf(dependency);
            const state = lit && (touches(dependency) ? "lit" : "dim");
            return (
              <g key={position} class={state} data-tone={dependency.closesCycle ? "bad" : "near"}>
                <path
                  class="line"
                  d={line}
                  stroke-width={1 + 3 * Math.sqrt(dependency.users.length / heaviest)}
                />
                <path class="head" d={head} />
              </g>
            );
          })}
      </svg>
      <ol
        style={{ left: `${wings.left}px`, width: `${column}px` }}
        onPointerLeave={() => setPointed(undefined)}
      >
        {modules.map((module) => (
          <li key={module.name} class={lit && !isNear(module) ? "dim" : undefined}>
            <a
              href={hrefOf(module)}
              title={module.name}
              aria-current={module === selected}
              onPointerEnter={() => setPointed(module)}
              onFocus={() => setPointed(module)}
              onBlur={() => setPointed(undefined)}
            >
              <code>{module.name}</code>
              {cycles.some((cycle) => cycle.includes(module)) && (
                <span class="in-cycle" role="img" title="In a cycle" />
              )}
              <span class="size">{compact(module.lines)}</span>
            </a>
          </li>
        ))}
      </ol>
    </div>
  );
}

import type { ComponentChild } from "preact";
import { needsLook } from "../model/health.js";
import type { Project } from "../model/project.js";
import { ChangeView } from "../views/change/change.js";
import { CoverageView } from "../views/code/coverage.js";
import { DependenciesView } from "../views/code/dependencies.js";
import { GrowthView } from "../views/code/growth.js";
import { MapView } from "../views/code/map.js";
import { RoutesView } from "../views/code/routes.js";
import { ConversationsView } from "../views/memory/conversations.js";
import { NotesView } from "../views/memory/notes.js";
import { SpecsView } from "../views/memory/specs.js";
import { UsageView } from "../views/memory/usage.js";

export interface View {
  id: string;
  group: "Code" | "Change" | "Memory";
  title: string;
  total?: number;
  /** What needs a look, such as `2 reopened`. */
  alert?: string;
  draw(query: URLSearchParams): ComponentChild;
}

type Entry = Omit<View, "group"> | false | undefined;

/** The views that this project has data for. */
export function viewsOf(project: Project): View[] {
  const groups = { Code: codeViews(project), Change: changeViews(project), Memory: memoryViews(project) };
  return (["Code", "Change", "Memory"] as const).flatMap((group) =>
    groups[group].flatMap((entry) => (entry ? [{ ...entry, group }] : [])),
  );
}

function codeViews({ atlas, notes }: Project): Entry[] {
  if (!atlas) return [];
  const { routes, growth, coverage } = atlas.code;
  return [
    { id: "map", title: "Map", draw: (query) => <MapView atlas={atlas} notes={notes} query={query} /> },
    {
      id: "dependencies",
      title: "Dependencies",
      draw: (query) => <DependenciesView atlas={atlas} query={query} />,
    },
    routes && {
      id: "routes",
      title: "Routes",
      total: routes.total,
      draw: () => <RoutesView atlas={atlas} routes={routes} />,
    },
    growth && { id: "growth", title: "Growth", draw: () => <GrowthView atlas={atlas} growth={growth} /> },
    coverage && {
      id: "skipped",
      title: "Skipped",
      draw: () => <CoverageView atlas={atlas} coverage={coverage} />,
    },
  ];
}

function changeViews({ atlas, change, shared }: Project): Entry[] {
  return [
    // Whoever gets a shared page has no use for a hint on how to make another.
    (change ?? (!shared && atlas)) && {
      id: "change",
      title: "Blast radius",
      total: change?.diff?.total,
      draw: (query) => <ChangeView atlas={atlas} change={change} query={query} />,
    },
  ];
}

function memoryViews({ atlas, notes, specs, conversations, usage, createdAt }: Project): Entry[] {
  const inFlight = specs?.items.filter(({ archived }) => !archived) ?? [];
  const reopened = inFlight
    .flatMap(({ criteria }) => criteria)
    .filter(({ state }) => state === "reopened").length;
  const failing = notes?.items.filter(needsLook).length;
  return [
    notes && {
      id: "notes",
      title: "Notes",
      total: notes.total,
      alert: failing ? `${failing} to check` : undefined,
      draw: (query) => <NotesView atlas={atlas} notes={notes} query={query} />,
    },
    specs && {
      id: "specs",
      title: "Specs",
      total: specs.total,
      alert: reopened > 0 ? `${reopened} reopened` : undefined,
      draw: () => <SpecsView atlas={atlas} specs={specs} />,
    },
    conversations && {
      id: "conversations",
      title: "Conversations",
      draw: () => <ConversationsView atlas={atlas} conversations={conversations} />,
    },
    usage && { id: "usage", title: "Tokens", draw: () => <UsageView usage={usage} until={createdAt} /> },
  ];
}

import { useEffect, useMemo, useRef } from "preact/hooks";
import { hrefTo, useAddress } from "../model/address.js";
import type { Project } from "../model/project.js";
import { Empty } from "../parts/blocks.js";
import { compact, dotted, figure, moment } from "../parts/format.js";
import { SearchBox } from "./search-box.js";
import { ThemeSwitch } from "./theme-switch.js";
import { useArrival } from "./use-arrival.js";
import { viewsOf, type View } from "./views.js";

export function App({ project }: { project: Project }) {
  const views = useMemo(() => viewsOf(project), [project]);
  const address = useAddress();
  const opening = views.find(({ id }) => id === "change" && project.change) ?? views[0];
  const view = views.find(({ id }) => id === address.view) ?? opening;

  const main = useRef<HTMLElement>(null);
  useArrival(address);
  useEffect(() => {
    document.title = dotted(view?.title, project.project, "amk");
  }, [view, project]);

  return (
    <div class="app">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <header class="top">
        <div class="project">
          <Logo />
          <strong>{project.project}</strong>
          <span>{dotted(project.branch, project.commit)}</span>
        </div>
        {(project.atlas ?? project.notes) && <SearchBox project={project} />}
        <ThemeSwitch />
      </header>
      <div class="side">
        <Navigation views={views} current={view} />
        <footer>
          <strong>{project.shared ? "Shared page" : "Private page"}</strong>
          {project.shared ? "Private data is left out." : "It is for you alone."}
          <time dateTime={project.createdAt}>{moment(project.createdAt)}</time>
        </footer>
      </div>
      <main ref={main} key={view?.id} tabindex={-1}>
        <Notices project={project} view={view} />
        {view?.draw(address.query) ?? (
          <Empty title="Nothing to show">
            Each section comes from a skill. Install @amk/codebase-memory for the code, @amk/durable-memory
            for notes or @amk/session-memory for conversations.
          </Empty>
        )}
      </main>
    </div>
  );
}

function Navigation({ views, current }: { views: readonly View[]; current: View | undefined }) {
  return (
    <nav class="views" aria-label="Views">
      {views.map((view, position) => [
        view.group !== views[position - 1]?.group && <span class="group">{view.group}</span>,
        <a key={view.id} href={hrefTo(view.id)} aria-current={view === current && "page"}>
          {view.title}
          {view.alert ? (
            <span class="alert">{view.alert}</span>
          ) : (
            !!view.total && <span>{compact(view.total)}</span>
          )}
        </a>,
      ])}
    </nav>
  );
}

function Notices({ project: { faults, code }, view }: { project: Project; view: View | undefined }) {
  const symbols = view?.id === "map" ? code?.symbols : undefined;
  return (
    <>
      {faults.map(({ section, reason }) => (
        <p key={section} class="notice" data-tone="bad">
          <strong>The {section} section could not be read.</strong> {reason}
        </p>
      ))}
      {symbols && symbols.items.length < symbols.total && (
        <p class="notice">
          <strong>This is a summary.</strong> It holds every file, and the {figure(symbols.items.length)} most
          connected of {figure(symbols.total)} symbols. The <code>find</code> command searches them all.
        </p>
      )}
    </>
  );
}

function Logo() {
  return (
    <svg class="logo" viewBox="0 0 18 18" aria-hidden>
      <rect width="10" height="18" rx="2" />
      <rect x="11.5" width="6.5" height="10" rx="2" opacity="0.6" />
      <rect x="11.5" y="11.5" width="6.5" height="6.5" rx="2" opacity="0.35" />
    </svg>
  );
}

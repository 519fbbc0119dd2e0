import type { Project } from "../../languages/description.js";
import { UNKNOWN_PART, settingText, withDefaults } from "../../tracer/texts.js";
import { entriesIn } from "./key-paths.js";

/** Spring takes `context-path`, `contextPath` and `context_path` for one key. */
const relaxed = (key: string) => key.replace(/[_-]/g, "").toLowerCase();

const CONTEXT_PATHS = ["server.servlet.context-path", "server.context-path", "spring.webflux.base-path"];

/** The application properties of the module that holds a source file, without those of profiles. */
export class Properties {
  readonly #values = new Map<string, string>();

  constructor(project: Project, source: string) {
    const start = source.replace(/(src\/main\/).*/, "$1resources/");
    for (const name of ["application", "config/application"])
      for (const extension of ["yaml", "yml", "properties"])
        for (const { keys, value } of entriesIn(project.read(`${start}${name}.${extension}`) ?? ""))
          this.#values.set(relaxed(keys.join(".")), value);
  }

  get contextPath(): string {
    const key = CONTEXT_PATHS.find((each) => this.#values.has(relaxed(each)));
    return key ? this.filled(`\${${key}}`) : "";
  }

  /** Puts a setting in the place of each `${key:default}`. */
  filled(text: string, depth = 3): string {
    return text.replace(
      /\\?([$#])\{([^{}:]*)(?::((?:[^{}]|\{[^{}]*\})*))?\}/g,
      (_, sign, name: string, fallback?: string) => {
        if (sign === "#" || depth === 0) return UNKNOWN_PART;
        const value = this.#values.get(relaxed(name)) ?? fallback;
        return settingText({ name, default: value && withDefaults(this.filled(value, depth - 1)) });
      },
    );
  }
}

// The operations that the viewer reads. Only their types are imported, so no other skill is needed at run time.
import type { ReadOperation as CodeOperation } from "@amk/codebase-memory/skill";
import type { UsageReport } from "@amk/core/usage";
import type { ReadOperation as RecapOperation } from "@amk/dev-recap/skill";
import type { ShownNote } from "@amk/durable-memory";
import type { ReadOperation as NotesOperation } from "@amk/durable-memory/skill";
import type { ReadOperation as SessionOperation } from "@amk/session-memory/skill";
import type { ReadOperation as SpecOperation } from "@amk/spec-first/skill";

/** This one belongs to the CLI, which depends on the viewer, so its type cannot be imported. */
interface UsageOperation {
  name: "usage";
  types?: { input: { days: number; limit: number }; data: UsageReport };
}

type Readable =
  CodeOperation | RecapOperation | NotesOperation | SessionOperation | SpecOperation | UsageOperation;
type TypesOf<Name> = NonNullable<Extract<Readable, { name: Name }>["types"]>;

export type OperationName = Readable["name"];
export type InputOf<Name extends OperationName> = TypesOf<Name>["input"];

/** The viewer asks for notes with `full`, so each item is a whole note. */
export type DataOf<Name extends OperationName> = TypesOf<Name>["data"] &
  (Name extends "notes list" ? { items: ShownNote[] } : unknown);

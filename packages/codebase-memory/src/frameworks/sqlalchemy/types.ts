import type { FrameworkTypes } from "../descriptor.js";
import { methods, returning } from "../python-declarations.js";

const CHAINED = `
  distinct execution_options filter filter_by group_by having join join_from limit offset options order_by
  outerjoin params populate_existing select_from slice where with_for_update`.trim();
const ONE = "first one one_or_none";

/** A query of several entities gives rows, and not instances of the first. */
const selecting = (name: string, result: string, receiver: string, margin: string) =>
  [
    `def ${name}(${receiver}a: type[T]) -> ${result}[T]: ...`,
    `def ${name}(${receiver}a: type[T], b: type[U]) -> ${result}[tuple[T, U]]: ...`,
    ...["c", "c, d", "c, d, e", "c, d, e, f", "c, d, e, f, g", "c, d, e, f, g, h"].map(
      (more) => `def ${name}(${receiver}a, b, ${more}) -> Any: ...`,
    ),
  ]
    .map((definition) => `@overload\n${margin}${definition}`)
    .join(`\n${margin}`);

const session = (def: string) => `
    ${selecting("query", "Query", "self, ", "    ")}
    ${methods("get get_one", (name) => `${def} ${name}(self, model: type[T]) -> T: ...`)}
    ${def} merge(self, row: T) -> T: ...
    ${def} execute(self, statement: Select[T]) -> Result[T]: ...
    ${def} scalar(self, statement: Select[T]) -> T: ...
    ${methods("exec scalars", (name) => `${def} ${name}(self, statement: Select[T]) -> ScalarResult[T]: ...`)}`;

/** Covers Flask-SQLAlchemy and SQLModel too. Python's reader asks a `relationship` for `_one_` or `_many_`. */
export const types: FrameworkTypes = {
  modules: /^(sqlalchemy|flask_sqlalchemy|sqlmodel)(\.|$)/,
  declarations: `
T = TypeVar("T")
U = TypeVar("U")

class Pagination(iterator[T]):
    items: list[T]

class Query(iterator[T]):
    def __getitem__(self) -> T: ...
    def all(self) -> list[T]: ...
    def paginate(self) -> Pagination[T]: ...
    ${returning("Self", `${CHAINED} union union_all yield_per`)}
    ${returning("T", `${ONE} first_or_404 get get_or_404 one_or_404 scalar`)}

class Select(Generic[T]):
    ${returning("Self", CHAINED)}

${selecting("select", "Select", "", "")}

class ScalarResult(iterator[T]):
    def unique(self) -> Self: ...
    ${returning("list[T]", "all fetchall fetchmany")}
    ${returning("T", ONE)}

class Result(Generic[T]):
    def unique(self) -> Self: ...
    def scalars(self) -> ScalarResult[T]: ...
    ${returning("T", "scalar scalar_one scalar_one_or_none")}

class Session:${session("def")}
class AsyncSession:${session("async def")}

class sessionmaker(Session):
    ${returning("Session", "__call__ begin")}
class async_sessionmaker(AsyncSession):
    ${returning("AsyncSession", "__call__ begin")}
scoped_session = sessionmaker
async_scoped_session = async_sessionmaker

class relationship:
    def _one_(self, row: T) -> T: ...
    def _many_(self, row: T) -> Query[T]: ...

class _Model:
    query: Query[Self]

class SQLAlchemy:
    Model = _Model
    relationship = relationship
    select = select
    session: Session
    def get_or_404(self, model: type[T]) -> T: ...
    def paginate(self, statement: Select[T]) -> Pagination[T]: ...
    ${methods("first_or_404 one_or_404", (name) => `def ${name}(self, statement: Select[T]) -> T: ...`)}
`,
};

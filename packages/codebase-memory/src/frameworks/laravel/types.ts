import type { FrameworkTypes } from "../descriptor.js";

/** With `given`, the methods take a callback, which is given a value of that type. */
const returning = (result: string, names: string, given = "mixed") =>
  names.replace(
    /\w+/g,
    (name) =>
      `/**\n * @param callable(${given}) $each\n * @return ${result}\n */\nfunction ${name}($each) {}\n`,
  );
const forwarding = (names: string) =>
  names.replace(/\w+/g, (name) => `function ${name}() { return $this->query()->${name}(); }\n`);
const subclasses = (parent: string, names: string) =>
  names.replace(
    /\w+/g,
    (name) => `/**\n * @template T\n * @extends ${parent}<T>\n */\nclass ${name} extends ${parent} {}\n`,
  );
const byClass = (result: string, names: string) =>
  names.replace(
    /\w+/g,
    (name) =>
      `/**\n * @template R\n * @param class-string<R> $type\n * @return ${result}\n */\nfunction ${name}($type) {}\n`,
  );

const CHAINED = `
  addSelect as clone distinct doesntHave forPage groupBy has having inRandomOrder join latest leftJoin limit
  lockForUpdate newQuery offset oldest onlyTrashed orderBy orderByDesc orderByRaw orWhere orWhereHas orWhereIn
  orWhereNotNull orWhereNull orWhereRaw reorder scopes select selectRaw skip take tap unless when where whereBelongsTo
  whereBetween whereColumn whereDate whereDoesntHave whereExists whereHas whereIn whereKey whereLike whereNot
  whereNotIn whereNotNull whereNull whereRaw whereRelation with withCount withDefault withoutGlobalScope
  withoutGlobalScopes withPivot withSum withTimestamps withTrashed`;
const ONE = `
  create find findOrFail findOrNew first firstOrCreate firstOrFail firstOrNew firstWhere forceCreate make sole
  updateOrCreate`;
const MANY = "cursor cursorPaginate findMany get lazy paginate simplePaginate";

const TO_ONE = "BelongsTo HasOne HasOneThrough MorphOne";
const TO_MANY = "BelongsToMany HasMany HasManyThrough MorphMany MorphToMany";
const relationMakers = `${TO_ONE} ${TO_MANY}`.replace(/\w+/g, (type) =>
  byClass(
    `Relations\\${type}<R>`,
    type.replace(/^./, (initial) => initial.toLowerCase()),
  ),
);

/**
 * A query has the scopes of the model in its `_forward_`. PHP's reader gives a model a property for each relation,
 * which holds the relation's `getResults()`.
 */
export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: String.raw`<?php
namespace Illuminate\Support {
  /** @template T */
  class Collection {
    ${returning("T", "_element_ _item_ find first firstOrFail firstWhere get last pop random shift sole")}
    ${returning("T[]", "all items")}
    ${returning("static", "concat except getCollection load merge only reverse slice sort take values where whereIn")}
    ${returning("static", "each filter keyBy reject sortBy sortByDesc unique", "T")}
    ${returning("mixed", "contains every flatMap groupBy map mapWithKeys sum", "T")}
  }
}

namespace Illuminate\Database\Eloquent {
  /** @template T */
  class Builder {
    ${returning("T", `_forward_ getModel ${ONE}`)}
    ${returning("static", CHAINED, "static")}
    ${returning("mixed", "each", "T")}
    ${returning("Collection<T>", MANY)}
  }
  ${subclasses(String.raw`\Illuminate\Support\Collection`, "Collection")}

  class Model {
    ${returning("static", "_forward_ fill forceFill fresh load loadCount loadMissing newInstance refresh replicate")}
    ${returning("Builder<static>", "on query")}
    ${returning("Collection<static>", "all")}
    ${forwarding(`${CHAINED} ${ONE} ${MANY}`)}
    ${relationMakers}
    ${byClass(String.raw`Relations\MorphToMany<R>`, "morphedByMany")}
  }
}

namespace Illuminate\Database\Eloquent\Relations {
  use Illuminate\Database\Eloquent\{Builder, Collection, Model};
  /**
   * @template T
   * @extends Builder<T>
   */
  class Relation extends Builder {
    ${returning("T", "getRelated getResults save")}
    ${returning("static", "getQuery latestOfMany ofMany oldestOfMany")}
  }
  /**
   * @template T
   * @extends Relation<T>
   */
  class HasOneOrMany extends Relation {
    ${returning("Collection<T>", "createMany getResults")}
  }
  ${subclasses("Relation", TO_ONE)}
  ${subclasses("HasOneOrMany", TO_MANY)}
  class Pivot extends Model {}
}

namespace Illuminate\Database\Eloquent\Factories {
  /** @template T */
  class Factory {
    ${returning("static", "count for has sequence state times")}
    ${returning("T|T[]", "create createOne createQuietly make makeOne")}
  }
  trait HasFactory {
    ${returning("Factory<static>", "factory")}
  }
}

namespace Illuminate\Foundation\Auth {
  class User extends \Illuminate\Database\Eloquent\Model {}
}

namespace Illuminate\Foundation {
  class Application {
    ${byClass("R", "get make makeWith")}
  }
}

namespace {
  /**
   * @template R of \Illuminate\Foundation\Application
   * @param class-string<R> $type
   * @return R
   */
  function app($type) {}
}
`,
};

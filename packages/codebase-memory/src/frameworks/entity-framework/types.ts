import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const LAMBDA = "Action<T> each = null, object more = null";
const awaiting = (result: string, names: string) =>
  functions(result, names.replace(/\w+/g, "$&Async"), LAMBDA);

/** The extensions of `IQueryable` are written as members. It is here, and not in the prelude, to have them. */
export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class IQueryable<T> : IEnumerable<T> {
      ${functions("IQueryable<T>", "AsNoTracking AsQueryable AsSingleQuery AsSplitQuery AsTracking Distinct IgnoreQueryFilters", "")}
      ${functions("IQueryable<T>", "OrderBy OrderByDescending ThenBy ThenByDescending Where", "Action<T> each")}
      ${functions("IQueryable<T>", "Skip TagWith Take", "object value")}
      IQueryable<R> Select<R>(Func<T, R> change);
      IQueryable<R> SelectMany<R>(Func<T, IEnumerable<R>> change);
      IQueryable<R> OfType<R>();
      _including_<T, R> Include<R>(Func<T, R> path);
      IEnumerable<T> AsAsyncEnumerable();
      ${awaiting("Task<T>", "First FirstOrDefault Last LastOrDefault Single SingleOrDefault")}
      ${awaiting("Task<List<T>>", "ToArray ToList")}
      ${awaiting("void", "All Any Average Count ForEach LongCount Max Min Sum")}
    }
    class IOrderedQueryable<T> : IQueryable<T> {}
    class _including_<T, P> : IQueryable<T> { _including_<T, R> ThenInclude<R>(Func<P, R> path); }

    class EntityEntry<T> { T Entity; }
    class DbSet<T> : IQueryable<T> {
      T Find(params object[] key);
      Task<T> FindAsync(params object[] key);
      ${functions("EntityEntry<T>", "Add Attach Remove Update", "T entity")}
      Task<EntityEntry<T>> AddAsync(T entity, object token = null);
      ${functions("IQueryable<T>", "FromSql FromSqlInterpolated FromSqlRaw", "params object[] sql")}
    }
    class DbContext {
      DbSet<T> Set<T>();
      T Find<T>(params object[] key);
      Task<T> FindAsync<T>(params object[] key);
    }
    class IdentityDbContext<T> : DbContext { DbSet<T> Users; }
    class IDbContextFactory<T> { T CreateDbContext(); Task<T> CreateDbContextAsync(object token = null); }

    class EntityTypeBuilder<T> {
      ${functions("void", "HasAlternateKey HasIndex HasKey HasMany HasOne HasQueryFilter Ignore Navigation Property", "Action<T> path")}
    }
    class ModelBuilder { EntityTypeBuilder<T> Entity<T>(Action<EntityTypeBuilder<T>> change = null); }`,
};

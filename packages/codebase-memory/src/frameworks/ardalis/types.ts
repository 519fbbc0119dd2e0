import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const ANY = "params object[] any";

/** A specification with a result type may select something other than the entity, so it is asked for its rows. */
export const types: FrameworkTypes = {
  isAmbient: true,
  declarations: `
    class ISpecificationBuilder<T> {
      ${functions("ISpecificationBuilder<T>", "Include OrderBy OrderByDescending Search Select ThenBy Where", "Action<T> each, object more = null")}
      ${functions("ISpecificationBuilder<T>", "AsNoTracking AsSplitQuery Skip Take ThenInclude", ANY)}
    }
    class ISpecification<T> { IEnumerable<T> Evaluate(object rows); }
    class Specification<T> : ISpecification<T> { ISpecificationBuilder<T> Query; }
    class Specification<T, R> : ISpecification<R> { ISpecificationBuilder<T> Query; }
    class SingleResultSpecification<T> : Specification<T> {}
    class IReadRepositoryBase<T> {
      Task<T> GetByIdAsync(${ANY});
      Task<List<T>> ListAsync();
      Task<List<R>> ListAsync<R>(ISpecification<R> rows, object token = null);
      Task<R> FirstOrDefaultAsync<R>(ISpecification<R> rows, object token = null);
      Task<R> SingleOrDefaultAsync<R>(ISpecification<R> rows, object token = null);
    }
    class IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(${ANY}); }
    class RepositoryBase<T> : IRepositoryBase<T> {}`,
};

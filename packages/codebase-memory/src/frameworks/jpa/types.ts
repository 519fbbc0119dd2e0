import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

export const types: FrameworkTypes = {
  modules: /^(jakarta|javax)\.(inject|persistence)\./,
  declarations: `
    class Provider<T> { T get(); }
    class TypedQuery<T> {
      ${functions("TypedQuery<T>", "setFirstResult setHint setLockMode setMaxResults setParameter", "Object... any")}
      T getSingleResult();
      List<T> getResultList();
      Stream<T> getResultStream();
    }
    class EntityManager {
      ${functions("<T> T", "find getReference", "Class<T> type, Object... key")}
      ${functions("<T> TypedQuery<T>", "createNamedQuery createQuery", "String text, Class<T> type")}
      <T> T merge(T entity);
    }`,
};

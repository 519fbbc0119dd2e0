import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const ANY = "Object... any";
const repositories = (names: string) =>
  names.replace(/\w+/g, (name) => `class ${name}<T, ID> extends CrudRepository<T, ID> {}`);

/** With arguments, `findAll` gives a list or a page, so `_rows_` is both. */
export const types: FrameworkTypes = {
  modules: /^org\.springframework\.(beans\.factory|context|data|http|jdbc\.core|web\.client)\./,
  declarations: `
    class ObjectFactory<T> { T getObject(${ANY}); }
    class ObjectProvider<T> extends ObjectFactory<T> implements Iterable<T> {
      ${functions("T", "getIfAvailable getIfUnique", ANY)}
      ${functions("void", "ifAvailable ifUnique", "Consumer<T> action")}
      ${functions("Stream<T>", "orderedStream stream", "")}
    }
    class BeanFactory {
      <T> ObjectProvider<T> getBeanProvider(Class<T> type);
      <T> Map<String, T> getBeansOfType(Class<T> type, ${ANY});
    }
    ${"ApplicationContext ConfigurableApplicationContext ListableBeanFactory".replace(/\w+/g, "class $& extends BeanFactory {}")}

    class Streamable<T> extends Iterable<T> {
      ${functions("Stream<T>", "get stream", "")}
      List<T> toList();
    }
    class Slice<T> extends Streamable<T> { List<T> content; List<T> getContent(); <R> Slice<R> map(Function<T, R> change); }
    class Page<T> extends Slice<T> { <R> Page<R> map(Function<T, R> change); }
    class PageImpl<T> extends Page<T> { PageImpl(List<T> rows, ${ANY}) {} }
    class _rows_<T> extends Page<T> implements List<T> {}

    class CrudRepository<T, ID> {
      ${functions("T", "findByIdOrNull getById getOne getReferenceById insert save saveAndFlush", ANY)}
      ${functions("Optional<T>", "findById findOne", ANY)}
      ${functions("List<T>", "findAllById saveAll saveAllAndFlush", ANY)}
      List<T> findAll();
      _rows_<T> findAll(Object first, ${ANY});
    }
    ${repositories("JpaRepository ListCrudRepository ListPagingAndSortingRepository PagingAndSortingRepository")}
    ${repositories("CassandraRepository ElasticsearchRepository MongoRepository Neo4jRepository")}
    class JpaSpecificationExecutor<T> extends CrudRepository<T, Object> {}
    class QuerydslPredicateExecutor<T> extends CrudRepository<T, Object> {}

    class HttpEntity<T> { T body; T getBody(); }
    class ResponseEntity<T> extends HttpEntity<T> {}
    class RestTemplate {
      <T> T getForObject(Object url, Class<T> type, ${ANY});
      <T> T postForObject(Object url, Object body, Class<T> type, ${ANY});
      <T> ResponseEntity<T> getForEntity(Object url, Class<T> type, ${ANY});
      <T> ResponseEntity<T> postForEntity(Object url, Object body, Class<T> type, ${ANY});
      <T> ResponseEntity<T> exchange(Object url, Object method, Object body, Class<T> type, ${ANY});
    }`,
};

import { functions } from "../../languages/nominal/prelude-text.js";
import type { FrameworkTypes } from "../descriptor.js";

const operators = (type: string) => `
  static <V> ${type}<V> just(V... values);
  ${functions(`${type}<T>`, "cache defaultIfEmpty doOnError log onErrorResume switchIfEmpty timeout", "Object... any")}
  ${functions(`${type}<T>`, "doOnNext doOnSuccess filter", "Consumer<T> action")}
  <R> ${type}<R> map(Function<T, R> change);
  <R> ${type}<R> flatMap(Function<T, _publisher_<R>> change);
  void subscribe(Consumer<T> action, Object... more);`;

/** Spring Data's reactive repositories are here, because they return these types. */
export const types: FrameworkTypes = {
  modules: /^(reactor\.core\.publisher|org\.springframework\.data)\./,
  declarations: `
    class _publisher_<T> {}
    class Mono<T> extends _publisher_<T> {
      ${operators("Mono")}
      <R> Flux<R> flatMapMany(Function<T, _publisher_<R>> change);
      T block(Object... timeout);
    }
    class Flux<T> extends _publisher_<T> {
      ${operators("Flux")}
      ${functions("T", "blockFirst blockLast", "Object... timeout")}
      Mono<List<T>> collectList();
      Mono<T> next();
    }
    class ReactiveCrudRepository<T, ID> {
      ${functions("Mono<T>", "findById save", "Object any")}
      ${functions("Flux<T>", "findAll findAllById saveAll", "Object... any")}
    }
    class R2dbcRepository<T, ID> extends ReactiveCrudRepository<T, ID> {}
    class ReactiveMongoRepository<T, ID> extends ReactiveCrudRepository<T, ID> {}`,
};

import { functions, subtypesWith } from "../nominal/prelude-text.js";

const subtypes = subtypesWith("extends");

/** The types of the language, of Flutter and of its usual state libraries through which a project's values pass. */
export const PRELUDE = `
class Iterable<E> {
  E _element_, first, last, single, firstOrNull, lastOrNull, singleOrNull;
  Iterable<E> reversed, nonNulls;
  Iterable<(int, E)> indexed;
  Iterable<R> map<R>(R Function(E) change);
  Iterable<R> mapIndexed<R>(R Function(int, E) change);
  Iterable<R> expand<R>(Iterable<R> Function(E) change);
  R fold<R>(R start, R Function(R, E) next);
  E reduce(E Function(E, E) next);
  E elementAt(int index);
  ${functions("Iterable<R>", "whereType cast", "").replaceAll("(", "<R>(")}
  ${functions("Iterable<E>", "where whereNot takeWhile skipWhile", "bool Function(E) test")}
  ${functions("Iterable<E>", "take skip followedBy", "Object other")}
  ${functions("List<E>", "toList toSet toIList", "{bool growable}")}
  ${functions("List<E>", "sort sorted", "[int Function(E, E) order]")}
  ${functions("E", "firstWhere lastWhere singleWhere firstWhereOrNull lastWhereOrNull", "bool Function(E) test, {Object orElse}")}
  ${functions("void", "forEach any every removeWhere indexWhere", "void Function(E) action")}
}
class List<E> extends Iterable<E> {
  E _item_;
  List.of(Iterable<E> all);
  List.from(Iterable<E> all);
  E removeAt(int index);
  E removeLast();
  List<E> sublist(int start, [int end]);
}
${subtypes("List<E>", "Set Queue IList ISet UnmodifiableListView")}
class MapEntry<K, V> { K key; V value; }
class Map<K, V> {
  V _item_;
  Iterable<K> keys;
  Iterable<V> values;
  Iterable<MapEntry<K, V>> entries;
  V remove(K key);
  V putIfAbsent(K key, V Function() make);
  ${functions("void", "forEach map removeWhere", "void Function(K, V) action")}
}
${subtypes("Map<K, V>", "HashMap LinkedHashMap IMap")}
class Future<T> {
  T _awaited_;
  Future<R> then<R>(R Function(T) next, {Object onError});
  Future<T> timeout(Object limit, {Object onTimeout});
}
${subtypes("Future<T>", "FutureOr")}
class Completer<T> { Future<T> future; }
class Stream<T> {
  T _element_;
  Future<T> first;
  Stream<T> where(bool Function(T) test);
  Stream<R> map<R>(R Function(T) change);
  void listen(void Function(T) action, {Object onError, Object onDone, bool cancelOnError});
}
class StreamController<T> { Stream<T> stream; }

class State<T> { T widget; BuildContext context; }
class ValueListenable<T> { T value; }
${subtypes("ValueListenable<T>", "ValueNotifier Rx")}
class GlobalKey<T> { T currentState; }
class AsyncSnapshot<T> { T data, requireData; }
class FutureBuilder<T> {
  FutureBuilder({Key key, Future<T> future, T initialData, void Function(BuildContext, AsyncSnapshot<T>) builder});
}
class StreamBuilder<T> {
  StreamBuilder({Key key, Stream<T> stream, T initialData, void Function(BuildContext, AsyncSnapshot<T>) builder});
}
class ValueListenableBuilder<T> {
  ValueListenableBuilder({Key key, ValueListenable<T> valueListenable, Widget child, void Function(BuildContext, T, Widget) builder});
}

class Cubit<S> { S state; }
class Bloc<E, S> extends Cubit<S> { void on<T>(void Function(T, Object) handler, {Object transformer}); }
${["BlocBuilder", "BlocListener", "BlocConsumer"]
  .map(
    (name) => `class ${name}<B, S> {
  ${name}({Key key, B bloc, Widget child, void Function(BuildContext, S) builder, void Function(BuildContext, S) listener,
    bool Function(S, S) buildWhen, bool Function(S, S) listenWhen});
}`,
  )
  .join("\n")}
class Consumer<T> { Consumer({Key key, Widget child, void Function(BuildContext, T, Widget) builder}); }

class Ref {
  N notifier<N, T>(NotifierProvider<N, T> provider);
  ${functions("T", "watch read refresh", "_Source<T> source").replaceAll("(", "<T>(")}
}
class WidgetRef extends Ref {}
class ConsumerState<T> extends State<T> { WidgetRef ref; }
class Notifier<T> { T state; Ref ref; }
class AsyncNotifier<T> { AsyncValue<T> state; Ref ref; }
${subtypes("Notifier<T>", "StateNotifier")}
class AsyncValue<T> {
  T value, valueOrNull, requireValue;
  ${functions("void", "when maybeWhen whenOrNull", "{void Function(T) data, Object error, Object loading, Object orElse}")}
}
class _Source<T> { _Source<R> select<R>(R Function(T) pick); }
${[
  ["Provider", "T", "T"],
  ["FutureProvider", "T", "AsyncValue<T>"],
  ["StreamProvider", "T", "AsyncValue<T>"],
  ["NotifierProvider", "N, T", "T"],
  ["StateNotifierProvider", "N, T", "T"],
  ["AsyncNotifierProvider", "N, T", "AsyncValue<T>"],
]
  .map(
    ([name, parameters, value]) => `class ${name}<${parameters}> extends _Source<${value}> {
  ${name}(T Function(Ref) create, {String name});
  static _${name}Maker autoDispose, family;
  ${parameters === "T" ? "" : "_Source<N> notifier;"}
  _Source<Future<T>> future;
  ${name}<${parameters}> call(Object argument);
}
class _${name}Maker {
  _${name}Maker autoDispose, family;
  ${name}<${parameters}> call<${parameters}>(T Function(Ref) create, {String name});
}`,
  )
  .join("\n")}
`;

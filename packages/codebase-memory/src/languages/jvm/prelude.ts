import { functions, subtypesWith } from "../nominal/prelude-text.js";

const subtypes = subtypesWith("extends");

/**
 * The prelude declares only the standard types through which a project's values pass. `PROTOCOL` explains the names
 * that are between underscores.
 * A function type's last type parameter is its result. `_extensions_` holds the standard extension functions.
 */
export const PRELUDE = `
interface Function<T, R> { R apply(T value); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface Consumer<T> { void accept(T value); }
interface BiConsumer<T, U> { void accept(T first, U second); }
interface Predicate<T> { boolean test(T value); }
interface Supplier<R> { R get(); }
interface Callable<R> { R call(); }
interface UnaryOperator<T> { T apply(T value); }
interface Comparator<T> {
  int compare(T first, T second);
  ${functions("default Comparator<T>", "comparing comparingDouble comparingInt comparingLong thenComparing", "Consumer<T> key, Object... order").replaceAll(";", " {}")}
}
interface _block_<T, R> { T _receiver_; R invoke(); }

class _constructor_<T> { T newInstance(Object... values); }
class Class<T> {
  T _instance_;
  T cast(Object value);
  T newInstance();
  _constructor_<T> getConstructor(Object... types);
  _constructor_<T> getDeclaredConstructor(Object... types);
}
class KClass<T> { T _instance_; Class<T> java; }

class _holder_<T> { T get(); }
class Optional<T> extends _holder_<T> {
  static <V> Optional<V> of(V value);
  static <V> Optional<V> ofNullable(V value);
  T orElse(T other);
  T orElseGet(Supplier<T> other);
  T orElseThrow(Object... error);
  void ifPresent(Consumer<T> action);
  Optional<T> filter(Predicate<T> test);
  void ifPresentOrElse(Consumer<T> action, Object otherwise);
  Optional<T> or(Object other);
  Stream<T> stream();
  <R> Optional<R> map(Function<T, R> change);
  <R> Optional<R> flatMap(Function<T, Optional<R>> change);
}
class ThreadLocal<T> extends _holder_<T> {}
class AtomicReference<T> extends _holder_<T> {}
class WeakReference<T> extends _holder_<T> {}
class SoftReference<T> extends _holder_<T> {}
class Future<T> extends _holder_<T> {}
class CompletableFuture<T> extends Future<T> {
  static <V> CompletableFuture<V> completedFuture(V value);
  static <V> CompletableFuture<V> supplyAsync(Supplier<V> make, Object... executor);
  T join();
  <R> CompletableFuture<R> thenApply(Function<T, R> change);
  void thenAccept(Consumer<T> action);
}

class Iterator<T> { T _element_; T next(); }
class ListIterator<T> extends Iterator<T> { T previous(); }
class Iterable<T> {
  T _element_;
  Iterator<T> iterator();
  void forEach(Consumer<T> action);
}
class Array<T> extends Iterable<T> { T _item_; }
class Collection<T> extends Iterable<T> {
  ${functions("Stream<T>", "parallelStream stream", "")}
  ${functions("void", "add addAll clear contains containsAll isEmpty remove removeAll size", "Object... any")}
  void removeIf(Predicate<T> test);
}
class List<T> extends Collection<T> {
  static <V> List<V> of(V... values);
  T _item_;
  T get(int index);
  T remove(int index);
  T getFirst();
  T getLast();
  List<T> subList(int from, int to);
  ListIterator<T> listIterator(int... from);
  void sort(Comparator<T> order);
}
class Set<T> extends Collection<T> { static <V> Set<V> of(V... values); }
class Queue<T> extends Collection<T> { T peek(); T poll(); T remove(); T take(); }
class Deque<T> extends Queue<T> {
  T pop(); T getFirst(); T getLast(); T peekFirst(); T peekLast(); T pollFirst(); T pollLast();
  T removeFirst(); T removeLast();
}
class Map<K, V> {
  static class Entry<K, V> { K key; V value; K getKey(); V getValue(); }
  V _item_;
  Entry<K, V> _element_;
  Collection<V> values;
  Set<K> keys;
  V get(K key);
  V getOrDefault(K key, V other);
  V put(K key, V value);
  V remove(K key);
  V computeIfAbsent(K key, Function<K, V> make);
  Collection<V> values();
  Set<K> keySet();
  ${functions("void", "clear containsKey containsValue isEmpty putAll size", "Object... any")}
  Set<Entry<K, V>> entrySet();
  void forEach(BiConsumer<K, V> action);
}
${subtypes("List<T>", "AbstractList ArrayList CopyOnWriteArrayList LinkedList MutableList Vector")}
${subtypes("Set<T>", "AbstractSet EnumSet HashSet LinkedHashSet MutableSet SortedSet TreeSet")}
${subtypes("Deque<T>", "ArrayDeque BlockingQueue ConcurrentLinkedQueue PriorityQueue Stack")}
${subtypes("Map<K, V>", "AbstractMap ConcurrentHashMap ConcurrentMap EnumMap HashMap LinkedHashMap")}
${subtypes("Map<K, V>", "MutableMap SortedMap TreeMap")}
${subtypes("Iterable<T>", "Sequence")}

class Stream<T> {
  static <V> Stream<V> of(V... values);
  ${functions("Stream<T>", "dropWhile filter peek takeWhile", "Predicate<T> test")}
  ${functions("Stream<T>", "distinct limit parallel skip", "long... count")}
  Stream<T> sorted(Comparator<T>... order);
  ${functions("Optional<T>", "max min", "Comparator<T> order")}
  ${functions("void", "forEachOrdered mapToDouble mapToInt mapToLong", "Consumer<T> action")}
  <R> R collect(_collector_<T, R> collector);
  <R> Stream<R> map(Function<T, R> change);
  <R> Stream<R> flatMap(Function<T, Stream<R>> change);
  void forEach(Consumer<T> action);
  boolean anyMatch(Predicate<T> test);
  boolean allMatch(Predicate<T> test);
  boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst();
  Optional<T> findAny();
  List<T> toList();
}
class _collector_<T, R> {
  ${functions("_collector_<T, List<T>>", "toCollection toList toSet toUnmodifiableList toUnmodifiableSet", "Object... any")}
  ${functions("<K, V> _collector_<T, Map<K, V>>", "toMap toUnmodifiableMap", "Function<T, K> key, Function<T, V> value, Object... more")}
  ${functions("<K> _collector_<T, Map<K, List<T>>>", "groupingBy partitioningBy", "Function<T, K> key")}
  void groupingBy(Consumer<T> key, _collector_<T, Object> values);
  ${functions("void", "summingDouble summingInt summingLong", "Consumer<T> amount")}
}
class Collections { ${functions("static <T> List<T>", "singleton singletonList", "T value")} }
class ServiceLoader<T> extends Iterable<T> { static <V> ServiceLoader<V> load(Class<V> type, Object... loader); }
class Thread { ${functions("void", "interrupt join start", "Object... any")} }
class StringBuilder { ${functions("StringBuilder", "append appendLine insert", "Object... any")} }
class Objects { static <T> T requireNonNull(T value, Object... message); }
class Arrays {
  static <T> List<T> asList(T... values);
  static <T> Stream<T> stream(T[] values);
}

class _extensions_ {
  <T> T apply(T self, _block_<T, Object> block);
  <T, R> R run(T self, _block_<T, R> block);
  <T, R> R with(T self, _block_<T, R> block);
  <T> List<T> buildList(_block_<List<T>, Object> block);
  void buildString(_block_<StringBuilder, Object> block);
  <T> T also(T self, Consumer<T> block);
  <T> T takeIf(T self, Predicate<T> test);
  <T> T takeUnless(T self, Predicate<T> test);
  <T, R> R let(T self, Function<T, R> block);
  <T, R> R use(T self, Function<T, R> block);
  <T> T checkNotNull(T value, Object... message);
  <T> T requireNotNull(T value, Object... message);
  <T, R> List<R> map(Iterable<T> self, Function<T, R> change);
  <T, R> List<R> mapNotNull(Iterable<T> self, Function<T, R> change);
  <T> void forEachIndexed(Iterable<T> self, BiConsumer<Integer, T> action);
  ${functions("<T> List<T>", "arrayOf listOf listOfNotNull mutableListOf setOf mutableSetOf", "T... values")}
  ${functions("<T> T", "find first firstOrNull last lastOrNull single singleOrNull", "Iterable<T> self, Predicate<T>... test")}
  ${functions("<T> List<T>", "asSequence distinct filter filterNot onEach sortedBy toList toMutableList toSet", "Iterable<T> self, Predicate<T>... test")}
  ${functions("<T> void", "all any associate associateBy count flatMap forEach groupBy none sumOf", "Iterable<T> self, Consumer<T> action")}
}
`;

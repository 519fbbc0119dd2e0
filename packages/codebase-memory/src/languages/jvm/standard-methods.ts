import { knownMethods } from "../known-methods.js";

const OBJECT = "clone equals finalize getClass hashCode notify notifyAll toString wait";
const ITERABLE = "forEach iterator spliterator";
const COLLECTION = `${ITERABLE} add addAll clear contains containsAll isEmpty parallelStream remove removeAll removeIf
  retainAll size stream toArray`;
const MAP = `clear compute computeIfAbsent computeIfPresent containsKey containsValue entrySet forEach get getOrDefault
  isEmpty keySet merge put putAll putIfAbsent remove replace replaceAll size values`;
const ENDS = "addFirst addLast getFirst getLast removeFirst removeLast reversed";

const ROWS: [types: string, methods: string][] = [
  ["Any Cloneable Object RandomAccess Record Serializable", ""],
  ["AutoCloseable Closeable Flushable", "close flush"],
  ["Callable Runnable", "call run"],
  ["TimerTask", "cancel run scheduledExecutionTime"],
  [
    "BiConsumer BiFunction BiPredicate BinaryOperator Consumer Function Predicate Supplier UnaryOperator",
    "accept and andThen apply compose get negate or test",
  ],
  [
    "Comparable Comparator",
    "compare compareTo reversed thenComparing thenComparingDouble thenComparingInt thenComparingLong",
  ],
  [
    "Thread",
    `currentThread getContextClassLoader getId getName getPriority getStackTrace getState getThreadGroup interrupt
     interrupted isAlive isDaemon isInterrupted join resume run setContextClassLoader setDaemon setName setPriority
     setUncaughtExceptionHandler sleep start stop suspend yield`,
  ],
  ["Executor FileFilter FilenameFilter InvocationHandler ThreadFactory", "accept execute invoke newThread"],
  ["FileVisitor SimpleFileVisitor", "postVisitDirectory preVisitDirectory visitFile visitFileFailed"],
  [
    "GenericArrayType ParameterizedType WildcardType",
    "getActualTypeArguments getGenericComponentType getLowerBounds getOwnerType getRawType getTypeName getUpperBounds",
  ],
  // An enum's implicit superclass has its name in lower case, as `foreignType` gives it.
  ["Enum enum", "compareTo describeConstable getDeclaringClass name ordinal valueOf"],
  ["Number", "byteValue doubleValue floatValue intValue longValue shortValue"],
  ["CharSequence", "charAt chars codePoints isEmpty length subSequence"],
  ["ThreadLocal _holder_", "get initialValue remove set"],
  [
    "Error Exception IOException IllegalArgumentException IllegalStateException RuntimeException Throwable",
    `addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace getSuppressed initCause
     printStackTrace setStackTrace`,
  ],
  [
    "Appendable FilterInputStream FilterOutputStream InputStream OutputStream Reader Writer",
    `append available close flush mark markSupported read readAllBytes readNBytes ready reset skip skipNBytes
     transferTo write`,
  ],
  ["Enumeration", "asIterator hasMoreElements nextElement"],
  ["Iterator", "forEachRemaining hasNext next remove"],
  ["ListIterator", "add hasPrevious nextIndex previous previousIndex set"],
  ["Iterable", ITERABLE],
  ["AbstractCollection AbstractSet Collection HashSet MutableSet Set", COLLECTION],
  [
    "AbstractList ArrayList List MutableList",
    `${COLLECTION} ${ENDS} ensureCapacity get indexOf lastIndexOf listIterator removeRange replaceAll set sort subList
     trimToSize`,
  ],
  ["SortedSet", `${COLLECTION} ${ENDS} comparator first headSet last subSet tailSet`],
  ["AbstractQueue Queue", `${COLLECTION} element offer peek poll`],
  ["AbstractMap HashMap Map MutableMap", MAP],
  [
    "LinkedHashMap SortedMap",
    `${MAP} comparator firstEntry firstKey headMap lastEntry lastKey pollFirstEntry pollLastEntry putFirst putLast
     removeEldestEntry reversed sequencedEntrySet sequencedKeySet sequencedValues subMap tailMap`,
  ],
  ["Entry SimpleEntry SimpleImmutableEntry", "getKey getValue setValue"],
];

export const mayHaveMethod = knownMethods(ROWS.map(([types, methods]) => [types, `${OBJECT} ${methods}`]));

export { AmkError, isAmkError, isError, messageOf, systemErrorCode } from "./errors.js";
export { shippedFile } from "./own-files.js";
export type { ErrorKind } from "./errors.js";
export type { CodeAnchor, CodeCitation, CodeGraph, LocatedSymbol, Radius } from "./services/code-graph.js";
export type {
  CodeChanges,
  CodeUse,
  DanglingImport,
  MissingKey,
  StaleGenerated,
  DanglingUse,
  IndexedFile,
  SimilarSymbol,
  SymbolChange,
} from "./services/code-changes.js";
export type { ConversationEntry, Conversations } from "./services/conversations.js";
export { embedderForSearch } from "./services/embedder.js";
export type { Embedder, VectorCoverage, Vectors } from "./services/embedder.js";
export type {
  Migration,
  PostgresConnection,
  PostgresStore,
  PostgresTransaction,
  PostgresValue,
  TransactionOptions,
} from "./services/postgres.js";
export { obtain } from "./services/provided.js";
export type { Provided } from "./services/provided.js";
export type {
  Briefing,
  BriefItem,
  BriefRequest,
  CodeName,
  CodePlace,
  ExcerptLine,
  Freshness,
  TiedMemory,
} from "./skill/briefing.js";
export type { KitImport, KitImportRequest, StaleClaim, StaleClaimsRequest } from "./skill/arrival.js";
export { checkArguments, checkCalls, KEYS } from "./skill/arguments.js";
export type { KeysOf, Signatures } from "./skill/arguments.js";
export { assertCompatible, composeSkills } from "./skill/compose.js";
export type { Kit, SkillSource } from "./skill/compose.js";
export type { Pointer } from "./skill/pointers.js";
export type { Finding, Findings, FindingsRequest, FindingsSource } from "./skill/findings.js";
export type { Check, Guidance, SkillDocument } from "./skill/guidance.js";
export type { Serving } from "./skill/serving.js";
export { SKILL_API_VERSION } from "./skill/contract.js";
export type {
  Confirm,
  Effect,
  Engine,
  FieldSchema,
  InputSchema,
  Operation,
  OperationContext,
  Outcome,
  Progress,
  Reporter,
  Services,
  Skill,
  SkillContext,
} from "./skill/contract.js";
export type { HookEvent, Hooks, Offer } from "./skill/hooks.js";
export type { PrivateData } from "./skill/private-data.js";
export type { Prompt } from "./skill/prompts.js";
export type { ForgetRequest, PrivateCopy } from "./skill/forgetting.js";

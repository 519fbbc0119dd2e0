export const PRD_ROLES = ["problem", "criteria", "non-goals", "questions", "assumptions"] as const;
export const TRD_ROLES = ["approach", "alternatives", "tests", "rollback", "blast-radius"] as const;

/** What a section is for, whatever its heading says. */
export type Role = (typeof PRD_ROLES)[number] | (typeof TRD_ROLES)[number];

// English first, starting with the name that amk uses; then German, French, Spanish, Portuguese and Italian;
// then Russian, Chinese, Japanese and Korean.
const NAMES: Record<Role, string> = {
  problem: `Problem, problem statement, the problem, motivation, why,
    Problemstellung, problème, problema,
    проблема, 问题, 問題, 问题描述, 问题陈述, 課題, 문제`,
  criteria: `Acceptance criteria, acceptance criterion, acceptance, criteria, success criteria, definition of done,
    Akzeptanzkriterien, Abnahmekriterien, critères d'acceptation, criterios de aceptación, critérios de aceitação,
    critérios de aceite, criteri di accettazione,
    критерии приёмки, 验收标准, 驗收標準, 验收条件, 受け入れ基準, 受け入れ条件, 受入基準, 인수 기준, 인수 조건, 수용 기준`,
  "non-goals": `Non-goals, out of scope, not in scope,
    Nicht-Ziele, non-objectifs, hors périmètre, no objetivos, fuera de alcance, não objetivos, fora do escopo,
    non obiettivi,
    не цели, вне рамок, 非目标, 非目標, 対象外, スコープ外, 비목표, 범위 외`,
  questions: `Open questions, questions, unresolved questions, outstanding questions, open issues, unknowns,
    offene Fragen, questions ouvertes, preguntas abiertas, questões em aberto, perguntas em aberto, domande aperte,
    открытые вопросы, 待解决问题, 待解决的问题, 待定问题, 未决问题, 开放问题, 开放性问题, 未解決の質問, 未解決の問題,
    未決事項, 미해결 질문`,
  assumptions: `Assumptions, key assumptions,
    Annahmen, hypothèses, supuestos, suposiciones, premissas, suposições, assunzioni, ipotesi,
    допущения, предположения, 假设, 假設, 前提, 前提条件, 仮定, 가정`,
  approach: `Approach, technical approach, proposed approach, design, technical design, solution, proposed solution,
    plan, implementation, implementation plan,
    Ansatz, Vorgehen, Lösungsansatz, approche, enfoque, abordagem, approccio,
    подход, решение, 方案, 技术方案, 方法, 方針, アプローチ, 접근 방식, 접근 방법`,
  alternatives: `Rejected alternatives, alternatives, alternatives considered, alternatives rejected,
    considered alternatives, options considered, rejected options,
    Alternativen, verworfene Alternativen, alternatives rejetées, alternatives écartées, alternativas,
    alternativas descartadas, alternativas rechazadas, alternativas rejeitadas, alternative scartate,
    альтернативы, отклонённые альтернативы, 备选方案, 替代方案, 被否决的方案, 代替案, 却下した代替案, 대안`,
  tests: `Tests, testing, test plan, test strategy, testing strategy, verification, a test for each criterion,
    Testplan, Teststrategie, plan de test, pruebas, plan de pruebas, testes, plano de testes,
    тесты, тестирование, 测试, 測試, 测试计划, 测试策略, テスト, テスト計画, 테스트`,
  rollback: `Rollback, rollback plan, rollback strategy, backout plan,
    Rücknahme, retour arrière, reversión, reversão, ripristino,
    откат, 回滚, 回滚方案, 回滾, ロールバック, 切り戻し, 롤백`,
  "blast-radius": `Blast radius, impact, impact analysis, affected code,
    Auswirkungen, rayon d'impact, impacto, radio de impacto, raio de impacto, impatto,
    влияние, область влияния, 影响范围, 影響範圍, 影響範囲, 영향 범위`,
};

/** Case, accents, numbering, emoji and a plural make no difference. "Approach 2" is still not "Approach". */
function keyOf(name: string): string {
  return name
    .replace(/^\P{L}*(?:[IVX]+|[A-Z]|[一二三四五六七八九十]+)[.)、]/u, "")
    .normalize("NFKD")
    .replace(/^\P{L}+|[^\p{L}\p{Nd}]/gu, "")
    .toLowerCase()
    .replace(/s$/, "");
}

const ROLES = [...PRD_ROLES, ...TRD_ROLES];
const BY_KEY = new Map(ROLES.flatMap((role) => NAMES[role].split(",").map((name) => [keyOf(name), role])));

/** More than one for a heading such as "Assumptions and open questions". */
export function rolesOf(heading: string, mark?: string): Role[] {
  const marked = ROLES.filter((role) => role === mark);
  if (marked.length > 0) return marked;
  const parts = heading.split(/\band\b|[&/()（）,]/i);
  return [...new Set([heading, ...parts].flatMap((part) => BY_KEY.get(keyOf(part)) ?? []))];
}

export function headingOf(role: Role): string {
  return NAMES[role].slice(0, NAMES[role].indexOf(","));
}

import { expect, test } from "vitest";
import { filler, open, texts } from "./support.js";

/** A stored text, and two words that it has only in other forms. */
const CASES = [
  ["Срок действия токена истекает после перезапуска серверов", "токен сервер"],
  ["Новый пользователь", "новые пользователи"],
  ["Błąd w migracji tabel użytkowników został naprawiony", "migracja użytkownik"],
  ["Kopia bazy danych", "baza kopie"],
  ["Käyttäjien salasanat tallennetaan tietokantaan", "salasana tietokanta"],
  ["Palvelimen asetukset", "palvelimella asetuksia"],
  ["Kullanıcıların dosyaları sunucuda saklanıyor", "dosya sunucu"],
  ["Siparişlerdeki hatalar", "hata sipariş"],
  ["يتم حفظ الملفات في مجلدات المستخدمين", "ملف مستخدم"],
  ["הבדיקות נכשלות בשרתים החדשים", "בדיקה שרת"],
  ["Las facturas se envían cuando terminamos los pagos", "enviar terminar"],
  ["Die Rechnungen werden in den Häusern gedruckt", "Rechnung Haus"],
  ["Les utilisateurs peuvent télécharger leurs journaux", "téléchargement journal"],
  ["Οι χρήστες αλλάζουν κωδικούς", "χρήστης κωδικός"],
];

test.each([0, 80])(
  "each word of a short query meets its other forms, with %i entries after them",
  async (count) => {
    const memory = await open();
    await memory.recordMany([...CASES.map(([text]) => ({ session: text, text })), ...filler(count)]);
    const missed: string[] = [];
    for (const [text, query] of CASES) {
      const [hit] = (await memory.recall(query)).items;
      if (hit?.text !== text || hit.isContext) missed.push(query);
      for (const word of query.split(" "))
        if (!texts(await memory.recall(word)).includes(text)) missed.push(word);
    }
    expect(missed).toEqual([]);
  },
);

test("a question does not match on its articles, and English words gain no foreign stems", async () => {
  const memory = await open();
  for (const text of [...CASES.map(([stored]) => stored), "The date is in the scheme"])
    await memory.remember(text);
  for (const query of [
    "¿Dónde están las claves de los clientes?",
    "Wo werden die Schlüssel abgelegt?",
    "die Migration",
    "Что после обеда?",
    "data schema",
  ])
    expect([query, texts(await memory.recall(query))]).toEqual([query, []]);
});

test("a prompt is offered what was said in other forms", async () => {
  const memory = await open();
  await memory.remember(CASES[2][0]);
  const [offer] = await memory.handle({
    type: "prompt",
    session: "s",
    text: "Jak działa migracja tabeli użytkownika?",
  });
  expect(offer.text).toContain("naprawiony");
});

const fold = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[^\p{L}\d\s]/gu, "");

/** Whether every typed word is somewhere in `texts`. */
export function mentions(texts: (string | undefined)[], typed: string): boolean {
  const text = fold(texts.join(" "));
  return fold(typed)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

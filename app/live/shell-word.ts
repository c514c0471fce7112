/** Quotes one word for a POSIX shell. Backslashes and `!` stay outside the quotes, where fish and csh read them alike. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replace(/['\\!]/g, "'\\$&'")}'`;
}

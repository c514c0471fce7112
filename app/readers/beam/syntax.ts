// Erlang and Elixir terms as they are printed.

const QUOTED_ATOM = String.raw`'(?:[^'\\\n]|\\.)*'`;
/** Bare atoms may hold Latin-1 letters. */
export const ATOM = String.raw`(?:[a-zß-ÿ][\w@À-ÿ]*|${QUOTED_ATOM})`;
/** `{Module, Function, Arity}` */
export const MFA = String.raw`\{\s*${ATOM},\s*${ATOM},\s*\d+\s*\}`;
export const PID_OR_PORT = String.raw`(?:#Port)?<\d+(?:\.\d+)+>`;

const ELIXIR_PREFIX = 'Elixir.';
const MFA_PARTS = new RegExp(String.raw`^\{\s*(${ATOM}),\s*(${ATOM}),\s*(\d+)`);
const QUOTED = new RegExp(QUOTED_ATOM, 'g');
const SIMPLE_VALUE = String.raw`(?:${ATOM}|\d+|${PID_OR_PORT}|#Ref<[\d.]+>|\.\.\.)`;
const TERM_PIECE = new RegExp(String.raw`^(?:[\s{}[\],|]|${SIMPLE_VALUE}(?=[}\],|]|$))+\.?$`);
const MAY_BE_ELIXIR = /[:A-Z]/;
const ELIXIR_TOKEN = new RegExp(
  String.raw`${QUOTED_ATOM}|:"(?<quoted>(?:[^"\\]|\\.)*)"|:(?<atom>[a-z_][\w@]*[?!]?)|(?<key>\b[a-z_]+):(?= |$)|#PID|(?<![#\w])(?<alias>[A-Z][\w.]*)`,
  'g',
);

export function unquote(atom: string): string {
  return atom.startsWith("'") ? atom.slice(1, -1).replace(/\\(.)/g, '$1') : atom;
}

/** "ets:select/2" or "Enum.map/2" for text that matches `MFA`, and else the atom or string itself. */
export function functionName(term: string): string {
  const parts = MFA_PARTS.exec(term);
  if (!parts) return term.startsWith('"') ? term.slice(1, -1) : unquote(term);
  const [module, name] = [unquote(parts[1]), unquote(parts[2])];
  const qualified = module.startsWith(ELIXIR_PREFIX)
    ? `${module.slice(ELIXIR_PREFIX.length)}.${name}`
    : `${module}:${name}`;
  return `${qualified}/${parts[3]}`;
}

/** Spells Elixir's atoms and pids as Erlang does, and `key: value` as `key, value`. Erlang's text stays as it is. */
export function inErlangSpelling(text: string): string {
  if (!MAY_BE_ELIXIR.test(text)) return text;
  return text.replace(ELIXIR_TOKEN, (token: string, quoted?: string, atom?: string, key?: string, alias?: string) => {
    if (key) return `${key},`;
    if (alias) return `'${ELIXIR_PREFIX}${alias}'`;
    if (atom) return /^_|[?!]$/.test(atom) ? `'${atom}'` : atom;
    if (quoted !== undefined) return `'${quoted.replaceAll("'", "\\'")}'`;
    return token === '#PID' ? '' : token;
  });
}

/** Whether a line could go on with a term that holds only atoms, whole numbers and pids. Printers indent such lines. */
export function continuesTerm(text: string): boolean {
  return /^[\s\]}]/.test(text) && TERM_PIECE.test(text);
}

/** How many more brackets the text opens than it closes. */
export function bracketsOpened(text: string): number {
  let depth = 0;
  const bare = text.includes("'") ? text.replace(QUOTED, '') : text;
  for (let at = 0; at < bare.length; at++) {
    const character = bare[at];
    if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  return depth;
}

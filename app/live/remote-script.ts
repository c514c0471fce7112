import { shellWord } from './shell-word';

/** Ends a line of the script's output after which it starts again from an earlier file. */
export const NEXT_ROUND = '-- stallsight: the files have changed --';
/** Ends the line after each file of a round but the last. */
export const NEXT_FILE = '-- stallsight: the next file --';
/** While two VMs write at once, each round sends both files again, so they come ten seconds apart. */
const LOOKS_PER_ROUND = 20;

/**
 * What ssh runs: it prints a log's files, oldest first, and follows the last. When the files change it prints the
 * latest ones again, since `tail -F` would miss those rotated meanwhile and never finds JDK 8's `.current` files.
 * It needs only a POSIX shell, and writes nothing. `idleMs` is how long ago all had been sent, if ever.
 */
export function remoteScript(path: string, idleMs: number | null): string {
  const relative = path.replace(/^~\/+/, '');
  const log = (relative.startsWith('/') ? relative : `./${relative}`)
    .split(/%(?:p|t|hn)/)
    .map((part) => part && shellWord(part))
    .join('*');
  const script = [
    `list() { ls -1dLtr $1 ${log} ${log}.[0-9]* ${log}-[0-9]* 2>/dev/null; }`,
    `unchanged() { [ "$(list -i | sort)" = "$listing" ]; }`,
    `other() { list | grep -vxF "$followed" | tail -n 1 | while IFS= read -r name; do ls -ldLn "$name"; done; }`,
    `alone() { [ $((wait -= 1)) -gt 0 ] || [ "$(other)" = "$before" ] || { wait=${LOOKS_PER_ROUND}; false; }; }`,
    // Truncation shows at the file's start, even if it has grown back.
    `intact() { now=$(head -c 4096 "$file" | tr -d '\\000'); case $now in "$start"*) start=$now;; *) false;; esac; }`,
    `recent() { list | while IFS= read -r file; do find -L "$file" -prune $age; done; }`,
    `send() { command exec 3<"$file" || { unchanged && exit 1; }; unchanged || return; case $file in *.gz) gzip -dc <&3;; *) cat <&3;; esac; }`,
    `age='${idleMs === null ? '' : `-mmin -${Math.ceil(idleMs / 60_000) + 2}`}'`,
    `wait=0; while :; do listing=$(list -i | sort)`,
    `[ -n "$listing" ] || { printf '%s does not exist\\n' ${shellWord(path)} >&2; exit 1; }`,
    // One file more than is recent, so that the output overlaps what was sent before.
    `left=$(($(recent | wc -l) + 1)); files=$(list | tail -n $left); all=yes`,
    `IFS=$(printf '\\n\\t'); set -f; set -- $files; set +f; unset IFS`,
    // Rotation can leave two files with the same date, of which the current one is the later.
    `for last; do :; done; late=`,
    `for file; do shift; case $late:$file in :*.current) [ "$last" -nt "$file" ] || { late=$file; continue; };; esac; set -- "$@" "$file"; done`,
    `followed=\${late:-$last}; before=$(other)`,
    `for file in "$@" \${late:+"$late"}; do start=; intact; send || { all=; break; }; [ "$file" = "$followed" ] || echo '${NEXT_FILE}'; done`,
    // The blank line fails once ssh is gone, which ends the script.
    `while [ -n "$all" ] && unchanged && intact && alone; do age='-mmin -2'; cat <&3; echo >&2 || exit; sleep 0.5 2>/dev/null || sleep 1; done`,
    `echo '${NEXT_ROUND}' || exit; done`,
  ].join('; ');
  return `exec sh -c ${shellWord(script)}`;
}

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** A key press as the commands name it, or null if it has a modifier that none uses. */
export function keyName({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyPress, platform: string): string | null {
  const [command, other] = platform === 'darwin' ? [metaKey, ctrlKey] : [ctrlKey, metaKey];
  if (altKey || other) return null;
  // A keyboard without Latin letters goes by the key's place.
  const letter = /^[a-z]$/i.test(key) ? key : /^\p{L}$/u.test(key) && /^Key(\w)$/.exec(code)?.[1];
  const name = letter ? (shiftKey ? 'Shift+' : '') + letter.toUpperCase() : key.replace('Escape', 'Esc');
  return command ? `Ctrl+${name}` : name;
}

/** "Ctrl+Shift+O" as this system writes it. */
export function shortcutText(shortcut: string, platform = window.desktop.platform): string {
  if (platform !== 'darwin') return shortcut;
  return shortcut
    .replace('Ctrl+Shift+', '⇧⌘')
    .replace(/^Ctrl\+(?=\w$)/, '⌘')
    .replace(/^Shift\+(?![a-z])/, '⇧');
}

import { expect, test } from 'vitest';
import { commands } from '../../app/api/commands';
import { keyName, shortcutText } from '../../renderer/ui/shortcuts';

const PLAIN = { code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };

test.each([
  ['linux', { key: 'k', ctrlKey: true }, 'Ctrl+K'],
  ['darwin', { key: 'k', metaKey: true }, 'Ctrl+K'],
  // Control+K deletes to the end of a line on macOS, and the Windows key belongs to the system.
  ['darwin', { key: 'k', ctrlKey: true }, null],
  ['win32', { key: 'e', metaKey: true }, null],
  ['linux', { key: 'E', shiftKey: true }, 'Shift+E'],
  // Caps lock.
  ['linux', { key: 'E' }, 'E'],
  ['linux', { key: '?', shiftKey: true }, '?'],
  ['win32', { key: 'ц', code: 'KeyW' }, 'W'],
  // A French keyboard.
  ['linux', { key: ',', code: 'KeyM' }, ','],
  ['linux', { key: '1', code: 'Digit1', shiftKey: true }, '1'],
])('on %s, %o is %s', (platform, press, name) => {
  expect(keyName({ ...PLAIN, ...press }, platform)).toBe(name);
});

test('keys are written as the system writes them', () => {
  const keys = ['Ctrl+K', 'Ctrl+Shift+O', 'Shift+E', 'Shift+drag', 'Ctrl+wheel'];
  expect(keys.map((key) => shortcutText(key, 'darwin'))).toEqual(['⌘K', '⇧⌘O', '⇧E', 'Shift+drag', 'Ctrl+wheel']);
  expect(keys.map((key) => shortcutText(key, 'win32'))).toEqual(keys);
});

test('no key has two commands', () => {
  const keys = commands.flatMap(({ keys = [] }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});

/** Before the method may come a class loader and a module, and inside the brackets a module again. */
const FRAME = /^(?:[^\s/(]*\/(?!0x|\d)){0,2}(?<method>[^\s(][^(]*)\([^()]*?(?::(?<line>\d+))?\)$/;
/** A hidden class has an address or a hash in its name, which differs from VM to VM. */
const HIDDEN_CLASS_SUFFIX = /(?:\$\d+)?\/(?:0x[\da-f]+|\d+)/;

/** "com.shop.PriceCache.lookup:88" from a frame as Java prints it, or null for other text. */
export function frameOf(printed: string): string | null {
  const found: Partial<Record<string, string>> | undefined = FRAME.exec(printed)?.groups;
  if (!found?.method) return null;
  return found.method.replace(HIDDEN_CLASS_SUFFIX, '') + (found.line ? `:${found.line}` : '');
}

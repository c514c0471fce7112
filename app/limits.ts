// What input may ask of us. docs/limits.md states each, with those that the readers keep.

/** Logs shrink about 20 times, and a line that only repeats over 300 times. */
export const MAX_UNPACK_RATIO = 200;
/** Up to here any ratio passes. */
export const FREELY_UNPACKED_BYTES = 128 << 20;
/** Counted apart: a log that was copied and truncated begins with as many NULs as it has ever held bytes. */
export const MAX_UNPACKED_NULS = 2 ** 32;
/** In an archive, or in one source of a session. */
export const MAX_FILES = 100_000;
/** A session's manifest, or a list of its files. */
export const MAX_DESCRIPTION_BYTES = 16 << 20;

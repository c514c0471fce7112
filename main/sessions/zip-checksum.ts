// The build gives this to the zip library in place of buffer-crc32, which takes a quarter of the time of a save.
export { crc32 as unsigned } from 'node:zlib';

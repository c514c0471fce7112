const SWITCH_OR_NUMBER = /^-XX:(?:[+-]\w+|\w+=-?\d+(?:[.,]\d+)?[kmgt]?)$/i;
/** Any other word could be a file or a command. */
const WORD = /^-XX:(?:G1LogLevel|ShenandoahGC(?:Heuristics|Mode)|NativeMemoryTracking)=[a-z]+$/;
const FILE_OR_COMMAND = /^-XX:(?:On\w*Error|\w*(?:Path|File|Dir))=/;

/** Whether an `-XX` option says only how the VM is tuned, and so may be shown and shared. */
export function isTuningFlag(option: string): boolean {
  return (SWITCH_OR_NUMBER.test(option) && !FILE_OR_COMMAND.test(option)) || WORD.test(option);
}

/** A JVM that runs on this machine. */
export interface LocalJvm {
  pid: number;
  /** The main class or jar. Never arguments, which may hold secrets. */
  name: string;
  /** As `java -version` gives it: "1.8.0_472", "21.0.10". */
  version: string | null;
  collector: string | null;
  user: string;
  /** Why it cannot be attached, as a whole sentence. Null if nothing is known to be in the way. */
  obstacle: string | null;
}

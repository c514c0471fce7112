/** An Erlang node that this machine's epmd knows. */
export interface LocalNode {
  /** What comes before the @, which is all that epmd knows. It can be attached by this name alone. */
  name: string;
  /** Where it listens for distribution. */
  port: number;
}

/** Where a node's distribution port is reached without asking epmd, as through an SSH tunnel. */
export interface NodeAddress {
  host: string;
  port: number;
}

export interface NodeTarget {
  /** "shop@db1.example.com", "shop@db1", or "shop" for a node on this machine. */
  node: string;
  /** Never stored, logged or shown. */
  cookie: string;
  address?: NodeAddress;
}

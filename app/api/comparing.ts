export const comparingRequests = {};

export type ComparingApi = Record<never, never>;

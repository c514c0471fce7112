/** The one flag, from JDK 9 on, that fills every view that a GC log can fill. */
export const FULL_LOGGING =
  '-Xlog:gc*,gc+phases=debug,gc+phases+task=trace,safepoint:file=gc.log:time,uptime,level,tags';

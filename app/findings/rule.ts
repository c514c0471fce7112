import type { Run } from '../model/run';
import type { Range } from '../model/time';
import type { Found } from '../queries/find-events';
import type { EventRef } from '../session/manifest';

export interface Finding {
  /** Scripts rely on it. */
  rule: string;
  /** `unchecked`: the run lacks what the rule needs, and `advice` says what to turn on. */
  status: 'found' | 'clear' | 'unchecked';
  title: string;
  /** The figures behind the verdict, in a sentence or two. */
  evidence: string;
  advice: string;
  /** Where it was worst; null for evidence without time. */
  range: Range | null;
  /** Null unless found. */
  severity: 'severe' | 'warning' | null;
  /** The time that it cost. Findings can share pauses, so these do not add up. */
  lostMs: number | null;
  /** Its incident's rank, from 1. A cause and its effects share one, and the cause comes first. Null unless found. */
  incident: number | null;
  /** The raw line of its worst event. */
  place: { file: string; line: number } | null;
}

/** With the event that the window opens. */
export interface LinkedFinding extends Finding {
  event: EventRef | null;
}

/** What a rule answers. */
export interface Ruling extends Pick<Finding, 'status' | 'title' | 'evidence' | 'advice' | 'range'> {
  isSevere?: boolean;
  lostMs?: number;
  worst?: Found;
  /** How much of the stopped time in a range is this finding's doing. */
  lostIn?: (range: Range) => number;
}

export interface Rule {
  name: string;
  /** The rules whose findings this one brings about, if they are close in time. */
  leadsTo?: readonly string[];
  /** It says that time was lost and not why, so it joins the findings that account for that time. */
  isSymptom?: boolean;
  /** A null range is the whole run. Null where the rule does not apply to this kind of run. */
  check(run: Run, range: Range | null): Ruling | null;
}

export function clear(title: string, evidence: string): Ruling {
  return { status: 'clear', title, evidence, advice: '', range: null };
}

export function unchecked(title: string, evidence: string, advice: string): Ruling {
  return { status: 'unchecked', title, evidence, advice, range: null };
}

/** Joins the sentences that apply. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

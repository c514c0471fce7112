import type { ReactElement } from 'react';

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  /** The label of each value, in order. */
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}

/** A few choices, all in sight. */
export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactElement {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {options[option]}
        </button>
      ))}
    </div>
  );
}

/** Many choices in little room. */
export function Picker<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>): ReactElement {
  return (
    <select
      className="picker"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      {(Object.keys(options) as Value[]).map((option) => (
        <option key={option} value={option}>
          {options[option]}
        </option>
      ))}
    </select>
  );
}

import { Fragment, useState, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../../app/format';

const STEP = 100;

interface CappedProps<Item> {
  items: Item[];
  /** How many show at first. */
  first: number;
  show: (item: Item) => ReactNode;
}

/** The start of a list that may be very long, and a button for more. */
export function Capped<Item>({ items, first, show }: CappedProps<Item>): ReactElement {
  const [most, setMost] = useState(first);
  return (
    <>
      {items.slice(0, most).map((item, index) => (
        <Fragment key={index}>{show(item)}</Fragment>
      ))}
      {items.length > most && (
        <button className="link" onClick={() => setMost(most + STEP)}>
          {formatCount(items.length - most)} more…
        </button>
      )}
    </>
  );
}

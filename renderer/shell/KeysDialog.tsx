import type { ReactElement } from 'react';
import { inputGroups } from '../actions/keys';
import { Dialog } from '../ui/Dialog';

export function KeysDialog(): ReactElement {
  return (
    <Dialog title="Keys and mouse">
      <div className="key-groups">
        {inputGroups.map(({ title, inputs }) => (
          <div key={title}>
            <h3 className="eyebrow">{title}</h3>
            {inputs.map(({ shown, does }) => (
              <p key={does} className="row">
                <span>{does}</span>
                {shown.map((input) => (
                  <kbd key={input}>{input}</kbd>
                ))}
              </p>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  );
}

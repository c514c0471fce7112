import type { ReactElement } from 'react';

export function Sentences({ sentences }: { sentences: string[] }): ReactElement {
  return (
    <ul className="sentences">
      {sentences.map((sentence) => (
        <li key={sentence}>
          <Prose text={sentence} />
        </li>
      ))}
    </ul>
  );
}

/** The engine's sentences put flags and calls between backticks. */
export function Prose({ text }: { text: string }): ReactElement {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <Code key={index} text={part} /> : part))}</>;
}

/** It breaks between words, and not at a flag's dashes. */
function Code({ text }: { text: string }): ReactElement {
  return (
    <code className="inline-code">
      {text.split(/( )/).map((word, index) => (word === ' ' ? word : <span key={index}>{word}</span>))}
    </code>
  );
}

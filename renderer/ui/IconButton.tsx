import type { LucideIcon } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import { shortcutText } from './shortcuts';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  shortcut?: string;
  onClick: (event: MouseEvent<HTMLButtonElement>) => void;
}

export function IconButton({ icon: Icon, label, shortcut, onClick }: IconButtonProps): ReactElement {
  const title = shortcut ? `${label} (${shortcutText(shortcut)})` : label;
  return (
    <button type="button" className="icon-button" aria-label={label} title={title} onClick={onClick}>
      <Icon />
    </button>
  );
}

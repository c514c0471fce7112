import { ImageDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { exportPicture } from '../actions/exports';
import { IconButton } from './IconButton';

/** Saves the section around it as a picture. */
export function PictureButton({ name }: { name: string }): ReactElement {
  return (
    <IconButton
      icon={ImageDown}
      label={`Export ${name} as PNG`}
      onClick={({ currentTarget }) => exportPicture(currentTarget.closest('section') ?? document.body, name)}
    />
  );
}

import { ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { formatLength, formatRange } from '../../app/time/labels';
import { ZOOM_STEP } from '../actions/commands';
import { clearSelection, showAll, zoom, zoomToSelection } from '../actions/navigation';
import { labelledAxis, runView, useWorkbench } from '../state/workbench';
import { IconButton } from '../ui/IconButton';

/** The end of a bar: the selection or a hint, and zooming. `children` are more things to do with a selection. */
export function ZoomControls({ hint, children }: { hint: string; children?: ReactNode }): ReactElement {
  const axis = useWorkbench(useShallow(labelledAxis));
  const selection = useWorkbench((state) => runView(state).selection);
  const zoomed = useWorkbench((state) => runView(state).visible !== null);
  return (
    <>
      {axis && selection ? (
        <span className="selection-chip row pushed">
          <span className="truncated">
            Selected {formatRange(axis, selection)}
            {axis.clock !== 'order' && ` (${formatLength(axis, selection)})`}
          </span>
          <button className="link" title="Enter" onClick={zoomToSelection}>
            Zoom to it
          </button>
          {children}
          <button className="link" title="Esc" onClick={clearSelection}>
            Clear
          </button>
        </span>
      ) : (
        <span className="zoom-hint truncated muted pushed">{hint}</span>
      )}
      {zoomed && (
        <button className="link" title="0" onClick={showAll}>
          Show all
        </button>
      )}
      <span className="overview-zoom">
        <IconButton icon={ZoomOut} label="Zoom out" shortcut="S" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={ZoomIn} label="Zoom in" shortcut="W" onClick={() => zoom(1 / ZOOM_STEP)} />
      </span>
    </>
  );
}

import './split.css';
import type { ReactElement, ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout, type PanelProps } from 'react-resizable-panels';

interface SplitProps {
  /** Sizes are remembered under it. */
  name: string;
  orientation: 'horizontal' | 'vertical';
  first: PanelProps;
  second: PanelProps;
  children: [ReactNode, ReactNode];
}

const CLIPPED = { overflow: 'hidden' };

/** Two panes with a handle between them. */
export function Split({ name, orientation, first, second, children }: SplitProps): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: name,
    storage: localStorage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${name}-first`} style={CLIPPED} {...first}>
        {children[0]}
      </Panel>
      <Separator className={`handle ${orientation}`} aria-label={`Resize the ${name}`} />
      <Panel id={`${name}-second`} style={CLIPPED} {...second}>
        {children[1]}
      </Panel>
    </Group>
  );
}

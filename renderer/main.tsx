import '@fontsource-variable/inter';
import './ui/theme.css';
import './ui/controls.css';
import { createRoot } from 'react-dom/client';
import { keepMenuCurrent, runDesktopCommand } from './actions/desktop-commands';
import { listenForKeys } from './actions/keys';
import { listenForPaste } from './actions/transfer';
import { CHART_FONT } from './chart/palette';
import { connect } from './engine/connection';
import { App } from './shell/App';
import { keepAnswersFresh } from './state/answers';
import { openFindingsWhenFound } from './state/findings';
import { keepViewStored } from './state/view-storage';
import { receiveState } from './state/workbench';

keepAnswersFresh();
keepViewStored();
keepMenuCurrent();
openFindingsWhenFound();
// A canvas does not redraw when its font arrives.
await Promise.all([connect(receiveState, runDesktopCommand), document.fonts.load(CHART_FONT)]);
listenForKeys();
listenForPaste();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);

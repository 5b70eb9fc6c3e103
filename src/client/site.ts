import { searchButton } from './search/dialog.ts';
import { drawDiagram } from './shell/diagrams.ts';
import { revealCurrentMilestone } from './shell/matrix.ts';
import { setUpPrinting } from './shell/print.ts';
import { addCopyButton, followReading, revealCurrentPage, setUpPreviews } from './shell/reading.ts';
import { setUpTable } from './shell/tables.ts';
import { themeButton } from './shell/theme.ts';
import { setUpVersions } from './shell/versions.ts';

function each(selector: string, setUp: (element: HTMLElement, index: number) => void): void {
  document.querySelectorAll<HTMLElement>(selector).forEach(setUp);
}

each('.top .brand', setUpVersions);
each('body > .top', (header) => header.append(searchButton(), themeButton()));
each('.sidebar', revealCurrentPage);
each('.contents', followReading);
each('figure.diagram', drawDiagram);
each('main pre', addCopyButton);
each('.listing[data-filters]', setUpTable);
each('.matrix', revealCurrentMilestone);
setUpPreviews();
setUpPrinting();
